//! Keeps a page's errors and warnings.

use std::collections::HashMap;

use scout_model::event::ConsoleKind;

use super::events::{MOST_EVENTS, SeenLog};
use crate::cdp::events::console::{ConsoleCalled, ConsoleEvent, ConsoleLevel};
use crate::cdp::remote_object::ExceptionDetails;
use crate::console::{call_source, exception_source, format_call, format_exception};
use crate::stacks::{frames_of_error, frames_of_exception};

#[derive(Default)]
pub struct ConsoleTracker {
    /// The `order` of each exception's log, by the exception's ID. A rejection may yet be handled,
    /// which takes its log back.
    exceptions: HashMap<i64, u32>,
}

impl ConsoleTracker {
    pub fn apply(&mut self, event: &ConsoleEvent, order: u32, logs: &mut Vec<SeenLog>) {
        match event {
            ConsoleEvent::Revoked(revoked) => {
                if let Some(order) = self.exceptions.remove(&revoked.exception_id) {
                    logs.retain(|log| log.order != order);
                }
            }
            _ if logs.len() >= MOST_EVENTS => {}
            ConsoleEvent::Called(call) => logs.extend(log_of_call(call, order)),
            ConsoleEvent::Thrown(thrown) => {
                let details = &thrown.exception_details;
                if let Some(id) = details.exception_id {
                    self.exceptions.insert(id, order);
                }
                logs.push(log_of_exception(details, order));
            }
        }
    }

    pub fn end_step(&mut self) {
        self.exceptions.clear();
    }
}

fn log_of_call(call: &ConsoleCalled, order: u32) -> Option<SeenLog> {
    let kind = match call.level {
        ConsoleLevel::Error | ConsoleLevel::Assert => ConsoleKind::Error,
        ConsoleLevel::Warning => ConsoleKind::Warning,
        ConsoleLevel::Debug | ConsoleLevel::Other => return None,
    };
    Some(SeenLog {
        kind,
        text: format_call(&call.args),
        source: call_source(&call.stack_trace).map(str::to_owned),
        stack: frames_of_error(&call.args, &call.stack_trace),
        order,
        while_leaving: false,
    })
}

fn log_of_exception(details: &ExceptionDetails, order: u32) -> SeenLog {
    let kind = if details.text.contains("in promise") {
        ConsoleKind::Rejection
    } else {
        ConsoleKind::Exception
    };
    SeenLog {
        kind,
        text: format_exception(details),
        source: exception_source(details).map(str::to_owned),
        stack: frames_of_exception(details),
        order,
        while_leaving: false,
    }
}
