//! A project whose config has been read.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_policy::secrets::Secrets;
use scout_policy::site::Site;

use super::config::{Config, Variable};
use super::files::ProjectFiles;
use super::folders::RUN_FOLDER;

pub struct Project {
    pub config: Config,
    pub config_path: Option<PathBuf>,
    pub files: ProjectFiles,
    pub secrets: Arc<Secrets>,
    /// What the config takes from the environment.
    pub variables: Vec<Variable>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum ProjectError {
    /// Neither the config nor the command line gives a URL.
    #[error("Scout does not know where the app is")]
    #[diagnostic(help(
        "pass --url http://localhost:3000, or set \"url\" in scout.config.json \
         (`scout init` writes one)"
    ))]
    NoUrl,
    /// The file system does not grant the lock.
    #[error("cannot lock the project: {0}")]
    Lock(io::Error),
}

impl Project {
    /// An error if the project does not say where its app is.
    pub fn site(&self) -> Result<Site> {
        let config = &self.config;
        let served = config
            .web_server
            .as_ref()
            .and_then(|server| server.url.as_ref());
        let entry = config.url.as_ref().or(served).ok_or(ProjectError::NoUrl)?;
        let addresses = std::iter::once(entry).chain(&config.origins);
        Ok(Site {
            entry: entry.0.clone(),
            origins: addresses.map(|address| address.0.origin()).collect(),
            routes: config.routes.clone(),
            edition: Edition::LATEST,
        })
    }

    /// A path in the folder of committed files.
    pub fn stored(&self, name: &str) -> String {
        format!("{}/{name}", self.config.baseline.trim_end_matches('/'))
    }

    /// Writes one of the last run's files.
    pub fn write_run_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.prepare_run_folder()?;
        self.files.replace(&format!("{RUN_FOLDER}/{name}"), bytes)
    }

    /// Held while a stored file is read, changed and written, so that two servers lose nothing.
    pub fn lock(&self) -> Result<File> {
        self.prepare_run_folder()?;
        let file = self.files.append(&format!("{RUN_FOLDER}/lock"))?;
        file.lock().map_err(ProjectError::Lock)?;
        Ok(file)
    }

    /// Makes the folder for the last run, with a file in it that has git ignore it.
    pub fn prepare_run_folder(&self) -> Result<()> {
        let ignore = format!("{RUN_FOLDER}/.gitignore");
        if self.files.stamp(&ignore).is_none() {
            self.files.replace(&ignore, b"*\n")?;
        }
        Ok(())
    }
}
