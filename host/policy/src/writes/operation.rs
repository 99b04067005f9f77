//! One thing that a request asks the server to do, whichever protocol carries it.

use super::body::Parameter;
use crate::stable::is_identifier;
use crate::words::spaced;

/// The fields in which a request names what is to be done.
const ACTION_FIELDS: [&str; 10] = [
    "action",
    "intent",
    "op",
    "operation",
    "command",
    "cmd",
    "do",
    "verb",
    "method name",
    "bulk action",
];
/// The fields that name the record which a request is about, and not one that it refers to.
const KEY_FIELDS: [&str; 7] = [
    "id",
    "ids",
    "pk",
    "uuid",
    "object id",
    "selected",
    "selected action",
];
/// An identifier as long as a time in milliseconds is no count of rows.
const SHORTEST_RANDOM_ID: usize = 13;

#[derive(Debug, Clone, PartialEq)]
pub struct Operation {
    pub method: Method,
    pub carrier: Carrier,
    /// The segments of its path, or the parts of its name.
    pub segments: Vec<String>,
    /// What tells it from others at the same address.
    pub name: Option<String>,
    pub parameters: Vec<Parameter>,
    /// Whether it has a body that could not be read.
    pub is_opaque: bool,
}

/// The method after any override.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// The protocol promises that it changes nothing.
    Query,
    Post,
    Put,
    /// PATCH, or any other that is not known.
    Patch,
    Delete,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Carrier {
    /// Its path says what it is for.
    Endpoint,
    /// A form's post or a server action, whose path may be only that of the page.
    Page,
    /// A procedure of tRPC or JSON-RPC, or a persisted GraphQL operation.
    Procedure,
    /// A GraphQL mutation, which is no read whatever it is called.
    Mutation,
    /// A message on a socket.
    Message,
}

impl Method {
    pub fn of(name: &str) -> Self {
        match name.to_ascii_uppercase().as_str() {
            "GET" | "HEAD" | "OPTIONS" | "QUERY" | "SEARCH" | "PROPFIND" | "REPORT" => Self::Query,
            "POST" => Self::Post,
            "PUT" => Self::Put,
            "DELETE" => Self::Delete,
            _ => Self::Patch,
        }
    }
}

impl Operation {
    /// A call by a name such as `post.delete` or `createPost`.
    pub fn call(carrier: Carrier, name: &str, parameters: Vec<Parameter>) -> Self {
        let segments = name.split(['.', '/', ':']).filter(|part| !part.is_empty());
        Self {
            method: Method::Post,
            carrier,
            segments: segments.map(str::to_owned).collect(),
            name: (!name.is_empty()).then(|| name.to_owned()),
            parameters,
            is_opaque: false,
        }
    }

    pub fn query() -> Self {
        Self {
            method: Method::Query,
            ..Self::call(Carrier::Procedure, "", Vec::new())
        }
    }

    /// Its last segment that is no identifier, which is where a verb or a collection stands.
    pub fn head(&self) -> &str {
        self.words().next_back().unwrap_or_default()
    }

    /// Its segments without identifiers.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        let segments = self.segments.iter().map(String::as_str);
        segments.filter(|segment| !is_identifier(segment))
    }

    /// What its action fields say.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.values_of(&ACTION_FIELDS)
    }

    /// Its head, and what its action fields say.
    pub fn verbs(&self) -> impl Iterator<Item = &str> {
        self.actions().chain([self.head()])
    }

    /// The identifiers of the records that its body says it is about.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values_of(&KEY_FIELDS).filter(|key| *key != "0")
    }

    /// The last identifier in its path, after the segment that says what that identifies.
    pub fn record_in_path(&self) -> Option<(&str, &str)> {
        record_among(&self.segments)
    }

    pub fn ends_with_record(&self) -> bool {
        self.segments.last().is_some_and(|last| is_identifier(last))
    }

    /// Whether its path ends in a plural, as `/posts/3/comments` does.
    pub fn ends_with_collection(&self) -> bool {
        let last = self.segments.last().map_or("", String::as_str);
        let last = last.strip_suffix(".json").unwrap_or(last);
        let is_plural = last.ends_with('s') && !last.ends_with("ss") && !last.ends_with("us");
        is_plural && matches!(self.carrier, Carrier::Endpoint | Carrier::Page)
    }

    pub fn carries_any(&self, values: &[String]) -> bool {
        let is_carried = |value: &String| {
            let mut parameters = self.parameters.iter();
            parameters.any(|parameter| parameter.value.contains(value))
        };
        values.iter().any(is_carried)
    }

    fn values_of(&self, names: &'static [&'static str]) -> impl Iterator<Item = &str> {
        let parameters = self.parameters.iter();
        parameters
            .filter(|one| !one.value.is_empty() && names.contains(&spaced(&one.name).trim()))
            .map(|one| one.value.as_str())
    }
}

/// The last identifier among a path's segments, after the segment before it.
pub fn record_among(segments: &[String]) -> Option<(&str, &str)> {
    let index = segments.iter().rposition(|one| is_identifier(one))?;
    let kind = segments[..index].last().map_or("", String::as_str);
    Some((kind, &segments[index]))
}

/// Whether an identifier looks random, so that a page could have made it up for a new record.
pub fn is_random(id: &str) -> bool {
    id.len() >= SHORTEST_RANDOM_ID && is_identifier(id)
}
