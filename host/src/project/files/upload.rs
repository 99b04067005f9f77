//! Opens a file or folder for upload, within limits on its size.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::private::is_private;
use super::root::{PublicFile, Root};

pub const LARGEST_UPLOAD: u64 = 2 << 30;
const MOST_FILES_IN_FOLDER: usize = 1000;
const DEEPEST_NESTING: usize = 32;

/// A file or folder that may be uploaded.
pub struct Upload {
    pub name: String,
    pub is_folder: bool,
    /// Each file, by its path from the upload's parent.
    pub files: Vec<(PathBuf, File)>,
}

impl Upload {
    /// `relative` is where in `root` the path that was `given` leads.
    pub(super) fn open(root: &Root, relative: &Path, given: &str) -> Result<Self, FileError> {
        let top = root.open_public(&Path::new(".").join(relative), given)?;
        let name = Path::new(given).file_name().or(root.path.file_name());
        let mut upload = Self {
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
            is_folder: top.file.metadata()?.is_dir(),
            files: Vec::new(),
        };
        upload.add(root, top, PathBuf::from(&upload.name))?;

        let path = given.to_owned();
        let size = upload.size();
        if size > LARGEST_UPLOAD {
            return Err(FileError::UploadTooLarge { path, size });
        }
        if upload.files.is_empty() {
            return Err(FileError::EmptyFolder { path });
        }
        Ok(upload)
    }

    fn size(&self) -> u64 {
        let known = self
            .files
            .iter()
            .filter_map(|(_, file)| file.metadata().ok());
        known.map(|metadata| metadata.len()).sum()
    }

    /// Adds a file, or all that is in a folder.
    fn add(&mut self, root: &Root, opened: PublicFile, name: PathBuf) -> Result<(), FileError> {
        let metadata = opened.file.metadata()?;
        let path = name.display().to_string();
        let most = MOST_FILES_IN_FOLDER;
        if self.files.len() == most || name.components().count() > DEEPEST_NESTING {
            return Err(FileError::FolderTooLarge { path, most });
        }
        if metadata.is_file() {
            self.files.push((name, opened.file));
            Ok(())
        } else if metadata.is_dir() {
            self.add_folder(root, &opened.real_path, &name)
        } else {
            Err(FileError::Irregular { path })
        }
    }

    /// Dotfiles and keys are left out.
    fn add_folder(&mut self, root: &Root, folder: &Path, name: &Path) -> Result<(), FileError> {
        let entries = root
            .dir
            .read_dir(folder)?
            .map(|entry| Ok(entry?.file_name()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.retain(|entry| !is_private(Path::new(entry)));
        entries.sort();
        for entry in entries {
            let name = name.join(&entry);
            let opened = root.open_public(&folder.join(&entry), &name.display().to_string())?;
            self.add(root, opened, name)?;
        }
        Ok(())
    }
}
