//! Writes down what an agent does in a session, as the steps of a flow.

use miette::Diagnostic;
use scout_model::action::{Action, Text};
use scout_model::control::{Control, Flag};
use scout_model::event::Effect;
use scout_model::flow::{DialogAnswer, FlowStep, MOST_STEPS, Reference, Typed};
use scout_model::step::Step;
use scout_model::way::{Locator, WayStep};
use scout_policy::secrets::is_secret_name;

use super::follow::Deed;
use super::variables::variable_for;
use crate::app::App;
use crate::step::Dialogs;

#[derive(Default)]
pub struct Recorder {
    steps: Vec<FlowStep>,
    /// The ID of the tab that was acted on last.
    tab: Option<u32>,
    obstacle: Option<Unrecordable>,
}

#[derive(Debug, Clone, thiserror::Error, Diagnostic)]
pub enum Unrecordable {
    #[error("this session has taken no action yet")]
    #[diagnostic(help("take the flow first, with browser_run or the other browser_ tools"))]
    Empty,
    #[error("this session has taken more than {MOST_STEPS} actions")]
    #[diagnostic(help("take just the flow under a new session_id, and save that"))]
    TooLong,
    #[error("a flow has no step for this action of the session's: {0}")]
    #[diagnostic(help("take the flow without it under a new session_id, and save that"))]
    NoSuchStep(String),
}

impl Recorder {
    pub fn steps(&self) -> Result<Vec<FlowStep>, Unrecordable> {
        match &self.obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None if self.steps.is_empty() => Err(Unrecordable::Empty),
            None => Ok(self.steps.clone()),
        }
    }

    pub fn note(&mut self, app: &App, tab: u32, deed: &Deed) {
        let step = &deed.step;
        if self.obstacle.is_some() || step.activity.cover().is_some() {
            return;
        }
        // A flow has one tab, which goes wherever the agent turned to.
        let has_turned = self.tab.replace(tab) != Some(tab);
        if has_turned
            && !matches!(step.action, Action::Load { .. })
            && let Some(before) = &step.before
        {
            let goto = app.setup.addresses.stored_form(&before.url);
            self.steps.push(FlowStep::Goto { goto });
        }
        match written(app, deed) {
            Some(written) => self.steps.push(written),
            None => {
                let words = WayStep::new(&step.action, step.before.as_deref()).words();
                self.obstacle = Some(Unrecordable::NoSuchStep(words));
            }
        }
        if self.steps.len() > MOST_STEPS {
            self.obstacle = Some(Unrecordable::TooLong);
        }
    }
}

fn written(app: &App, deed: &Deed) -> Option<FlowStep> {
    let step = &deed.step;
    let row = deed.row.clone();
    let way = WayStep::new(&step.action, step.before.as_deref());
    let control = way.control.map(|locator| Locator {
        // Its row tells it from its namesakes, and goes on doing so as rows come and go.
        position: locator.position.filter(|_| row.is_none()),
        ..locator
    });
    let control = control.map(Reference::Exact);
    let public = |text: &str| app.project.secrets.redacted(text);
    Some(match &deed.action {
        Action::Load { .. } => FlowStep::Goto {
            goto: step.action.key().target,
        },
        Action::Script { .. } => FlowStep::Route {
            route: app.setup.addresses.stored_form(&step.page().url),
        },
        Action::History { direction } => FlowStep::History {
            history: *direction,
        },
        Action::Press { key } => FlowStep::Press { press: key.clone() },
        Action::Click { count, buttons, .. } => FlowStep::Click {
            click: control?,
            row,
            clicks: (*count > 1).then_some(*count),
            button: buttons.button,
            modifiers: buttons.modifiers.clone(),
            dialog: dialog_answer(step, deed.dialogs),
            prompt_text: deed.prompt_text.as_deref().map(public),
        },
        Action::Type {
            text: Text::Given(text),
            ..
        }
        | Action::Fill {
            text: Text::Given(text),
            ..
        } => FlowStep::Fill {
            fill: control?,
            row,
            text: typed(app, step.control.as_ref()?, text),
            submit: matches!(deed.action, Action::Fill { .. }),
        },
        Action::Select { option, .. } => FlowStep::Select {
            select: control?,
            row,
            text: public(option),
        },
        Action::Hover { .. } => FlowStep::Hover {
            hover: control?,
            row,
        },
        Action::Drag { .. } => FlowStep::Drag {
            drag: control?,
            to: Reference::Exact(way.destination?),
        },
        Action::Scroll { motion, .. } => FlowStep::Scroll {
            scroll: *motion,
            at: control,
        },
        Action::Upload { .. } if deed.files.len() == 1 => FlowStep::Upload {
            upload: control?,
            fixture: None,
            file: deed.files.first().cloned(),
        },
        Action::Emulate { emulation } => FlowStep::Emulate {
            emulate: emulation.clone(),
        },
        Action::Mock { mock } => {
            let mut mock = mock.clone();
            mock.body = mock.body.as_deref().map(public);
            FlowStep::Mock { mock }
        }
        Action::Expect { text } => FlowStep::Expect {
            expect: public(text),
        },
        Action::Type { .. }
        | Action::Fill { .. }
        | Action::Upload { .. }
        | Action::Slide { .. }
        | Action::Submit { .. }
        | Action::Complete { .. } => return None,
    })
}

/// Nothing if the page asked nothing.
fn dialog_answer(step: &Step, dialogs: Dialogs) -> Option<DialogAnswer> {
    let mut effects = step.activity.effects.iter();
    effects.find(|effect| matches!(effect, Effect::Dialog(_)))?;
    Some(match dialogs {
        Dialogs::Accept => DialogAnswer::Accept,
        Dialogs::Dismiss => DialogAnswer::Dismiss,
    })
}

fn typed(app: &App, field: &Control, text: &str) -> Typed {
    let is_secret = field.is(Flag::Password)
        || is_secret_name(&field.name)
        || app.project.secrets.redacted(text) != text;
    if !is_secret || text.is_empty() {
        return Typed::Text(text.into());
    }
    let variable = variable_for(app, &field.name, text);
    Typed::Secret { variable }
}
