//! A flow: steps that name their controls as a person would, so that they outlast a page's numbers.
//!
//! `docs/flows.md` describes the JSON of a step. It is an object in which one key is the verb.

use std::fmt;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use strum::VariantNames;

use crate::action::Direction;
use crate::is_default;
use crate::mouse::{Button, Modifier, Motion};
use crate::staging::{Emulation, Mock};
use crate::text::shorten;
use crate::way::Locator;

pub const MOST_STEPS: usize = 200;
const LONGEST_SPOKEN_TEXT: usize = 80;
/// The key by which serde tells the kinds of step apart. It is never written.
const TAG: &str = "verb";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// By default the config's first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub context: Option<String>,
    pub steps: Vec<FlowStep>,
}

/// `row` is some text of the row or card that the control is in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, VariantNames)]
#[serde(remote = "Self", tag = "verb", deny_unknown_fields)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
#[strum(serialize_all = "lowercase")]
pub enum FlowStep {
    Goto {
        goto: String,
    },
    /// Changes the URL without loading a page.
    Route {
        route: String,
    },
    History {
        history: Direction,
    },
    Click {
        click: Reference,
        #[serde(rename = "in", default, skip_serializing_if = "is_default")]
        row: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        clicks: Option<u8>,
        #[serde(default, skip_serializing_if = "is_default")]
        button: Button,
        #[serde(default, skip_serializing_if = "is_default")]
        modifiers: Vec<Modifier>,
        #[serde(default, skip_serializing_if = "is_default")]
        dialog: Option<DialogAnswer>,
        #[serde(default, skip_serializing_if = "is_default")]
        prompt_text: Option<String>,
    },
    Fill {
        fill: Reference,
        #[serde(rename = "in", default, skip_serializing_if = "is_default")]
        row: Option<String>,
        text: Typed,
        /// Whether Enter follows.
        #[serde(default, skip_serializing_if = "is_default")]
        submit: bool,
    },
    Select {
        select: Reference,
        #[serde(rename = "in", default, skip_serializing_if = "is_default")]
        row: Option<String>,
        text: String,
    },
    Press {
        press: String,
    },
    Hover {
        hover: Reference,
        #[serde(rename = "in", default, skip_serializing_if = "is_default")]
        row: Option<String>,
    },
    Drag {
        drag: Reference,
        to: Reference,
    },
    Scroll {
        scroll: Motion,
        #[serde(default, skip_serializing_if = "is_default")]
        at: Option<Reference>,
    },
    Upload {
        upload: Reference,
        #[serde(default, skip_serializing_if = "is_default")]
        fixture: Option<String>,
        /// A file of any other making.
        #[serde(default, skip_serializing_if = "is_default")]
        file: Option<FileRecipe>,
    },
    Emulate {
        emulate: Emulation,
    },
    Mock {
        mock: Mock,
    },
    /// Text that must show.
    Expect {
        expect: String,
    },
}

/// How a step names a control.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a control's name, or its {role, name}")]
pub enum Reference {
    /// Its label, placeholder, text or test ID, or a part of one.
    Words(String),
    Exact(Locator),
    /// From a snapshot. It means nothing in a stored flow.
    Number(u32),
}

/// What a step types. A secret is never stored, and comes from the environment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`text` to be a string, or {variable}")]
pub enum Typed {
    Text(String),
    Secret { variable: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DialogAnswer {
    Accept,
    Dismiss,
}

/// How to make a file again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileRecipe {
    /// What the page is told.
    pub name: String,
    pub mime_type: String,
    #[serde(flatten)]
    pub source: FileSource,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FileSource {
    Fixture {
        kind: String,
        seed: u64,
        #[serde(default, skip_serializing_if = "is_default")]
        size: Option<u64>,
        #[serde(default, skip_serializing_if = "is_default")]
        options: Map<String, Value>,
    },
    Content(String),
    FilePath(String),
}

impl<'de> Deserialize<'de> for FlowStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = Map::deserialize(deserializer)?;
        // Some clients send null for whatever they leave out.
        keys.retain(|_, value| !value.is_null());
        let verbs = Self::VARIANTS.iter().copied();
        let given: Vec<&str> = verbs.filter(|verb| keys.contains_key(*verb)).collect();
        let [verb] = given[..] else {
            let verbs = Self::VARIANTS.join(", ");
            return Err(D::Error::custom(format!(
                "a step needs exactly one of {verbs}"
            )));
        };
        keys.insert(TAG.into(), verb.into());
        Self::deserialize(Value::Object(keys)).map_err(D::Error::custom)
    }
}

impl Serialize for FlowStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys =
            Self::serialize(self, serde_json::value::Serializer).map_err(S::Error::custom)?;
        if let Some(keys) = keys.as_object_mut() {
            keys.shift_remove(TAG);
        }
        keys.serialize(serializer)
    }
}

/// The step in words, without any text that it types.
impl fmt::Display for FlowStep {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = |text: &str| shorten(text, LONGEST_SPOKEN_TEXT);
        match self {
            Self::Goto { goto: url } | Self::Route { route: url } => {
                write!(out, "go to {}", brief(url))
            }
            Self::History {
                history: Direction::Reload,
            } => out.write_str("reload"),
            Self::History { history } => write!(out, "go {history}"),
            Self::Click { click, .. } => write!(out, "click {click}"),
            Self::Fill { fill, .. } => write!(out, "fill {fill}"),
            Self::Select { select, text, .. } => {
                write!(out, "choose \"{}\" in {select}", brief(text))
            }
            Self::Press { press } => write!(out, "press {}", brief(press)),
            Self::Hover { hover, .. } => write!(out, "hover over {hover}"),
            Self::Drag { drag, to } => write!(out, "drag {drag} to {to}"),
            Self::Scroll { scroll, .. } => write!(out, "scroll {scroll}"),
            Self::Upload { upload, .. } => write!(out, "attach a file to {upload}"),
            Self::Emulate { .. } => out.write_str("emulate"),
            Self::Mock { mock } => write!(out, "mock {}", brief(&mock.url)),
            Self::Expect { expect } => write!(out, "expect \"{}\"", brief(expect)),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => write!(out, "\"{}\"", shorten(words, LONGEST_SPOKEN_TEXT)),
            Self::Exact(locator) => out.write_str(&locator.words()),
            Self::Number(number) => write!(out, "[{number}]"),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_step_is_written_as_it_was_read() {
        for (written, words) in [
            (json!({ "goto": "/cart" }), "go to /cart"),
            (json!({ "click": "Edit", "in": "Ada" }), "click \"Edit\""),
            (
                json!({ "click": { "role": "button", "name": "Edit", "position": 1 } }),
                "click the 2nd \"Edit\"",
            ),
            (json!({ "fill": "Name", "text": "Ada" }), "fill \"Name\""),
            (
                json!({ "fill": "PIN", "text": { "variable": "SCOUT_PIN" } }),
                "fill \"PIN\"",
            ),
            (json!({ "scroll": "bottom" }), "scroll to the bottom"),
            (json!({ "scroll": -40 }), "scroll by -40 px"),
            (json!({ "expect": "Saved" }), "expect \"Saved\""),
        ] {
            let step: FlowStep = from_value(written.clone()).unwrap();
            assert_eq!(step.to_string(), words);
            assert_eq!(json!(step), written);
        }
    }

    #[test]
    fn a_step_that_makes_no_sense_is_refused_with_the_cause() {
        for (written, cause) in [
            (json!({ "eval": "1" }), "exactly one of goto"),
            (json!({ "click": "A", "hover": "B" }), "exactly one of"),
            (json!({ "fill": "Name" }), "missing field `text`"),
            (json!({ "click": "A", "text": "B" }), "unknown field `text`"),
            (json!({ "click": true }), "a control's name"),
        ] {
            let error = from_value::<FlowStep>(written).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
