//! The files with which `audit_upload` tries a control.

use scout_sdk::Result;
use scout_sdk::host::attach::File;
use scout_sdk::observation::FileInput;
use scout_tool_kit::fixture::Choice;

/// Past the usual limits of 1, 2, 5, 10 and 25 MB.
const OVERSIZE: u64 = 32 << 20;
/// Matches only if the page put the name of the `markup-name` probe into its HTML.
pub const MARKUP_SELECTOR: &str = "i[data-scout-markup]";

#[derive(Clone, Copy, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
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

impl Probe {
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

    pub fn name(self) -> String {
        scout_sdk::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    pub fn file(self, input: &FileInput) -> Result<File> {
        let accept = input.accept.as_deref();
        let fit = Choice::fitting(accept)?;
        let named = |file: File, stem: &str| {
            Ok(file.relabel(&format!("{stem}.{}", fit.extension), Some(&fit.mime_type))?)
        };
        let valid = || fit.generate(1, None);
        let foreign =
            || Choice::named(if fit.kind == "png" { "pdf" } else { "png" })?.generate(1, None);
        match self {
            Self::Valid | Self::SameFileTwice => valid(),
            Self::WrongType => match Choice::misfitting(accept) {
                Some(misfit) => misfit.generate(1, None),
                None => Ok(foreign()?.relabel("scout-fixture.exe", None)?),
            },
            Self::Disguised => named(foreign()?, "scout-fixture"),
            Self::Truncated => valid().and_then(|file| Ok(file.truncate(file.info().size / 2)?)),
            Self::Empty => Ok(valid()?.truncate(0)?),
            Self::Oversize => fit.generate(1, Some(OVERSIZE)),
            Self::LongName => named(valid()?, &"long-name-".repeat(30)),
            Self::UnicodeName => named(valid()?, "résumé 履歴書 🙂"),
            Self::MarkupName => named(valid()?, "<i data-scout-markup>scout"),
            Self::DoubleExtension => {
                Ok(valid()?.relabel(&format!("scout-fixture.{}.exe", fit.extension), None)?)
            }
        }
    }
}
