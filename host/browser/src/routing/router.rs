//! Hears every event of one browser, and passes it on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parking_lot::Mutex;
use scout_model::event::Effect;

use super::checkpoint::{Checkpoint, let_through};
use super::instrument::Instruments;
use super::interception::{Interception, fail_unreadable};
use super::sockets;
use super::targets::Targets;
use crate::cdp::commands::page::HandleJavaScriptDialog;
use crate::cdp::commands::runtime::RunIfWaitingForDebugger;
use crate::cdp::commands::target::DetachFromTarget;
use crate::cdp::connection::{Connection, Listener};
use crate::cdp::events::frame::FrameEvent;
use crate::cdp::events::network::RequestPaused;
use crate::cdp::events::page::{BindingCalled, DialogKind, DialogOpening};
use crate::cdp::events::target::Attached;
use crate::cdp::events::{Event, TabEvent};
use crate::cdp::ids::Session;
use crate::error::BrowserError;
use crate::frame::Frame;
use crate::script::types::Message;
use crate::state::held::HeldRequests;
use crate::state::messages;
use crate::state::tab_state::TabState;

pub struct Router {
    pub targets: Mutex<Targets>,
    instruments: Instruments,
    strangers: Strangers,
    held: HeldRequests,
    uses_deep_storage: AtomicBool,
}

/// What becomes of a request that belongs to none of Scout's contexts, as far as Scout can tell.
pub enum Strangers {
    /// In a browser that Scout started, it can only be the app's.
    Checked(Arc<Checkpoint>),
    /// In a browser that runs elsewhere, it is somebody else's.
    LeftAlone,
}

impl Listener for Router {
    fn on_event(&self, connection: &Connection, session: &Session, event: Event) {
        match event {
            Event::Attached(attached) => self.attach(connection, session, attached),
            Event::Detached(detached) => {
                self.targets.lock().detach(&detached.session_id);
                connection.fail_session(&detached.session_id, &BrowserError::Gone);
            }
            Event::Paused(paused) => self.intercept(connection, paused),
            Event::UnreadablePause(paused) => fail_unreadable(connection, &paused.request_id),
            Event::Tab(event) => {
                let tab = self.targets.lock().tab_of(session);
                if let Some(tab) = tab {
                    self.apply(connection, &tab, session, event);
                    tab.changed.notify_waiters();
                }
            }
        }
    }

    fn on_close(&self) {
        self.targets
            .lock()
            .fail_all_tabs(&BrowserError::BrowserGone);
    }
}

impl Router {
    pub fn new(instruments: Instruments, strangers: Strangers) -> Self {
        Self {
            targets: Mutex::default(),
            instruments,
            strangers,
            held: HeldRequests::default(),
            uses_deep_storage: AtomicBool::new(false),
        }
    }

    pub fn uses_deep_storage(&self) -> bool {
        self.uses_deep_storage.load(Ordering::Relaxed)
    }

    /// Prepares and resumes a target that is part of a tab. Any other is resumed and let go.
    fn attach(&self, connection: &Connection, parent: &Session, attached: Attached) {
        let tab = self.targets.lock().attach(parent, &attached);
        let session = attached.session_id;
        if tab.is_some() {
            self.instruments
                .install(connection, &session, attached.target_info.kind);
            connection.send(&session, &RunIfWaitingForDebugger {});
        } else {
            tokio::spawn(let_go(connection.clone(), parent.clone(), session));
        }
    }

    fn intercept(&self, connection: &Connection, paused: RequestPaused) {
        let targets = self.targets.lock();
        let checkpoint = targets.checkpoint_of(&paused.frame_id);
        let is_main_frame = targets.tab(&paused.frame_id).is_some();
        drop(targets);
        let checkpoint = match (&checkpoint, &self.strangers) {
            (Some(checkpoint), _) | (None, Strangers::Checked(checkpoint)) => checkpoint,
            (None, Strangers::LeftAlone) => return let_through(connection, &paused.request_id),
        };
        let interception = Interception {
            connection,
            checkpoint,
            held: &self.held,
            is_main_frame,
        };
        interception.handle(paused);
    }

    fn apply(
        &self,
        connection: &Connection,
        tab: &Arc<TabState>,
        session: &Session,
        event: TabEvent,
    ) {
        let now = Instant::now();
        let add_effect = |effect| tab.observed.lock().events.add_effect(effect);
        match event {
            TabEvent::Frame(event) => {
                if let FrameEvent::Attached(frame) = &event {
                    self.targets
                        .lock()
                        .add_frame(&frame.frame_id, &tab.context_id);
                }
                tab.observed.lock().apply_frame_event(session, event, now);
            }
            TabEvent::Network(event) => {
                tab.observed
                    .lock()
                    .apply_network_event(event, &self.held, now);
            }
            TabEvent::Console(event) => tab.observed.lock().apply_console_event(&event),
            TabEvent::Message(call) => self.hear(connection, tab, session, &call),
            TabEvent::Dialog(dialog) => {
                add_effect(Effect::Dialog(format!(
                    "{}: {}",
                    dialog.kind, dialog.message
                )));
                connection.send(session, &answer_to(&dialog, tab));
            }
            TabEvent::Chooser(opened) => tab.observed.lock().open_chooser(opened),
            TabEvent::Popup(popup) => add_effect(Effect::Popup(popup.url)),
            TabEvent::Download(file) => add_effect(Effect::Download(file.suggested_filename)),
            TabEvent::Crashed => {
                // A dead frame is not a dead tab.
                if *session == tab.session {
                    tab.observed
                        .lock()
                        .fault
                        .get_or_insert(BrowserError::Crashed);
                }
                connection.fail_session(session, &BrowserError::Crashed);
            }
        }
    }

    fn hear(
        &self,
        connection: &Connection,
        tab: &Arc<TabState>,
        session: &Session,
        call: &BindingCalled,
    ) {
        let context_id = call.execution_context_id;
        match messages::read(call) {
            Message::DeepStorage => self.uses_deep_storage.store(true, Ordering::Relaxed),
            Message::Socket(message) => {
                let frames = tab.observed.lock().frames.with_documents(connection);
                let is_sender = |frame: &&Frame| {
                    frame.session == *session && Some(frame.context_id) == context_id
                };
                let checkpoint = self.targets.lock().checkpoint_of(&tab.target_id);
                if let Some((frame, checkpoint)) = frames.iter().find(is_sender).zip(checkpoint) {
                    sockets::decide(&*checkpoint.gate, tab, frame, message);
                }
            }
            message => tab.observed.lock().hear(message, session, context_id),
        }
    }
}

/// A dialog that asks a question is dismissed, unless the tab is to accept dialogs.
fn answer_to<'a>(dialog: &'a DialogOpening, tab: &TabState) -> HandleJavaScriptDialog<'a> {
    let is_harmless = matches!(dialog.kind, DialogKind::Alert | DialogKind::BeforeUnload);
    HandleJavaScriptDialog {
        accept: is_harmless || tab.accepts_dialogs.is_on(),
        prompt_text: &dialog.default_prompt,
    }
}

/// Resumes a target that Scout has no use for, and detaches from it.
async fn let_go(connection: Connection, parent: Session, session: Session) {
    // Detaching discards a command that has not been answered, which would leave a service worker
    // paused for good. If the command fails, the target has gone anyway.
    _ = connection
        .send(&session, &RunIfWaitingForDebugger {})
        .done()
        .await;
    connection.send(
        &parent,
        &DetachFromTarget {
            session_id: &session,
        },
    );
}
