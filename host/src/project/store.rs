//! Stored JSON: versioned, laid out for diffs, and never overwritten when it cannot be understood.

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::fence::Fence;
use crate::{refusal, refuse};

/// The version of every stored format. A later one must come with a migration from each earlier one.
const VERSION: u64 = 1;
pub const LARGEST_FILE: u64 = 512 << 20;

/// Nothing if the file does not exist.
pub fn load<T: DeserializeOwned>(fence: &Fence, path: &str) -> Result<Option<T>> {
    fence
        .read(path, LARGEST_FILE)?
        .map(|bytes| parse(&bytes, path))
        .transpose()
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8], path: &str) -> Result<T> {
    Stored::open(bytes, path)?.read()
}

/// The text of a file whose version this Scout knows.
pub struct Stored<'a> {
    text: String,
    path: &'a str,
}

impl<'a> Stored<'a> {
    pub fn open(bytes: &[u8], path: &'a str) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: u64,
        }
        let text = decode(bytes).ok_or_else(
            || refusal!("{path} is damaged: it is not text"; "restore it from version control, or delete it"),
        )?;
        let stored = Self { text, path };
        let version = leading_version(&stored.text)
            .map_or_else(|| stored.read().map(|Versioned { version }| version), Ok)?;
        if version > VERSION {
            refuse!("{path} was written by a newer Scout (format {version}; this one reads {VERSION})"; "upgrade Scout; it has left the file as it is");
        }
        Ok(stored)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let Self { text, path } = self;
        serde_json::from_str(text).map_err(|error| match text.lines().position(|line| line.starts_with("<<<<<<<")) {
            Some(line) => {
                refusal!("{path}:{} has merge-conflict markers", line + 1; "resolve the conflict; Scout has left the file as it is")
            }
            None => {
                refusal!("{path} is damaged: {error}"; "restore it from version control, or delete it; Scout has left it as it is")
            }
        })
    }
}

/// The version, if it comes first as Scout writes it. That spares a pass over the whole text.
fn leading_version(text: &str) -> Option<u64> {
    let fields = text.strip_prefix('{')?.trim_start();
    fields
        .strip_prefix("\"version\":")?
        .split_once(',')?
        .0
        .trim()
        .parse()
        .ok()
}

pub fn save(fence: &Fence, path: &str, data: &impl Serialize) -> Result<()> {
    fence.replace(path, render(data)?.as_bytes())
}

/// `data`, which is a struct, behind its version. Each record of a list has a line of its own.
pub fn render<T: Serialize>(data: &T) -> Result<String> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        version: u64,
        #[serde(flatten)]
        data: &'a T,
    }
    let mut text = String::new();
    lay_out(
        &serde_json::to_value(Versioned {
            version: VERSION,
            data,
        })?,
        0,
        &mut text,
    );
    Ok(text + "\n")
}

fn lay_out(value: &Value, depth: usize, text: &mut String) {
    let holds_records = |value: &Value| {
        value
            .as_array()
            .is_some_and(|items| items.first().is_some_and(Value::is_object))
    };
    let (brackets, members): ([char; 2], Vec<(Option<&String>, &Value)>) = match value {
        Value::Array(items) if holds_records(value) => {
            (['[', ']'], items.iter().map(|item| (None, item)).collect())
        }
        Value::Object(fields)
            if depth == 0 || (depth < 4 && fields.values().any(holds_records)) =>
        {
            (
                ['{', '}'],
                fields
                    .iter()
                    .map(|(name, field)| (Some(name), field))
                    .collect(),
            )
        }
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (name, member)) in members.into_iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.push_str(&"  ".repeat(depth + 1));
        name.into_iter()
            .for_each(|name| text.push_str(&format!("{}: ", Value::from(name.as_str()))));
        lay_out(member, depth + 1, text);
    }
    text.push_str(&format!("\n{}{}", "  ".repeat(depth), brackets[1]));
}

/// Text as editors save it: UTF-8, or UTF-16 behind a byte order mark.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(
            &rest
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(unit)
                .collect::<Vec<_>>(),
        )
        .ok()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    }
}
