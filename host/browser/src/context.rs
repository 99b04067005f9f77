//! A browser context: cookies, storage and tabs that no other context shares.

use std::slice;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use crate::browser::Browser;
use crate::cdp::commands::browser::{DownloadBehavior, SetDownloadBehavior};
use crate::cdp::commands::storage::{ClearCookies, GetCookies, SetCookies};
use crate::cdp::commands::target::{CreateBrowserContext, DisposeBrowserContext};
use crate::cookie::Cookie;
use crate::device::Device;
use crate::error::{BrowserError, Result};
use crate::frame::Frame;
use crate::gate::Gate;
use crate::mode::Mode;
use crate::routing::Checkpoint;
use crate::state::tab_state::TabState;

/// The browser refuses this port without connecting.
const NO_SUCH_PROXY: &str = "http://0.0.0.0:0";

/// It is disposed of when this is dropped.
pub struct BrowserContext {
    browser: Arc<Browser>,
    pub(crate) id: String,
    checkpoint: Arc<Checkpoint>,
    /// Where the browser puts downloads, if it takes any.
    pub(crate) downloads: OnceLock<TempDir>,
}

impl BrowserContext {
    /// `gate` decides on all of the context's requests. Its downloads are refused.
    pub async fn open(
        browser: &Arc<Browser>,
        gate: Arc<dyn Gate>,
        device: Device,
    ) -> Result<Arc<Self>> {
        let proxy_bypass_list = browser.proxy_bypass.as_deref();
        let create = CreateBrowserContext {
            dispose_on_detach: true,
            proxy_server: proxy_bypass_list.and(Some(NO_SUCH_PROXY)),
            proxy_bypass_list,
        };
        let id = browser.send(&create).reply().await?.browser_context_id;
        let checkpoint = Arc::new(Checkpoint::new(gate));
        browser
            .router
            .targets
            .lock()
            .add_context(id.clone(), checkpoint.clone(), device);
        browser.send(&SetDownloadBehavior {
            behavior: DownloadBehavior::Deny,
            download_path: None,
            browser_context_id: &id,
        });
        Ok(Arc::new(Self {
            downloads: OnceLock::new(),
            browser: browser.clone(),
            id,
            checkpoint,
        }))
    }

    pub fn browser(&self) -> &Arc<Browser> {
        &self.browser
    }

    /// Gives each tab that opens from now on a log, and lets it download. A browser that runs
    /// elsewhere has no disk in common with Scout, and goes on refusing downloads.
    pub fn keep_logs(&self) {
        self.browser.router.targets.lock().keep_logs(&self.id);
        if !self.browser.is_remote()
            && let Ok(folder) = self.browser.staging_folder()
        {
            let folder = self.downloads.get_or_init(|| folder);
            self.browser.send(&SetDownloadBehavior {
                behavior: DownloadBehavior::AllowAndName,
                browser_context_id: &self.id,
                download_path: Some(&folder.path().to_string_lossy()),
            });
        }
    }

    pub fn device(&self) -> Result<Device> {
        let profile = self.browser.router.targets.lock().profile_of(&self.id);
        Ok(profile.ok_or(BrowserError::BrowserGone)?.device)
    }

    /// Later commands to a tab queue behind this.
    pub fn change_device(&self, device: &Device) {
        let browser = &self.browser;
        browser
            .router
            .change_device(&browser.connection, &self.id, device);
    }

    /// The frames of all of its tabs.
    pub fn frames(&self) -> Vec<Frame> {
        let tabs = self.browser.router.targets.lock().tabs_in(&self.id);
        let frames_of = |tab: Arc<TabState>| {
            tab.observed
                .lock()
                .frames
                .with_documents(&self.browser.connection)
        };
        tabs.into_iter().flat_map(frames_of).collect()
    }

    pub async fn cookies(&self) -> Result<Vec<Cookie>> {
        let command = GetCookies {
            browser_context_id: &self.id,
        };
        Ok(self.browser.send(&command).reply().await?.cookies)
    }

    pub async fn replace_cookies(&self, cookies: &[Cookie]) -> Result<()> {
        let browser_context_id = &self.id;
        self.browser
            .send(&ClearCookies { browser_context_id })
            .done()
            .await?;
        if cookies.is_empty() {
            return Ok(());
        }
        let refusal = match self.set_cookies(cookies).await {
            Err(refusal @ BrowserError::Protocol(_)) => refusal,
            other => return other,
        };
        // The browser does not say which one it refuses.
        for cookie in cookies {
            if let Err(BrowserError::Protocol(_)) = self.set_cookies(slice::from_ref(cookie)).await
            {
                return Err(BrowserError::BadCookie(cookie.name.clone()));
            }
        }
        Err(refusal)
    }

    async fn set_cookies(&self, cookies: &[Cookie]) -> Result<()> {
        let command = SetCookies {
            cookies: cookies.iter().map(Cookie::to_param).collect(),
            browser_context_id: &self.id,
        };
        self.browser.send(&command).done().await
    }

    /// Until the mode ends, each `fetch` or XHR write that the gate allows waits, as it would for
    /// a slow server.
    pub fn delay_writes(&self) -> Mode {
        let connection = self.browser.connection.clone();
        self.checkpoint.clone().delay_writes(connection)
    }
}

impl Drop for BrowserContext {
    fn drop(&mut self) {
        let id = std::mem::take(&mut self.id);
        let disposed = self.browser.send(&DisposeBrowserContext {
            browser_context_id: &id,
        });
        let Ok(runtime) = tokio::runtime::Handle::try_current() else {
            return;
        };
        let router = self.browser.router.clone();
        // Until the context is gone, its last requests must still be known as Scout's.
        runtime.spawn(async move {
            _ = disposed.done().await;
            router.targets.lock().remove_context(&id);
        });
    }
}
