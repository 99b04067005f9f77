//! The files with which `audit_upload` tries a control.

use std::fmt;

use scout_sdk::Result;
use scout_sdk::host::attach::File;
use scout_sdk::observation::{FileInfo, FileInput};
use scout_tool_kit::fixture::FixtureChoice;
use serde::Serialize;

use crate::wish::FileWish;

const SEED: u64 = 1;
/// This size is past the usual limits of 1, 2, 5, 10 and 25 MB.
const OVERSIZE: u64 = 32 << 20;
/// The file name of the `markup-name` probe, without its extension.
const MARKUP_STEM: &str = "<i data-scout-markup>scout";
/// This selector matches only if the page put [`MARKUP_STEM`] into its HTML.
pub const MARKUP_SELECTOR: &str = "i[data-scout-markup]";

// A doc comment on this type or on its variants would become part of the tool's schema.
#[derive(Clone, Copy, PartialEq, serde::Deserialize, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Probe {
    Valid,
    WrongType,
    Disguised,
    Truncated,
    Empty,
    Oversize,
    LongName,
    UnicodeName,
    MarkupName,
    DoubleExtension,
    SameFileTwice,
}

impl fmt::Display for Probe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

impl Probe {
    /// Every probe, in the order in which they are tried.
    pub const ALL: [Self; 11] = [
        Self::Valid,
        Self::WrongType,
        Self::Disguised,
        Self::Truncated,
        Self::Empty,
        Self::Oversize,
        Self::LongName,
        Self::UnicodeName,
        Self::MarkupName,
        Self::DoubleExtension,
        Self::SameFileTwice,
    ];

    /// Makes this probe's file for an input, from the valid file that `wish` describes.
    pub fn file(self, input: &FileInput, wish: &FileWish) -> Result<File> {
        let accept = input.accept.as_deref();
        let valid = wish.file(accept, SEED, None)?;
        let FileInfo {
            name,
            mime_type,
            size,
        } = valid.info();
        let extension = name
            .rsplit_once('.')
            .map_or("bin", |(_, extension)| extension);
        let named = |stem: &str, file: &File| {
            Ok(file.relabel(&format!("{stem}.{extension}"), Some(&mime_type))?)
        };
        let of_another_kind = || {
            FixtureChoice::named(if mime_type == "image/png" {
                "pdf"
            } else {
                "png"
            })?
            .generate(SEED, None)
        };
        match self {
            Self::Valid | Self::SameFileTwice => Ok(valid),
            Self::WrongType => match FixtureChoice::misfitting(accept) {
                Some(misfitting) => misfitting.generate(SEED, None),
                None => Ok(of_another_kind()?.relabel("scout-fixture.exe", None)?),
            },
            Self::Disguised => named("scout-fixture", &of_another_kind()?),
            Self::Truncated => Ok(valid.truncate(size / 2)?),
            Self::Empty => Ok(valid.truncate(0)?),
            // Only a generated file can be lengthened and stay valid.
            Self::Oversize if wish.is_own_file() => {
                FixtureChoice::named(extension)?.generate(SEED, Some(OVERSIZE))
            }
            Self::Oversize => wish.file(accept, SEED, Some(OVERSIZE)),
            Self::LongName => named(&"long-name-".repeat(30), &valid),
            Self::UnicodeName => named("résumé 履歴書 🙂", &valid),
            Self::MarkupName => named(MARKUP_STEM, &valid),
            Self::DoubleExtension => {
                Ok(valid.relabel(&format!("scout-fixture.{extension}.exe"), None)?)
            }
        }
    }
}
