//! The crawl, and the replay of a way.

mod crawl;
pub mod journal;
mod moves;
pub mod records;
mod review;
pub mod share;
mod spot;
mod survey;
mod walker;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

pub use self::crawl::{Progress, crawl};
pub use self::moves::moves_for;
pub use self::spot::{Spot, Taken};
pub use self::survey::{Survey, Walked};
pub use self::walker::Walker;
use crate::graph::run::Run;
use crate::model::finding::Defect;
use crate::model::step::AxeViolation;
use crate::sandbox::Registry;
use crate::sandbox::judge::Judge;
use crate::step::App;

const AXE: &str = "node_modules/axe-core/axe.min.js";

/// What every walker of one check or one tool call works with.
pub struct Course {
    pub app: Arc<App>,
    pub registry: Arc<Registry>,
    pub judge: Arc<Judge>,
    pub baseline: Option<Arc<Run>>,
    axe: Option<String>,
    /// By the page's fingerprint.
    axe_results: Mutex<HashMap<u64, Vec<AxeViolation>>>,
    /// Defects that have shown again from a clean start.
    confirmed: Mutex<HashSet<Defect>>,
    /// Held for reading by each step, and for writing while one walker finds out what ended the sign-in.
    turn: tokio::sync::RwLock<()>,
}

impl Course {
    /// Blocks while the rules are read. The baseline must be readable even if the walk is not compared with it.
    pub fn new(app: Arc<App>, registry: Arc<Registry>, compares: bool) -> Result<Arc<Self>> {
        let project = &app.project;
        let judge = Judge::prepare(project, &registry)?;
        // A package manager may link it in from outside the project, and then Scout does without.
        let axe = project
            .config
            .a11y
            .then(|| project.fence.read(AXE, 8 << 20).ok().flatten())
            .flatten();
        let (axe, baseline) = (
            axe.and_then(|bytes| String::from_utf8(bytes).ok()),
            Run::baseline(project)?.filter(|_| compares),
        );
        let (axe_results, confirmed, turn) = Default::default();
        Ok(Arc::new(Self {
            app,
            registry,
            judge: Arc::new(judge),
            baseline,
            axe,
            axe_results,
            confirmed,
            turn,
        }))
    }
}
