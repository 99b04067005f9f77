//! The files with which `audit_upload` tries a control.

use std::fmt;

use scout_sdk::Result;
use scout_sdk::host::attach::File;
use scout_sdk::observation::FileInput;
use scout_tool_kit::fixture::FixtureChoice;
use serde::Serialize;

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

    /// Makes this probe's file for an input.
    pub fn file(self, input: &FileInput) -> Result<File> {
        let accept = input.accept.as_deref();
        let fitting = FixtureChoice::fitting(accept)?;
        let valid = || fitting.generate(SEED, None);
        match self {
            Self::Valid | Self::SameFileTwice => valid(),
            Self::WrongType => match FixtureChoice::misfitting(accept) {
                Some(misfitting) => misfitting.generate(SEED, None),
                None => Ok(of_another_kind(&fitting)?.relabel("scout-fixture.exe", None)?),
            },
            Self::Disguised => labelled_as(&fitting, "scout-fixture", &of_another_kind(&fitting)?),
            Self::Truncated => {
                let whole = valid()?;
                Ok(whole.truncate(whole.info().size / 2)?)
            }
            Self::Empty => Ok(valid()?.truncate(0)?),
            Self::Oversize => fitting.generate(SEED, Some(OVERSIZE)),
            Self::LongName => labelled_as(&fitting, &"long-name-".repeat(30), &valid()?),
            Self::UnicodeName => labelled_as(&fitting, "résumé 履歴書 🙂", &valid()?),
            Self::MarkupName => labelled_as(&fitting, MARKUP_STEM, &valid()?),
            Self::DoubleExtension => {
                let name = format!("scout-fixture.{}.exe", fitting.extension);
                Ok(valid()?.relabel(&name, None)?)
            }
        }
    }
}

/// A valid file of some kind other than the chosen one.
fn of_another_kind(choice: &FixtureChoice) -> Result<File> {
    let other = if choice.kind == "png" { "pdf" } else { "png" };
    FixtureChoice::named(other)?.generate(SEED, None)
}

/// The file's bytes, named `stem` and with the extension and type of the chosen kind.
fn labelled_as(choice: &FixtureChoice, stem: &str, file: &File) -> Result<File> {
    let name = format!("{stem}.{}", choice.extension);
    Ok(file.relabel(&name, Some(&choice.mime_type))?)
}
