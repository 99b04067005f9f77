//! The only way to the project's files. Every path is opened through cap-std, so none can lead out of the project.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Error, Result};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions, OpenOptionsExt};

use super::store::decode;
use crate::{refusal, refuse};

pub const LARGEST_UPLOAD: u64 = 2 << 30;
pub const LARGEST_SOURCE: u64 = 1 << 20;
const MOST_FILES_IN_FOLDER: usize = 1000;

pub struct Fence {
    /// The project first, then the upload roots.
    roots: Vec<Root>,
}

struct Root {
    path: PathBuf,
    dir: Dir,
}

/// A file or folder that may be uploaded.
pub struct Upload {
    pub name: String,
    pub is_folder: bool,
    /// Each file, by its path from the upload's parent.
    pub files: Vec<(PathBuf, std::fs::File)>,
}

impl Fence {
    pub fn open(project: &Path, upload_roots: &[PathBuf]) -> Result<Self> {
        let open = |path: PathBuf| {
            let opened = path.canonicalize().and_then(|path| {
                Ok(Root {
                    dir: Dir::open_ambient_dir(&path, ambient_authority())?,
                    path,
                })
            });
            opened.map_err(|error| refusal!("cannot open the folder {}: {error}", path.display(); "check --dir, --upload-root and `uploadRoots`"))
        };
        let paths = std::iter::once(project.to_owned())
            .chain(upload_roots.iter().map(|root| project.join(root)));
        Ok(Self {
            roots: paths.map(open).collect::<Result<_>>()?,
        })
    }

    pub fn root(&self) -> &Path {
        &self.roots[0].path
    }

    fn dir(&self) -> &Dir {
        &self.roots[0].dir
    }

    /// A file that Scout or the config names; nothing if it does not exist.
    pub fn read(&self, path: &str, largest: u64) -> Result<Option<Vec<u8>>> {
        let relative = Path::new(path)
            .strip_prefix(self.root())
            .unwrap_or(Path::new(path));
        match open_without_blocking(self.dir(), relative) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            opened => read_regular(
                opened.map_err(|error| explain(path, &error))?,
                path,
                largest,
            )
            .map(Some),
        }
    }

    /// A text file that a plugin or a rule names, to which dotfiles and keys are closed.
    pub fn read_source(&self, path: &str) -> Result<String> {
        let (file, _) = self.roots[0].open_public(Path::new(path), path)?;
        decode(&read_regular(file, path, LARGEST_SOURCE)?)
            .ok_or_else(|| refusal!("{path} is not text"; "save it as UTF-8"))
    }

    /// Changes whenever the file does; nothing if it does not exist.
    pub fn stamp(&self, path: &str) -> Option<(SystemTime, u64)> {
        let metadata = self
            .dir()
            .metadata(
                Path::new(path)
                    .strip_prefix(self.root())
                    .unwrap_or(Path::new(path)),
            )
            .ok()?;
        Some((metadata.modified().ok()?.into_std(), metadata.len()))
    }

    /// The sorted names in a folder; none if it does not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.dir().read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.sort();
        names
    }

    /// The sorted paths under `folder` that match any glob, outside hidden, ignored and dependency folders.
    pub fn find(&self, folder: &str, globs: &[String]) -> Result<Vec<String>> {
        let mut set = globset::GlobSetBuilder::new();
        for glob in globs {
            set.add(globset::Glob::new(glob)?);
        }
        let set = set.build()?;
        let start = self.root().join(
            self.dir()
                .canonicalize(folder)
                .map_err(|error| explain(folder, &error))?,
        );
        let mut walk = ignore::WalkBuilder::new(start);
        walk.require_git(false)
            .parents(false)
            .git_global(false)
            .filter_entry(|entry| entry.file_name() != "node_modules");
        let files = walk
            .build()
            .flatten()
            .filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()));
        let paths = files.filter_map(|entry| {
            Some(
                entry
                    .path()
                    .strip_prefix(self.root())
                    .ok()?
                    .to_str()?
                    .trim_start_matches("./")
                    .to_owned(),
            )
        });
        let mut paths: Vec<String> = paths.filter(|path| set.is_match(path)).collect();
        paths.sort();
        Ok(paths)
    }

    /// Writes a whole file or leaves the old one, whatever happens meanwhile.
    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let draft = format!(
            "{path}.{}.{:?}.tmp",
            std::process::id(),
            std::thread::current().id()
        );
        let write = || {
            self.make_parent(path)?;
            let mut file = self.dir().create(&draft)?;
            file.write_all(bytes)?;
            // A run can be made again; what is committed cannot.
            if !path.starts_with(super::RUN_FOLDER) {
                file.sync_all()?;
            }
            self.dir().rename(&draft, self.dir(), path)
        };
        write().map_err(|error| {
            _ = self.dir().remove_file(&draft);
            self.unwritable(path, &error)
        })
    }

    pub fn append(&self, path: &str) -> Result<std::fs::File> {
        let opened = self.make_parent(path).and_then(|()| {
            self.dir()
                .open_with(path, OpenOptions::new().create(true).append(true))
        });
        opened
            .map(cap_std::fs::File::into_std)
            .map_err(|error| self.unwritable(path, &error))
    }

    /// Removes a file or folder, if it is there.
    pub fn remove(&self, path: &str) {
        _ = self
            .dir()
            .remove_file(path)
            .or_else(|_| self.dir().remove_dir_all(path));
    }

    /// `path` is absolute, or relative to the project.
    pub fn open_upload(&self, path: &str) -> Result<Upload> {
        let given = Path::new(path);
        // The project itself may be reached through a link, as /tmp is on macOS.
        let below = |root: &Root| {
            given
                .ancestors()
                .filter(|up| up.canonicalize().is_ok_and(|real| real == root.path))
                .last()
                .and_then(|up| given.strip_prefix(up).ok())
        };
        let inside = if given.is_relative() {
            Some((&self.roots[0], given))
        } else {
            self.roots
                .iter()
                .rev()
                .find_map(|root| Some((root, below(root)?)))
        };
        let (root, relative) = inside.ok_or_else(|| outside(path))?;
        let (file, real) = root.open_public(&Path::new(".").join(relative), path)?;
        let name = given
            .file_name()
            .or(root.path.file_name())
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let mut upload = Upload {
            is_folder: file.metadata()?.is_dir(),
            files: Vec::new(),
            name,
        };
        root.collect(file, &real, PathBuf::from(&upload.name), &mut upload.files)?;
        let size: u64 = upload
            .files
            .iter()
            .map(|(_, file)| file.metadata().map_or(0, |metadata| metadata.len()))
            .sum();
        if size > LARGEST_UPLOAD {
            refuse!("{path} has {size} bytes, past the limit of 2 GiB"; "use a smaller file");
        }
        if upload.files.is_empty() {
            refuse!("{path} is a folder with no files to upload"; "choose another");
        }
        Ok(upload)
    }

    fn make_parent(&self, path: &str) -> io::Result<()> {
        path.rsplit_once('/')
            .map_or(Ok(()), |(parent, _)| self.dir().create_dir_all(parent))
    }

    fn unwritable(&self, path: &str, error: &io::Error) -> Error {
        refusal!("cannot write {}: {error}", self.root().join(path).display(); "check that the folder is writable and the disk has room; the old file is unchanged")
    }
}

impl Root {
    /// Opens what is neither a dotfile nor a key, under its own name or behind a link.
    fn open_public(&self, path: &Path, shown: &str) -> Result<(std::fs::File, PathBuf)> {
        let refuse_private = |path: &Path| match is_private(path) {
            true => Err(
                refusal!("{shown} is a dotfile or a key file, or lies in a hidden folder"; "Scout never hands those over; copy what you need to another name"),
            ),
            false => Ok(()),
        };
        refuse_private(path)?;
        let real = self
            .dir
            .canonicalize(path)
            .map_err(|error| explain(shown, &error))?;
        refuse_private(&real)?;
        Ok((
            open_without_blocking(&self.dir, &real).map_err(|error| explain(shown, &error))?,
            real,
        ))
    }

    fn collect(
        &self,
        file: std::fs::File,
        real: &Path,
        name: PathBuf,
        files: &mut Vec<(PathBuf, std::fs::File)>,
    ) -> Result<()> {
        let (metadata, shown) = (file.metadata()?, name.display().to_string());
        if files.len() == MOST_FILES_IN_FOLDER || name.components().count() > 32 {
            refuse!("the folder holds more than {MOST_FILES_IN_FOLDER} files, or nests too deeply, at {shown}"; "upload a smaller one");
        } else if metadata.is_file() {
            files.push((name, file));
        } else if metadata.is_dir() {
            let mut entries: Vec<_> = self
                .dir
                .read_dir(real)?
                .map(|entry| Ok(entry?.file_name()))
                .collect::<io::Result<_>>()?;
            entries.sort();
            for entry in entries.iter().filter(|entry| !is_private(Path::new(entry))) {
                let (inner, real) =
                    self.open_public(&real.join(entry), &name.join(entry).display().to_string())?;
                self.collect(inner, &real, name.join(entry), files)?;
            }
        } else {
            return Err(irregular(&shown));
        }
        Ok(())
    }
}

/// Opening a FIFO would otherwise wait for a writer.
fn open_without_blocking(dir: &Dir, path: &Path) -> io::Result<std::fs::File> {
    let flags = rustix::fs::OFlags::NONBLOCK.bits().cast_signed();
    dir.open_with(path, OpenOptions::new().read(true).custom_flags(flags))
        .map(cap_std::fs::File::into_std)
}

fn read_regular(mut file: std::fs::File, path: &str, largest: u64) -> Result<Vec<u8>> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(irregular(path));
    }
    if metadata.len() > largest {
        refuse!("{path} has {} bytes, past the limit of {} MiB", metadata.len(), largest >> 20; "make it smaller");
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)
        .map_err(|error| explain(path, &error))?;
    Ok(bytes)
}

fn is_private(path: &Path) -> bool {
    const KEY_EXTENSIONS: [&str; 11] = [
        "pem", "key", "p12", "pfx", "p8", "jks", "keystore", "ppk", "kdbx", "gpg", "env",
    ];
    path.components().any(|part| {
        let Component::Normal(name) = part else {
            return false;
        };
        let name = name.to_string_lossy().to_lowercase();
        let is_key = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"]
            .iter()
            .any(|key| name.starts_with(key));
        name.starts_with('.')
            || is_key
            || name
                .rsplit_once('.')
                .is_some_and(|(_, extension)| KEY_EXTENSIONS.contains(&extension))
    })
}

fn explain(path: &str, error: &io::Error) -> Error {
    match error.kind() {
        // cap-std's own refusal has no error number.
        ErrorKind::PermissionDenied if error.raw_os_error().is_none() => outside(path),
        ErrorKind::NotFound => {
            refusal!("{path} does not exist"; "check the path; a relative one starts at the project's folder")
        }
        _ => refusal!("cannot read {path}: {error}"; "check the path and its permissions"),
    }
}

fn outside(path: &str) -> Error {
    refusal!("{path} leads outside the project"; "move the file inside; for uploads, a person can add its folder to `uploadRoots` or --upload-root")
}

fn irregular(path: &str) -> Error {
    refusal!("{path} is not a regular file"; "pipes, sockets and devices cannot be used")
}
