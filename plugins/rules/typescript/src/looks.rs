//! Lets rules read the pages of the path that is being judged.
//!
//! The pages stay in Rust, where a large one costs nothing to hold. The library asks for the parts
//! that a rule reads.

use std::cell::RefCell;

use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue};
use scout_sdk::observation::{ControlFlags, Look, Page, Step};
use scout_sdk::{Value, json};

thread_local! {
    static LOOKS: RefCell<Vec<LookInContext>> = const { RefCell::new(Vec::new()) };
}

struct LookInContext {
    /// The name of the context, from the project's config, in which the path was walked.
    context: String,
    look: Look,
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
    for step in path {
        first_of_last_step = looks.len();
        for look in &step.looks {
            looks.push(LookInContext {
                context: step.context.clone(),
                look: look.clone(),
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
    // The library passes a negative index while no rule is being judged.
    let index = arguments
        .first()
        .and_then(JsValue::as_number)
        .filter(|index| *index >= 0.0);
    let id = arguments.get(1).and_then(JsValue::as_string);
    LOOKS.with_borrow(|looks| {
        let Some(found) = index.and_then(|index| looks.get(index as usize)) else {
            let message = "state can only be read inside a rule's function, \
                           as in always(() => ...)";
            return Err(JsNativeError::error().with_message(message).into());
        };
        let answer = match id {
            Some(id) => element_json(&found.look.page, &id.to_std_string_escaped()),
            None => look_json(found),
        };
        Ok(JsString::from(answer.to_string()).into())
    })
}

fn look_json(LookInContext { context, look }: &LookInContext) -> Value {
    json!({
        "context": context,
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
