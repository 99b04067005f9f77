//! How an action is taken differently on purpose.
//!
//! A probe is data, which a plugin gives. The walker takes the varied action under the same fence as
//! any other, and rule plugins judge what comes of it. `wit/probe.wit` documents the variations.

use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Probe {
    /// What rules call it.
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variations: Vec<Variation>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Variation {
    RepeatClick { gap_ms: u64 },
    MisfitFile,
    Enter(Entry),
    SetParameter(Entry),
    Answer(Fault),
    Reload,
}

/// A text for the field or the parameter of this name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fault {
    /// `METHOD ROUTE`
    pub request: String,
    pub answer: Answer,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    MadeUp { status: u16, body: String },
    Broken,
    Late { ms: u32 },
}

/// When probe plugins are asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Check,
    Values,
    Faults,
}

impl Probe {
    pub fn has(&self, variation: &Variation) -> bool {
        self.variations.contains(variation)
    }

    pub fn click_gap_ms(&self) -> Option<u64> {
        self.variations.iter().find_map(|one| match one {
            Variation::RepeatClick { gap_ms } => Some(*gap_ms),
            _ => None,
        })
    }

    pub fn field_entries(&self) -> impl Iterator<Item = &Entry> {
        self.variations.iter().filter_map(|one| match one {
            Variation::Enter(entry) => Some(entry),
            _ => None,
        })
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Entry> {
        self.variations.iter().filter_map(|one| match one {
            Variation::SetParameter(entry) => Some(entry),
            _ => None,
        })
    }

    /// The first text that it gives to a field or a parameter.
    pub fn entry(&self) -> Option<&Entry> {
        self.field_entries().chain(self.parameters()).next()
    }

    /// The same probe with another text in that entry.
    #[must_use]
    pub fn with_text(&self, text: &str) -> Self {
        let mut changed = self.clone();
        for variation in &mut changed.variations {
            if let Variation::Enter(entry) | Variation::SetParameter(entry) = variation
                && Some(&*entry) == self.entry()
            {
                entry.text = text.into();
            }
        }
        changed
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.variations.iter().find_map(|one| match one {
            Variation::Answer(fault) => Some(fault),
            _ => None,
        })
    }

    /// What has to be said of it after its action, whose own words have any text that it entered.
    pub fn words(&self) -> Option<String> {
        if self.has(&Variation::Reload) {
            Some("then load the page again".into())
        } else if let Some(Fault { request, answer }) = self.fault() {
            Some(match answer {
                Answer::MadeUp { status, body } if body.is_empty() => {
                    format!("while {request} gets an empty {status}")
                }
                Answer::MadeUp { status, .. } => format!("while {request} gets a made-up {status}"),
                Answer::Broken => format!("while {request} gets no answer"),
                Answer::Late { ms } => format!("while {request} is {ms} ms late"),
            })
        } else {
            self.entry().is_none().then(|| self.name.clone())
        }
    }
}
