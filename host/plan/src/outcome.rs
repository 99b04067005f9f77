//! What came of one action, once the walker has made sure of it.

use scout_model::action::Action;
use scout_model::error::Explanation;
use scout_model::finding::{Defect, Finding, Occurrence, Place, Sighting, Subject};
use scout_model::id::ScreenId;
use scout_model::is_default;
use scout_model::probe::Probe;
use scout_model::step::{Step, Unsettled};
use scout_model::way::{Itinerary, Way};
use serde::{Deserialize, Serialize};

use crate::position::Position;
use crate::summary::StepSummary;

/// `S` is the form that the step has: whole for a walker, and a summary for a planner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome<S = StepSummary> {
    pub ending: Ending<S>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub defects: Vec<ConfirmedDefect>,
    /// The named rules whose condition was met.
    #[serde(default, skip_serializing_if = "is_default")]
    pub triggered: Vec<String>,
    /// What went wrong the first time, and not the second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flaky: Option<String>,
    /// Errors that showed on the way here, in a probe, in a poll or in another try, and that are
    /// not among `defects`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub glimpsed: Vec<Defect>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending<S> {
    Taken(S),
    /// The action could not be taken.
    Failed(Explanation),
    /// An error in Scout's own page script kept the action from being taken.
    ScriptFailed(Explanation),
    /// The action signs the user out, and so is not walked.
    SignsOut,
    /// The app would not let Scout get as far as the action.
    Inconclusive(Unsettled),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConfirmedDefect {
    #[serde(flatten)]
    pub occurrence: Occurrence,
    /// The probe under which it showed, if the plain action did not show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub probe: Option<Probe>,
}

impl<S> Outcome<S> {
    /// An outcome of which the rules had nothing to say.
    pub fn new(ending: Ending<S>) -> Self {
        Self {
            ending,
            defects: Vec::new(),
            triggered: Vec::new(),
            flaky: None,
            glimpsed: Vec::new(),
        }
    }

    pub fn step(&self) -> Option<&S> {
        match &self.ending {
            Ending::Taken(step) => Some(step),
            _ => None,
        }
    }

    /// The same outcome with its step in another form, if it has one.
    pub fn map_step<T>(&self, change: impl FnOnce(&S) -> Option<T>) -> Option<Outcome<T>> {
        let ending = match &self.ending {
            Ending::Taken(step) => Ending::Taken(change(step)?),
            Ending::Failed(why) => Ending::Failed(why.clone()),
            Ending::ScriptFailed(why) => Ending::ScriptFailed(why.clone()),
            Ending::SignsOut => Ending::SignsOut,
            Ending::Inconclusive(why) => Ending::Inconclusive(why.clone()),
        };
        Some(Outcome {
            ending,
            defects: self.defects.clone(),
            triggered: self.triggered.clone(),
            flaky: self.flaky.clone(),
            glimpsed: self.glimpsed.clone(),
        })
    }
}

impl Outcome {
    pub fn why_inconclusive(&self) -> Option<&Unsettled> {
        match &self.ending {
            Ending::Taken(step) => step.mishaps.unsettled.as_ref(),
            Ending::Inconclusive(why) => Some(why),
            Ending::Failed(_) | Ending::ScriptFailed(_) | Ending::SignsOut => None,
        }
    }

    /// A finding for each defect. `action` was taken at `start`.
    pub fn findings(&self, start: &Position, action: &Action) -> Vec<Finding> {
        // The step's own action has the values that were really entered.
        let action = self.step().map_or(action, |step| &step.action);
        let attempt = self.attempt(start, action);
        let finding = |confirmed: &ConfirmedDefect| {
            let earlier = start
                .steps
                .iter()
                .map(|step| (&step.action, Some(&**step.page())));
            let way = Itinerary {
                probe: confirmed.probe.clone(),
                ..Itinerary::new(&start.context.name, earlier.chain([(action, None)]))
            };
            attempt.finding(confirmed.occurrence.clone(), way)
        };
        self.defects.iter().map(finding).collect()
    }

    pub fn attempt<'a>(&'a self, start: &'a Position, action: &'a Action) -> Attempt<'a> {
        Attempt {
            context: &start.context.name,
            context_label: start.context.label(),
            from: start.page().map(|page| &page.screen),
            action,
            to: self.step().map(|step| &step.page().screen),
        }
    }
}

/// An action with the screens on both sides of it, which is what places a defect.
pub struct Attempt<'a> {
    pub context: &'a str,
    pub context_label: Option<String>,
    /// Nothing for a first load.
    pub from: Option<&'a ScreenId>,
    pub action: &'a Action,
    /// Nothing if the action could not be taken.
    pub to: Option<&'a ScreenId>,
}

impl<'a> Attempt<'a> {
    /// For a step that stands alone, and so names no context.
    pub fn of(step: &'a Step) -> Self {
        let is_load = matches!(step.action, Action::Load { .. });
        Self {
            context: &step.context,
            context_label: None,
            from: step
                .before
                .as_ref()
                .filter(|_| !is_load)
                .map(|before| &before.screen),
            action: &step.action,
            to: Some(&step.page().screen),
        }
    }

    pub fn finding(&self, occurrence: Occurrence, way: Itinerary) -> Finding {
        let place = self.place(&occurrence.subject);
        let sighting = self.sighting(occurrence.subject);
        Finding {
            particulars: occurrence.particulars,
            ..occurrence
                .defect
                .into_finding(place, sighting, Way::Actions(way))
        }
    }

    pub fn place(&self, subject: &Subject) -> Place {
        let context = self.context_label.clone();
        let action = self.action.key();
        match (self.from, self.to) {
            (Some(screen), _) => Place::Action {
                context,
                screen: screen.clone(),
                action,
                shows_on: self
                    .to
                    .filter(|to| *to != screen || *subject != Subject::Action)
                    .cloned(),
            },
            (None, Some(screen)) => Place::Load {
                context,
                screen: screen.clone(),
            },
            // A load that brought up no screen is known by its path.
            (None, None) => Place::Load {
                context,
                screen: action.target.into(),
            },
        }
    }

    fn sighting(&self, subject: Subject) -> Option<Sighting> {
        let (screen, controls) = match subject {
            Subject::Page(controls) => (self.to.or(self.from)?, controls),
            Subject::Action => {
                let control = self.action.target().map(|target| target.id.clone());
                (self.from.or(self.to)?, control.into_iter().collect())
            }
        };
        Some(Sighting {
            screen: screen.clone(),
            context: self.context.into(),
            controls,
        })
    }
}
