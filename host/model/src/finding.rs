//! Defects, where they show, and how those of many steps become one list.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::action::ActionKey;
use crate::evidence::{Culprit, Particulars};
use crate::id::{ControlId, FindingId, ScreenId};
use crate::is_default;
use crate::way::{Itinerary, Way};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// What a rule plugin says is wrong.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Defect {
    pub oracle: String,
    pub severity: Severity,
    /// The same in every run: defects with one oracle and one message are one finding.
    pub message: String,
    /// The named rule that broke.
    pub rule: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nature: Nature,
}

/// A defect at one step or on one screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Occurrence {
    pub defect: Defect,
    pub subject: Subject,
    /// It means nothing without its step.
    #[serde(skip)]
    pub culprit: Option<Culprit>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub particulars: Particulars,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nature {
    /// Something in the app is broken.
    #[default]
    Fault,
    /// The app differs from its baseline, perhaps on purpose.
    Change,
    /// The rule plugin itself failed.
    PluginFailure,
}

/// What a defect is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// The action, and so its control on the screen where it began.
    Action,
    /// The page that the action led to, and these controls on it.
    Page(Vec<ControlId>),
}

/// A defect, with everywhere that it occurred and the shortest way to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub id: FindingId,
    /// Whether the team has accepted it, so that it fails nothing.
    pub known: bool,
    /// The finding that this one is only a consequence of.
    pub follows: Option<FindingId>,
    /// Where the defect shows, at the end of its way.
    pub screen: Option<ScreenId>,
    pub oracle: String,
    pub severity: Severity,
    pub message: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nature: Nature,
    pub places: Vec<Place>,
    pub sightings: Vec<Sighting>,
    pub way: Way,
    /// Of the showing at the end of its way.
    pub particulars: Particulars,
}

/// What was being done when a defect occurred. `context` is named only where there are several.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Place {
    Load {
        context: Option<String>,
        screen: ScreenId,
    },
    Action {
        context: Option<String>,
        screen: ScreenId,
        action: ActionKey,
        /// The screen that has the defect, unless that lies in the action itself.
        #[serde(default, rename = "showsOn", skip_serializing_if = "is_default")]
        shows_on: Option<ScreenId>,
    },
    /// In a rule's source, or in a rule plugin as a whole if `line` is 0.
    Source {
        file: String,
        line: u32,
        column: u32,
    },
    /// From a stored run that kept only the words.
    Worded { text: String },
}

/// A screen on which a finding is to be seen, with the controls that it concerns there.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    pub screen: ScreenId,
    pub context: String,
    pub controls: Vec<ControlId>,
}

impl Occurrence {
    /// One of which no more is known.
    pub fn bare(defect: Defect, subject: Subject) -> Self {
        Self {
            defect,
            subject,
            culprit: None,
            particulars: Particulars::default(),
        }
    }
}

impl Defect {
    pub fn into_finding(self, place: Place, sighting: Option<Sighting>, way: Way) -> Finding {
        Finding {
            id: FindingId::of(&[&self.oracle, &self.message]),
            known: false,
            follows: None,
            screen: place.screen().cloned(),
            oracle: self.oracle,
            severity: self.severity,
            message: self.message,
            nature: self.nature,
            places: vec![place],
            sightings: sighting.into_iter().collect(),
            way,
            particulars: Particulars::default(),
        }
    }
}

impl Finding {
    /// Whether it counts as one of this severity: a known finding counts as nothing.
    pub fn counts_as(&self, severity: Severity) -> bool {
        !self.known && self.severity == severity
    }

    /// The places in words, which results call `at`.
    pub fn worded_places(&self) -> Vec<String> {
        self.places.iter().map(Place::to_string).collect()
    }

    /// Takes in another occurrence of the same defect.
    fn absorb(&mut self, other: Self) {
        self.severity = self.severity.max(other.severity);
        // Of two showings by one way, only the first has its evidence gathered.
        let rank = |finding: &Self| {
            let rank = finding.way.itinerary().map(Itinerary::rank);
            (rank, is_default(&finding.particulars.evidence))
        };
        if rank(&other) < rank(self) {
            self.way = other.way;
            self.screen = other.screen;
            self.particulars = other.particulars;
        }
        self.places.extend(other.places);
        self.sightings.extend(other.sightings);
    }
}

impl Place {
    /// The screen on which the defect shows.
    pub fn screen(&self) -> Option<&ScreenId> {
        match self {
            Self::Action {
                screen, shows_on, ..
            } => shows_on.as_ref().or(Some(screen)),
            Self::Load { screen, .. } => Some(screen),
            Self::Source { .. } | Self::Worded { .. } => None,
        }
    }

    /// What lasts of it from run to run: the screen that has the defect, by whichever way that was
    /// reached, or else the action that has it.
    pub fn lasting_name(&self) -> String {
        match self {
            Self::Load { screen, .. }
            | Self::Action {
                shows_on: Some(screen),
                ..
            } => screen.to_string(),
            Self::Action { screen, action, .. } => format!("{screen} → {action}"),
            Self::Source { file, .. } => file.clone(),
            Self::Worded { text } => text.clone(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Load { context, .. } | Self::Action { context, .. } = self
            && let Some(context) = context
        {
            write!(out, "[{context}] ")?;
        }
        match self {
            Self::Load { screen, .. } => write!(out, "load {screen}"),
            Self::Action { screen, action, .. } => write!(out, "{screen} → {action}"),
            Self::Source { file, line: 0, .. } => write!(out, "{file}"),
            Self::Source { file, line, column } => write!(out, "{file}:{line}:{column}"),
            Self::Worded { text } => write!(out, "{text}"),
        }
    }
}

/// Known findings come last.
pub fn sort_worst_first(findings: &mut [Finding]) {
    findings.sort_by_key(|finding| (finding.known, Reverse(finding.severity)));
}

/// One finding for each ID, with every place and the shortest way; the worst comes first. The order
/// of the input makes no difference.
pub fn consolidate(findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    let mut by_message = BTreeMap::new();
    for finding in findings {
        let key = (
            finding.oracle.clone(),
            finding.message.clone(),
            finding.known,
            finding.id.clone(),
        );
        match by_message.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(finding),
            Entry::Occupied(entry) => entry.into_mut().absorb(finding),
        }
    }
    let mut findings: Vec<Finding> = by_message.into_values().collect();
    for finding in &mut findings {
        finding.places.sort_by_cached_key(Place::to_string);
        finding.places.dedup();
        finding.sightings.sort();
        finding.sightings.dedup();
    }
    sort_worst_first(&mut findings);
    findings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::{Action, Target};

    fn finding(message: &str, severity: Severity, loads: &[&str]) -> Finding {
        let defect = Defect {
            oracle: "test".into(),
            severity,
            message: message.into(),
            rule: None,
            nature: Nature::Fault,
        };
        let place = Place::Load {
            context: None,
            screen: loads[0].into(),
        };
        let actions: Vec<Action> = loads.iter().copied().map(Action::load).collect();
        let way = Itinerary::new("guest", actions.iter().map(|action| (action, None)));
        defect.into_finding(place, None, Way::Actions(way))
    }

    #[test]
    fn one_message_is_one_finding_with_the_worst_severity_and_the_shortest_way() {
        let mut all = vec![
            finding("a", Severity::Warning, &["/z"]),
            finding("b", Severity::Warning, &["/y"]),
            finding("b", Severity::Error, &["/x", "/long"]),
            finding("b", Severity::Info, &["/y"]),
        ];
        let merged = consolidate(all.clone());
        assert_eq!(merged.len(), 2);
        assert_eq!(merged[0].message, "b");
        assert_eq!(merged[0].severity, Severity::Error);
        assert_eq!(merged[0].worded_places(), ["load /x", "load /y"]);
        assert_eq!(merged[0].way.steps(), ["Open /y"]);
        all.reverse();
        assert_eq!(consolidate(all), merged);
    }

    #[test]
    fn places_are_worded() {
        let click = Action::click(Target::first("save"));
        let action = Place::Action {
            context: Some("admin".into()),
            screen: "/a".into(),
            action: click.key(),
            shows_on: None,
        };
        let source = |line| Place::Source {
            file: "a.rules.ts".into(),
            line,
            column: 7,
        };
        assert_eq!(action.to_string(), "[admin] /a → click save");
        assert_eq!(source(3).to_string(), "a.rules.ts:3:7");
        assert_eq!(source(0).to_string(), "a.rules.ts");
    }
}
