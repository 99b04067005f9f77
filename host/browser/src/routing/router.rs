//! Hears every event of one browser, and passes it on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parking_lot::Mutex;
use scout_model::event::Effect;
use scout_model::network::Credentials;

use super::checkpoint::{Checkpoint, let_through};
use super::instrument::{Instruments, Target, end_touch, show_preferences, show_screen};
use super::interception::{Interception, fail_unreadable};
use super::targets::Targets;
use super::{logging, sockets};
use crate::cdp::commands::network::{ChallengeResponse, ContinueWithAuth};
use crate::cdp::commands::page::HandleJavaScriptDialog;
use crate::cdp::commands::runtime::RunIfWaitingForDebugger;
use crate::cdp::commands::target::DetachFromTarget;
use crate::cdp::connection::{Connection, Listener};
use crate::cdp::events::frame::FrameEvent;
use crate::cdp::events::network::{AuthRequired, RequestPaused};
use crate::cdp::events::page::{BindingCalled, DialogKind, DialogOpening};
use crate::cdp::events::target::Attached;
use crate::cdp::events::{Event, TabEvent};
use crate::cdp::ids::Session;
use crate::device::Device;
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
    held: Arc<HeldRequests>,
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
            Event::Challenged(challenge) => self.answer_challenge(connection, &challenge),
            Event::Restarted => {
                if self.targets.lock().is_lasting_worker(session) {
                    self.instruments.prepare_worker(&Target {
                        connection,
                        session,
                    });
                    connection.send(session, &RunIfWaitingForDebugger {});
                }
            }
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
            held: Arc::default(),
            uses_deep_storage: AtomicBool::new(false),
        }
    }

    pub fn uses_deep_storage(&self) -> bool {
        self.uses_deep_storage.load(Ordering::Relaxed)
    }

    /// Has the tabs of a context, and those that it gets later, show pages on another device.
    pub fn change_device(&self, connection: &Connection, context_id: &str, device: &Device) {
        let had_touch = self.targets.lock().is_mobile(context_id);
        let tabs = self.targets.lock().change_device(context_id, device);
        for (session, tab) in &tabs {
            let target = Target {
                connection,
                session,
            };
            show_preferences(&target, device);
            if *session == tab.session {
                show_screen(&target, device);
                if had_touch && !device.is_mobile {
                    end_touch(&target);
                }
            }
        }
    }

    /// Prepares and resumes a target of the app's. Any other is resumed and let go.
    fn attach(&self, connection: &Connection, parent: &Session, attached: Attached) {
        let profile = self.targets.lock().attach(parent, &attached);
        let session = attached.session_id;
        if let Some(profile) = profile {
            let target = Target {
                connection,
                session: &session,
            };
            self.instruments
                .install(&target, attached.target_info.kind, &profile);
            connection.send(&session, &RunIfWaitingForDebugger {});
        } else {
            tokio::spawn(let_go(connection.clone(), parent.clone(), session));
        }
    }

    fn intercept(&self, connection: &Connection, paused: RequestPaused) {
        let Some(checkpoint) = self.checkpoint_of(&paused.frame_id) else {
            return let_through(connection, &paused.request_id);
        };
        let is_main_frame = self.targets.lock().tab(&paused.frame_id).is_some();
        let interception = Interception {
            connection,
            checkpoint: &checkpoint,
            held: &self.held,
            is_main_frame,
        };
        interception.handle(paused);
    }

    /// Nothing for a request that is somebody else's.
    fn checkpoint_of(&self, frame_id: &str) -> Option<Arc<Checkpoint>> {
        let own = self.targets.lock().checkpoint_of(frame_id);
        match &self.strangers {
            Strangers::Checked(for_strangers) => own.or_else(|| Some(for_strangers.clone())),
            Strangers::LeftAlone => own,
        }
    }

    fn answer_challenge(&self, connection: &Connection, challenge: &AuthRequired) {
        let request_id = &challenge.request_id;
        let credentials = |checkpoint: Arc<Checkpoint>| {
            // The app's password is none of a proxy's business.
            if challenge.auth_challenge.source == "Proxy" {
                return None;
            }
            let url = challenge.request.url.parse().ok()?;
            let credentials = checkpoint.gate.credentials_for(&url)?;
            checkpoint.note_challenge(request_id).then_some(credentials)
        };
        let auth_challenge_response = match self.checkpoint_of(&challenge.frame_id).map(credentials)
        {
            None => ChallengeResponse::Default,
            Some(None) => ChallengeResponse::CancelAuth,
            Some(Some(Credentials { username, password })) => {
                ChallengeResponse::ProvideCredentials { username, password }
            }
        };
        connection.send(
            &Session::BROWSER,
            &ContinueWithAuth {
                request_id,
                auth_challenge_response,
            },
        );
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
                logging::note_request(connection, tab, session, &event, &self.held);
                tab.observed
                    .lock()
                    .apply_network_event(event, &self.held, now);
            }
            TabEvent::Console(event) => {
                if let Some(log) = &mut *tab.log.lock() {
                    log.note_console(&event);
                }
                tab.observed.lock().apply_console_event(&event);
            }
            TabEvent::Message(call) => self.hear(connection, tab, session, &call),
            TabEvent::Dialog(dialog) => {
                add_effect(Effect::Dialog(format!(
                    "{}: {}",
                    dialog.kind, dialog.message
                )));
                let prompt_text = tab.prompt_text.lock();
                connection.send(session, &answer_to(&dialog, tab, prompt_text.as_deref()));
            }
            TabEvent::Chooser(opened) => tab.observed.lock().open_chooser(opened),
            TabEvent::Popup(popup) => add_effect(Effect::Popup(popup.url)),
            TabEvent::Download(file) => {
                if let Some(log) = &mut *tab.log.lock() {
                    log.note_download(&file);
                }
                add_effect(Effect::Download(file.suggested_filename));
            }
            TabEvent::Downloading(progress) => logging::note_progress(connection, tab, &progress),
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
fn answer_to<'a>(
    dialog: &'a DialogOpening,
    tab: &TabState,
    prompt_text: Option<&'a str>,
) -> HandleJavaScriptDialog<'a> {
    let is_harmless = matches!(dialog.kind, DialogKind::Alert | DialogKind::BeforeUnload);
    HandleJavaScriptDialog {
        accept: is_harmless || tab.accepts_dialogs.is_on(),
        prompt_text: prompt_text.unwrap_or(&dialog.default_prompt),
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
