//! How a run stores its findings.
//!
//! Each has its places and steps in words, for people and for older readers, and beside them the
//! data that the words were made from. A run that Scout 0.1.0 wrote has only the words.

use scout_model::evidence::Particulars;
use scout_model::finding::{Finding, Nature, Place, Severity, Sighting};
use scout_model::id::{FindingId, ScreenId};
use scout_model::is_default;
use scout_model::way::Way;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
struct StoredFinding {
    id: Option<FindingId>,
    #[serde(default, skip_serializing_if = "is_default")]
    known: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    follows: Option<FindingId>,
    #[serde(default, skip_serializing_if = "is_default")]
    screen: Option<ScreenId>,
    oracle: String,
    severity: Severity,
    message: String,
    at: Vec<String>,
    steps: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    nature: Nature,
    places: Option<Vec<Place>>,
    #[serde(default)]
    sightings: Vec<Sighting>,
    way: Option<Way>,
    #[serde(flatten)]
    particulars: Particulars,
}

pub fn serialize<S: Serializer>(findings: &[Finding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(findings.iter().cloned().map(StoredFinding::from))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Finding>, D::Error> {
    let stored = Vec::<StoredFinding>::deserialize(deserializer)?;
    Ok(stored.into_iter().map(Finding::from).collect())
}

impl From<Finding> for StoredFinding {
    fn from(finding: Finding) -> Self {
        Self {
            at: finding.worded_places(),
            steps: finding.way.steps(),
            id: Some(finding.id),
            known: finding.known,
            follows: finding.follows,
            screen: finding.screen,
            oracle: finding.oracle,
            severity: finding.severity,
            message: finding.message,
            nature: finding.nature,
            places: Some(finding.places),
            sightings: finding.sightings,
            way: Some(finding.way),
            particulars: finding.particulars,
        }
    }
}

impl From<StoredFinding> for Finding {
    fn from(stored: StoredFinding) -> Self {
        let worded = stored.at.into_iter().map(|text| Place::Worded { text });
        let steps = stored.steps;
        Self {
            id: stored
                .id
                .unwrap_or_else(|| FindingId::of(&[&stored.oracle, &stored.message])),
            known: stored.known,
            follows: stored.follows,
            screen: stored.screen,
            oracle: stored.oracle,
            severity: stored.severity,
            message: stored.message,
            nature: stored.nature,
            places: stored.places.unwrap_or_else(|| worded.collect()),
            sightings: stored.sightings,
            way: stored.way.unwrap_or(Way::Worded { steps }),
            particulars: stored.particulars,
        }
    }
}
