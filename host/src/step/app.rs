//! The app under test, with the browser and the sign-ins that all of its tabs share.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use url::Url;

use super::sign_in::SignedIn;
use crate::browser::wire::Wire;
use crate::browser::{Browser, Context, Setup};
use crate::model::identity::Site;
use crate::model::recording::{Exchange, Recording};
use crate::model::secrets::REDACTED;
use crate::project::config::{Network, Persona};
use crate::project::{Project, store};
use crate::{refusal, refuse};

const RECORDING: &str = "recordings/api.json";

pub struct App {
    pub project: Arc<Project>,
    pub site: Site,
    wire: Arc<Wire>,
    draws: bool,
    browser: Mutex<Option<Arc<Browser>>>,
    pub(super) sign_ins: Mutex<HashMap<String, Arc<SignedIn>>>,
}

#[derive(Serialize, Deserialize)]
struct RecordingFile {
    exchanges: Vec<Exchange>,
}

impl App {
    /// Starts nothing yet.
    pub fn new(project: Arc<Project>, draws: bool) -> Result<Arc<Self>> {
        let (site, path) = (project.site()?, project.stored(RECORDING));
        let mode = project.config.network;
        // Recording reads the old file too, so that one that cannot be understood is not overwritten.
        let stored = if mode == Network::Live {
            None
        } else {
            store::load::<RecordingFile>(&project.fence, &path)?
        };
        let recording = match (mode, stored) {
            (Network::Replay, Some(file)) => Recording::new(file.exchanges),
            (Network::Replay, None) => {
                refuse!("there is no recording at {path}"; "run `scout check --mode record` with the backend up")
            }
            _ => Recording::default(),
        };
        let wire = Arc::new(Wire::new(
            &project.config,
            site.clone(),
            project.secrets.clone(),
            recording,
        )?);
        Ok(Arc::new(Self {
            project,
            site,
            wire,
            draws,
            browser: Mutex::default(),
            sign_ins: Mutex::default(),
        }))
    }

    /// Starts the browser if it is not running, or no longer is.
    pub async fn browser(&self) -> Result<Arc<Browser>> {
        let mut current = self.browser.lock().await;
        if let Some(browser) = current.as_ref().filter(|browser| browser.is_alive()) {
            return Ok(browser.clone());
        }
        current.take().inspect(|dead| dead.stop());
        let setup = Setup {
            config: self.project.config.clone(),
            draws: self.draws,
        };
        Ok(current
            .insert(Browser::start(setup, self.wire.clone()).await?)
            .clone())
    }

    pub async fn new_context(&self, persona: &str) -> Result<Arc<Context>> {
        match Context::open(&self.browser().await?, persona).await {
            // The browser may have died so lately that nothing has noticed yet.
            Err(_) => Context::open(&self.browser().await?, persona).await,
            opened => opened,
        }
    }

    pub async fn stop_browser(&self) {
        self.browser
            .lock()
            .await
            .take()
            .inspect(|browser| browser.stop());
    }

    /// By default the first.
    pub fn persona(&self, name: Option<&str>) -> Result<Persona> {
        let all = self.project.config.personas();
        all.iter().find(|persona| name.is_none_or(|name| persona.name == name)).cloned().ok_or_else(|| {
            let names: Vec<&str> = all.iter().map(|persona| persona.name.as_str()).collect();
            refusal!("there is no context \"{}\"", name.unwrap_or_default(); "the config has {}", names.join(", "))
        })
    }

    /// The entry and the seeds, as they are stored.
    pub fn starts(&self) -> Vec<String> {
        self.given_starts()
            .map(|target| self.stored_form(target))
            .collect()
    }

    fn given_starts(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.site.entry.as_str())
            .chain(self.project.config.seeds.iter().map(String::as_str))
    }

    /// A path or a URL without the app's origin and without secrets.
    pub fn stored_form(&self, target: &str) -> String {
        let mut stored = self
            .site
            .entry
            .join(target)
            .map_or(target.into(), |url| self.site.relative(&url));
        self.project.secrets.redact_url(&mut stored);
        stored
    }

    /// A path or a URL, which must be the app's. The stored form of a seed gets its secrets back from the config.
    pub fn resolve(&self, target: &str) -> Result<Url> {
        let seed = self
            .given_starts()
            .find(|seed| target.contains(REDACTED) && self.stored_form(seed) == target);
        let url = self.site.entry.join(seed.unwrap_or(target)).map_err(
            |error| refusal!("\"{target}\" is not a URL: {error}"; "pass a path such as /orders"),
        )?;
        if !self.site.owns(&url) || !url.scheme().starts_with("http") {
            refuse!("{url} is outside the app"; "stay on {}; a person can add to `origins` or pass --allow-origin", self.site.origins[0].ascii_serialization());
        }
        Ok(url)
    }

    pub fn save_recording(&self) -> Result<()> {
        let exchanges = self.wire.recording.lock().exchanges(&self.project.secrets);
        store::save(
            &self.project.fence,
            &self.project.stored(RECORDING),
            &RecordingFile { exchanges },
        )
    }
}
