//! How a call reaches the page script, and how its reply is read. `runner.d.ts` describes the
//! other side.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::types::Reply;
use crate::cdp::commands::runtime::Evaluated;
use crate::cdp::framing::repair;
use crate::cdp::remote_object::RemoteObject;
use crate::console;
use crate::error::{BrowserError, Result};
use crate::frame::{Frame, Handle};

pub fn call<T: DeserializeOwned>(
    frame: &Frame,
    call: &'static str,
    arguments: Vec<Value>,
) -> impl Future<Output = Result<T>> + Send + use<T> {
    let expression = on_runner(&format!("call('{call}', {})", Value::Array(arguments)));
    let sent = frame.send(&frame.evaluation(&expression));
    async move { read_value(call, sent.reply().await?) }
}

pub fn call_unawaited(
    frame: &Frame,
    call: &'static str,
    on_error: impl FnOnce(BrowserError) + Send + 'static,
) {
    let expression = on_runner(&format!("call('{call}', [])"));
    let on_reply = move |reply: Result<Evaluated>| {
        if let Err(error) = reply.and_then(|evaluated| read_value::<()>(call, evaluated)) {
            on_error(error);
        }
    };
    let command = frame.evaluation(&expression);
    frame
        .connection
        .send_then(&frame.session, &command, on_reply);
}

pub fn call_for_handle(
    frame: &Frame,
    call: &'static str,
    arguments: Vec<Value>,
) -> impl Future<Output = Result<Handle>> + Send + use<> {
    let expression = on_runner(&format!("handle('{call}', {})", Value::Array(arguments)));
    let sent = frame.send(&frame.evaluation(&expression));
    let frame = frame.clone();
    async move { Ok(frame.hold(read_object_id(call, sent.reply().await?)?)) }
}

pub fn call_on_handle<T: DeserializeOwned>(
    handle: &Handle,
    call: &'static str,
    arguments: Vec<Value>,
) -> impl Future<Output = Result<T>> + Send + use<T> {
    let arguments = Value::Array(arguments);
    let expression = on_runner(&format!("call('{call}', [this, ...{arguments}])"));
    let sent = handle.apply(&format!("function () {{ return {expression} }}"));
    async move { read_value(call, sent.reply().await?) }
}

/// An expression that calls a method of the runner, and is `undefined` where there is no runner.
fn on_runner(method_call: &str) -> String {
    format!("typeof __scoutRunner === 'undefined' ? void 0 : __scoutRunner.{method_call}")
}

fn read_value<T: DeserializeOwned>(call: &'static str, evaluated: Evaluated) -> Result<T> {
    read_reply(call, unless_thrown(call, evaluated)?)
}

fn read_object_id(call: &'static str, evaluated: Evaluated) -> Result<String> {
    let result = unless_thrown(call, evaluated)?;
    if let Some(object_id) = result.object_id {
        return Ok(object_id);
    }
    read_reply::<IgnoredAny>(call, result)?;
    Err(failure(call, "it gave no element"))
}

/// The runner catches what its calls throw, so an exception means that it is broken itself.
fn unless_thrown(call: &'static str, evaluated: Evaluated) -> Result<RemoteObject> {
    match evaluated.exception_details {
        Some(details) => Err(failure(call, &console::format_exception(&details))),
        None => Ok(evaluated.result),
    }
}

fn read_reply<T: DeserializeOwned>(call: &'static str, result: RemoteObject) -> Result<T> {
    let json = match result.value {
        Some(Value::String(json)) => json,
        None if result.object_id.is_none() => return Err(BrowserError::NoScript),
        _ => return Err(failure(call, "its reply is not JSON")),
    };
    match serde_json::from_str(&repair(json.as_bytes())) {
        Ok(Reply::Value(value)) => Ok(value),
        Ok(Reply::Refusal(refusal)) => Err(BrowserError::Refused(refusal)),
        Ok(Reply::Failure(message)) => Err(failure(call, &message)),
        Err(error) => Err(failure(call, &format!("its reply cannot be read: {error}"))),
    }
}

fn failure(call: &'static str, message: &str) -> BrowserError {
    BrowserError::ScriptFailed {
        call,
        message: console::headline(message),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::error::Refusal;

    fn replied(json: &str) -> Value {
        json!({ "result": { "type": "string", "value": json } })
    }

    #[test]
    fn each_way_for_a_call_to_end_is_told_apart() {
        let thrown = json!({ "result": {}, "exceptionDetails": { "text": "Uncaught broken" } });
        let cases = [
            (
                replied(r#"{"value":"a\ud83d"}"#),
                Ok("a\u{fffd}".to_owned()),
            ),
            (
                replied(r#"{"refusal":{"reason":"detached"}}"#),
                Err(BrowserError::Refused(Refusal::Detached)),
            ),
            (
                replied(r#"{"failure":"oops"}"#),
                Err(failure("scan", "oops")),
            ),
            (thrown, Err(failure("scan", "broken"))),
            (
                json!({ "result": { "type": "undefined" } }),
                Err(BrowserError::NoScript),
            ),
            (
                json!({ "result": { "objectId": "1" } }),
                Err(failure("scan", "its reply is not JSON")),
            ),
        ];
        for (evaluated, expected) in cases {
            assert_eq!(read_value("scan", from_value(evaluated).unwrap()), expected);
        }
    }

    #[test]
    fn a_value_of_the_wrong_type_is_a_failure() {
        let read = read_value::<u32>("scan", from_value(replied(r#"{"value":[]}"#)).unwrap());
        assert!(matches!(read, Err(BrowserError::ScriptFailed { .. })));
    }

    #[test]
    fn a_call_for_an_element_can_be_refused() {
        let cases = [
            (json!({ "result": { "objectId": "1" } }), Ok("1".to_owned())),
            (
                replied(r#"{"refusal":{"reason":"detached"}}"#),
                Err(BrowserError::Refused(Refusal::Detached)),
            ),
            (
                replied(r#"{"value":null}"#),
                Err(failure("elementOf", "it gave no element")),
            ),
        ];
        for (evaluated, expected) in cases {
            assert_eq!(
                read_object_id("elementOf", from_value(evaluated).unwrap()),
                expected
            );
        }
    }
}
