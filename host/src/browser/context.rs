//! A browser context: cookies, storage and tabs that no other context shares.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::Result;
use chromiumoxide::cdp::browser_protocol::browser::{
    BrowserContextId, SetDownloadBehaviorBehavior, SetDownloadBehaviorParams,
};
use chromiumoxide::cdp::browser_protocol::{network, storage, target};
use chromiumoxide::cdp::js_protocol::runtime;
use serde::{Deserialize, Serialize};

use super::connection::{Fault, Session};
use super::wire::{self, Scope};
use super::{Browser, Tab};

/// The browser refuses this port without connecting.
const NO_SUCH_PROXY: &str = "http://0.0.0.0:0";

pub struct Context {
    pub browser: Arc<Browser>,
    id: String,
    scope: Arc<Scope>,
}

/// As the protocol and Playwright's state files both write it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    domain: String,
    path: Option<String>,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
    same_site: Option<String>,
}

impl Context {
    pub async fn open(browser: &Arc<Browser>, persona: &str) -> Result<Arc<Self>> {
        let proxy_bypass_list = browser.router.wire.proxy_bypass();
        let proxy_server = proxy_bypass_list.as_ref().map(|_| NO_SUCH_PROXY.to_owned());
        let create = target::CreateBrowserContextParams {
            dispose_on_detach: Some(true),
            proxy_server,
            proxy_bypass_list,
            ..Default::default()
        };
        let created: target::CreateBrowserContextReturns =
            browser.cdp.send(&Session::BROWSER, &create).reply().await?;
        let context = Self {
            browser: browser.clone(),
            id: created.browser_context_id.into(),
            scope: Arc::new(Scope::new(persona)),
        };
        browser
            .router
            .world
            .lock()
            .scopes
            .insert(context.id.clone(), context.scope.clone());
        let deny = SetDownloadBehaviorParams {
            browser_context_id: context.id(),
            ..SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::Deny)
        };
        browser.cdp.send(&Session::BROWSER, &deny);
        Ok(Arc::new(context))
    }

    fn id(&self) -> Option<BrowserContextId> {
        Some(self.id.clone().into())
    }

    pub async fn new_tab(self: &Arc<Self>) -> Result<Tab> {
        let create = target::CreateTargetParams {
            browser_context_id: self.id(),
            ..target::CreateTargetParams::new("about:blank")
        };
        let created: target::CreateTargetReturns = self
            .browser
            .cdp
            .send(&Session::BROWSER, &create)
            .reply()
            .await?;
        let shared = self
            .browser
            .router
            .world
            .lock()
            .tabs
            .get(created.target_id.inner())
            .cloned();
        let tab = Tab::new(self.clone(), shared.ok_or(Fault::Gone)?);
        // The browser starts a navigation at once, whereas the page script waits for the tab's process. A reply from
        // that process shows that the script is in place.
        self.browser
            .cdp
            .send(&tab.shared.session, &runtime::EvaluateParams::new("0"))
            .done()
            .await?;
        Ok(tab)
    }

    pub async fn cookies(&self) -> Result<Vec<Cookie>> {
        #[derive(Deserialize)]
        struct Jar {
            cookies: Vec<Cookie>,
        }
        let jar: Jar = self
            .browser
            .cdp
            .send(
                &Session::BROWSER,
                &storage::GetCookiesParams {
                    browser_context_id: self.id(),
                },
            )
            .reply()
            .await?;
        Ok(jar.cookies)
    }

    /// Replaces all cookies, and starts a recording's order afresh.
    pub async fn start_over(&self, cookies: &[Cookie]) -> Result<()> {
        *self.scope.cursor.lock() = Default::default();
        let cleared = self.browser.cdp.send(
            &Session::BROWSER,
            &storage::ClearCookiesParams {
                browser_context_id: self.id(),
            },
        );
        cleared.done().await?;
        if cookies.is_empty() {
            return Ok(());
        }
        let cookies: Vec<network::CookieParam> = cookies.iter().map(Cookie::to_param).collect();
        self.browser
            .cdp
            .send(
                &Session::BROWSER,
                &storage::SetCookiesParams {
                    cookies,
                    browser_context_id: self.id(),
                },
            )
            .done()
            .await
    }

    /// While signing in, writes leave even where `writes` is `none`.
    pub fn set_signing_in(&self, signing_in: bool) {
        self.scope.signing_in.store(signing_in, Ordering::Relaxed);
    }

    /// Keeps writes waiting, as a slow server would, until this is called with `false`.
    pub fn hold_writes(&self, hold: bool) {
        let held = std::mem::replace(&mut *self.scope.held.lock(), hold.then(Vec::new));
        held.into_iter()
            .flatten()
            .for_each(|id| wire::release(&self.browser.cdp, id));
    }
}

impl Cookie {
    fn to_param(&self) -> network::CookieParam {
        network::CookieParam {
            domain: Some(self.domain.clone()),
            path: Some(self.path.clone().unwrap_or("/".into())),
            http_only: Some(self.http_only),
            secure: Some(self.secure),
            // Without `Secure`, the browser would refuse a cookie whose `SameSite` is `None`.
            same_site: self
                .same_site
                .as_ref()
                .filter(|value| self.secure || *value != "None")
                .and_then(|value| value.parse().ok()),
            ..network::CookieParam::new(&self.name, &self.value)
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let (id, router) = (self.id.clone(), self.browser.router.clone());
        let disposed = self.browser.cdp.send(
            &Session::BROWSER,
            &target::DisposeBrowserContextParams::new(id.clone()),
        );
        // Until the context is gone, its last requests must still be known as Scout's.
        let Ok(runtime) = tokio::runtime::Handle::try_current() else {
            return;
        };
        runtime.spawn(async move {
            _ = disposed.done().await;
            let mut world = router.world.lock();
            world.scopes.remove(&id);
            world.owners.retain(|_, owner| *owner != id);
        });
    }
}
