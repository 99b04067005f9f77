//! Takes a request apart into its operations. A batch has several, and any other request has one.

use percent_encoding::percent_decode_str;
use scout_model::network::{OutgoingRequest, ResourceKind};
use url::Url;

use super::body::{Body, Parameter, leaves_of, pairs_of};
use super::calls::{calls_in, graphql_calls, graphql_in_form, trpc_calls};
use super::operation::{Carrier, Method, Operation};
use super::plain::OVERRIDE_HEADERS;
use super::socket;

/// These mark a server action, which is posted to the page's own address.
const ACTION_HEADERS: [&str; 2] = ["next-action", "x-sveltekit-action"];

/// There is at least one.
pub fn operations(request: &OutgoingRequest) -> Vec<Operation> {
    let has_parameter = |wanted| request.url.query_pairs().any(|(name, _)| name == wanted);
    // Socket.IO posts its messages until it has a socket.
    let is_polling = request.method == "POST" && has_parameter("EIO");
    if request.kind == ResourceKind::WebSocket || is_polling {
        return socket::operations(&request.body);
    }
    let body = Body::read(&request.body);
    let calls = match &body {
        Body::Json(json) => calls_in(json)
            .or_else(|| trpc_calls(&segments_of(&request.url), has_parameter("batch"), json)),
        Body::Parameters(parameters) => graphql_in_form(parameters),
        Body::Opaque => graphql_calls(&request.body, &[]),
    };
    let whole = as_one_operation(request, body);
    match calls {
        // The envelope of a call must not hide a method that the server would follow.
        Some(calls) if whole.method == Method::Post => calls,
        _ => vec![whole],
    }
}

/// The decoded segments of a URL's path.
pub fn segments_of(url: &Url) -> Vec<String> {
    let segments = url.path().split('/').filter(|segment| !segment.is_empty());
    let decode = |segment| percent_decode_str(segment).decode_utf8_lossy().into_owned();
    segments.map(decode).collect()
}

fn as_one_operation(request: &OutgoingRequest, body: Body) -> Operation {
    let mut parameters = pairs_of(request.url.query().unwrap_or_default());
    let is_opaque = matches!(body, Body::Opaque);
    match body {
        Body::Json(json) => parameters.extend(leaves_of(&json)),
        Body::Parameters(more) => parameters.extend(more),
        Body::Opaque => {}
    }
    for parameter in &mut parameters {
        // SvelteKit names a form's action so: `?/delete`.
        if let Some(action) = parameter.name.strip_prefix('/') {
            *parameter = Parameter::new("action", action);
        }
    }
    let is_action = (ACTION_HEADERS.iter()).any(|name| request.header(name).is_some());
    let operation = Operation {
        method: method_of(request, &parameters),
        carrier: if is_action || request.kind == ResourceKind::Document {
            Carrier::Page
        } else {
            Carrier::Endpoint
        },
        segments: segments_of(&request.url),
        name: None,
        parameters,
        is_opaque,
    };
    let name = operation.actions().next().map(str::to_owned);
    Operation { name, ..operation }
}

/// The gravest of the request's method and its overrides.
fn method_of(request: &OutgoingRequest, parameters: &[Parameter]) -> Method {
    let in_headers = (OVERRIDE_HEADERS.iter()).filter_map(|name| request.header(name));
    let in_fields = parameters
        .iter()
        .filter(|one| one.name.eq_ignore_ascii_case("_method") && !one.value.is_empty())
        .map(|one| one.value.as_str());
    let overrides = in_headers.chain(in_fields).map(Method::of);
    overrides.fold(Method::of(&request.method), Method::max)
}
