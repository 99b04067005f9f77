//! One app, with the browser and the sign-ins that all of its tabs share.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use miette::Diagnostic;
use scout_browser::{
    Browser, BrowserError, BrowserSettings, BrowserSource, ScriptSettings, Sockets,
};
use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_policy::NetworkMode;
use scout_policy::dev_tools::SOCKET_PATHS;
use scout_policy::fence::{Fence, SocketRule};
use scout_policy::recording::Recording;
use scout_policy::writes::Gesture;
use tokio::sync::Mutex;
use url::Origin;

use super::context::OpenContext;
use super::gate::{ContextGate, Network, Purpose};
use super::pool::Pool;
use super::sign_in::{SignInError, sign_in};
use super::signed_in::SignedIn;
use super::state_file;
use super::write_log::WriteLog;
use crate::project::config::{Auth, Config, ContextConfig};
use crate::project::{Project, cache_folder};
use crate::step::{Pace, StepError, StepSetup};
use crate::store;

/// A development server may compile a page on its first request.
const SHORTEST_NAVIGATION_LIMIT: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error, Diagnostic)]
enum AppError {
    #[error("there is no recording at {path}")]
    #[diagnostic(help("run `scout check --mode record` with the backend up"))]
    NoRecording { path: String },

    #[error("there is no context \"{name}\"")]
    #[diagnostic(help("the config has {}", known.join(", ")))]
    NoSuchContext { name: String, known: Vec<String> },

    #[error("the globs of `block` cannot be used together: {0}")]
    #[diagnostic(help("use fewer or simpler ones"))]
    UnusableBlock(globset::Error),
}

/// Whether the browser has to draw its pages, which only pictures need.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawing {
    Needed,
    Skipped,
}

pub struct App {
    pub project: Arc<Project>,
    pub setup: Arc<StepSetup>,
    network: Arc<Network>,
    warm: Arc<Warm>,
}

/// What takes time to get, and can serve a later run with the same config.
struct Warm {
    browsers: Pool,
    /// The latest of each context, by its name.
    sign_ins: Mutex<HashMap<String, Arc<SignedIn>>>,
}

impl App {
    /// Starts nothing yet. It sees the app as the project's baseline does, if that has one.
    pub fn new(project: Arc<Project>, drawing: Drawing) -> Result<Arc<Self>> {
        // Whoever needs the baseline will hear of it if that cannot be read.
        let baseline = store::runs::baseline(&project).ok().flatten();
        let edition = baseline.map_or(Edition::LATEST, |baseline| baseline.graph.edition);
        Self::of_edition(project, drawing, edition)
    }

    pub fn of_edition(
        project: Arc<Project>,
        drawing: Drawing,
        edition: Edition,
    ) -> Result<Arc<Self>> {
        let setup = Arc::new(StepSetup::new(&project, edition)?);
        let network = Network {
            fence: Fence::new(&setup.policy, setup.site.clone())
                .map_err(AppError::UnusableBlock)?,
            recording: load_recording(&project)?.into(),
            setup: setup.clone(),
            writes: WriteLog::default(),
        };
        let warm = Warm {
            browsers: Pool::new(browser_sources(&project.config, drawing, edition)),
            sign_ins: Mutex::default(),
        };
        Ok(Arc::new(Self {
            project,
            setup,
            network: Arc::new(network),
            warm: Arc::new(warm),
        }))
    }

    /// The same app with the browsers and the sign-ins of an earlier one, which has its config and
    /// its secrets.
    pub fn warmed_by(&self, earlier: &Self) -> Arc<Self> {
        Arc::new(Self {
            project: self.project.clone(),
            setup: self.setup.clone(),
            network: self.network.clone(),
            warm: earlier.warm.clone(),
        })
    }

    pub async fn start_browsers(&self) -> Result<(), BrowserError> {
        let settings = |source| self.browser_settings(source);
        self.warm.browsers.start(&settings).await
    }

    pub async fn lost_browsers(&self) -> Vec<String> {
        self.warm.browsers.losses().await
    }

    /// Each browser in turn, started if it is not running, or no longer is.
    pub async fn browser(&self) -> Result<Arc<Browser>, BrowserError> {
        let settings = |source| self.browser_settings(source);
        self.warm.browsers.next(&settings).await
    }

    pub async fn stop_browser(&self) {
        self.warm.browsers.stop().await;
    }

    /// The config's context of this name, and by default its first.
    pub fn context_config(&self, name: Option<&str>) -> Result<ContextConfig> {
        let all = self.project.config.contexts();
        let is_wanted = |context: &&ContextConfig| name.is_none_or(|name| context.name == name);
        let missing = || AppError::NoSuchContext {
            name: name.unwrap_or_default().into(),
            known: all.iter().map(|context| context.name.clone()).collect(),
        };
        Ok(all.iter().find(is_wanted).ok_or_else(missing)?.clone())
    }

    /// A browser context with no cookies or storage yet.
    pub async fn open_context(&self, context: &ContextConfig) -> Result<OpenContext, StepError> {
        self.open(context, Purpose::Browsing).await
    }

    /// A browser context from which only GETs for the app's origins leave.
    pub async fn open_for_reading(
        &self,
        context: &ContextConfig,
    ) -> Result<OpenContext, StepError> {
        self.open(context, Purpose::ReadingCode).await
    }

    /// Signs in if that has not happened yet, or if the latest sign-in is the `expired` one.
    pub async fn signed_in(
        &self,
        context: &ContextConfig,
        expired: Option<&Arc<SignedIn>>,
    ) -> Result<Arc<SignedIn>, SignInError> {
        let Some(auth) = context.auth() else {
            return Ok(Arc::default());
        };
        let mut sign_ins = self.warm.sign_ins.lock().await;
        let latest = sign_ins.get(&context.name);
        let is_single_use = latest.is_some_and(|latest| latest.is_single_use());
        if let Some(latest) = latest
            && !is_single_use
            && !expired.is_some_and(|expired| Arc::ptr_eq(latest, expired))
        {
            return Ok(latest.clone());
        }
        let state = Arc::new(self.sign_in_afresh(context, auth).await?);
        if is_single_use {
            state.use_once();
        }
        state.add_to(&self.project.secrets);
        sign_ins.insert(context.name.clone(), state.clone());
        Ok(state)
    }

    pub fn writes(&self) -> &WriteLog {
        &self.network.writes
    }

    pub fn save_recording(&self) -> Result<()> {
        let exchanges = self
            .network
            .recording
            .lock()
            .exchanges(&self.project.secrets);
        store::recording::save(&self.project, exchanges)
    }

    async fn sign_in_afresh(
        &self,
        context: &ContextConfig,
        auth: &Auth,
    ) -> Result<SignedIn, SignInError> {
        if let Some(path) = &auth.storage_state {
            let state = state_file::read(&self.project, &self.setup.site, path);
            return state.map_err(|error| SignInError::StateFile(error.into()));
        }
        let open = self.open(context, Purpose::SigningIn).await?;
        sign_in(
            &open,
            &self.setup.site,
            auth,
            Pace::thorough(&self.project.config),
        )
        .await
    }

    async fn open(
        &self,
        context: &ContextConfig,
        purpose: Purpose,
    ) -> Result<OpenContext, StepError> {
        let open_in = async |browser| {
            let device = self
                .project
                .config
                .device_of(context, self.setup.site.edition);
            OpenContext::open(&browser, &self.network, &context.name, device, purpose).await
        };
        let browser = self.browser().await?;
        if let Ok(open) = open_in(browser.clone()).await {
            return Ok(open);
        }
        // The browser may have died so lately that nothing had noticed yet.
        self.warm.browsers.give_up_on(&browser);
        Ok(open_in(self.browser().await?).await?)
    }

    fn browser_settings(&self, source: BrowserSource) -> BrowserSettings {
        let config = &self.project.config;
        BrowserSettings {
            source,
            ignores_certificate_errors: config
                .ignore_https_errors
                .unwrap_or_else(|| self.setup.site.is_local()),
            navigation_limit: config.settle_timeout().max(SHORTEST_NAVIGATION_LIMIT),
            timezone: config.timezone.0.clone(),
            script: self.script_settings(),
            proxy_bypass: self
                .network
                .fence
                .proxy_bypass()
                .filter(|_| !self.needs_proxy()),
            gate: self.gate_for_strangers(),
        }
    }

    /// Whether the app may be out of reach without the proxy that the environment names. The fence
    /// then has to do without one of its own.
    fn needs_proxy(&self) -> bool {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let names = ["http_proxy", "https_proxy", "all_proxy"];
        !self.setup.site.is_local()
            && names
                .iter()
                .any(|name| is_set(name) || is_set(&name.to_uppercase()))
    }

    /// Nothing says what a request from no known tab answers to, so it has to speak for itself.
    fn gate_for_strangers(&self) -> Arc<ContextGate> {
        let gate = ContextGate::new(&self.network, "", Purpose::Browsing);
        let unknown = Gesture {
            follows_action: true,
            ..Gesture::default()
        };
        gate.exploration.begin(|_| Some(unknown));
        gate
    }

    fn script_settings(&self) -> ScriptSettings {
        let config = &self.project.config;
        ScriptSettings {
            now: config.now.as_ref().map(|now| now.0.as_millisecond()),
            started_at: jiff::Timestamp::now().as_millisecond(),
            allow_overlap: config.allow_overlap.clone(),
            ignored: config.ignore.selectors.clone(),
            edition: self.setup.site.edition,
            dev_sockets: SOCKET_PATHS.map(String::from).into(),
            sockets: match self.network.fence.socket_rule() {
                SocketRule::All => Sockets::All,
                SocketRule::OwnOrigins => Sockets::Own,
                SocketRule::None => Sockets::None,
            },
            hosts: self
                .setup
                .site
                .origins
                .iter()
                .filter_map(host_and_port)
                .collect(),
        }
    }
}

fn browser_sources(config: &Config, drawing: Drawing, edition: Edition) -> Vec<BrowserSource> {
    if !config.cdp.is_empty() {
        let addresses = config.cdp.iter().cloned();
        return addresses
            .map(|address| BrowserSource::Remote { address })
            .collect();
    }
    vec![BrowserSource::Local {
        headed: config.headed,
        draws: drawing == Drawing::Needed,
        has_mouse: edition > Edition::First,
        arguments: config.browser_args.clone(),
        cache_folder: cache_folder(),
    }]
}

fn load_recording(project: &Project) -> Result<Recording> {
    match project.config.network {
        NetworkMode::Live => Ok(Recording::default()),
        // The old file is read so that one that cannot be understood is not overwritten.
        NetworkMode::Record => store::recording::load(project).map(|_| Recording::default()),
        NetworkMode::Replay => {
            let path = store::recording::path(project);
            let exchanges = store::recording::load(project)?;
            Ok(Recording::new(
                exchanges.ok_or(AppError::NoRecording { path })?,
            ))
        }
    }
}

/// As a page's `URL` has it for `host`: without a default port.
fn host_and_port(origin: &Origin) -> Option<String> {
    let text = origin.ascii_serialization();
    let (_scheme, host) = text.split_once("://")?;
    Some(host.to_owned())
}
