//! The failures that GraphQL, tRPC and JSON-RPC report inside an answer whose status is a success.

use scout_model::network::{InnerError, OutgoingRequest, Response};
use serde_json::Value;

/// A client follows this with the whole query, so it is part of the protocol.
const CACHE_MISS: &str = "PersistedQueryNotFound";

/// The usual codes of GraphQL servers, in capitals and without `_` or `-`.
const STATUS_BY_CODE: [(&[&str], u16); 7] = [
    (
        &[
            "BADUSERINPUT",
            "VALIDATIONERROR",
            "INVALIDINPUT",
            "CONSTRAINTVIOLATION",
        ],
        422,
    ),
    (&["UNAUTHENTICATED", "UNAUTHORIZED"], 401),
    (&["FORBIDDEN", "ACCESSDENIED"], 403),
    (&["NOTFOUND"], 404),
    (&["CONFLICT", "ALREADYEXISTS"], 409),
    (&["THROTTLED", "RATELIMITED", "TOOMANYREQUESTS"], 429),
    (
        &[
            "INTERNALSERVERERROR",
            "INTERNALERROR",
            "GRAPHQLVALIDATIONFAILED",
            "GRAPHQLPARSEFAILED",
        ],
        500,
    ),
];

/// Whether a request is of one of those protocols, so that its answer is worth reading.
pub fn may_fail_inside(request: &OutgoingRequest) -> bool {
    let mut segments = request.url.path().split('/');
    let has_address = segments.any(|segment| matches!(segment, "graphql" | "gql" | "trpc"));
    let keys = ["\"query\":", "\"operationName\":", "\"jsonrpc\":"];
    let is_batch = request.url.query_pairs().any(|(name, _)| name == "batch");
    let has_envelope = keys.iter().any(|key| request.body.contains(key));
    request.kind.is_call() && (has_address || has_envelope || is_batch)
}

/// The first failure in the body, which may be a batch, or several values in a row.
pub fn error_inside(response: &Response) -> Option<InnerError> {
    if !(200..300).contains(&response.status) {
        return None;
    }
    let values = serde_json::Deserializer::from_slice(&response.body).into_iter::<Value>();
    values
        .map_while(Result::ok)
        .find_map(|value| error_in(&value))
}

fn error_in(answer: &Value) -> Option<InnerError> {
    match answer {
        Value::Array(batch) => batch.iter().find_map(error_in),
        _ => graphql_error(answer)
            .or_else(|| json_rpc_error(answer))
            .or_else(|| trpc_error(answer)),
    }
}

fn graphql_error(answer: &Value) -> Option<InnerError> {
    let error = answer["errors"].get(0)?;
    let message = error["message"]
        .as_str()
        .filter(|message| *message != CACHE_MISS)?;
    let has_mark = |key| error.get(key).is_some();
    if answer.get("data").is_none()
        && !["extensions", "locations", "path"]
            .into_iter()
            .any(has_mark)
    {
        return None;
    }
    let code = error["extensions"]["code"]
        .as_str()
        .or(error["type"].as_str());
    let code = code
        .unwrap_or_default()
        .to_uppercase()
        .replace(['_', '-'], "");
    let known = STATUS_BY_CODE
        .iter()
        .find(|(codes, _)| codes.contains(&&*code));
    Some(InnerError {
        status: known.map(|&(_, status)| status),
        message: message.into(),
    })
}

fn json_rpc_error(answer: &Value) -> Option<InnerError> {
    answer.get("jsonrpc")?;
    let error = &answer["error"];
    let status = match error["code"].as_i64()? {
        -32602 => Some(422),
        -32700 | -32603..=-32600 => Some(500),
        _ => None,
    };
    let message = error["message"].as_str()?.into();
    Some(InnerError { status, message })
}

/// A transformer wraps each value in `json`, and a streamed batch nests its answers in lists.
fn trpc_error(answer: &Value) -> Option<InnerError> {
    if let Some(wrapped) = answer.get("json") {
        return error_in(wrapped);
    }
    let error = answer.get("error").unwrap_or(answer);
    let error = error.get("json").unwrap_or(error);
    let status = error["data"]["httpStatus"]
        .as_u64()
        .filter(|&status| status >= 400)?;
    Some(InnerError {
        status: status.try_into().ok(),
        message: error["message"].as_str()?.into(),
    })
}
