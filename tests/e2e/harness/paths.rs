//! Where the binary, the test apps and the outside tools are.

use std::path::{Path, PathBuf};
use std::process::Command;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The binary under test. Setting `SCOUT` runs the tests against another, such as a release.
pub fn scout_binary() -> PathBuf {
    std::env::var_os("SCOUT").map_or(env!("CARGO_BIN_EXE_scout").into(), PathBuf::from)
}

/// A file or folder under `tests/apps`.
#[track_caller]
pub fn app_file(name: impl AsRef<Path>) -> PathBuf {
    let path = repository("tests/apps").join(name);
    assert!(path.exists(), "{} does not exist", path.display());
    path
}

/// The names of the pages that lie directly in a folder of `tests/apps`, sorted.
#[track_caller]
pub fn cases(folder: impl AsRef<Path>) -> Vec<String> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(app_file(folder)).unwrap() {
        let file = entry.unwrap().file_name();
        if let Some(name) = file.to_str().unwrap().strip_suffix(".html") {
            names.push(name.to_owned());
        }
    }
    assert!(!names.is_empty(), "the folder holds no page");
    names.sort();
    names
}

/// Every file in a folder and its subfolders, hidden ones included.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::copy(file, copy).unwrap();
    }
}

/// A program from the Python environment that `make test` sets up.
pub fn python_tool(name: &str) -> Command {
    let cache = std::env::var_os("XDG_CACHE_HOME")
        .map_or(std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    Command::new(cache.join("scout/python/bin").join(name))
}

/// A program from the npm packages that `make test` installs.
pub fn node_tool(name: &str) -> Command {
    Command::new(repository("tests/tools/node_modules/.bin").join(name))
}
