//! How long the steps from each screen took, by which shards are balanced.

use std::collections::BTreeMap;
use std::time::Duration;

use scout_model::id::ScreenId;
use serde::{Deserialize, Serialize};

use crate::graph::{Graph, Screen};

/// New times are worth a change to a committed file once they move this much between screens,
/// both in all and as a part of the whole.
const NOTABLE_MS: f64 = 2000.0;
const NOTABLE_SHARE: f64 = 0.15;

/// The default is that nothing was timed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Times {
    /// By context, and then by screen.
    ms: BTreeMap<String, BTreeMap<ScreenId, u32>>,
}

impl Times {
    pub fn add(&mut self, context: &str, screen: &ScreenId, time: Duration) {
        let screens = self.ms.entry(context.into()).or_default();
        let known = screens.entry(screen.clone()).or_default();
        *known = known.saturating_add(time.as_millis().try_into().unwrap_or(u32::MAX));
    }

    /// Whether the earlier times would divide the work much worse. A machine that is faster all
    /// round makes no difference.
    pub fn outdates(&self, earlier: &Self, graph: &Graph) -> bool {
        let (now, before) = (self.weights(graph), earlier.weights(graph));
        let total = |weights: &[usize]| weights.iter().sum::<usize>() as f64;
        let scale = total(&now) / total(&before);
        let excess =
            |(&now, &before): (&usize, &usize)| (now as f64 - before as f64 * scale).max(0.0);
        let moved: f64 = now.iter().zip(&before).map(excess).sum();
        moved >= NOTABLE_MS.max(total(&now) * NOTABLE_SHARE)
    }

    /// One for each screen, and none of them zero. A screen that was not timed counts by its steps.
    pub(crate) fn weights(&self, graph: &Graph) -> Vec<usize> {
        let steps_of = |screen: &Screen| {
            let edges = graph.edges_from(&screen.id).iter();
            1 + edges.filter(|edge| edge.context == screen.context).count()
        };
        let ms_of =
            |screen: &Screen| Some(*self.ms.get(&screen.context)?.get(&screen.id)? as usize);
        let known = graph
            .screens
            .iter()
            .map(|screen| (ms_of(screen), steps_of(screen)));
        let timed = known.clone().filter_map(|(ms, steps)| Some((ms?, steps)));
        let all_ms: usize = timed.clone().map(|(ms, _)| ms).sum();
        let step_ms = all_ms
            .checked_div(timed.map(|(_, steps)| steps).sum())
            .unwrap_or(1);
        known
            .map(|(ms, steps)| ms.unwrap_or(steps * step_ms).max(1))
            .collect()
    }
}
