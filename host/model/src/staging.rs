//! Conditions that an agent or a flow stages for the app: another device, and made-up answers.

use serde::{Deserialize, Serialize};

use crate::is_default;

/// What is not given stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Emulation {
    #[serde(skip_serializing_if = "is_default")]
    pub width: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub mobile: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub color_scheme: Option<ColorScheme>,
    #[serde(skip_serializing_if = "is_default")]
    pub offline: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ColorScheme {
    Light,
    Dark,
}

/// What becomes of the requests that match. With only a delay, they still reach the app.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Mock {
    /// A glob, as in the config's `block`.
    pub url: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay_ms: u32,
    /// They get no answer, as when the connection breaks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: bool,
    /// It takes mocks away, and adds none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clear: bool,
}
