//! Which actions one shard of a check takes.
//!
//! A shard owns some of the baseline's screens. It walks those, the ways to them, and whatever it
//! meets that the baseline has not walked. So between them the shards take every action that one
//! run would.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use scout_model::action::Action;
use scout_model::control::Control;
use scout_model::id::{Family, ScreenId};
use serde::{Deserialize, Serialize};

use crate::graph::{Graph, Screen};
use crate::scope::Scope;
use crate::times::Times;

/// As many jobs as a GitHub Actions matrix can have.
const MOST_SHARDS: usize = 256;

/// One part of a check, written `2/4`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "a shard is written 2/4: its number, from 1, and how many there are, at most {MOST_SHARDS}"
)]
pub struct InvalidShard;

/// What falls to one shard.
pub struct ShardScope<'a> {
    baseline: &'a Graph,
    /// Indices into the baseline's screens.
    owned: Range<usize>,
    /// The context and the ID of each control on the ways to those screens.
    needed: HashSet<(&'a str, &'a str)>,
}

impl<'a> ShardScope<'a> {
    pub fn new(baseline: &'a Graph, shard: Shard, times: &Times) -> Self {
        let owners = owners(baseline, shard.count, times);
        let start = owners.partition_point(|&owner| owner < shard.index);
        let end = owners.partition_point(|&owner| owner <= shard.index);
        let mut needed = HashSet::new();
        for screen in &baseline.screens[start..end] {
            let reveals = screen.controls.iter().flat_map(|control| &control.behind);
            for action in screen.way.iter().chain(reveals) {
                needed.insert((screen.context.as_str(), action.target.as_str()));
            }
        }
        Self {
            baseline,
            owned: start..end,
            needed,
        }
    }

    /// Whether the baseline's ways still led to all that this shard owns. Where they did not, any
    /// action might.
    pub fn was_reached(&self, walked: &Graph) -> bool {
        self.baseline.screens[self.owned.clone()]
            .iter()
            .all(|known| {
                let found = walked.screen(&known.id, &known.context);
                found.is_some_and(|found| is_as_easy_to_reach(found, known))
            })
    }
}

impl Scope for ShardScope<'_> {
    fn covers(&self, screen: &ScreenId, context: &str) -> bool {
        let index = self.baseline.index_of(screen, context);
        index.is_none_or(|index| self.owned.contains(&index))
    }

    fn walks(
        &self,
        screen: &ScreenId,
        context: &str,
        _: Option<&Control>,
        actions: &[Action],
    ) -> bool {
        let is_wanted = |action: &Action| {
            let key = action.key();
            let is_new = self.baseline.edge(screen, context, &key).is_none();
            is_new || self.needed.contains(&(context, &key.target))
        };
        self.covers(screen, context) || actions.iter().any(is_wanted)
    }
}

/// The shard of each of the baseline's screens. Each shard gets about as much to do, and screens
/// with neighbouring IDs stay together, since they share most of their ways.
fn owners(baseline: &Graph, count: usize, times: &Times) -> Vec<usize> {
    let weights = times.weights(baseline);
    let total: usize = weights.iter().sum();
    let mut owners = Vec::new();
    let mut before = 0;
    for weight in weights {
        // A screen goes to the shard that its middle falls into.
        let twice_its_middle = 2 * before + weight;
        owners.push(1 + twice_its_middle * count / (2 * total));
        before += weight;
    }
    owners
}

fn is_as_easy_to_reach(found: &Screen, known: &Screen) -> bool {
    let has_family = |family: &Family| {
        found
            .controls
            .iter()
            .any(|control| control.family == *family)
    };
    let mut from_elsewhere = known
        .controls
        .iter()
        .filter(|control| control.has_own_way());
    found.way.len() <= known.way.len() && from_elsewhere.all(|control| has_family(&control.family))
}

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Self, InvalidShard> {
        let (index, count) = text.split_once('/').ok_or(InvalidShard)?;
        let index = index.parse().map_err(|_| InvalidShard)?;
        let count = count.parse().map_err(|_| InvalidShard)?;
        if !(1..=count).contains(&index) || count > MOST_SHARDS {
            return Err(InvalidShard);
        }
        Ok(Self { index, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = InvalidShard;

    fn try_from(text: String) -> Result<Self, InvalidShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
