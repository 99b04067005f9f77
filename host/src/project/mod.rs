//! The project: its config, and the fence through which all of its files are read and written.

pub mod config;
mod config_file;
pub mod fence;
pub mod store;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use url::Url;

use self::config::Config;
use self::fence::Fence;
use crate::model::identity::Site;
use crate::model::secrets::Secrets;
use crate::{refusal, refuse};

/// Where the last run and its reports go.
pub const RUN_FOLDER: &str = ".scout";

/// Changes a freshly read config as the command line asks.
pub type Overrides = Arc<dyn Fn(&mut Config) + Send + Sync>;

/// How to find the project. A server opens it again for each call, so that edits take effect.
#[derive(Clone)]
pub struct Locator {
    pub dir: PathBuf,
    pub config: Option<PathBuf>,
    pub overrides: Overrides,
}

pub struct Project {
    pub config: Config,
    pub config_path: Option<PathBuf>,
    pub fence: Fence,
    pub secrets: Arc<Secrets>,
}

impl Locator {
    pub fn open(&self) -> Result<Project> {
        let dir = self
            .dir
            .canonicalize()
            .map_err(|error| refusal!("cannot open the folder {}: {error}", self.dir.display(); "check --dir"))?;
        let config_path = match &self.config {
            Some(path) => Some(path.canonicalize().map_err(
                |error| refusal!("cannot read {}: {error}", path.display(); "check --config"),
            )?),
            None => config_file::find(&dir),
        };
        let (mut config, from_environment) = config_path
            .as_deref()
            .map(config_file::read)
            .transpose()?
            .unwrap_or_default();
        (self.overrides)(&mut config);
        let root = config_path
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(&dir);
        let fence = Fence::open(root, &config.upload_roots)?;

        let secrets = Arc::new(Secrets::default());
        // `${PORT}` and `${BASE_URL}` say where the app is, which every report must be free to say too.
        let addresses = config
            .url
            .iter()
            .chain(&config.origins)
            .map(|address| address.0.as_str())
            .collect::<String>();
        from_environment
            .iter()
            .filter(|value| !addresses.contains(*value))
            .for_each(|value| secrets.add(value));
        Ok(Project {
            config,
            config_path,
            fence,
            secrets,
        })
    }
}

impl Project {
    /// An error if the project does not say where its app is.
    pub fn site(&self) -> Result<Site> {
        let served = self
            .config
            .web_server
            .as_ref()
            .and_then(|server| server.url.as_ref());
        let Some(entry) = self
            .config
            .url
            .as_ref()
            .or(served)
            .map(|address| address.0.clone())
        else {
            refuse!("Scout does not know where the app is"; "pass --url http://localhost:3000, or set \"url\" in scout.config.json (`scout init` writes one)");
        };
        let origins = std::iter::once(&entry)
            .chain(self.config.origins.iter().map(|address| &address.0))
            .map(Url::origin)
            .collect();
        Ok(Site {
            entry,
            origins,
            routes: self.config.routes.clone(),
        })
    }

    /// A path in the folder of committed files.
    pub fn stored(&self, name: &str) -> String {
        format!("{}/{name}", self.config.baseline.trim_end_matches('/'))
    }

    /// Writes a file of the last run's. The folder ignores itself in git.
    pub fn write_run_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.prepare_run_folder()?;
        self.fence.replace(&format!("{RUN_FOLDER}/{name}"), bytes)
    }

    /// Held while a stored file is read, changed and written, so that two servers lose nothing.
    pub fn lock(&self) -> Result<std::fs::File> {
        self.prepare_run_folder()?;
        let file = self.fence.append(&format!("{RUN_FOLDER}/lock"))?;
        file.lock().context("cannot lock the project")?;
        Ok(file)
    }

    pub fn prepare_run_folder(&self) -> Result<()> {
        let ignore = format!("{RUN_FOLDER}/.gitignore");
        if self.fence.stamp(&ignore).is_none() {
            self.fence.replace(&ignore, b"*\n")
        } else {
            Ok(())
        }
    }
}

/// Scout's folder in the user's cache.
pub fn cache_folder() -> Option<PathBuf> {
    let given = std::env::var_os("XDG_CACHE_HOME")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from);
    Some(given.or_else(dirs::cache_dir)?.join("scout"))
}
