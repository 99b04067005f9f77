//! An app in memory, which answers a planner's jobs.
//!
//! It is a table of states, each with its controls. A state's name is its screen's ID, and then
//! perhaps a remark that tells it from others of that screen: `/cart`, `/cart [Confirm]`,
//! `/cart (open)`. A state that the table lacks has no controls.

use std::collections::BTreeMap;
use std::sync::Arc;

use scout_model::action::Action;
use scout_model::control::{Control, Flag, Flags, Role};
use scout_model::edition::Edition;
use scout_model::error::Explanation;
use scout_model::finding::{Defect, Nature, Occurrence, Severity, Subject};
use scout_model::page::Page;
use scout_model::step::Unsettled;
use scout_plan::outcome::{ConfirmedDefect, Ending, Outcome};
use scout_plan::position::Position;
use scout_plan::summary::StepSummary;
use scout_policy::identity::name_controls;

#[derive(Debug, Clone)]
pub struct App {
    states: BTreeMap<String, Vec<Widget>>,
    /// Changes the outcome of each load.
    pub on_load: fn(&mut Outcome),
}

/// A control, and what acting on it does.
#[derive(Debug, Clone)]
pub struct Widget {
    control: Control,
    /// The state that it leads to, if that is another.
    to: Option<String>,
    /// The state between the typing and the Enter or the submit.
    midway: Option<String>,
    /// The only context that sees it.
    context: Option<&'static str>,
    on_action: fn(&mut Outcome),
}

impl App {
    pub fn new<N: Into<String>>(states: impl IntoIterator<Item = (N, Vec<Widget>)>) -> Self {
        let states = states.into_iter();
        Self {
            states: states.map(|(name, all)| (name.into(), all)).collect(),
            on_load: |_| {},
        }
    }

    /// An app with these controls at `/`.
    pub fn home(widgets: impl Into<Vec<Widget>>) -> Self {
        Self::new([("/", widgets.into())])
    }

    /// The same app with one state added or replaced.
    pub fn with(mut self, state: &str, widgets: impl Into<Vec<Widget>>) -> Self {
        self.states.insert(state.into(), widgets.into());
        self
    }

    pub fn answer(&self, start: &Position, action: &Action) -> Outcome {
        let context = &start.context.name;
        let step_to = |state| StepSummary::quiet(action.clone(), self.page(state, context));
        if let Action::Load { url } = action {
            let mut outcome = Outcome::new(Ending::Taken(step_to(url)));
            (self.on_load)(&mut outcome);
            return outcome;
        }
        let state = &start.page().unwrap().url;
        let index = start.control_for(action).unwrap().number as usize - 1;
        let widget = self.widgets(state, context)[index];
        let mut step = step_to(widget.to.as_ref().unwrap_or(state));
        let midway = widget.midway.as_ref();
        step.midway = midway.map(|state| self.page(state, context));
        let mut outcome = Outcome::new(Ending::Taken(step));
        (widget.on_action)(&mut outcome);
        outcome
    }

    /// The page of a state. Its URL is the state's name, and its controls lie one below another.
    pub fn page(&self, state: &str, context: &str) -> Arc<Page> {
        let screen = screen_of(state);
        let dialog = screen.strip_suffix(']').and_then(|id| id.split_once(" ["));
        let mut page = Page {
            screen: screen.into(),
            route: dialog.map_or(screen, |(route, _)| route).into(),
            overlay: dialog.map(|(_, name)| name.into()),
            url: state.into(),
            ..Page::default()
        };
        for (widget, number) in self.widgets(state, context).into_iter().zip(1..) {
            let mut control = widget.control.clone();
            control.number = number;
            control.detail.bounds = [0, 40 * number as i32, 100, 20];
            page.controls.push(control);
        }
        name_controls(&mut page, Edition::LATEST);
        Arc::new(page)
    }

    fn widgets(&self, state: &str, context: &str) -> Vec<&Widget> {
        let all = self.states.get(state).into_iter().flatten();
        all.filter(|widget| widget.context.is_none_or(|only| only == context))
            .collect()
    }
}

fn screen_of(state: &str) -> &str {
    state.split_once(" (").map_or(state, |(screen, _)| screen)
}

/// A control whose ID is its name.
pub fn widget(role: Role, name: &str) -> Widget {
    Widget {
        control: Control {
            test_id: Some(name.into()),
            ..Control::new(role, name)
        },
        to: None,
        midway: None,
        context: None,
        on_action: |_| {},
    }
}

pub fn button(name: &str) -> Widget {
    widget(Role::Button, name)
}

pub fn link(name: &str, state: &str) -> Widget {
    let screen = screen_of(state).into();
    widget(Role::Link, name)
        .to(state)
        .with(|control| control.leads_to = Some(screen))
}

/// A link of the shared navigation.
pub fn nav(name: &str, state: &str) -> Widget {
    link(name, state).flagged(Flag::Shell)
}

pub fn textbox(name: &str, value: &str) -> Widget {
    widget(Role::Textbox, name)
        .flagged(Flag::Field | Flag::Text)
        .with(|control| control.detail.tag = "input".into())
        .with(|control| control.detail.value = Some(value.into()))
}

pub fn select(name: &str, options: &[&str]) -> Widget {
    let pair = |&option: &&str| (option.to_owned(), option.to_owned());
    widget(Role::Combobox, name)
        .flagged(Flag::Field)
        .with(|control| control.detail.tag = "select".into())
        .with(|control| control.detail.options = options.iter().map(pair).collect())
}

impl Widget {
    pub fn to(mut self, state: &str) -> Self {
        self.to = Some(state.into());
        self
    }

    pub fn midway(mut self, state: &str) -> Self {
        self.midway = Some(state.into());
        self
    }

    pub fn only_for(mut self, context: &'static str) -> Self {
        self.context = Some(context);
        self
    }

    /// Changes the outcome of each action on it.
    pub fn then(mut self, change: fn(&mut Outcome)) -> Self {
        self.on_action = change;
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Control)) -> Self {
        change(&mut self.control);
        self
    }

    pub fn flagged(self, flags: impl Into<Flags>) -> Self {
        self.with(|control| control.flags |= flags.into())
    }

    pub fn named(self, name: &str) -> Self {
        self.with(|control| control.name = name.into())
    }

    pub fn in_form(self) -> Self {
        self.with(|control| control.detail.form = Some(1))
    }

    pub fn in_list(self) -> Self {
        self.with(|control| control.detail.list = Some(1))
    }
}

pub fn step_of(outcome: &mut Outcome) -> &mut StepSummary {
    match &mut outcome.ending {
        Ending::Taken(step) => step,
        other => panic!("there is no step in {other:?}"),
    }
}

pub fn is_covered(outcome: &mut Outcome) {
    step_of(outcome).mishaps.covered = true;
}

pub fn never_settles(outcome: &mut Outcome) {
    step_of(outcome).mishaps.unsettled = Some(Unsettled::Unanswered("GET /api".into()));
}

pub fn writes(outcome: &mut Outcome) {
    let traffic = &mut step_of(outcome).traffic;
    traffic.writes = true;
    traffic.calls.insert("POST /api".into());
}

/// Breaks the rule `noCrash`.
pub fn crashes(outcome: &mut Outcome) {
    let defect = Defect {
        oracle: "script".into(),
        severity: Severity::Error,
        message: "It crashed".into(),
        rule: Some("noCrash".into()),
        nature: Nature::Fault,
    };
    let subject = Subject::Action;
    outcome.triggered.push("noCrash".into());
    outcome.defects.push(ConfirmedDefect {
        occurrence: Occurrence::bare(defect, subject),
        probe: None,
    });
}

pub fn explanation(cause: &str) -> Explanation {
    Explanation {
        cause: cause.into(),
        hint: None,
    }
}
