//! A browser that Scout has started or connected to.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use crate::cdp::commands::Command;
use crate::cdp::commands::browser::GetVersion;
use crate::cdp::commands::network::{EVERY_REQUEST, EnableFetch, SetIgnoreCertificateErrors};
use crate::cdp::commands::target::SetAutoAttach;
use crate::cdp::connection::{Connection, Sent};
use crate::cdp::ids::Session;
use crate::cdp::launch::{LaunchOptions, Process, Window};
use crate::cdp::remote;
use crate::cdp::transport::Transport;
use crate::error::{LaunchError, Result};
use crate::gate::Gate;
use crate::routing::{Checkpoint, Instruments, Router, Strangers};
use crate::script::bundle;
use crate::script::types::ScriptSettings;
use scout_platform as platform;

/// The first with `URL.parse`.
const OLDEST_VERSION: u32 = 126;

/// How a browser starts, and what its pages see.
#[derive(Clone)]
pub struct BrowserSettings {
    pub source: BrowserSource,
    pub ignores_certificate_errors: bool,
    /// The longest wait for a document.
    pub navigation_limit: Duration,
    pub timezone: String,
    pub script: ScriptSettings,
    /// Not all traffic comes before the gate. So in a sealed browser everything goes to a proxy
    /// that does not exist, except what these rules let past it. They are written as for
    /// Chromium's `--proxy-bypass-list`.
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
        /// Whether pages meet a mouse, which a browser without a window otherwise denies.
        has_mouse: bool,
        /// The user's own flags.
        arguments: Vec<String>,
        /// Scout's lasting cache, in which the browser gets a folder.
        cache_folder: Option<PathBuf>,
    },
    /// Scout connects to a running browser, by its HTTP or WebSocket address.
    Remote { address: String },
}

/// It is stopped when this is dropped.
pub struct Browser {
    pub(crate) connection: Connection,
    pub(crate) router: Arc<Router>,
    pub(crate) proxy_bypass: Option<String>,
    pub(crate) navigation_limit: Duration,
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
            navigation_limit: settings.navigation_limit,
            process,
        };
        let patterns = vec![EVERY_REQUEST];
        // Requests are paused on the browser's own session, because a tab's session ends before
        // its last requests leave.
        let fence = browser.send(&EnableFetch {
            patterns,
            handle_auth_requests: true,
        });
        let attach = browser.send(&SetAutoAttach::PAUSED);
        if settings.ignores_certificate_errors {
            browser.send(&SetIgnoreCertificateErrors { ignore: true });
        }
        match tokio::try_join!(fence.done(), attach.done(), browser.version()) {
            Ok(((), (), product)) if is_too_old(&product) => {
                let oldest = OLDEST_VERSION;
                Err(LaunchError::TooOld { product, oldest }.into())
            }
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

/// `product` is such as `HeadlessChrome/140.0.0.0`. One that gives no version gets its chance.
fn is_too_old(product: &str) -> bool {
    let major = product.split(['/', '.']).nth(1);
    let major = major.and_then(|digits| digits.parse::<u32>().ok());
    major.is_some_and(|major| major < OLDEST_VERSION)
}

fn router_for(settings: &BrowserSettings) -> Router {
    let instruments = Instruments {
        script: bundle::source(&settings.script),
        timezone: settings.timezone.clone(),
        worker_script: bundle::worker_source(&settings.script),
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
            has_mouse,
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
                has_mouse: *has_mouse,
                arguments,
                cache_folder: cache_folder.as_deref(),
            };
            let (process, pipes) = Process::launch(&options)?;
            Ok((Transport::Pipes(pipes), Some(process)))
        }
        BrowserSource::Remote { address } => {
            let socket = remote::connect(address).await?;
            Ok((Transport::Socket(Box::new(socket)), None))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::is_too_old;

    #[test]
    fn only_a_version_that_is_known_to_be_old_is_refused() {
        for (product, is_old) in [
            ("HeadlessChrome/123.0.6312.4", true),
            ("Chrome/125.0.1.2", true),
            ("Chrome/126.0.1.2", false),
            ("Edg/140.0.1.2", false),
            ("A browser", false),
        ] {
            assert_eq!(is_too_old(product), is_old, "{product}");
        }
    }
}
