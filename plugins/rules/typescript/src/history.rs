//! Lets rules read the text of a look, and the requests of its step with their answers.
//!
//! Scout holds the texts and the bodies, so only a rule that reads one pays for it.

use boa_engine::{Context, JsNativeError, JsResult, JsString, JsValue};
use scout_sdk::observation::Request;
use scout_sdk::{Value, json, layout, log};

use crate::looks::{LookInPath, with_look};

/// The global function `__scoutText(index)`.
pub fn text(_this: &JsValue, arguments: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    with_look(arguments, |look| Ok(JsString::from(text_of(look)?).into()))
}

/// The global function `__scoutRequests(index)`, which answers in JSON.
pub fn requests(_this: &JsValue, arguments: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    with_look(arguments, |look| {
        // A stored step has no requests, and a rule about them would hold on it in silence.
        text_of(look)?;
        let requests: Value = look.requests.iter().map(request_json).collect();
        Ok(JsString::from(requests.to_string()).into())
    })
}

/// The global function `__scoutBody(index, request)`, which gives a text or `null`.
pub fn body(_this: &JsValue, arguments: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let number = arguments.get(1).and_then(JsValue::as_number);
    let number = number.unwrap_or_default() as usize;
    with_look(arguments, |look| {
        let body = layout::answer(look.step, number).unwrap_or_else(|error| {
            let request = look.requests.get(number).map(Request::label);
            let (request, why) = (request.unwrap_or_default(), error.message());
            log::warn(&format!("no rule sees the answer to {request}: {why}"));
            None
        });
        Ok(body.map_or(JsValue::null(), |body| JsString::from(body).into()))
    })
}

fn text_of(look: &LookInPath) -> JsResult<String> {
    layout::text(look.step, look.in_step).ok_or_else(|| {
        let message = "a run stores neither state.text nor state.requests, so this cannot be tried \
                       as a draft; put it into a *.rules.ts file, and run a check";
        JsNativeError::error().with_message(message).into()
    })
}

fn request_json(request: &Request) -> Value {
    json!({ "method": request.method, "url": request.url, "status": request.status })
}
