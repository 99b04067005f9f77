//! A browser context: cookies, storage and tabs that no other context shares.

use std::slice;
use std::sync::Arc;

use crate::browser::Browser;
use crate::cdp::commands::browser::{DownloadBehavior, SetDownloadBehavior};
use crate::cdp::commands::storage::{ClearCookies, GetCookies, SetCookies};
use crate::cdp::commands::target::{CreateBrowserContext, DisposeBrowserContext};
use crate::cookie::Cookie;
use crate::device::Device;
use crate::error::{BrowserError, Result};
use crate::gate::Gate;
use crate::mode::Mode;
use crate::routing::Checkpoint;

/// The browser refuses this port without connecting.
const NO_SUCH_PROXY: &str = "http://0.0.0.0:0";

/// It is disposed of when this is dropped.
pub struct BrowserContext {
    browser: Arc<Browser>,
    pub(crate) id: String,
    checkpoint: Arc<Checkpoint>,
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
            browser_context_id: &id,
        });
        Ok(Arc::new(Self {
            browser: browser.clone(),
            id,
            checkpoint,
        }))
    }

    pub fn browser(&self) -> &Arc<Browser> {
        &self.browser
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
