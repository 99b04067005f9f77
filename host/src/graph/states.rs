//! The states that the last run passed through, kept so that a draft rule can be tried without a browser.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::model::page::Page;
use crate::model::step::{Look, Move, Step};
use crate::model::text::digest;
use crate::project::{Project, RUN_FOLDER, store};

const FILE: &str = "states.json";

/// A tree of steps. Each distinct page is kept once, as JSON.
#[derive(Default)]
pub struct Recorder {
    pages: Vec<String>,
    known: HashMap<String, usize>,
    steps: Vec<Recorded>,
}

#[derive(Serialize, Deserialize)]
struct Recorded {
    /// The step before it, which has a lower index.
    parent: Option<usize>,
    context: String,
    action: Move,
    /// The time and the page of each.
    looks: Vec<(u64, usize)>,
}

#[derive(Deserialize)]
pub struct States {
    pages: Vec<Arc<Page>>,
    steps: Vec<Recorded>,
}

impl Recorder {
    /// Gives the step's index.
    pub fn add(&mut self, parent: Option<usize>, step: &Step) -> usize {
        let mut index_of = |page: &Page| {
            let json = serde_json::to_string(page).unwrap_or_default();
            *self.known.entry(digest(&json)).or_insert_with(|| {
                self.pages.push(json);
                self.pages.len() - 1
            })
        };
        let looks = step
            .looks
            .iter()
            .map(|look| (look.after_ms, index_of(&look.page)))
            .collect();
        self.steps.push(Recorded {
            parent,
            context: step.context.clone(),
            action: step.action.clone(),
            looks,
        });
        self.steps.len() - 1
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        let text = format!(
            "{{\"version\":1,\"steps\":{},\"pages\":[\n{}\n]}}\n",
            serde_json::to_string(&self.steps)?,
            self.pages.join(",\n")
        );
        project.write_run_file(FILE, text.as_bytes())
    }
}

impl States {
    pub fn load(project: &Project) -> Result<Option<Self>> {
        store::load(&project.fence, &format!("{RUN_FOLDER}/{FILE}"))
    }

    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// The steps from a clean start to this one.
    pub fn path(&self, last: usize) -> Vec<Arc<Step>> {
        let indices = std::iter::successors(Some(last), |&index| {
            self.steps
                .get(index)?
                .parent
                .filter(|&parent| parent < index)
        });
        let mut path: Vec<Arc<Step>> = (indices.filter_map(|index| self.steps.get(index)))
            .map(
                |Recorded {
                     context,
                     action,
                     looks,
                     ..
                 }| {
                    let looks = looks
                        .iter()
                        .filter_map(|&(after_ms, page)| {
                            Some(Look {
                                after_ms,
                                page: self.pages.get(page)?.clone(),
                            })
                        })
                        .collect();
                    Arc::new(Step {
                        context: context.clone(),
                        action: action.clone(),
                        looks,
                        settled: true,
                        ..Step::default()
                    })
                },
            )
            .collect();
        path.reverse();
        path
    }
}
