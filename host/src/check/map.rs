//! Maps an app, and has the rules review the finished map.

use std::sync::Arc;

use scout_model::action::ActionKey;
use scout_model::error::Result;
use scout_model::finding::{Defect, Finding, Place, Sighting, Way};
use scout_plan::journal::Journal;
use scout_plan::map::{MapPlanner, MapResult, MapSettings};
use scout_plan::run::Run;
use scout_plan::shard::ShardScope;
use scout_plan::withheld::comparable;
use tokio_util::sync::CancellationToken;

use crate::plugins::{Extent, Judge};
use crate::project::Project;
use crate::project::config::Config;
use crate::store;
use crate::walk::{Progress, Walk, crawl, plan_context};

/// A crawl that is about to be made, and those who watch it.
pub struct Mapping<'a> {
    pub walk: &'a Arc<Walk>,
    pub progress: &'a Progress,
    pub stop: &'a CancellationToken,
}

impl Mapping<'_> {
    /// Maps all of the app, or what falls to one shard.
    pub async fn run(
        &self,
        shard: Option<&ShardScope<'_>>,
        journal: Option<&mut Journal>,
    ) -> Result<MapResult> {
        let starts = self.walk.app.setup.addresses.stored_starts();
        let settings = map_settings(self.walk.config(), starts);
        let mut planner = MapPlanner::new(&settings, shard);
        let partial = crawl(self.walk, &mut planner, journal, self.progress, self.stop).await?;
        let mut result = planner.finish();
        result.run.partial = partial;
        let app = &self.walk.app;
        result.run.writes = app.writes().all(&app.project.secrets);
        Ok(result)
    }
}

pub fn map_settings(config: &Config, starts: Vec<String>) -> MapSettings {
    let contexts = config.contexts();
    MapSettings {
        policy: config.policy(),
        contexts: contexts
            .iter()
            .map(|context| plan_context(config, context))
            .collect(),
        starts,
        depth: config.depth,
        max_steps: config.max_steps,
        screenshots: config.screenshots,
    }
}

/// Stores a map's states, and completes its run. Blocks while the rules run.
pub fn conclude(
    project: &Project,
    judge: &Judge,
    mut map: MapResult,
    baseline: Option<&Run>,
) -> Result<Run> {
    store::states::save(project, &map.states)?;
    let mut findings = Vec::new();
    // A shard has seen too little to be compared with the baseline.
    if let Some(baseline) = baseline.filter(|_| map.run.shard.is_none()) {
        let extent = if map.run.covers(baseline) {
            Extent::Whole
        } else {
            Extent::Partial
        };
        let comparable = comparable(&baseline.graph, &map.run.graph);
        if comparable.unseen > 0 {
            map.run.notes.push(format!(
                "Not compared: {} of the baseline's screens and controls, which lie behind writes \
                 that were held or controls that were avoided this time",
                comparable.unseen
            ));
        }
        for (defect, sighting) in judge.review(&map.run.graph, &comparable.graph, extent) {
            findings.push(on_screen(
                &project.config,
                defect,
                sighting,
                [&map.run, baseline],
            ));
        }
    }
    for (defect, place) in judge.faults() {
        findings.push(defect.into_finding(place, None, Way::of(Vec::new())));
    }
    Ok(map.conclude(findings, judge.rule_names()))
}

/// A finding about a screen, with its way from the first of the runs that has that screen.
fn on_screen(config: &Config, defect: Defect, sighting: Sighting, runs: [&Run; 2]) -> Finding {
    let screen = runs
        .iter()
        .find_map(|run| run.graph.screen(&sighting.screen, &sighting.context));
    let way = screen
        .iter()
        .flat_map(|screen| &screen.way)
        .filter_map(ActionKey::to_action);
    let place = Place::Load {
        context: (config.contexts.len() > 1).then(|| sighting.context.clone()),
        screen: sighting.screen.clone(),
    };
    defect.into_finding(place, Some(sighting), Way::of(way.collect()))
}
