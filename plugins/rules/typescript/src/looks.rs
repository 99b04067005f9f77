//! Lets rules read the pages of the path that is being judged.
//!
//! The pages stay in Rust, where a large one costs nothing to hold. The library asks for the parts
//! that a rule reads.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue};
use scout_sdk::observation::{ControlFlags, Look, Page, Request, Step};
use scout_sdk::{Value, json};

thread_local! {
    static LOOKS: RefCell<Vec<LookInPath>> = const { RefCell::new(Vec::new()) };
}

pub struct LookInPath {
    /// The name of the context, from the project's config, in which the path was walked.
    context: String,
    look: Look,
    /// The index of its step in the path.
    pub step: usize,
    /// Its index among the looks of that step.
    pub in_step: usize,
    pub requests: Rc<[Request]>,
}

/// The indexes by which the library asks for the looks of a path.
#[derive(Clone, Copy)]
pub struct ExposedLooks {
    pub count: usize,
    pub first_of_last_step: usize,
}

/// Makes the looks of a path the ones that [`read`] gives.
pub fn expose(path: &[Step]) -> ExposedLooks {
    let mut looks = Vec::new();
    let mut first_of_last_step = 0;
    for (index, step) in path.iter().enumerate() {
        first_of_last_step = looks.len();
        let requests: Rc<[Request]> = step.requests.as_slice().into();
        for (in_step, look) in step.looks.iter().enumerate() {
            looks.push(LookInPath {
                context: step.context.clone(),
                look: look.clone(),
                step: index,
                in_step,
                requests: requests.clone(),
            });
        }
    }
    let count = looks.len();
    LOOKS.set(looks);
    ExposedLooks {
        count,
        first_of_last_step,
    }
}

/// The global function `__scoutRead`, which answers in JSON.
///
/// `__scoutRead(index)` describes a look, and `__scoutRead(index, id)` an element of it.
pub fn read(_this: &JsValue, arguments: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let id = arguments.get(1).and_then(JsValue::as_string);
    with_look(arguments, |found| {
        let answer = match id {
            Some(id) => element_json(&found.look.page, &id.to_std_string_escaped()),
            None => look_json(found),
        };
        Ok(JsString::from(answer.to_string()).into())
    })
}

/// Reads the look whose index is the first argument.
pub fn with_look(
    arguments: &[JsValue],
    read: impl FnOnce(&LookInPath) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    // The library passes a negative index while no rule is being judged.
    let index = arguments
        .first()
        .and_then(JsValue::as_number)
        .filter(|index| *index >= 0.0);
    LOOKS.with_borrow(|looks| {
        let Some(found) = index.and_then(|index| looks.get(index as usize)) else {
            let message = "state can only be read inside a rule's function, \
                           as in always(() => ...)";
            return Err(JsNativeError::error().with_message(message).into());
        };
        read(found)
    })
}

fn look_json(
    LookInPath {
        context,
        look,
        step,
        ..
    }: &LookInPath,
) -> Value {
    json!({
        "context": context,
        "step": step,
        "time": look.time_ms,
        "screen": look.page.screen,
        "url": look.page.url,
        "exposed": look.page.exposed,
    })
}

/// Describes the element with this test ID, preferring a visible one, or else the control with
/// this ID.
fn element_json(page: &Page, id: &str) -> Value {
    let marked = page
        .marked
        .iter()
        .filter(|marked| marked.test_id == id)
        .max_by_key(|marked| marked.visible);
    if let Some(marked) = marked {
        return json!({
            "exists": true,
            "visible": marked.visible,
            "disabled": marked.disabled,
            "name": marked.name,
        });
    }
    match page.controls.iter().find(|control| control.id == id) {
        Some(control) => json!({
            "exists": true,
            "visible": !control.is(ControlFlags::HIDDEN),
            "disabled": control.is(ControlFlags::DISABLED),
            "name": control.name,
        }),
        None => json!({ "exists": false, "visible": false, "disabled": false, "name": "" }),
    }
}
