//! A file on its way to a page. The browser is only ever given a private copy.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::Diagnostic;
use scout_browser::FileLabel;
use scout_model::error::Result;
use scout_model::flow::{FileRecipe, FileSource};
use scout_model::upload::FileInfo;
use serde_json::{Map, Value};

use crate::plugins::{FixtureKind, Plugin};
use crate::project::files::Upload;

const LONGEST_NAME: usize = 4096;
const LONGEST_NAME_ON_DISK: usize = 255;
const LONGEST_MIME_TYPE: usize = 255;
const COPY_BUFFER: usize = 1 << 20;

/// Browsers know fewer extensions than Scout does, so only these types can be left to them.
const TYPES_THAT_BROWSERS_KNOW: [&str; 8] = [
    "application/json",
    "application/pdf",
    "image/gif",
    "image/jpeg",
    "image/png",
    "image/webp",
    "text/csv",
    "text/plain",
];

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum UploadFileError {
    #[error("a folder cannot be given another name or type")]
    #[diagnostic(help("leave `name` and `mimeType` out"))]
    RelabelledFolder,

    #[error("a folder cannot be truncated")]
    #[diagnostic(help("choose a file"))]
    TruncatedFolder,

    #[error("a browser takes no file of that name or type")]
    #[diagnostic(help("give a name, and a type in printable ASCII such as image/png"))]
    BadLabel,

    #[error("cannot read {name}: {cause}")]
    #[diagnostic(help("check that the file is still there, and readable"))]
    Unreadable { name: String, cause: io::Error },

    #[error("cannot copy {name} for the browser: {cause}")]
    #[diagnostic(help("free some room in {}, or set TMPDIR", std::env::temp_dir().display()))]
    NotCopied { name: String, cause: io::Error },
}

/// A file or a folder, with the name, type and size that the page is to see.
#[derive(Clone)]
pub struct UploadFile {
    pub info: FileInfo,
    source: FileSource,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Bytes(Arc<Vec<u8>>),
    Disk(Arc<Upload>),
}

/// One file of an upload.
pub struct Part<'a> {
    /// From the upload's parent.
    pub path: PathBuf,
    pub reader: Box<dyn Read + Send + 'a>,
}

/// The type that a file's name implies; empty if it implies none.
pub fn implied_type(name: impl AsRef<Path>) -> String {
    mime_guess::from_path(name)
        .first_raw()
        .unwrap_or_default()
        .to_owned()
}

impl UploadFile {
    /// Blocks while the plugin runs.
    pub fn generate(
        kind: &FixtureKind,
        plugin: &Plugin,
        seed: u64,
        size: Option<u64>,
        options: Map<String, Value>,
    ) -> Result<Self> {
        let bytes = plugin.generate_with(seed, size, &options)?;
        let info = FileInfo {
            name: Self::fixture_name(&kind.extensions[0]),
            mime_type: kind.mime_types[0].clone(),
            size: bytes.len() as u64,
        };
        Ok(Self {
            info,
            content: Content::Bytes(Arc::new(bytes)),
            source: FileSource::Fixture {
                kind: kind.name.clone(),
                seed,
                size,
                options,
            },
        })
    }

    pub fn of_text(text: String) -> Self {
        let name = Self::fixture_name("txt");
        let info = FileInfo {
            mime_type: implied_type(&name),
            name,
            size: text.len() as u64,
        };
        Self {
            info,
            content: Content::Bytes(Arc::new(text.clone().into_bytes())),
            source: FileSource::Content(text),
        }
    }

    pub fn recipe(&self) -> FileRecipe {
        FileRecipe {
            name: self.info.name.clone(),
            mime_type: self.info.mime_type.clone(),
            source: self.source.clone(),
        }
    }

    pub fn fixture_name(extension: &str) -> String {
        format!("scout-fixture.{extension}")
    }

    /// `path` is as a flow should have it.
    pub fn from_disk(upload: Upload, path: &str) -> Result<Self, UploadFileError> {
        let sizes = upload
            .files
            .iter()
            .map(|(_, file)| Ok(file.metadata()?.len()));
        let size = sizes.sum::<io::Result<u64>>().map_err(|cause| {
            let name = upload.name.clone();
            UploadFileError::Unreadable { name, cause }
        })?;
        let info = FileInfo {
            name: upload.name.clone(),
            mime_type: implied_type(&upload.name),
            size,
        };
        Ok(Self {
            info,
            content: Content::Disk(Arc::new(upload)),
            source: FileSource::FilePath(path.into()),
        })
    }

    pub fn is_folder(&self) -> bool {
        matches!(&self.content, Content::Disk(upload) if upload.is_folder)
    }

    pub fn bytes_in_memory(&self) -> u64 {
        match &self.content {
            Content::Bytes(bytes) => bytes.len() as u64,
            Content::Disk(_) => 0,
        }
    }

    /// The same bytes under another name. Without a type, it gets the one that the name implies.
    pub fn relabel(&self, name: &str, mime_type: Option<&str>) -> Result<Self, UploadFileError> {
        if self.is_folder() {
            return Err(UploadFileError::RelabelledFolder);
        }
        let is_valid_type = |given: &str| {
            given.len() <= LONGEST_MIME_TYPE
                && given.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        };
        if !(1..=LONGEST_NAME).contains(&name.len()) || !mime_type.is_none_or(is_valid_type) {
            return Err(UploadFileError::BadLabel);
        }
        let mut file = self.clone();
        file.info.name = name.into();
        file.info.mime_type = mime_type.map_or_else(|| implied_type(name), str::to_lowercase);
        Ok(file)
    }

    /// Its first bytes alone.
    pub fn truncate(&self, size: u64) -> Result<Self, UploadFileError> {
        if self.is_folder() {
            return Err(UploadFileError::TruncatedFolder);
        }
        let mut file = self.clone();
        file.info.size = size.min(self.info.size);
        Ok(file)
    }

    /// What the page has to be told, where the copy on disk cannot say it.
    pub(super) fn label(&self) -> Option<FileLabel> {
        let FileInfo {
            name, mime_type, ..
        } = &self.info;
        // A file from the disk gets whatever type the browser gives it when a person picks it.
        let trusts_browser = matches!(self.content, Content::Disk(_))
            || TYPES_THAT_BROWSERS_KNOW.contains(&mime_type.as_str());
        let copy_says_it =
            self.name_fits_on_disk() && *mime_type == implied_type(name) && trusts_browser;
        if self.is_folder() || copy_says_it {
            return None;
        }
        Some(FileLabel {
            name: name.clone(),
            mime_type: mime_type.clone(),
        })
    }

    pub(super) fn parts(&self) -> io::Result<Vec<Part<'_>>> {
        let own_path = PathBuf::from(if self.name_fits_on_disk() {
            &self.info.name
        } else {
            "file"
        });
        let upload = match &self.content {
            Content::Disk(upload) => upload,
            Content::Bytes(bytes) => {
                let reader = Box::new(bytes.take(self.info.size));
                return Ok(vec![Part {
                    path: own_path,
                    reader,
                }]);
            }
        };
        let mut parts = Vec::new();
        for (path, file) in &upload.files {
            let mut file = file.try_clone()?;
            file.rewind()?;
            parts.push(Part {
                path: if upload.is_folder {
                    path.clone()
                } else {
                    own_path.clone()
                },
                reader: Box::new(file.take(self.info.size)),
            });
        }
        Ok(parts)
    }

    /// Streams a copy into an empty folder, and gives the copy's path. Blocks.
    pub(super) fn copy_into(&self, folder: &Path) -> Result<PathBuf, UploadFileError> {
        let copy = || {
            let mut top = folder.to_owned();
            for part in self.parts()? {
                let path = folder.join(&part.path);
                std::fs::create_dir_all(path.with_file_name(""))?;
                let mut reader = BufReader::with_capacity(COPY_BUFFER, part.reader);
                io::copy(&mut reader, &mut File::create(&path)?)?;
                top = folder.join(part.path.iter().next().unwrap_or_default());
            }
            Ok(top)
        };
        copy().map_err(|cause| self.not_copied(cause))
    }

    pub(super) fn not_copied(&self, cause: io::Error) -> UploadFileError {
        let name = self.info.name.clone();
        UploadFileError::NotCopied { name, cause }
    }

    fn name_fits_on_disk(&self) -> bool {
        let name = self.info.name.as_str();
        name.len() <= LONGEST_NAME_ON_DISK
            && !name.contains(['/', '\\', '\0'])
            && !matches!(name, "." | "..")
    }
}
