//! The repository around a project. In a monorepo, some of a package's files lie above it.

use std::path::{Path, PathBuf};

use scout_model::error::Result;
use scout_platform::real_path;

use super::files::ProjectFiles;
use super::opened::Project;

impl Project {
    /// The nearest folder at or above the project that has `.git` or defines a workspace, or else
    /// the project's own.
    pub fn repository(&self) -> &Path {
        let root = self.files.root();
        let with_git = root.ancestors().find(|folder| folder.join(".git").exists());
        with_git
            .or_else(|| root.ancestors().find(|folder| is_workspace(folder)))
            .unwrap_or(root)
    }

    /// A file that the config names, which may lie anywhere in the repository.
    pub fn read_shared(&self, path: &str, largest: u64) -> Result<Option<Vec<u8>>> {
        let absolute = self.files.root().join(path);
        let in_repository = absolute
            .strip_prefix(self.repository())
            .ok()
            .and_then(Path::to_str);
        match in_repository {
            Some(shared) if self.repository() != self.files.root() => {
                ProjectFiles::open(self.repository(), &[])?.read(shared, largest)
            }
            _ => self.files.read(path, largest),
        }
    }

    /// Where a file of a package is, as Node would find it without leaving the repository.
    pub fn find_in_packages(&self, file: &str) -> Option<PathBuf> {
        let repository = self.repository();
        let folders = self.files.root().ancestors();
        folders
            .take_while(|folder| folder.starts_with(repository))
            .filter_map(|folder| real_path(folder.join("node_modules").join(file)).ok())
            .find(|real| real.starts_with(repository))
    }
}

fn is_workspace(folder: &Path) -> bool {
    let manifest = std::fs::read_to_string(folder.join("package.json")).unwrap_or_default();
    manifest.contains("\"workspaces\"") || folder.join("pnpm-workspace.yaml").exists()
}
