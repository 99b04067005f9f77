//! Values that are checked as they are read, from the config and from the command line alike.

use std::str::FromStr;

use jiff::Timestamp;
use scout_policy::redaction::without_password;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

/// An HTTP or HTTPS URL.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(pub Url);

/// A glob in which `*` also matches `/`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct UrlGlob(pub globset::Glob);

/// A date or a time, which is in UTC unless it has an offset.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Instant(pub Timestamp);

/// An IANA name. Shards store a digest of its `Debug` form.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct TimeZone(pub String);

/// A status, which may be written as a number, or a request: `404`, `GET /api/me`.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Value")]
pub struct Expected(String);

/// A write as results name it: `PATCH /api/members/:id`, or `POST /graphql renamePost`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct AllowedWrite(pub String);

/// A language tag, such as `de` or `pt-BR`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Locale(pub String);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct HeaderName(pub String);

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct HeaderValue(pub String);

/// A text is not the kind of value that it should be.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("\"{}\" is not a URL such as http://localhost:3000", without_password(.0))]
    Address(String),
    #[error(transparent)]
    Glob(#[from] globset::Error),
    #[error("\"{0}\" is not a time such as 2030-01-31T09:00:00Z")]
    Instant(String),
    #[error("\"{0}\" is not a time zone such as Europe/Berlin")]
    TimeZone(String),
    #[error("{0} is neither a status such as \"404\" nor a request such as \"GET /api/me\"")]
    Expected(String),
    #[error("\"{0}\" is not a write as a check lists it, such as \"PATCH /api/members/:id\"")]
    AllowedWrite(String),
    #[error("\"{0}\" is not a language such as de or pt-BR")]
    Locale(String),
    #[error("\"{0}\" is not the name of a header that a browser lets Scout set")]
    HeaderName(String),
    #[error("a header's value is one line of text")]
    HeaderValue,
}

impl FromStr for Address {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text = text.trim();
        match Url::parse(text) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(Self(url)),
            _ => Err(ValueError::Address(text.into())),
        }
    }
}

impl FromStr for UrlGlob {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Ok(Self(globset::Glob::new(text.trim())?))
    }
}

impl FromStr for Instant {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text = text.trim();
        let time = text.parse().or_else(|_| parse_in_utc(text));
        time.map(Self).map_err(|_| ValueError::Instant(text.into()))
    }
}

fn parse_in_utc(text: &str) -> Result<Timestamp, jiff::Error> {
    jiff::tz::TimeZone::UTC.to_timestamp(text.parse()?)
}

impl FromStr for TimeZone {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let name = text.trim().to_owned();
        // A machine with no list of zones leaves it to the browser to judge the name.
        let zones = jiff::tz::db();
        match zones.get(&name) {
            // The browser takes a name only with the right capitals.
            Ok(zone) => Ok(Self(zone.iana_name().unwrap_or(&name).into())),
            Err(_) if zones.is_definitively_empty() => Ok(Self(name)),
            Err(_) => Err(ValueError::TimeZone(name)),
        }
    }
}

impl FromStr for Expected {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let is_path_status_or_method = |word: &str| {
            word.contains(['/', '*'])
                || word.starts_with('4')
                || word.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        if text.split_whitespace().any(is_path_status_or_method) {
            Ok(Self(text.into()))
        } else {
            Err(ValueError::Expected(text.into()))
        }
    }
}

impl FromStr for AllowedWrite {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text
            .trim()
            .split_once(' ')
            .map(|(method, rest)| (method, rest.trim()))
        {
            Some((method, rest)) if rest.starts_with('/') => {
                Ok(Self(format!("{} {rest}", method.to_uppercase())))
            }
            _ => Err(ValueError::AllowedWrite(text.into())),
        }
    }
}

impl FromStr for Locale {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let tag = text.trim().replace('_', "-");
        let is_subtag = |part: &str| {
            (2..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let language = tag.split('-').next().unwrap_or_default();
        if language.len() <= 3 && tag.split('-').all(is_subtag) {
            Ok(Self(tag))
        } else {
            Err(ValueError::Locale(text.into()))
        }
    }
}

impl FromStr for HeaderName {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        const THE_BROWSERS_OWN: [&str; 9] = [
            "connection",
            "content-length",
            "cookie",
            "host",
            "keep-alive",
            "te",
            "trailer",
            "transfer-encoding",
            "upgrade",
        ];
        match reqwest::header::HeaderName::from_str(text) {
            Ok(name)
                if !THE_BROWSERS_OWN.contains(&name.as_str())
                    && !name.as_str().starts_with("proxy-") =>
            {
                Ok(Self(text.into()))
            }
            _ => Err(ValueError::HeaderName(text.into())),
        }
    }
}

impl FromStr for HeaderValue {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text = text.trim();
        if text.contains(char::is_control) {
            return Err(ValueError::HeaderValue);
        }
        Ok(Self(text.into()))
    }
}

impl TryFrom<Value> for Expected {
    type Error = ValueError;

    fn try_from(value: Value) -> Result<Self, ValueError> {
        match value {
            Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        }
    }
}

/// Lets serde read each type through its `FromStr`.
macro_rules! parsed_from_string {
    ($($name:ident),+) => {$(
        impl TryFrom<String> for $name {
            type Error = ValueError;

            fn try_from(text: String) -> Result<Self, ValueError> {
                text.parse()
            }
        }
    )+};
}

parsed_from_string!(
    Address,
    AllowedWrite,
    HeaderName,
    HeaderValue,
    Locale,
    UrlGlob,
    Instant,
    TimeZone
);
