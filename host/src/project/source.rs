//! Finds a project and opens it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_model::error::Result;
use scout_platform::real_path;
use scout_policy::secrets::{Secrets, is_secret_name};

use super::config::{Config, ConfigError, ConfigFile, Variable};
use super::files::ProjectFiles;
use super::opened::Project;
use super::router::{AUTO_SEED, declared_paths};

/// Changes a freshly read config as the command line asks.
pub type Overrides = Arc<dyn Fn(&mut Config) + Send + Sync>;

/// How to find the project. A server opens it again for each call, so that edits take effect.
#[derive(Clone)]
pub struct ProjectSource {
    /// Where the search for a config starts.
    pub dir: PathBuf,
    /// The config, if the command line names one.
    pub config: Option<PathBuf>,
    pub overrides: Overrides,
}

/// The command line names something that is not there.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum SourceError {
    #[error("cannot open the folder {}: {error}", path.display())]
    #[diagnostic(help("check --dir"))]
    Folder { path: PathBuf, error: io::Error },
    #[error("cannot read {}: {error}", path.display())]
    #[diagnostic(help("check --config"))]
    Config { path: PathBuf, error: io::Error },
}

impl ProjectSource {
    pub fn open(&self) -> Result<Project> {
        let dir = real_path(&self.dir).map_err(|error| SourceError::Folder {
            path: self.dir.clone(),
            error,
        })?;
        let config_path = self.config_path(&dir)?;
        let ConfigFile {
            mut config,
            from_environment,
        } = match &config_path {
            Some(path) => ConfigFile::read(path)?,
            None => ConfigFile::default(),
        };
        (self.overrides)(&mut config);
        let root = config_path.as_deref().and_then(Path::parent);
        let files = ProjectFiles::open(root.unwrap_or(&dir), &config.upload_roots)?;
        if let Some(index) = config.seeds.iter().position(|seed| seed == AUTO_SEED) {
            let declared = declared_paths(&files, &config.root)?;
            if declared.is_empty() {
                config
                    .differences
                    .push("The seed \"auto\" found no pages of Next.js or TanStack Router");
            }
            config.seeds.splice(index..=index, declared);
        }
        Ok(Project {
            files,
            secrets: Arc::new(secrets_among(&from_environment, &config)),
            config,
            config_path,
            variables: from_environment,
        })
    }

    /// The project as a server lists its tools for it. Many clients start a server without the
    /// shell's variables, and show nothing of why it exits. So a missing one is left for each call
    /// to name, and the project is listed as one without a config.
    pub fn open_for_listing(&self) -> Result<Project> {
        match self.open() {
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(ConfigError::UnsetVariable { .. })
                ) =>
            {
                Ok(Project {
                    files: ProjectFiles::open(&self.dir, &[])?,
                    secrets: Arc::default(),
                    config: Config::default(),
                    config_path: None,
                    variables: Vec::new(),
                })
            }
            opened => opened,
        }
    }

    /// The same source, with one more change to the config after the others.
    #[must_use]
    pub fn overridden(self, change: impl Fn(&mut Config) + Send + Sync + 'static) -> Self {
        let earlier = self.overrides;
        let overrides = Arc::new(move |config: &mut Config| {
            earlier(config);
            change(config);
        });
        Self { overrides, ..self }
    }

    fn config_path(&self, dir: &Path) -> Result<Option<PathBuf>, SourceError> {
        let Some(named) = &self.config else {
            return Ok(ConfigFile::find(dir));
        };
        let path = real_path(named).map_err(|error| SourceError::Config {
            path: named.clone(),
            error,
        })?;
        Ok(Some(path))
    }
}

/// What the config takes from the environment is secret, unless it is part of the app's address:
/// `${PORT}` and `${BASE_URL}` say where the app is, which every report must be free to say too.
/// The password in an address is secret wherever it came from.
fn secrets_among(from_environment: &[Variable], config: &Config) -> Secrets {
    let addresses = config.url.iter().chain(&config.origins);
    let addresses: String = addresses.map(|address| address.0.as_str()).collect();
    let secrets = Secrets::default();
    for Variable { value, .. } in from_environment {
        if !addresses.contains(value) {
            secrets.add(value);
        }
    }
    if let Some(credentials) = &config.http_credentials {
        secrets.add(&credentials.password);
        secrets.add(&BASE64.encode(format!("{}:{}", credentials.username, credentials.password)));
    }
    for (name, value) in &config.headers {
        if is_secret_name(&name.0) {
            // A scheme such as `Bearer` comes first.
            secrets.add(value.0.rsplit(' ').next().unwrap_or_default());
        }
    }
    for url in config.urls() {
        secrets.add_credentials_of(&url);
    }
    secrets
}
