//! An agent's sessions: each has its own cookies and tabs, and runs its calls in order.

mod tab;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use tokio::sync::{Mutex, OwnedMutexGuard};

pub use self::tab::Tab;
use crate::browser::Context;
use crate::model::step::Step;
use crate::project::config::Persona;
use crate::step::{App, Driver};
use crate::{refusal, refuse};

const MOST_SESSIONS: usize = 64;
const MOST_TABS: usize = 32;

#[derive(Default)]
pub struct Sessions(parking_lot::Mutex<HashMap<String, Arc<Mutex<Session>>>>);

#[derive(Default)]
pub struct Session {
    pub name: String,
    pub task: Option<String>,
    /// The latest comes last.
    tabs: Vec<Tab>,
    home: Option<Home>,
}

/// Where a session's tabs open.
struct Home {
    app: Arc<App>,
    persona: Persona,
    context: Arc<Context>,
}

impl Sessions {
    /// Waits for the session's earlier calls, in the order in which they came.
    pub async fn enter(&self, name: &str) -> Result<OwnedMutexGuard<Session>> {
        if name.len() > 120 {
            refuse!("the session's name has {} bytes", name.len(); "use at most 120");
        }
        let session = {
            let mut all = self.0.lock();
            if !all.contains_key(name) && all.len() >= MOST_SESSIONS {
                all.retain(|_, session| {
                    session
                        .try_lock()
                        .map_or(true, |session| !session.tabs.is_empty())
                });
                if all.len() >= MOST_SESSIONS {
                    refuse!("there are {MOST_SESSIONS} sessions with open tabs already"; "use one of them, or close the tabs of one");
                }
            }
            all.entry(name.into())
                .or_insert_with(|| {
                    Arc::new(Mutex::new(Session {
                        name: name.into(),
                        ..Session::default()
                    }))
                })
                .clone()
        };
        Ok(session.lock_owned().await)
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }
}

/// No two tabs of a server share an ID, so one session's is never mistaken for another's.
fn next_tab_id() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Session {
    pub async fn open_tab(
        &mut self,
        app: &Arc<App>,
        url: Option<&str>,
        context: Option<&str>,
    ) -> Result<(u32, Step)> {
        let target = app.resolve(url.unwrap_or(app.site.entry.as_str()))?;
        if self.tab_ids().len() >= MOST_TABS {
            refuse!("the session has {MOST_TABS} tabs open"; "close one with browser_close_tab");
        }
        let home = self
            .home
            .as_ref()
            .filter(|home| Arc::ptr_eq(&home.app, app) && home.context.browser.is_alive());
        let (driver, step) = match home {
            Some(Home {
                persona,
                context: browser_context,
                ..
            }) if context.is_none_or(|name| name == persona.name) => {
                let mut driver = Driver::open(app, browser_context, &persona.name).await?;
                let step = driver.enter_app(target.as_str(), persona).await?;
                (driver, step)
            }
            Some(Home { persona, .. }) if !self.tabs.is_empty() => {
                refuse!("this session is in context \"{}\"", persona.name; "pass a new session_id for another context")
            }
            _ => {
                self.start(app, app.persona(context)?, target.as_str())
                    .await?
            }
        };
        let id = next_tab_id();
        self.tabs.push(Tab::new(id, driver));
        Ok((id, step))
    }

    async fn start(
        &mut self,
        app: &Arc<App>,
        persona: Persona,
        target: &str,
    ) -> Result<(Driver, Step)> {
        let mut state = app.signed_in(&persona, None).await?;
        let context = app.new_context(&persona.name).await?;
        let mut driver = Driver::open(app, &context, &persona.name).await?;
        driver.start_over(&state, target).await?;
        let mut step = driver.enter_app(target, &persona).await?;
        if state.is_asked_for(step.page()) && step.page().url != target {
            state = app.signed_in(&persona, Some(&state)).await?;
            driver.start_over(&state, target).await?;
            step = driver.enter_app(target, &persona).await?;
        }
        self.home = Some(Home {
            app: app.clone(),
            persona,
            context,
        });
        Ok((driver, step))
    }

    /// Takes in the popups that pages have opened, and lets go of tabs that have closed themselves or lost their browser.
    pub fn tab_ids(&mut self) -> Vec<u32> {
        use crate::browser::Fault::{BrowserGone, Gone};
        let adopt = |opener: &Tab| {
            let Driver { app, tab, .. } = &opener.driver;
            tab.take_popups()
                .into_iter()
                .map(|popup| {
                    Tab::new(
                        next_tab_id(),
                        Driver::adopt(app, popup, opener.driver.persona()),
                    )
                })
                .collect::<Vec<_>>()
        };
        let popups: Vec<Tab> = self
            .tabs
            .iter()
            .flat_map(adopt)
            .take(MOST_TABS.saturating_sub(self.tabs.len()))
            .collect();
        // A popup does not become the default tab behind the agent's back.
        self.tabs.splice(..0, popups);
        self.tabs
            .retain(|tab| !matches!(tab.driver.tab.fault(), Some(Gone | BrowserGone)));
        self.tabs.iter().map(|tab| tab.id).collect()
    }

    /// By default the latest.
    pub fn tab(&mut self, id: Option<u32>) -> Result<&mut Tab> {
        let lost_browser = self
            .home
            .as_ref()
            .is_some_and(|home| !home.context.browser.is_alive());
        let (open, name) = (self.tab_ids(), self.name.clone());
        self.tabs.iter_mut().rfind(|tab| id.is_none_or(|id| tab.id == id)).ok_or_else(|| match id {
            _ if lost_browser => {
                refusal!("the browser exited, and its tabs with it"; "call browser_open_tab, which starts a new one")
            }
            Some(id) if !open.is_empty() => refusal!("session \"{name}\" has no tab {id}"; "its tabs are {open:?}"),
            _ => refusal!("session \"{name}\" has no open tab"; "call browser_open_tab first"),
        })
    }

    pub fn close_tab(&mut self, id: u32) {
        self.tabs.retain(|tab| tab.id != id);
    }
}
