//! A browser that Scout has started or connected to.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use crate::cdp::commands::Command;
use crate::cdp::commands::browser::GetVersion;
use crate::cdp::commands::network::{EVERY_REQUEST, EnableFetch};
use crate::cdp::commands::target::SetAutoAttach;
use crate::cdp::connection::{Connection, Sent};
use crate::cdp::ids::Session;
use crate::cdp::launch::{LaunchOptions, Process, Window};
use crate::cdp::transport::Transport;
use crate::error::Result;
use crate::gate::Gate;
use crate::platform;
use crate::routing::{Checkpoint, Instruments, Router, Strangers};
use crate::script::bundle;
use crate::script::types::ScriptSettings;

/// How a browser starts, and what its pages see.
#[derive(Clone)]
pub struct BrowserSettings {
    pub source: BrowserSource,
    /// The width and the height, in CSS pixels.
    pub viewport: (u32, u32),
    pub timezone: String,
    pub script: ScriptSettings,
    /// WebSockets pass the gate, and a worker's pass the page script too. So where they must not
    /// connect, everything goes to a proxy that does not exist, except what these rules let past
    /// it. They are written as for Chromium's `--proxy-bypass-list`.
    pub proxy_bypass: Option<String>,
    /// Decides on a request of a local browser whose context is unknown.
    pub gate: Arc<dyn Gate>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BrowserSource {
    /// Scout starts a browser on this machine.
    Local {
        headed: bool,
        /// Whether anything has to be drawn.
        draws: bool,
        /// The user's own flags.
        arguments: Vec<String>,
        /// Scout's lasting cache, in which the browser gets a folder.
        cache_folder: Option<PathBuf>,
    },
    /// Scout connects to a running browser, by its `http://` or `ws://` address.
    Remote { address: String },
}

/// It is stopped when this is dropped.
pub struct Browser {
    pub(crate) connection: Connection,
    pub(crate) router: Arc<Router>,
    pub(crate) proxy_bypass: Option<String>,
    /// There is none for a browser that runs elsewhere.
    process: Option<Process>,
}

impl Browser {
    pub async fn start(settings: BrowserSettings) -> Result<Arc<Self>> {
        let router = Arc::new(router_for(&settings));
        let (transport, process) = reach(&settings.source).await?;
        let mut browser = Self {
            connection: Connection::open(transport, router.clone()),
            router,
            proxy_bypass: settings.proxy_bypass,
            process,
        };
        let patterns = vec![EVERY_REQUEST];
        // Requests are paused on the browser's own session, because a tab's session ends before
        // its last requests leave.
        let fence = browser.send(&EnableFetch { patterns });
        let attach = browser.send(&SetAutoAttach::PAUSED);
        match tokio::try_join!(fence.done(), attach.done()) {
            Ok(_) => Ok(Arc::new(browser)),
            Err(error) => match browser.process.take() {
                Some(process) => Err(process.into_failure(&error).into()),
                None => Err(error),
            },
        }
    }

    pub fn is_alive(&self) -> bool {
        self.connection.is_open()
    }

    /// Whether it runs elsewhere, and so cannot see this machine's files.
    pub fn is_remote(&self) -> bool {
        self.process.is_none()
    }

    /// A new folder where files have to be for this browser to read them.
    pub fn staging_folder(&self) -> io::Result<TempDir> {
        match &self.process {
            Some(process) => tempfile::tempdir_in(process.folder()),
            None => platform::private_folder(&std::env::temp_dir()),
        }
    }

    /// Its name and version, such as `HeadlessChrome/140.0.0.0`.
    pub async fn version(&self) -> Result<String> {
        Ok(self.send(&GetVersion {}).reply().await?.product)
    }

    /// Whether any page has used IndexedDB, caches or a service worker, which a clean start then
    /// has to clear as well.
    pub fn uses_deep_storage(&self) -> bool {
        self.router.uses_deep_storage()
    }

    /// Ends a browser that Scout started. One that runs elsewhere drops Scout's contexts when the
    /// connection ends.
    pub fn stop(&self) {
        if let Some(process) = &self.process {
            process.kill();
        }
        self.connection.close();
    }

    pub(crate) fn send<C: Command>(&self, command: &C) -> Sent<C::Reply> {
        self.connection.send(&Session::BROWSER, command)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.stop();
    }
}

fn router_for(settings: &BrowserSettings) -> Router {
    let instruments = Instruments {
        script: bundle::source(&settings.script),
        timezone: settings.timezone.clone(),
        viewport: settings.viewport,
    };
    let strangers = match settings.source {
        BrowserSource::Local { .. } => {
            Strangers::Checked(Arc::new(Checkpoint::new(settings.gate.clone())))
        }
        BrowserSource::Remote { .. } => Strangers::LeftAlone,
    };
    Router::new(instruments, strangers)
}

async fn reach(source: &BrowserSource) -> Result<(Transport, Option<Process>)> {
    match source {
        BrowserSource::Local {
            headed,
            draws,
            arguments,
            cache_folder,
        } => {
            let options = LaunchOptions {
                window: if *headed {
                    Window::Headed
                } else {
                    Window::Headless
                },
                draws: *draws,
                arguments,
                cache_folder: cache_folder.as_deref(),
            };
            let (process, pipes) = Process::launch(&options)?;
            Ok((Transport::Pipes(pipes), Some(process)))
        }
        BrowserSource::Remote { address } => Ok((Transport::connect(address).await?, None)),
    }
}
