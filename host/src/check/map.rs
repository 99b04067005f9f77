//! Maps an app.

use std::sync::Arc;
use std::time::Instant;

use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_model::write::Write;
use scout_plan::journal::Journal;
use scout_plan::map::{MapPlanner, MapResult, MapSettings};
use scout_plan::shard::ShardScope;
use scout_policy::{NetworkMode, Policy};
use tokio_util::sync::CancellationToken;

use crate::project::config::Config;
use crate::walk::{CrawlEnd, Limits, Progress, Walk, crawl, plan_context};

/// A crawl that is about to be made, and those who watch it.
pub struct Mapping<'a> {
    pub walk: &'a Arc<Walk>,
    pub progress: &'a Progress,
    pub stop: &'a CancellationToken,
    /// When the walking has to be over.
    pub deadline: Option<Instant>,
}

impl Mapping<'_> {
    /// Maps all of the app, or what falls to one shard.
    pub async fn run(
        &self,
        shard: Option<&ShardScope<'_>>,
        journal: Option<&mut Journal>,
    ) -> Result<MapResult> {
        let starts = self.walk.app.setup.addresses.stored_starts();
        let settings = map_settings(self.walk.config(), starts, self.walk.app.setup.site.edition);
        self.run_with(&settings, shard, journal).await
    }

    /// Maps the app for a baseline. If that has left anything behind in the app, it walks once more
    /// to see what differs, since later checks will meet both states.
    pub async fn run_for_baseline(&self) -> Result<MapResult> {
        let mut map = self.run(None, None).await?;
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
            map.absorb_second_walk(self.run_with(&settings, None, None).await?);
        }
        Ok(map)
    }

    async fn run_with(
        &self,
        settings: &MapSettings,
        shard: Option<&ShardScope<'_>>,
        journal: Option<&mut Journal>,
    ) -> Result<MapResult> {
        let mut planner = MapPlanner::new(settings, shard);
        let limits = Limits {
            stop: self.stop,
            deadline: self.deadline,
        };
        let end = crawl(self.walk, &mut planner, journal, self.progress, limits).await?;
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
