//! Contexts: the kinds of user as whom the app is walked, each with a sign-in and a set-up.

use std::fmt;

use scout_browser::ColorScheme;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::device::Viewport;
use super::values::Locale;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContextConfig {
    pub name: String,
    #[serde(default)]
    auth: ContextAuth,
    #[serde(default)]
    pub setup: Vec<SetupStep>,
    pub viewport: Option<Viewport>,
    pub color_scheme: Option<ColorScheme>,
    pub locale: Option<Locale>,
    #[serde(default)]
    pub mobile: bool,
}

/// How to sign in: by `steps`, or from a `storage_state` file.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Auth {
    #[serde(default)]
    pub steps: Vec<SetupStep>,
    pub wait_for: Option<String>,
    pub storage_state: Option<String>,
}

/// What a context's `auth` key says.
#[derive(Debug, Clone, Default, PartialEq)]
enum ContextAuth {
    /// The key is left out, so the project's sign-in applies.
    #[default]
    Inherited,
    /// It is `null` or `false`.
    SignedOut,
    SignedIn(Auth),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "StepKeys")]
pub enum SetupStep {
    Goto(String),
    /// Changes the URL without loading a page.
    Route(String),
    Fill {
        field: String,
        text: String,
    },
    Click(String),
    Press(String),
    Eval(String),
}

/// A step as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepKeys {
    goto: Option<String>,
    route: Option<String>,
    fill: Option<String>,
    text: Option<String>,
    click: Option<String>,
    press: Option<String>,
    eval: Option<String>,
}

/// Why a step's keys make no step.
#[derive(Debug, thiserror::Error)]
enum StepError {
    #[error("`fill` and `text` go together")]
    HalfOfFill,
    #[error("a step needs exactly one of goto, route, fill, click, press and eval")]
    NotOneVerb,
}

impl ContextConfig {
    pub(super) fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            auth: ContextAuth::Inherited,
            setup: Vec::new(),
            viewport: None,
            color_scheme: None,
            locale: None,
            mobile: false,
        }
    }

    /// How it signs in. For one from `Config::contexts`, that may be the project's way.
    pub fn auth(&self) -> Option<&Auth> {
        match &self.auth {
            ContextAuth::SignedIn(auth) => Some(auth),
            ContextAuth::Inherited | ContextAuth::SignedOut => None,
        }
    }

    /// Makes it a guest, unless it has a sign-in of its own.
    pub(super) fn inherit_nothing(&mut self) {
        if self.auth == ContextAuth::Inherited {
            self.auth = ContextAuth::SignedOut;
        }
    }

    /// Takes on the project's sign-in, unless it says otherwise itself.
    pub(super) fn inherit_auth(&mut self, of_project: Option<&Auth>) {
        if let (ContextAuth::Inherited, Some(auth)) = (&self.auth, of_project) {
            self.auth = ContextAuth::SignedIn(auth.clone());
        }
    }
}

impl<'de> Deserialize<'de> for ContextAuth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContextAuthVisitor)
    }
}

/// An untagged enum would lose the key and the cause of an error inside the `auth` object.
struct ContextAuthVisitor;

impl<'de> Visitor<'de> for ContextAuthVisitor {
    type Value = ContextAuth;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("struct Auth")
    }

    fn visit_unit<E: de::Error>(self) -> Result<ContextAuth, E> {
        Ok(ContextAuth::SignedOut)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<ContextAuth, E> {
        if value {
            return Err(E::invalid_type(Unexpected::Bool(value), &self));
        }
        Ok(ContextAuth::SignedOut)
    }

    fn visit_map<M: MapAccess<'de>>(self, keys: M) -> Result<ContextAuth, M::Error> {
        Auth::deserialize(MapAccessDeserializer::new(keys)).map(ContextAuth::SignedIn)
    }
}

impl TryFrom<StepKeys> for SetupStep {
    type Error = StepError;

    fn try_from(keys: StepKeys) -> Result<Self, StepError> {
        let fill = match (keys.fill, keys.text) {
            (Some(field), Some(text)) => Some(Self::Fill { field, text }),
            (None, None) => None,
            _ => return Err(StepError::HalfOfFill),
        };
        let steps = [
            keys.goto.map(Self::Goto),
            keys.route.map(Self::Route),
            fill,
            keys.click.map(Self::Click),
            keys.press.map(Self::Press),
            keys.eval.map(Self::Eval),
        ];
        let mut given = steps.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(step), None) => Ok(step),
            _ => Err(StepError::NotOneVerb),
        }
    }
}
