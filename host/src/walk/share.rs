//! Which actions one shard of a check takes.
//!
//! A shard owns some of the baseline's screens. It walks those, the ways to them, and whatever it meets that the
//! baseline has not walked. So between them the shards take every action that one run would.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::graph::run::Run;
use crate::graph::{Graph, Screen};
use crate::model::step::Move;

/// As many jobs as a GitHub Actions matrix can have.
const MOST_SHARDS: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

pub struct Share {
    baseline: Arc<Run>,
    /// Among the baseline's screens.
    owned: std::ops::Range<usize>,
    /// The controls on the ways to those screens, by context.
    needed: HashSet<(String, String)>,
}

impl Share {
    /// Screens with neighbouring IDs stay together, since they share most of their ways.
    pub fn new(baseline: Arc<Run>, Shard { index, count }: Shard) -> Self {
        let (graph, screens) = (&baseline.graph, &baseline.graph.screens);
        let weight = |screen: &Screen| {
            1 + graph
                .edges_from(&screen.id)
                .iter()
                .filter(|edge| edge.context == screen.context)
                .count()
        };
        let total: usize = screens.iter().map(weight).sum();
        let middles = screens.iter().map(weight).scan(0, |before, weight| {
            *before += weight;
            Some(*before * 2 - weight)
        });
        let owners: Vec<usize> = middles
            .map(|doubled| 1 + doubled * count / (2 * total))
            .collect();
        let owned = owners.partition_point(|&owner| owner < index)
            ..owners.partition_point(|&owner| owner <= index);
        let needed = screens[owned.clone()].iter().flat_map(|screen| {
            let ways = screen
                .way
                .iter()
                .chain(screen.controls.iter().flat_map(|control| &control.behind));
            ways.map(|action| (screen.context.clone(), action.target.clone()))
        });
        Self {
            needed: needed.collect(),
            owned,
            baseline,
        }
    }

    /// Whether the screen is this shard's, or new.
    pub fn covers(&self, screen: &str, context: &str) -> bool {
        self.baseline
            .graph
            .position(screen, context)
            .is_none_or(|index| self.owned.contains(&index))
    }

    /// `moves` are those of one control.
    pub fn walks(&self, screen: &str, context: &str, moves: &[Move]) -> bool {
        let is_wanted = |action: &Move| {
            self.baseline.graph.edge(screen, context, action).is_none()
                || self
                    .needed
                    .contains(&(context.into(), action.target.clone()))
        };
        self.covers(screen, context) || moves.iter().any(is_wanted)
    }

    /// Whether the baseline's ways still led to all that this shard owns. Where they did not, any action might.
    pub fn was_reached(&self, walked: &Graph) -> bool {
        self.baseline.graph.screens[self.owned.clone()]
            .iter()
            .all(|known| {
                walked
                    .screen(&known.id, &known.context)
                    .is_some_and(|screen| {
                        let mut from_elsewhere = known
                            .controls
                            .iter()
                            .filter(|control| control.behind != control.revealed_by());
                        screen.way.len() <= known.way.len()
                            && from_elsewhere.all(|control| {
                                screen
                                    .controls
                                    .iter()
                                    .any(|found| found.family == control.family)
                            })
                    })
            })
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        };
        let is_valid =
            |shard: &Self| (1..=shard.count).contains(&shard.index) && shard.count <= MOST_SHARDS;
        let shard = text.split_once('/').and_then(parse).filter(is_valid);
        shard
            .ok_or(format!("a shard is written 2/4: its number, from 1, and how many there are, at most {MOST_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::journal::{Journal, retrace};
    use super::super::{Spot, Survey, Taken};
    use super::*;
    use crate::model::finding::{Defect, Severity};
    use crate::model::page::{Control, Flags, Page};
    use crate::model::step::{Look, Step, Verb};
    use crate::project::config::Config;

    const SCREENS: usize = 9;

    /// For each screen: whether it shows the shared navigation, and where each of its buttons leads.
    type App = Vec<(bool, Vec<usize>)>;

    fn screen() -> impl Strategy<Value = (bool, Vec<usize>)> {
        (any::<bool>(), prop::collection::vec(0..SCREENS, 0..4))
    }

    fn take(app: &App, spot: &Spot, action: &Move) -> Taken {
        let to = match (action.verb, action.target.split_once('.')) {
            (Verb::Load, _) => 0,
            (_, Some((_, "nav"))) => SCREENS - 1,
            (_, parts) => parts
                .map(|(from, button)| {
                    app[from[1..].parse::<usize>().unwrap()].1[button.parse::<usize>().unwrap()]
                })
                .unwrap(),
        };
        let control = |name: String, flags| Control {
            id: format!("/{to}.{name}"),
            family: name,
            flags,
            ..Control::default()
        };
        let buttons =
            (0..app[to].1.len()).map(|button| control(button.to_string(), Flags::empty()));
        let controls = buttons
            .chain(app[to].0.then(|| control("nav".into(), Flags::SHELL)))
            .collect();
        let page = Arc::new(Page {
            screen: format!("/{to}"),
            controls,
            ..Page::default()
        });
        let (context, looks) = (spot.persona.name.clone(), vec![Look { after_ms: 0, page }]);
        let step = Step {
            context,
            action: action.clone(),
            looks,
            settled: true,
            ..Step::default()
        };
        let defect = Defect {
            oracle: "test".into(),
            severity: Severity::Error,
            message: to.to_string(),
            rule: None,
        };
        Taken {
            step: Some(Arc::new(step)),
            defects: vec![(defect, None)],
            ..Taken::default()
        }
    }

    fn walk(app: &App, config: &Config, share: Option<&Share>) -> (Run, Journal) {
        let (mut survey, mut journal) = (
            Survey::new(config, &["/0".into()], share),
            Journal::default(),
        );
        survey.answer_all(|spot, action| {
            Some(take(app, spot, action)).inspect(|taken| journal.note(spot, action, taken))
        });
        (survey.finish(None).run, journal)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn merged_shards_equal_one_run_whatever_has_changed_since_the_baseline(
            old in prop::collection::vec(screen(), SCREENS),
            edits in prop::collection::vec((0..SCREENS, screen()), 0..3),
            count in 1..5usize,
            depth in 1..6u32,
        ) {
            let (config, mut app) = (Config { depth, ..Config::default() }, old.clone());
            edits.into_iter().for_each(|(index, screen)| app[index] = screen);
            let baseline = Arc::new(walk(&old, &config, None).0);
            let journal = |index| {
                let share = Share::new(baseline.clone(), Shard { index, count });
                let (run, journal) = walk(&app, &config, Some(&share));
                let journal = if share.was_reached(&run.graph) { journal } else { walk(&app, &config, None).1 };
                serde_json::from_value(serde_json::to_value(journal).unwrap()).unwrap()
            };
            let merged = retrace(&config, &["/0".into()], (1..=count).map(journal).collect());
            prop_assert_eq!(merged.run, walk(&app, &config, None).0);
        }
    }
}
