//! A file on its way to a page. The browser is only ever given a private copy.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use crate::model::step::FileInfo;
use crate::project::fence::Upload;
use crate::refuse;
use crate::sandbox::plugin::{Kind, Plugin};

#[derive(Clone)]
pub struct Parcel {
    pub info: FileInfo,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Bytes(Arc<Vec<u8>>),
    Disk(Arc<Upload>),
}

/// What the page is told, where the copy on disk cannot say it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Label {
    name: String,
    mime_type: String,
}

fn implied_type(name: &str) -> String {
    mime_guess::from_path(name)
        .first_raw()
        .unwrap_or_default()
        .to_owned()
}

impl Parcel {
    /// Blocks while the plugin runs.
    pub fn generate(kind: &Kind, plugin: &Plugin, seed: u64, size: Option<u64>) -> Result<Self> {
        let bytes = plugin.generate(seed, size)?;
        let info = FileInfo {
            name: format!("scout-fixture.{}", kind.extensions[0]),
            mime_type: kind.mime_types[0].clone(),
            size: bytes.len() as u64,
        };
        Ok(Self {
            info,
            content: Content::Bytes(Arc::new(bytes)),
        })
    }

    pub fn from_disk(upload: Upload) -> Result<Self> {
        let size = upload
            .files
            .iter()
            .map(|(_, file)| Ok(file.metadata()?.len()))
            .sum::<Result<u64>>()?;
        Ok(Self {
            info: FileInfo {
                name: upload.name.clone(),
                mime_type: implied_type(&upload.name),
                size,
            },
            content: Content::Disk(Arc::new(upload)),
        })
    }

    pub fn is_folder(&self) -> bool {
        matches!(&self.content, Content::Disk(upload) if upload.is_folder)
    }

    /// How many of its bytes are in memory.
    pub fn weight(&self) -> u64 {
        if let Content::Bytes(bytes) = &self.content {
            bytes.len() as u64
        } else {
            0
        }
    }

    pub fn relabel(&self, name: &str, mime_type: Option<&str>) -> Result<Self> {
        if self.is_folder() {
            refuse!("a folder cannot be given another name or type"; "leave `name` and `mimeType` out");
        }
        if name.is_empty()
            || name.len() > 4096
            || mime_type.is_some_and(|given| {
                given.len() > 255 || !given.bytes().all(|byte| (b' '..=b'~').contains(&byte))
            })
        {
            refuse!("a browser takes no file of that name or type"; "give a name, and a type in printable ASCII such as image/png");
        }
        let mime_type = mime_type.map_or_else(|| implied_type(name), str::to_lowercase);
        Ok(Self {
            info: FileInfo {
                name: name.into(),
                mime_type,
                size: self.info.size,
            },
            content: self.content.clone(),
        })
    }

    pub fn truncate(&self, size: u64) -> Result<Self> {
        if self.is_folder() {
            refuse!("a folder cannot be truncated"; "choose a file");
        }
        Ok(Self {
            info: FileInfo {
                size: size.min(self.info.size),
                ..self.info.clone()
            },
            content: self.content.clone(),
        })
    }

    fn fits_on_disk(&self) -> bool {
        let name = &self.info.name;
        name.len() <= 255 && !name.contains(['/', '\\', '\0']) && name != "." && name != ".."
    }

    pub fn label(&self) -> Option<Label> {
        let FileInfo {
            name, mime_type, ..
        } = self.info.clone();
        // Browsers know fewer extensions than we do, so only the most common can be left to them.
        let is_common = [
            "application/pdf",
            "image/png",
            "image/jpeg",
            "image/gif",
            "image/webp",
            "text/plain",
            "text/csv",
            "application/json",
        ]
        .contains(&mime_type.as_str());
        let is_as_on_disk = mime_type == implied_type(&name)
            && (is_common || matches!(self.content, Content::Disk(_)));
        let needs_none = self.is_folder() || (self.fits_on_disk() && is_as_on_disk);
        (!needs_none).then_some(Label { name, mime_type })
    }

    /// Each file in it, with its path from the parcel's parent.
    pub fn readers(&self) -> Result<Vec<(PathBuf, Box<dyn Read + Send + '_>)>> {
        let own_name = PathBuf::from(if self.fits_on_disk() {
            &self.info.name
        } else {
            "file"
        });
        let upload = match &self.content {
            Content::Bytes(bytes) => {
                return Ok(vec![(own_name, Box::new(bytes.take(self.info.size)))]);
            }
            Content::Disk(upload) => upload,
        };
        let mut readers: Vec<(PathBuf, Box<dyn Read + Send>)> = Vec::new();
        for (path, file) in &upload.files {
            let mut file = file.try_clone()?;
            file.rewind()?;
            readers.push((
                if upload.is_folder {
                    path.clone()
                } else {
                    own_name.clone()
                },
                Box::new(file.take(self.info.size)),
            ));
        }
        Ok(readers)
    }

    /// Streams a copy into an empty folder, and gives its path. Blocks.
    pub fn copy_into(&self, folder: &Path) -> Result<PathBuf> {
        let mut top = PathBuf::new();
        for (path, reader) in self.readers()? {
            let copy = folder.join(&path);
            top = folder.join(path.iter().next().unwrap_or_default());
            let written =
                std::fs::create_dir_all(copy.with_file_name("")).and_then(|()| File::create(&copy));
            if let Err(error) = written.and_then(|mut file| {
                std::io::copy(
                    &mut std::io::BufReader::with_capacity(1 << 20, reader),
                    &mut file,
                )
            }) {
                refuse!("cannot copy {} for the browser: {error}", self.info.name; "free some room in {}, or set TMPDIR", std::env::temp_dir().display());
            }
        }
        Ok(top)
    }
}
