//! Maps an app.

use std::sync::Arc;
use std::time::Instant;

use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_model::write::Write;
use scout_plan::map::{MapPlanner, MapResult, MapSettings};
use scout_plan::scope::Scope;
use scout_policy::{NetworkMode, Policy};

use crate::hunt::hunt;
use crate::project::config::{Config, HuntOptions};
use crate::walk::{CrawlEnd, Limits, Progress, Records, Walk, crawl, plan_context};

/// The least part of its time that a hunt has left once the map is made or given up.
const HUNT_SHARE: f32 = 0.45;

/// A crawl that is about to be made, and those who watch it.
pub struct Mapping<'a> {
    pub walk: &'a Arc<Walk>,
    pub progress: &'a Progress,
    pub limits: Limits<'a>,
}

impl Mapping<'_> {
    /// Maps all of the app, or what falls to a scope.
    pub async fn run(&self, scope: Option<&dyn Scope>, records: Records<'_>) -> Result<MapResult> {
        let starts = self.walk.app.setup.addresses.stored_starts();
        let settings = map_settings(self.walk.config(), starts, self.walk.app.setup.site.edition);
        self.run_with(&settings, scope, records).await
    }

    /// Maps the app for a baseline. If that has left anything behind in the app, it walks once more
    /// to see what differs, since later checks will meet both states.
    pub async fn run_for_baseline(&self) -> Result<MapResult> {
        let mut map = self.run(None, Records::default()).await?;
        let config = self.walk.config();
        let has_left_data = map.run.writes.iter().any(Write::leaves_data);
        if has_left_data
            && map.run.partial.is_none()
            && !map.run.out_of_time
            && config.reset.is_none()
            && config.network == NetworkMode::Live
        {
            let starts = self.walk.app.setup.addresses.stored_starts();
            let settings = MapSettings {
                screenshots: false,
                ..map_settings(config, starts, map.run.graph.edition)
            };
            map.absorb_second_walk(self.run_with(&settings, None, Records::default()).await?);
        }
        Ok(map)
    }

    /// Maps the app in a part of the time, and hunts for the rest of it.
    pub async fn run_and_hunt(&self, options: &HuntOptions) -> Result<MapResult> {
        let for_map = |end: Instant| end - (end - Instant::now()).mul_f32(HUNT_SHARE);
        let mapping = Mapping {
            limits: Limits {
                deadline: self.limits.deadline.map(for_map),
                ..self.limits
            },
            ..*self
        };
        let mut steps = Vec::new();
        let records = Records {
            steps: Some(&mut steps),
            ..Records::default()
        };
        let mut map = mapping.run(None, records).await?;
        if map.run.partial.is_none() {
            hunt(
                self.walk,
                options,
                steps,
                &mut map.run,
                self.progress,
                self.limits,
            )
            .await;
        }
        Ok(map)
    }

    async fn run_with(
        &self,
        settings: &MapSettings,
        scope: Option<&dyn Scope>,
        records: Records<'_>,
    ) -> Result<MapResult> {
        let mut planner = MapPlanner::new(settings, scope);
        let end = crawl(self.walk, &mut planner, records, self.progress, self.limits).await?;
        let mut result = planner.finish();
        match end {
            CrawlEnd::Finished => {}
            CrawlEnd::OutOfTime => result.run.out_of_time = true,
            CrawlEnd::Partial(why) => result.run.partial = Some(why),
        }
        let app = &self.walk.app;
        result.run.writes = app.writes().all(&app.project.secrets);
        Ok(result)
    }
}

pub fn map_settings(config: &Config, starts: Vec<String>, edition: Edition) -> MapSettings {
    let contexts = config.contexts();
    MapSettings {
        policy: Policy {
            edition,
            ..config.policy()
        },
        contexts: contexts
            .iter()
            .map(|context| plan_context(config, context))
            .collect(),
        starts,
        depth: config.depth,
        max_steps: config.max_steps,
        is_timed: config.deadline.is_some(),
        screenshots: config.screenshots,
    }
}
