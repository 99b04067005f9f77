//! A place on a walk, and what came of an action there.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::finding::{Defect, Finding};
use crate::model::page::Page;
use crate::model::step::{Move, Probe, Step};
use crate::project::config::{Config, Persona};

/// A state of the app, known by how to get there.
#[derive(Clone)]
pub struct Spot {
    pub persona: Arc<Persona>,
    pub way: Vec<Move>,
    /// What each of those actions was seen to do. Empty before the first load.
    pub path: Vec<Arc<Step>>,
}

impl Spot {
    pub fn start(persona: Arc<Persona>) -> Self {
        Self {
            persona,
            way: Vec::new(),
            path: Vec::new(),
        }
    }

    pub fn is_placed(&self) -> bool {
        !self.path.is_empty()
    }

    /// Only for a spot that is placed.
    pub fn page(&self) -> &Arc<Page> {
        self.path.last().expect("the spot is placed").page()
    }

    #[must_use]
    pub fn after(&self, step: Arc<Step>) -> Self {
        let mut next = self.clone();
        next.way.push(step.action.clone());
        next.path.push(step);
        next
    }
}

/// What came of one action.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Taken {
    /// Nothing if the action could not be taken.
    #[serde(skip)]
    pub step: Option<Arc<Step>>,
    /// Why it could not.
    pub failure: Option<String>,
    pub defects: Vec<(Defect, Option<Probe>)>,
    pub triggered: Vec<String>,
    /// What went wrong the first time, and not the second.
    pub flaky: Option<String>,
    /// Whether it signs the user out.
    pub ends_sign_in: bool,
}

impl Taken {
    pub fn findings(&self, config: &Config, spot: &Spot, action: &Move) -> Vec<Finding> {
        let place = match (spot.is_placed(), &self.step) {
            (true, _) => format!("{} → {action}", spot.page().screen),
            (false, Some(step)) => format!("load {}", step.page().screen),
            (false, None) => action.to_string(),
        };
        let finding = |(defect, probe): &(Defect, Option<Probe>)| {
            let last = probe.map_or(action.to_string(), |probe| {
                format!("{action} ({})", probe.name())
            });
            let steps = spot.way.iter().map(Move::to_string).chain([last]).collect();
            defect
                .clone()
                .at(config.place(&spot.persona.name, place.clone()), steps)
        };
        self.defects.iter().map(finding).collect()
    }
}
