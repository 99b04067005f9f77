//! Opens and closes a tab, and reads what is known about it.

use std::sync::Arc;

use scout_model::upload::FileInput;
use url::Origin;

use crate::cdp::commands::Command;
use crate::cdp::commands::runtime::Evaluate;
use crate::cdp::commands::storage::ClearDataForOrigin;
use crate::cdp::commands::target::{CloseTarget, CreateTarget};
use crate::cdp::connection::{Connection, Sent};
use crate::cdp::ids::NodeId;
use crate::cdp::ids::Session;
use crate::console;
use crate::context::BrowserContext;
use crate::error::{BrowserError, Result};
use crate::frame::Frame;
use crate::state::events::Events;
use crate::state::observed::OpenChooser;
use crate::state::tab_state::TabState;

/// All that an origin can store, besides cookies and web storage.
const DEEP_STORAGE: &str = "indexeddb,cache_storage,service_workers,file_systems";

/// It closes when this is dropped, with any popups of its own that nobody has taken.
pub struct Tab {
    context: Arc<BrowserContext>,
    pub(super) state: Arc<TabState>,
}

/// A file chooser that a page has opened.
#[derive(Debug, Clone)]
pub enum Chooser {
    /// That of a file input.
    Input { frame: Frame, node: NodeId },
    /// That of `showOpenFilePicker`.
    Picker { frame: Frame, input: FileInput },
}

impl BrowserContext {
    /// The tab starts with an empty document, which has no page script.
    pub async fn new_tab(self: &Arc<Self>) -> Result<Tab> {
        let create = CreateTarget {
            url: "about:blank",
            browser_context_id: &self.id,
        };
        let created = self.browser().send(&create).reply().await?;
        let state = self.browser().router.targets.lock().tab(&created.target_id);
        let tab = Tab {
            context: self.clone(),
            state: state.ok_or(BrowserError::Gone)?,
        };
        // The browser starts a navigation at once, whereas the page script waits for the tab's
        // process. A reply from that process shows that the script is in place.
        let round_trip = Evaluate {
            expression: "0",
            unique_context_id: None,
            await_promise: false,
        };
        tab.send(&round_trip).done().await?;
        Ok(tab)
    }
}

impl Tab {
    pub fn context(&self) -> &Arc<BrowserContext> {
        &self.context
    }

    /// Why the tab can no longer be used, if it cannot.
    pub fn fault(&self) -> Option<BrowserError> {
        self.state.observed.lock().fault.clone()
    }

    /// The frames that have a document, the main one first and each after its parent. There are
    /// none while the main frame is between documents.
    pub fn frames(&self) -> Vec<Frame> {
        let observed = self.state.observed.lock();
        observed.frames.with_documents(self.connection())
    }

    pub fn main_frame(&self) -> Result<Frame> {
        let main = self.frames().into_iter().next();
        main.ok_or_else(|| self.fault().unwrap_or(BrowserError::Gone))
    }

    pub fn parent_of(&self, frame: &Frame) -> Option<Frame> {
        self.frame(frame.parent.as_deref()?)
    }

    fn frame(&self, id: &str) -> Option<Frame> {
        self.frames().into_iter().find(|frame| frame.id == id)
    }

    /// Gives what has happened since this was last called, and stops waiting for the requests that
    /// are still open.
    pub fn take_events(&self) -> Events {
        self.state.observed.lock().take_events()
    }

    /// Lends what has happened so far. `read` must not call the tab's other methods.
    pub fn with_events<T>(&self, read: impl FnOnce(&mut Events) -> T) -> T {
        read(&mut self.state.observed.lock().events)
    }

    /// The value of a call that the step can do without. If the page script failed, that goes into
    /// the step's events.
    pub fn tolerate<T>(&self, result: Result<T>) -> Option<T> {
        if let Err(error @ BrowserError::ScriptFailed { .. }) = &result {
            self.with_events(|events| events.add_script_failure(&error.to_string()));
        }
        result.ok()
    }

    /// The chooser that was opened last, unless it has been taken or its frame has gone.
    pub fn take_chooser(&self) -> Option<Chooser> {
        let chooser = self.state.observed.lock().chooser.take()?;
        Some(match chooser {
            OpenChooser::Input { frame_id, node } => Chooser::Input {
                frame: self.frame(&frame_id)?,
                node,
            },
            OpenChooser::Picker { frame_id, input } => Chooser::Picker {
                frame: self.frame(&frame_id)?,
                input,
            },
        })
    }

    /// The tabs that this one has opened since this was last called.
    pub fn take_popups(&self) -> Vec<Self> {
        let popups = std::mem::take(&mut *self.state.popups.lock());
        let to_tab = |state| Self {
            context: self.context.clone(),
            state,
        };
        popups.into_iter().map(to_tab).collect()
    }

    /// Runs the project's own code in the main frame, and awaits its value.
    pub async fn run_code(&self, code: &str) -> Result<()> {
        let frame = self.main_frame()?;
        let evaluated = frame.send(&frame.evaluation(code)).reply().await?;
        let Some(details) = evaluated.exception_details else {
            return Ok(());
        };
        let thrown = console::format_exception(&details);
        Err(BrowserError::Thrown(
            thrown.trim_start_matches("Error: ").to_owned(),
        ))
    }

    /// Clears IndexedDB, caches and service workers, if any page has ever used one.
    pub async fn clear_deep_storage(&self, origins: &[Origin]) -> Result<()> {
        if !self.context.browser().uses_deep_storage() {
            return Ok(());
        }
        for origin in origins {
            let command = ClearDataForOrigin {
                origin: &origin.ascii_serialization(),
                storage_types: DEEP_STORAGE,
            };
            self.send(&command).done().await?;
        }
        Ok(())
    }

    pub(super) fn session(&self) -> &Session {
        &self.state.session
    }

    pub(super) fn connection(&self) -> &Connection {
        &self.context.browser().connection
    }

    pub(super) fn send<C: Command>(&self, command: &C) -> Sent<C::Reply> {
        self.connection().send(&self.state.session, command)
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        drop(self.take_popups());
        self.context.browser().send(&CloseTarget {
            target_id: &self.state.target_id,
        });
    }
}
