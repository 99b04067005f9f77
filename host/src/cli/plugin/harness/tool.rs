//! Tests a tool plugin: each call gives the expected result or refusal.

use scout_model::error::{Explanation, Result};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::cases::{CallCase, Tested};
use crate::project::ProjectSource;
use crate::server::{Reply, Toolbox};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum CallFailure {
    #[error("it refused with: {0}")]
    OtherRefusal(String),
    #[error("it did not refuse")]
    NoRefusal,
    #[error("it gave {0}")]
    OtherJson(Value),
    #[error("it gave {0:?}")]
    OtherText(String),
    #[error("it gave another kind of result")]
    OtherKind,
}

/// The calls go to one toolbox in order, so each finds what the earlier ones left.
pub async fn test(source: ProjectSource, cases: &[CallCase]) -> Vec<Tested> {
    let toolbox = Toolbox::new(source);
    let mut tests = Vec::new();
    for case in cases {
        let input = Value::from(case.input.clone());
        let name = format!("{} {input}", case.tool);
        let never = CancellationToken::new();
        let ignore_progress = Box::new(|_, _| {});
        let reply = toolbox
            .call(&case.tool, input, never, ignore_progress)
            .await;
        tests.push(Tested::new(name, judge(reply, case)));
    }
    toolbox.close().await;
    tests
}

fn judge(reply: Result<Reply>, case: &CallCase) -> Result<()> {
    if let Some(part) = &case.error {
        return Ok(expect_refusal(reply, part)?);
    }
    let reply = reply?;
    if let Some(expected) = &case.result {
        expect_result(reply, expected)?;
    }
    Ok(())
}

fn expect_refusal(reply: Result<Reply>, part: &str) -> Result<(), CallFailure> {
    let refusal = reply.err().ok_or(CallFailure::NoRefusal)?;
    let text = Explanation::from(refusal).to_text();
    if !text.contains(part) {
        return Err(CallFailure::OtherRefusal(text));
    }
    Ok(())
}

fn expect_result(reply: Reply, expected: &Value) -> Result<(), CallFailure> {
    match (reply, expected) {
        (Reply::Json(got), Value::Object(keys)) => {
            if keys.iter().any(|(key, value)| got[key] != *value) {
                return Err(CallFailure::OtherJson(got));
            }
        }
        (Reply::Text(got), Value::String(part)) => {
            if !got.contains(part) {
                return Err(CallFailure::OtherText(got));
            }
        }
        _ => return Err(CallFailure::OtherKind),
    }
    Ok(())
}
