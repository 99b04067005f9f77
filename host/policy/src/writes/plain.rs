//! What a request plainly says of itself. That is all that counts where a person or an agent chose
//! the action, and it orders the calls of a recording.

use scout_model::network::{OutgoingRequest, is_read_method};
use serde_json::Value;

pub(super) const OVERRIDE_HEADERS: [&str; 3] = [
    "x-http-method-override",
    "x-http-method",
    "x-method-override",
];
/// The fields in which a form names what is to be done.
const ACTION_FIELDS: [&str; 3] = ["action", "_action", "intent"];

/// Whether a request asks for a change. A GraphQL query does not, though it travels as a POST.
pub fn is_write(method: &str, body: &str) -> bool {
    !is_read_method(method) && !is_graphql_query(body)
}

fn is_graphql_query(body: &str) -> bool {
    let Ok(operation) = serde_json::from_str::<Value>(body) else {
        return false;
    };
    let document = operation["query"].as_str().unwrap_or_default().trim_start();
    document.starts_with("query") || document.starts_with('{')
}

/// A DELETE, a request that frameworks take for one, or a POST whose path or action says so.
pub fn is_delete(request: &OutgoingRequest) -> bool {
    let body = request.body.to_lowercase();
    has_delete_method(request) || has_delete_field(request, &body) || posts_to_delete(request)
}

fn has_delete_method(request: &OutgoingRequest) -> bool {
    let overrides = OVERRIDE_HEADERS
        .iter()
        .filter_map(|name| request.header(name));
    let mut methods = overrides.chain([request.method.as_str()]);
    methods.any(|method| method.eq_ignore_ascii_case("delete"))
}

fn has_delete_field(request: &OutgoingRequest, lower_body: &str) -> bool {
    let names_action = |name: &str| {
        name == "_method" || (request.method == "POST" && ACTION_FIELDS.contains(&name))
    };
    let in_form = url::form_urlencoded::parse(lower_body.as_bytes());
    let mut fields = request.url.query_pairs().chain(in_form);
    fields.any(|(name, value)| names_action(&name) && says_delete(&value))
        || lower_body.contains("name=\"_method\"\r\n\r\ndelete")
        || lower_body.contains("\"_method\":\"delete\"")
}

fn posts_to_delete(request: &OutgoingRequest) -> bool {
    let last_segment = request.url.path().trim_end_matches('/').rsplit('/').next();
    request.method == "POST" && last_segment.is_some_and(says_delete)
}

fn says_delete(word: &str) -> bool {
    word.eq_ignore_ascii_case("delete") || word.eq_ignore_ascii_case("destroy")
}
