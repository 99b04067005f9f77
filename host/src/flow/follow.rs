//! Takes one step of a flow: finds its control on the page as it is, and acts as an agent would.

use std::sync::Arc;

use miette::{Diagnostic, IntoDiagnostic};
use scout_model::action::{Action, Target, Text};
use scout_model::control::{Control, Flag, Role};
use scout_model::error::{Error, Explanation};
use scout_model::flow::{DialogAnswer, FileRecipe, FileSource, FlowStep, Reference};
use scout_model::mouse::Buttons;
use scout_model::page::Page;
use scout_model::step::Step;
use scout_model::upload::{Delivery, FileInput};
use scout_policy::fixtures::FileChoice;
use scout_policy::references::{self, Use};

use super::files::{follow_recipe, make_file};
use super::variables::{self, VariableError};
use crate::app::{App, SetupError, names_of, no_such_control, route_to};
use crate::plugins::Registry;
use crate::step::{
    Actor, Dialogs, Driver, FIXTURE_SEED, FixtureSource, Manner, Pace, Slot, StepError, UploadFile,
};

const MOST_CLICKS: u8 = 3;

type Result<T> = std::result::Result<T, FlowError>;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum FlowError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Step(#[from] StepError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Missing(#[from] SetupError),

    #[error("the click cannot land: {cover} covers {control}")]
    #[diagnostic(help("close or dismiss that first"))]
    Covered { cover: String, control: String },

    #[error("the select has no such option")]
    #[diagnostic(help("it offers {offered}"))]
    NoSuchOption { offered: String },

    #[error("{0} took no file")]
    #[diagnostic(help("name a file input, or the control that opens one"))]
    TookNoFile(String),

    #[error("no kind of fixture fits {0}")]
    #[diagnostic(help("name one as `fixture`"))]
    NoFixture(String),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Variable(#[from] VariableError),

    /// The step's file could not be made.
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(Explanation),
}

/// An action that was taken, with all that it takes to write it down.
pub struct Deed {
    /// As it was given. The step's own has its text shortened and redacted.
    pub action: Action,
    pub dialogs: Dialogs,
    pub prompt_text: Option<String>,
    /// The text of the row in which its control was sought.
    pub row: Option<String>,
    pub files: Vec<FileRecipe>,
    pub step: Step,
}

pub struct Follower<'a> {
    pub app: &'a App,
    pub registry: &'a Arc<Registry>,
    pub driver: &'a mut Driver,
}

/// A control of the page as it was last seen.
struct Found {
    control: Control,
    target: Target,
}

impl Deed {
    pub fn new(action: Action, step: Step) -> Self {
        Self {
            action,
            dialogs: Dialogs::Dismiss,
            prompt_text: None,
            row: None,
            files: Vec::new(),
            step,
        }
    }
}

impl Follower<'_> {
    /// Choosing from a select that is not the browser's own takes two deeds, and all else one.
    pub async fn follow(&mut self, step: &FlowStep) -> Result<Vec<Deed>> {
        let mut manner = self.manner();
        let mut row = None;
        let action = match step {
            FlowStep::Goto { goto } => Action::load(goto),
            FlowStep::Route { route } => route_to(route),
            FlowStep::History { history } => Action::History {
                direction: *history,
            },
            FlowStep::Press { press } => Action::Press { key: press.clone() },
            FlowStep::Emulate { emulate } => Action::Emulate {
                emulation: emulate.clone(),
            },
            FlowStep::Mock { mock } => Action::Mock { mock: mock.clone() },
            FlowStep::Expect { expect } => Action::Expect {
                text: expect.clone(),
            },
            FlowStep::Click {
                click,
                row: text,
                clicks,
                button,
                modifiers,
                dialog,
                prompt_text,
            } => {
                row = text.clone();
                // As in the config's steps, whoever names a button means what it asks about.
                if *dialog != Some(DialogAnswer::Dismiss) {
                    manner.dialogs = Dialogs::Accept;
                    manner.prompt_text = prompt_text.clone();
                }
                Action::Click {
                    target: self.find(click, text.as_deref(), Use::Click).await?.target,
                    count: clicks.unwrap_or(1).clamp(1, MOST_CLICKS),
                    buttons: Buttons {
                        button: *button,
                        modifiers: modifiers.clone(),
                    },
                }
            }
            FlowStep::Fill {
                fill,
                row: within,
                text,
                submit,
            } => {
                row = within.clone();
                let text = variables::text_of(self.app, text)?;
                let Found { control, target } =
                    self.find(fill, within.as_deref(), Use::Fill).await?;
                match submit {
                    true => Action::Fill {
                        target,
                        text: Text::Given(text),
                    },
                    false => Action::enter(&control, target, &text),
                }
            }
            FlowStep::Hover { hover, row: text } => {
                row = text.clone();
                let target = self.find(hover, text.as_deref(), Use::Any).await?.target;
                Action::Hover { target }
            }
            FlowStep::Drag { drag, to } => Action::Drag {
                to: self.find(to, None, Use::Any).await?.target,
                target: self.find(drag, None, Use::Any).await?.target,
            },
            FlowStep::Scroll { scroll, at } => Action::Scroll {
                motion: *scroll,
                target: match at {
                    Some(control) => Some(self.find(control, None, Use::Any).await?.target),
                    None => None,
                },
            },
            FlowStep::Select { select, row, text } => return self.select(select, row, text).await,
            FlowStep::Upload {
                upload,
                fixture,
                file,
            } => {
                return Ok(vec![
                    self.upload(upload, fixture.as_deref(), file.as_ref())
                        .await?,
                ]);
            }
        };
        Ok(vec![self.perform(action, manner, row).await?])
    }

    fn manner(&self) -> Manner {
        Manner::new(Actor::Agent, Pace::brief(&self.app.project.config))
    }

    async fn perform(
        &mut self,
        action: Action,
        manner: Manner,
        row: Option<String>,
    ) -> Result<Deed> {
        let step = self.driver.perform(&action, &manner).await?;
        if let Some((cover, control)) = step.activity.cover().zip(step.control.as_ref()) {
            return Err(FlowError::Covered {
                cover: cover.into(),
                control: format!("[{}] {}", control.number, control.label()),
            });
        }
        Ok(Deed {
            dialogs: manner.dialogs,
            prompt_text: manner.prompt_text,
            row,
            ..Deed::new(action, step)
        })
    }

    async fn find(
        &mut self,
        reference: &Reference,
        row: Option<&str>,
        usage: Use,
    ) -> Result<Found> {
        if let Reference::Number(number) = reference {
            let (control, target) = self.driver.find(*number).await?;
            return Ok(Found { control, target });
        }
        match self.find_now(reference, row, usage).await {
            // The control may come with a timer that the last step stopped short of.
            Err(FlowError::Missing(_)) => self.driver.run_on(self.manner().pace).await?,
            found => return found,
        }
        self.find_now(reference, row, usage).await
    }

    async fn find_now(
        &mut self,
        reference: &Reference,
        row: Option<&str>,
        usage: Use,
    ) -> Result<Found> {
        let page = match (row, usage) {
            (Some(_), _) | (_, Use::Fill | Use::Select) => self.driver.read().await?,
            _ => self.driver.look().await?,
        };
        let find = |usage| references::find(&page, reference, row, usage);
        // A click on a field may be meant, as to open its calendar.
        let found = find(usage).or_else(|| find(Use::Any).filter(|_| usage == Use::Click));
        let control = found.ok_or_else(|| no_such_control(&page, usage))?;
        Ok(Found {
            target: page.target_of(control),
            control: control.clone(),
        })
    }

    async fn select(
        &mut self,
        select: &Reference,
        row: &Option<String>,
        option: &str,
    ) -> Result<Vec<Deed>> {
        let Found { control, target } = self.find(select, row.as_deref(), Use::Select).await?;
        let opening = if control.is_native_select()
            || (control.is(Flag::Text) && !control.is(Flag::Readonly))
        {
            Action::enter(&control, target, option)
        } else {
            Action::click(target)
        };
        let mut deeds = vec![self.perform(opening, self.manner(), row.clone()).await?];
        if !control.is_native_select() {
            let closed = deeds[0].step.before.clone().unwrap_or_default();
            let target = self.find_option(&closed, option).await?;
            deeds.push(
                self.perform(Action::click(target), self.manner(), None)
                    .await?,
            );
        }
        Ok(deeds)
    }

    async fn find_option(&mut self, closed: &Page, words: &str) -> Result<Target> {
        let mut page = self.driver.look().await?;
        if references::find_option(&page, closed, words).is_none() {
            self.driver.run_on(self.manner().pace).await?;
            page = self.driver.look().await?;
        }
        match references::find_option(&page, closed, words) {
            Some(option) => Ok(page.target_of(option)),
            None => Err(FlowError::NoSuchOption {
                offered: names_of(references::options(&page, closed)),
            }),
        }
    }

    async fn upload(
        &mut self,
        control: &Reference,
        fixture: Option<&str>,
        recipe: Option<&FileRecipe>,
    ) -> Result<Deed> {
        let control = self.find(control, None, Use::Upload).await?.control;
        let slot = self.slot_of(&control).await?;
        let file = self.file_for(&slot.input, fixture, recipe).await;
        let file = file.map_err(|error| FlowError::File(error.into()))?;
        let files = [file.ok_or_else(|| FlowError::NoFixture(control.label()))?];
        let step = self
            .driver
            .attach(&slot, &files, self.manner().pace)
            .await?;
        let step = step.ok_or_else(|| FlowError::TookNoFile(control.label()))?;
        Ok(Deed {
            files: vec![files[0].recipe()],
            ..Deed::new(step.action.clone(), step)
        })
    }

    async fn slot_of(&mut self, control: &Control) -> Result<Slot> {
        let input = control
            .detail
            .label_for
            .or((control.role == Role::File).then_some(control.number));
        if let Some(input) = input {
            return Ok(self.driver.slot(input, Delivery::Input).await?);
        }
        if let Some(slot) = self
            .driver
            .open_chooser(control.number, self.manner().pace)
            .await?
        {
            return Ok(slot);
        }
        let is_editor = control.is(Flag::Text) && !control.is(Flag::TakesDrop);
        let via = if is_editor {
            Delivery::Paste
        } else {
            Delivery::Drop
        };
        Ok(self.driver.slot(control.number, via).await?)
    }

    async fn file_for(
        &self,
        input: &FileInput,
        fixture: Option<&str>,
        recipe: Option<&FileRecipe>,
    ) -> std::result::Result<Option<UploadFile>, Error> {
        let registry = self.registry.clone();
        let project = self.app.project.clone();
        let making = match (recipe.cloned(), fixture) {
            (Some(recipe), _) => {
                tokio::task::spawn_blocking(move || follow_recipe(&project, &registry, &recipe))
            }
            (None, Some(kind)) => {
                let source = FileSource::Fixture {
                    kind: kind.into(),
                    seed: FIXTURE_SEED,
                    size: None,
                    options: Default::default(),
                };
                tokio::task::spawn_blocking(move || make_file(&project, &registry, &source))
            }
            (None, None) => {
                let choice = FileChoice::Fitting;
                return FixtureSource { registry, choice }.file_for(input).await;
            }
        };
        making.await.into_diagnostic()?.map(Some)
    }
}
