//! Whether a request may leave while Scout chooses the actions.

use scout_model::network::{HoldReason, OutgoingRequest, ResourceKind, is_read_method};
use scout_model::text::{one_line, shorten};
use scout_model::write::{Write, WriteEffect, WriteName};

use super::additions::Additions;
use super::effect::effect_of;
use super::gesture::{Gesture, GestureKind};
use super::plain::is_delete;
use super::protocols::operations;
use crate::danger::is_harmful_address;
use crate::settings::{Policy, Writes};
use crate::site::Site;
use crate::stable::stable;

const LONGEST_OPERATION: usize = 80;
const LONGEST_ROUTE: usize = 200;

pub struct Permit {
    /// Why it is held, if it is. One operation that may not leave holds its whole batch.
    pub objection: Option<HoldReason>,
    /// Its operations, but for those that only read.
    pub writes: Vec<Write>,
}

impl Permit {
    pub fn for_request(
        policy: &Policy,
        site: &Site,
        request: &OutgoingRequest,
        gesture: &Gesture,
        additions: &Additions,
    ) -> Self {
        let mut permit = Self {
            objection: None,
            writes: Vec::new(),
        };
        if is_read_method(&request.method) && !may_be_a_command(request) {
            return permit;
        }
        let gesture = gesture.behind(request);
        let route = shorten(&site.route(&request.url), LONGEST_ROUTE);
        for (operation, effect) in effects(policy, request, &gesture, additions) {
            let name = WriteName {
                request: format!("{} {route}", request.method),
                operation: operation
                    .map(|name| shorten(&stable(&one_line(&name)), LONGEST_OPERATION)),
            };
            let is_trusted =
                gesture.is_trusted && policy.writes != Writes::None && !is_delete(request);
            if !(policy.writes.lets_out(effect) || is_trusted || policy.allows(&name)) {
                permit.objection = Some(reason_to_hold(effect, &gesture));
            }
            if effect != WriteEffect::Reads {
                let held = false;
                permit.writes.push(Write { name, effect, held });
            }
        }
        for write in &mut permit.writes {
            write.held = permit.objection.is_some();
        }
        permit
    }
}

/// A script, a picture or a style sheet may be called anything.
fn may_be_a_command(request: &OutgoingRequest) -> bool {
    request.method != "OPTIONS"
        && (request.kind.is_call() || request.kind == ResourceKind::Document)
}

/// Each operation's name and effect.
fn effects(
    policy: &Policy,
    request: &OutgoingRequest,
    gesture: &Gesture,
    additions: &Additions,
) -> Vec<(Option<String>, WriteEffect)> {
    if is_read_method(&request.method) && is_harmful_get(policy, request, gesture) {
        let is_own = additions.cover_address(&request.url);
        let effect = if is_own {
            WriteEffect::TouchesOwn
        } else {
            WriteEffect::Harms
        };
        return vec![(None, effect)];
    }
    let operations = operations(request).into_iter();
    operations
        .map(|operation| {
            let effect = effect_of(policy, &operation, gesture, additions);
            (operation.name, effect)
        })
        .collect()
}

/// What a page loads for itself may be called `/api/clear-days`, and so may a seed.
fn is_harmful_get(policy: &Policy, request: &OutgoingRequest, gesture: &Gesture) -> bool {
    let follows_link = gesture.page.is_some() && request.is_main_frame && !request.kind.is_call();
    (gesture.kind != GestureKind::Look || follows_link) && is_harmful_address(policy, &request.url)
}

fn reason_to_hold(effect: WriteEffect, gesture: &Gesture) -> HoldReason {
    match effect {
        _ if gesture.kind == GestureKind::Look => HoldReason::PageWrite,
        WriteEffect::Harms => HoldReason::Delete,
        _ => HoldReason::Write,
    }
}
