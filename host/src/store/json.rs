//! Stored JSON: versioned, laid out for diffs, and never overwritten when it cannot be understood.

use scout_model::error::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::layout::lay_out;
use crate::project::decode;
use crate::project::files::ProjectFiles;

/// The version that every format starts at. The reader of a later one must read each earlier one.
pub const FIRST_VERSION: u64 = 1;
pub const LARGEST_FILE: u64 = 512 << 20;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StoreError {
    #[error("{path} is damaged: it is not text")]
    #[diagnostic(help("restore it from version control, or delete it"))]
    NotText { path: String },
    #[error("{path} was written by a newer Scout (format {version}; this one reads {newest})")]
    #[diagnostic(help("upgrade Scout; it has left the file as it is"))]
    TooNew {
        path: String,
        version: u64,
        newest: u64,
    },
    #[error("{path}:{line} has merge-conflict markers")]
    #[diagnostic(help("resolve the conflict; Scout has left the file as it is"))]
    Conflict { path: String, line: usize },
    /// It is not JSON, or not of the expected shape.
    #[error("{path} is damaged: {error}")]
    #[diagnostic(help(
        "restore it from version control, or delete it; Scout has left it as it is"
    ))]
    Damaged {
        path: String,
        error: serde_json::Error,
    },
    /// The data to be stored has no form in JSON.
    #[error(transparent)]
    Unserializable(serde_json::Error),
}

/// The text of a file whose version this Scout knows.
pub struct Stored<'a> {
    text: String,
    path: &'a str,
    version: u64,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    data: &'a T,
}

impl<'a> Stored<'a> {
    /// Refuses a file of a later format than `newest`.
    pub fn open(bytes: &[u8], path: &'a str, newest: u64) -> Result<Self> {
        let text = decode(bytes).ok_or_else(|| StoreError::NotText { path: path.into() })?;
        let version = match leading_version(&text) {
            Some(version) => version,
            None => deserialize::<Header>(&text, path)?.version,
        };
        if version > newest {
            let path = path.into();
            return Err(StoreError::TooNew {
                path,
                version,
                newest,
            }
            .into());
        }
        Ok(Self {
            text,
            path,
            version,
        })
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(deserialize(&self.text, self.path)?)
    }
}

/// Reads a file of the first format; nothing if it does not exist.
pub fn load<T: DeserializeOwned>(files: &ProjectFiles, path: &str) -> Result<Option<T>> {
    match files.read(path, LARGEST_FILE)? {
        Some(bytes) => parse(&bytes, path).map(Some),
        None => Ok(None),
    }
}

/// Reads the bytes of a file of the first format.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], path: &str) -> Result<T> {
    Stored::open(bytes, path, FIRST_VERSION)?.read()
}

/// Writes a file of the first format.
pub fn save(files: &ProjectFiles, path: &str, data: &impl Serialize) -> Result<()> {
    files.replace(path, render(data)?.as_bytes())
}

/// The text of a file of the first format.
pub fn render(data: &impl Serialize) -> Result<String> {
    render_as(FIRST_VERSION, data)
}

/// The fields of `data`, which is a struct, behind a version.
pub fn render_as(version: u64, data: &impl Serialize) -> Result<String> {
    let document = serde_json::to_value(Versioned { version, data });
    Ok(lay_out(&document.map_err(StoreError::Unserializable)?))
}

fn deserialize<T: DeserializeOwned>(text: &str, path: &str) -> Result<T, StoreError> {
    serde_json::from_str(text).map_err(|error| {
        let path = path.to_owned();
        match text.lines().position(|line| line.starts_with("<<<<<<<")) {
            Some(index) => StoreError::Conflict {
                path,
                line: index + 1,
            },
            None => StoreError::Damaged { path, error },
        }
    })
}

/// The version, if it comes first as Scout writes it. That spares a pass over the whole text.
fn leading_version(text: &str) -> Option<u64> {
    let fields = text.strip_prefix('{')?.trim_start();
    let (version, _) = fields.strip_prefix("\"version\":")?.split_once(',')?;
    version.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_version_is_found_wherever_it_stands() {
        let rendered = render_as(2, &json!({ "a": 1 })).unwrap();
        assert_eq!(rendered, "{\n  \"version\": 2,\n  \"a\": 1\n}\n");
        for text in [&rendered, r#"{"a":1,"version":2}"#, r#"{"version":2}"#] {
            assert_eq!(Stored::open(text.as_bytes(), "f", 2).unwrap().version(), 2);
        }
    }

    #[test]
    fn what_cannot_be_understood_is_refused() {
        let cases: [(&[u8], &str); 5] = [
            (b"\xff", "f is damaged: it is not text"),
            (
                b"{}",
                "f is damaged: missing field `version` at line 1 column 2",
            ),
            (
                b"{\"version\":1,",
                "f is damaged: EOF while parsing a value at line 1 column 13",
            ),
            (
                b"{\"version\":1,\n<<<<<<< HEAD\n}",
                "f:2 has merge-conflict markers",
            ),
            (
                b"{\"version\":2,?",
                "f was written by a newer Scout (format 2; this one reads 1)",
            ),
        ];
        for (bytes, cause) in cases {
            assert_eq!(parse::<Value>(bytes, "f").unwrap_err().to_string(), cause);
        }
    }
}
