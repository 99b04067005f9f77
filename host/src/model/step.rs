//! One action and what followed from it. `wit/observation.wit` documents the fields.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::is_default;
use super::page::{Control, Page};

/// An action in a form that can be stored and replayed.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Move {
    pub verb: Verb,
    pub target: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<String>,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    #[default]
    Load,
    Click,
    /// Type, then press Enter.
    Fill,
    Type,
    Select,
    Slide,
    Upload,
    /// Fill the form's empty fields, then submit it.
    Submit,
    /// Fill the form's empty fields.
    Complete,
    Press,
    History,
}

impl Verb {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(name))
            .ok()
    }
}

impl Move {
    pub fn new(verb: Verb, target: impl Into<String>) -> Self {
        Self {
            verb,
            target: target.into(),
            value: None,
        }
    }

    #[must_use]
    pub fn with(self, value: impl Into<String>) -> Self {
        Self {
            value: Some(value.into()),
            ..self
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.verb.name(), self.target)?;
        self.value
            .iter()
            .try_for_each(|value| write!(out, " = {value}"))
    }
}

/// A misuse of a control, on purpose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Probe {
    WrongType,
    DoubleClick,
}

impl Probe {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongType => "wrong-type",
            Self::DoubleClick => "double-click",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Look {
    /// From the step's action.
    pub after_ms: u64,
    pub page: Arc<Page>,
}

#[derive(Debug, Clone, Default)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub route: String,
    pub kind: String,
    pub own_origin: bool,
    pub write: bool,
    pub background: bool,
    pub status: Option<u16>,
    pub failure: Option<String>,
    pub blocked: Option<&'static str>,
    pub body_digest: Option<String>,
    pub order: u32,
}

impl Request {
    /// Whether it is a DELETE, or was stopped for asking for one.
    pub fn deletes(&self) -> bool {
        self.method == "DELETE" || self.blocked == Some("delete")
    }

    pub fn is_api(&self) -> bool {
        matches!(self.kind.as_str(), "fetch" | "xhr" | "eventsource")
    }
}

#[derive(Debug, Clone)]
pub struct ConsoleEntry {
    pub kind: &'static str,
    pub text: String,
    pub own_origin: bool,
    pub order: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub kind: String,
    pub detail: String,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileInfo {
    pub name: String,
    pub mime_type: String,
    pub size: u64,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct FileInput {
    pub name: String,
    pub accept: Option<String>,
    pub multiple: bool,
    pub directory: bool,
}

#[derive(Debug, Clone)]
pub struct Attachment {
    pub via: &'static str,
    pub input: FileInput,
    pub files: Vec<FileInfo>,
    pub cleared: bool,
    pub earlier: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub struct AxeViolation {
    pub rule: String,
    pub help: String,
    pub targets: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Step {
    pub context: String,
    pub action: Move,
    /// What an agent typed, which `action` shows shortened and redacted.
    pub typed: Option<String>,
    pub control: Option<Control>,
    pub probe: Option<Probe>,
    pub before: Option<Arc<Page>>,
    /// The page between the typing and the Enter or the submit.
    pub midway: Option<Arc<Page>>,
    /// Never empty.
    pub looks: Vec<Look>,
    pub new_text: Vec<String>,
    /// What the page showed between its looks.
    pub passing_text: Vec<String>,
    pub requests: Vec<Request>,
    pub console: Vec<ConsoleEntry>,
    pub effects: Vec<Effect>,
    pub attachments: Vec<Attachment>,
    pub axe: Vec<AxeViolation>,
    pub baseline_to: Option<String>,
    pub setup_failure: Option<String>,
    pub settled: bool,
    /// Whether the page's clock was moved on, which a finding could be due to.
    pub jumped: bool,
    /// Whether the clicked button stayed disabled until its write was answered, so that no second click could land.
    pub guarded: bool,
}

impl Step {
    /// The page at the end.
    pub fn page(&self) -> &Arc<Page> {
        &self
            .looks
            .last()
            .expect("a step has at least one look")
            .page
    }

    pub fn has_effect(&self, kind: &str) -> bool {
        self.effects.iter().any(|effect| effect.kind == kind)
    }

    pub fn caused_requests(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter().filter(|request| !request.background)
    }

    pub fn wrote(&self) -> bool {
        self.caused_requests().any(|request| request.write)
    }
}
