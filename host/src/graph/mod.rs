//! The map of an app: its screens, their controls, and the actions between them.

pub mod diff;
mod paths;
pub mod run;
pub mod states;

use serde::{Deserialize, Serialize};

use crate::model::is_default;
use crate::model::page::Bounds;
use crate::model::step::{Move, Verb};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub entry: String,
    /// How many actions from the entry were explored.
    pub depth: u32,
    /// Sorted by ID and then by context.
    pub screens: Vec<Screen>,
    /// Sorted.
    pub edges: Vec<Edge>,
}

/// A screen as one context meets it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub id: String,
    pub context: String,
    pub title: String,
    /// From a clean start, beginning with a load.
    #[serde(with = "compact")]
    pub way: Vec<Move>,
    pub controls: Vec<KnownControl>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct KnownControl {
    pub id: String,
    pub role: String,
    pub name: String,
    pub family: String,
    pub bounds: Bounds,
    /// Whether it stands for the rows of a list.
    #[serde(skip_serializing_if = "is_default")]
    pub row: bool,
    /// The actions that reveal it, after its screen's way; or a whole way of its own, if they begin with a load.
    #[serde(with = "compact", skip_serializing_if = "is_default")]
    pub behind: Vec<Move>,
    #[serde(skip_serializing_if = "is_default")]
    pub skipped: Option<Reason>,
    /// For a link that was walked on another screen, where it led.
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Option<String>,
}

/// Why a control was not walked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Destructive,
    Disabled,
    Input,
    External,
    NewTab,
    NotFound,
    Budget,
    Repeat,
}

impl Reason {
    pub fn name(self) -> String {
        serde_json::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "StoredEdge")]
pub struct Edge {
    pub from: String,
    pub context: String,
    #[serde(flatten)]
    pub action: Move,
    pub to: String,
    #[serde(skip_serializing_if = "is_default")]
    pub api: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub delayed: bool,
    pub safety: Safety,
}

/// Read field by field, since serde would copy each edge once more to flatten its action.
#[derive(Deserialize)]
struct StoredEdge {
    from: String,
    context: String,
    verb: Verb,
    target: String,
    value: Option<String>,
    to: String,
    #[serde(default)]
    api: Vec<String>,
    #[serde(default)]
    delayed: bool,
    safety: Safety,
}

impl From<StoredEdge> for Edge {
    fn from(
        StoredEdge {
            from,
            context,
            verb,
            target,
            value,
            to,
            api,
            delayed,
            safety,
        }: StoredEdge,
    ) -> Self {
        Self {
            from,
            context,
            action: Move {
                verb,
                target,
                value,
            },
            to,
            api,
            delayed,
            safety,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    Safe,
    Mutating,
    Destructive,
}

impl Graph {
    pub fn screen(&self, id: &str, context: &str) -> Option<&Screen> {
        self.position(id, context).map(|index| &self.screens[index])
    }

    /// The screen's index.
    pub fn position(&self, id: &str, context: &str) -> Option<usize> {
        self.screens
            .binary_search_by(|screen| {
                (screen.id.as_str(), screen.context.as_str()).cmp(&(id, context))
            })
            .ok()
    }

    pub fn edge(&self, from: &str, context: &str, action: &Move) -> Option<&Edge> {
        let found = self.edges.binary_search_by(|edge| {
            (edge.from.as_str(), edge.context.as_str(), &edge.action).cmp(&(from, context, action))
        });
        found.ok().map(|index| &self.edges[index])
    }

    /// In every context.
    pub fn edges_from(&self, id: &str) -> &[Edge] {
        let rest = &self.edges[self.edges.partition_point(|edge| *edge.from < *id)..];
        &rest[..rest.partition_point(|edge| edge.from == id)]
    }

    /// Each screen's ID once.
    pub fn screen_ids(&self) -> Vec<&str> {
        let mut ids: Vec<&str> = self
            .screens
            .iter()
            .map(|screen| screen.id.as_str())
            .collect();
        ids.dedup();
        ids
    }

    pub fn sort(&mut self) {
        self.screens
            .sort_by(|one, other| (&one.id, &one.context).cmp(&(&other.id, &other.context)));
        self.screens
            .iter_mut()
            .for_each(|screen| screen.controls.sort_by(|one, other| one.id.cmp(&other.id)));
        self.edges.sort();
        self.edges.dedup();
    }
}

impl Screen {
    pub fn is_complete(&self) -> bool {
        !self
            .controls
            .iter()
            .any(|control| control.skipped == Some(Reason::Budget))
    }
}

impl KnownControl {
    /// The actions on its own screen that reveal it.
    pub fn revealed_by(&self) -> &[Move] {
        if self
            .behind
            .first()
            .is_some_and(|first| first.verb == Verb::Load)
        {
            &[]
        } else {
            &self.behind
        }
    }
}

/// Stores actions as `[verb, target, value?]`, so that a control fits on one line.
mod compact {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::model::step::{Move, Verb};

    pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(moves.iter().map(|one| {
            [one.verb.name(), one.target.clone()]
                .into_iter()
                .chain(one.value.clone())
                .collect::<Vec<_>>()
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
        let parse = |parts: Vec<String>| {
            let mut parts = parts.into_iter();
            Some(Move {
                verb: Verb::parse(&parts.next()?)?,
                target: parts.next()?,
                value: parts.next(),
            })
        };
        Vec::deserialize(deserializer)?
            .into_iter()
            .map(|parts| parse(parts).ok_or(D::Error::custom("an action is not [verb, target]")))
            .collect()
    }
}
