//! The graph in the form in which a baseline stores it, and lookups in it.

use std::collections::BTreeSet;

use scout_model::action::{ActionKey, Verb};
use scout_model::control::{Bounds, Role};
use scout_model::edition::Edition;
use scout_model::id::{ControlId, Family, ScreenId};
use scout_model::is_default;
use scout_model::network::Saved;
use scout_policy::actions::SkipReason;
use serde::{Deserialize, Serialize};

/// The default is the graph of an app of which nothing has been seen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub entry: ScreenId,
    /// How many actions from the entry were explored.
    pub depth: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: Edition,
    /// Sorted by ID and then by context.
    pub screens: Vec<Screen>,
    /// Sorted.
    pub edges: Vec<Edge>,
}

/// A screen as one context meets it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub id: ScreenId,
    pub context: String,
    pub title: String,
    /// The actions that lead here from a clean start, beginning with a load.
    #[serde(with = "compact_way")]
    pub way: Vec<ActionKey>,
    pub controls: Vec<KnownControl>,
    /// `METHOD ROUTE` of each write that was held as it loaded, sorted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: Vec<String>,
    /// Whether it is unfit to be compared: it had not settled, is ignored, or comes and goes with
    /// Scout's own records.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unsteady: bool,
}

/// The control that stands for one family on a screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KnownControl {
    pub id: ControlId,
    #[serde(default = "plainest_role")]
    pub role: Role,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub family: Family,
    #[serde(default)]
    pub bounds: Bounds,
    /// Whether it is in a frame, from whose corner its bounds are measured.
    #[serde(default, skip_serializing_if = "is_default")]
    pub framed: bool,
    /// Whether it stands for the rows of a list.
    #[serde(default, skip_serializing_if = "is_default")]
    pub row: bool,
    /// The actions that reveal it, after its screen's way; or a whole way of its own, if they
    /// begin with a load.
    #[serde(default, with = "compact_way", skip_serializing_if = "is_default")]
    pub behind: Vec<ActionKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skipped: Option<SkipReason>,
    /// For a link that was walked on another screen, where it led.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads_to: Option<ScreenId>,
    /// What about it changes as Scout writes to the app.
    #[serde(default, skip_serializing_if = "is_default")]
    pub varies: Option<Variance>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variance {
    Position,
    /// Whether it is there at all, under this name.
    Presence,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "FlatEdge")]
pub struct Edge {
    pub from: ScreenId,
    pub context: String,
    #[serde(flatten)]
    pub action: ActionKey,
    pub to: ScreenId,
    /// `METHOD ROUTE` of each API call, sorted.
    #[serde(skip_serializing_if = "is_default")]
    pub api: Vec<String>,
    /// Those of them that were held.
    #[serde(skip_serializing_if = "is_default")]
    pub held: Vec<String>,
    /// Those of them that the app took.
    #[serde(skip_serializing_if = "is_default")]
    pub saved: Vec<Saved>,
    /// Whether it is unfit to be compared: it never settled, or differs from one walk to the next.
    #[serde(skip_serializing_if = "is_default")]
    pub unsteady: bool,
    /// Whether the screen changed only after the first look.
    #[serde(skip_serializing_if = "is_default")]
    pub delayed: bool,
    pub safety: Safety,
}

/// An edge is read field by field, since serde would copy it once more to flatten its action.
#[derive(Deserialize)]
struct FlatEdge {
    from: ScreenId,
    context: String,
    verb: Verb,
    target: String,
    value: Option<String>,
    to: ScreenId,
    #[serde(default)]
    api: Vec<String>,
    #[serde(default)]
    held: Vec<String>,
    #[serde(default)]
    saved: Vec<Saved>,
    #[serde(default)]
    unsteady: bool,
    #[serde(default)]
    delayed: bool,
    safety: Safety,
}

impl From<FlatEdge> for Edge {
    fn from(edge: FlatEdge) -> Self {
        Self {
            from: edge.from,
            context: edge.context,
            action: ActionKey {
                verb: edge.verb,
                target: edge.target,
                value: edge.value,
            },
            to: edge.to,
            api: edge.api,
            held: edge.held,
            saved: edge.saved,
            unsteady: edge.unsteady,
            delayed: edge.delayed,
            safety: edge.safety,
        }
    }
}

/// What an action did to the app's data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Safety {
    Safe,
    Mutating,
    Destructive,
}

impl Graph {
    pub fn screen(&self, id: &ScreenId, context: &str) -> Option<&Screen> {
        Some(&self.screens[self.index_of(id, context)?])
    }

    /// Where a screen is in `screens`.
    pub fn index_of(&self, id: &ScreenId, context: &str) -> Option<usize> {
        let wanted = (id, context);
        self.screens
            .binary_search_by_key(&wanted, |screen| (&screen.id, &screen.context))
            .ok()
    }

    pub fn edge(&self, from: &ScreenId, context: &str, action: &ActionKey) -> Option<&Edge> {
        let wanted = (from, context, action);
        let index = self
            .edges
            .binary_search_by_key(&wanted, |edge| (&edge.from, &edge.context, &edge.action))
            .ok()?;
        Some(&self.edges[index])
    }

    /// Of the edges with this action, the one that leads to `to`, or else any. Links of one name
    /// that are never shown together share their ID.
    pub fn edge_towards(
        &self,
        from: &ScreenId,
        context: &str,
        action: &ActionKey,
        to: &ScreenId,
    ) -> Option<&Edge> {
        let edges = self.edges_from(from).iter();
        let twins = edges.filter(|edge| edge.context == context && edge.action == *action);
        twins.max_by_key(|edge| edge.to == *to)
    }

    /// The edges that start on a screen, in every context.
    pub fn edges_from(&self, id: &ScreenId) -> &[Edge] {
        let start = self.edges.partition_point(|edge| edge.from < *id);
        let end = self.edges.partition_point(|edge| edge.from <= *id);
        &self.edges[start..end]
    }

    /// Each screen's ID once.
    pub fn screen_ids(&self) -> Vec<&ScreenId> {
        let mut ids: Vec<&ScreenId> = self.screens.iter().map(|screen| &screen.id).collect();
        ids.dedup();
        ids
    }

    pub fn contexts(&self) -> BTreeSet<&str> {
        self.screens
            .iter()
            .map(|screen| screen.context.as_str())
            .collect()
    }

    /// Puts everything in the order that the lookups need.
    pub fn sort(&mut self) {
        self.screens
            .sort_by(|one, other| (&one.id, &one.context).cmp(&(&other.id, &other.context)));
        for screen in &mut self.screens {
            screen.controls.sort_by(|one, other| one.id.cmp(&other.id));
        }
        self.edges.sort();
        self.edges.dedup();
    }
}

impl Screen {
    /// The control with this one's ID, or else the one that stands for its family.
    pub fn twin_of(&self, control: &KnownControl) -> Option<&KnownControl> {
        let likeness =
            |other: &&KnownControl| (other.id == control.id, other.family == control.family);
        let best = self.controls.iter().max_by_key(likeness);
        best.filter(|best| likeness(best) != (false, false))
    }

    /// Whether every control that could be walked was: no budget ran out here.
    pub fn is_complete(&self) -> bool {
        let mut controls = self.controls.iter();
        controls.all(|control| control.skipped != Some(SkipReason::Budget))
    }
}

impl KnownControl {
    /// Whether it shows only when its screen is reached by another way than the screen's own.
    pub fn has_own_way(&self) -> bool {
        self.behind
            .first()
            .is_some_and(|first| first.verb == Verb::Load)
    }

    /// The actions on its own screen that reveal it.
    pub fn revealed_by(&self) -> &[ActionKey] {
        if self.has_own_way() {
            &[]
        } else {
            &self.behind
        }
    }
}

/// For a control in a file that was written by hand.
fn plainest_role() -> Role {
    Role::Button
}

/// Stores each action as `[verb, target]` or `[verb, target, value]`, so that a control fits on one
/// line.
mod compact_way {
    use scout_model::action::ActionKey;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(way: &[ActionKey], serializer: S) -> Result<S::Ok, S::Error> {
        let parts_of = |action: &ActionKey| {
            let mut parts = vec![action.verb.to_string(), action.target.clone()];
            parts.extend(action.value.clone());
            parts
        };
        serializer.collect_seq(way.iter().map(parts_of))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<ActionKey>, D::Error> {
        let action_of = |parts: Vec<String>| {
            let mut parts = parts.into_iter();
            Some(ActionKey {
                verb: parts.next()?.parse().ok()?,
                target: parts.next()?,
                value: parts.next(),
            })
        };
        let way: Option<Vec<ActionKey>> = Vec::deserialize(input)?
            .into_iter()
            .map(action_of)
            .collect();
        way.ok_or_else(|| D::Error::custom("an action is not [verb, target]"))
    }
}
