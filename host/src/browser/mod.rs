//! Chromium, over the DevTools protocol. No other module speaks it.

mod connection;
mod console;
mod context;
mod framing;
mod input;
pub mod launch;
mod router;
mod script;
mod state;
mod tab;
pub mod wire;

use std::sync::Arc;

use anyhow::Result;
use chromiumoxide::cdp::browser_protocol::{browser, fetch, target};

use self::connection::{Cdp, Session};
pub use self::connection::{Fault, fault_of};
pub use self::context::{Context, Cookie};
use self::router::Router;
pub use self::state::{Chooser, Frame};
pub use self::tab::{Handle, Tab};
use self::wire::Wire;
use crate::project::config::Config;

/// How the browser starts, and what its pages see. A server starts a new browser when this changes.
#[derive(Clone)]
pub struct Setup {
    pub config: Config,
    /// Whether anything has to be drawn.
    pub draws: bool,
}

pub struct Browser {
    cdp: Cdp,
    router: Arc<Router>,
    process: Option<launch::Process>,
}

impl Browser {
    pub async fn start(setup: Setup, wire: Arc<Wire>) -> Result<Arc<Self>> {
        let patterns = wire.patterns();
        let router = Arc::new(Router::new(setup.config.clone(), wire));
        let (cdp, process) = match &setup.config.cdp {
            Some(address) => (Cdp::over_socket(address, router.clone()).await?, None),
            None => {
                let (process, pipes) = launch::spawn(&setup)?;
                (Cdp::over_pipes(pipes, router.clone()), Some(process))
            }
        };
        // The fence is on the browser's own session, because a tab's ends before its last requests leave.
        let fence = cdp.send(
            &Session::BROWSER,
            &fetch::EnableParams {
                patterns: Some(patterns),
                ..Default::default()
            },
        );
        let attach = cdp.send(&Session::BROWSER, &auto_attach());
        match (tokio::try_join!(fence.done(), attach.done()), &process) {
            (Err(error), Some(process)) => Err(process.explain_failure(&error)),
            (result, _) => result.map(|_| {
                Arc::new(Self {
                    cdp,
                    router,
                    process,
                })
            }),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.cdp.is_open()
    }

    /// Whether it runs elsewhere, and so cannot see this machine's files.
    pub fn is_remote(&self) -> bool {
        self.process.is_none()
    }

    /// Where files have to be for this browser to read them.
    pub fn staging_folder(&self) -> Result<tempfile::TempDir> {
        Ok(match &self.process {
            Some(process) => tempfile::tempdir_in(process.folder())?,
            None => launch::private_folder(&std::env::temp_dir())?,
        })
    }

    pub async fn version(&self) -> Result<String> {
        let version: browser::GetVersionReturns = self
            .cdp
            .send(&Session::BROWSER, &browser::GetVersionParams {})
            .reply()
            .await?;
        Ok(version.product)
    }

    /// Ends a browser that Scout started. One that runs elsewhere drops Scout's contexts when the connection ends.
    pub fn stop(&self) {
        self.process.iter().for_each(launch::Process::kill);
        self.cdp.close();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Frames, popups and workers start paused, so that nothing they do is missed.
fn auto_attach() -> target::SetAutoAttachParams {
    target::SetAutoAttachParams {
        flatten: Some(true),
        ..target::SetAutoAttachParams::new(true, true)
    }
}
