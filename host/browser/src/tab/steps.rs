//! Tells all of a tab's documents that a step begins, and switches the tab's modes.

use std::sync::Arc;

use super::base::Tab;
use crate::cdp::commands::runtime::SetAsyncCallStackDepth;
use crate::cdp::connection::Connection;
use crate::mode::Mode;
use crate::script::Signal;
use crate::state::tab_state::TabState;

const MOST_TRACED_TASKS: u32 = 16;

impl Tab {
    /// Whatever the page does from now on is the doing of a new step.
    pub fn begin_step(&self) {
        self.context()
            .browser()
            .router
            .targets
            .lock()
            .activate(&self.state);
        broadcast(&self.state, self.connection(), Signal::BeginStep);
    }

    /// The step's next action follows, and the page's time is counted from that.
    pub fn continue_step(&self) {
        broadcast(&self.state, self.connection(), Signal::ContinueStep);
    }

    /// Until the mode ends, a `confirm` or a `prompt` is accepted instead of dismissed.
    pub fn accept_dialogs(&self, prompt_text: Option<String>) -> Mode {
        let state = self.state.clone();
        state.accepts_dialogs.hold();
        *state.prompt_text.lock() = prompt_text;
        Mode::ending_with(move || state.accepts_dialogs.release())
    }

    /// Until the mode ends, a stack goes on into the tasks that led to it. That slows the page down.
    pub fn trace_across_tasks(&self) -> Mode {
        let connection = self.connection().clone();
        let session = self.session().clone();
        connection.send(
            &session,
            &SetAsyncCallStackDepth {
                max_depth: MOST_TRACED_TASKS,
            },
        );
        Mode::ending_with(move || {
            connection.send(&session, &SetAsyncCallStackDepth { max_depth: 0 });
        })
    }

    /// Until the mode ends, a click can neither submit a form nor leave the page.
    pub fn forbid_leaving(&self) -> Mode {
        let state = self.state.clone();
        let connection = self.connection().clone();
        state.forbids_leaving.hold();
        broadcast(&state, &connection, Signal::ForbidLeaving);
        Mode::ending_with(move || {
            state.forbids_leaving.release();
            if !state.forbids_leaving.is_on() {
                broadcast(&state, &connection, Signal::AllowLeaving);
            }
        })
    }
}

/// Signals every frame without waiting. A failure of the script goes into the tab's events.
fn broadcast(state: &Arc<TabState>, connection: &Connection, signal: Signal) {
    let frames = state.observed.lock().frames.with_documents(connection);
    for frame in frames {
        let state = state.clone();
        frame.signal(signal, move |error| state.note_script_failure(Some(error)));
    }
}
