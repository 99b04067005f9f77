//! The inputs by which a call describes a file.

use scout_sdk::host::attach::File;
use scout_sdk::tool::FixtureKind;
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::fixture::FixtureChoice;
use serde_json::Map;

#[derive(Clone, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FileWish {
    /// Default: what the input accepts
    pub fixture: Option<FixtureKind>,
    /// A real file in the project
    pub file_path: Option<String>,
    /// The file's text
    pub content: Option<String>,
    /// Of a picture
    pub width: Option<u32>,
    pub height: Option<u32>,
    /// For the fixture plugin
    options: Option<Map<String, Value>>,
}

impl FileWish {
    pub fn check(&self) -> Result<()> {
        let shapes_a_fixture = self.has_dimensions() || self.options.is_some();
        if self.file_path.is_some()
            && (self.content.is_some() || self.fixture.is_some() || shapes_a_fixture)
        {
            refuse!(
                "`filePath` cannot go with `fixture`, `content`, `width`, `height` or `options`";
                "pass a real file or describe a generated one"
            );
        }
        if self.content.is_some() && shapes_a_fixture {
            refuse!("`content` cannot go with `width`, `height` or `options`"; "give the text, or describe a fixture");
        }
        Ok(())
    }

    /// Whether the caller vouches for the file's content.
    pub fn is_own_file(&self) -> bool {
        self.file_path.is_some() || self.content.is_some()
    }

    /// Whether the file is the same whatever the control accepts.
    pub fn is_fixed(&self) -> bool {
        self.file_path.is_some() || self.fixture.is_some()
    }

    pub fn has_dimensions(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    pub fn file(&self, accept: Option<&str>, seed: u64, size: Option<u64>) -> Result<File> {
        if let Some(path) = &self.file_path {
            return Ok(File::open(path)?);
        }
        let choice = self.choice(accept)?;
        if let Some(text) = &self.content {
            let name = format!("scout-fixture.{}", choice.extension);
            return Ok(File::of_text(text)?.relabel(&name, Some(&choice.mime_type))?);
        }
        let mut options = self.options.clone().unwrap_or_default();
        for (name, side) in [("width", self.width), ("height", self.height)] {
            options.extend(side.map(|side| (name.into(), json!(side))));
        }
        choice.generate_with(seed, size, &options.into())
    }

    fn choice(&self, accept: Option<&str>) -> Result<FixtureChoice> {
        let choice = match &self.fixture {
            Some(FixtureKind(kind)) => FixtureChoice::named(kind)?,
            None if self.has_dimensions() => {
                FixtureChoice::preferring(accept, &["image/", "video/"])?
            }
            None if self.content.is_some() => FixtureChoice::preferring(
                accept,
                &["text/", "application/json", "application/xml", "image/svg"],
            )?,
            None => FixtureChoice::fitting(accept)?,
        };
        let has_pixels =
            choice.mime_type.starts_with("image/") || choice.mime_type.starts_with("video/");
        if self.has_dimensions() && !has_pixels {
            refuse!("a {} file has no width or height", choice.kind; "pass a `fixture` such as png, or leave them out");
        }
        Ok(choice)
    }
}
