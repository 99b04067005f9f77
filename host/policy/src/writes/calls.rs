//! Reads the calls of GraphQL, JSON-RPC and tRPC, which all go to one address.

use serde_json::Value;

use super::body::{Parameter, leaves_of};
use super::graphql::{Mutation, mutations_in};
use super::operation::{Carrier, Operation};
use crate::stable::is_identifier;

/// The calls of a GraphQL or JSON-RPC request, or of a batch in which each item is one.
pub fn calls_in(json: &Value) -> Option<Vec<Operation>> {
    if let Value::Array(batch) = json {
        return all_of(batch.iter().map(calls_in));
    }
    let variables = || leaves_of(&json["variables"]);
    if let Some(document) = json["query"].as_str()
        && let Some(calls) = graphql_calls(document, &variables())
    {
        return Some(calls);
    }
    // A persisted operation is sent without its text.
    if let Some(name) = json["operationName"].as_str() {
        return Some(vec![Operation::call(Carrier::Procedure, name, variables())]);
    }
    let is_rpc = json["jsonrpc"].is_string() || !json["params"].is_null();
    let name = json["method"].as_str().filter(|_| is_rpc)?;
    // Some servers have one method, `call`, and take the real one as a parameter.
    let inner_name = json["params"]["method"].as_str().filter(|_| name == "call");
    let name = inner_name.unwrap_or(name);
    let parameters = arguments(&json["params"]);
    Some(vec![Operation::call(Carrier::Procedure, name, parameters)])
}

pub fn graphql_calls(document: &str, variables: &[Parameter]) -> Option<Vec<Operation>> {
    let mutations = mutations_in(document)?;
    if mutations.is_empty() {
        return Some(vec![Operation::query()]);
    }
    let call = |mutation: Mutation| {
        let parameters = [&mutation.arguments[..], variables].concat();
        Operation::call(Carrier::Mutation, &mutation.name, parameters)
    };
    Some(mutations.into_iter().map(call).collect())
}

/// GraphQL with files is sent as a multipart form.
pub fn graphql_in_form(parameters: &[Parameter]) -> Option<Vec<Operation>> {
    let documents = parameters.iter().filter(|one| one.name == "query");
    all_of(documents.map(|document| graphql_calls(&document.value, parameters)))
}

/// A batch is posted to `/trpc/a.b,c.d?batch=1`, with each call's input under its index.
pub fn trpc_calls(path: &[String], is_batch: bool, json: &Value) -> Option<Vec<Operation>> {
    let (names, before) = path.split_last()?;
    let is_trpc = before.iter().any(|segment| segment == "trpc");
    if !(is_trpc || (is_batch && json["0"].is_object())) {
        return None;
    }
    let call = |(index, name): (usize, &str)| {
        let input = if is_batch {
            &json[index.to_string()]
        } else {
            json
        };
        let input = input.get("json").unwrap_or(input);
        // A client can be set to post its queries too, so this need not be a mutation.
        Operation::call(Carrier::Procedure, name, arguments(input))
    };
    Some(names.split(',').enumerate().map(call).collect())
}

/// The calls of all items, if there are items and each could be read.
fn all_of(items: impl Iterator<Item = Option<Vec<Operation>>>) -> Option<Vec<Operation>> {
    let calls: Vec<Vec<Operation>> = items.collect::<Option<_>>()?;
    (!calls.is_empty()).then(|| calls.concat())
}

/// A first argument with no name, as in `post.delete(7)`, is the key of a record.
fn arguments(json: &Value) -> Vec<Parameter> {
    let mut parameters = leaves_of(json);
    let unnamed = parameters.iter_mut().take_while(|one| one.name.is_empty());
    for key in unnamed.take_while(|one| is_identifier(&one.value)) {
        key.name = "id".into();
    }
    parameters
}
