//! The records that a tab has added since its clean start, as the app's answers named them.

use std::collections::HashSet;

use scout_model::network::{OutgoingRequest, Response};
use serde_json::Value;
use url::Url;

use super::body::leaves_of;
use super::gesture::Gesture;
use super::operation::{Operation, is_random, record_among};
use super::protocols::{operations, segments_of};
use crate::words::spaced;

const ID_KEYS: [&str; 4] = ["id", "_id", "uuid", "pk"];
const CREATED: u16 = 201;
const DEEPEST_ANSWER: usize = 4;
/// Past this many, no more records are taken for Scout's own.
const MOST_RECORDS: usize = 10_000;

#[derive(Debug, Default)]
pub struct Additions {
    own: HashSet<Record>,
    /// The paths that an answer gave as those of something new.
    own_paths: HashSet<Vec<String>>,
    /// What was visited before anything had named it as new.
    existing: HashSet<Record>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Record {
    /// The stem that a noun and its plural share. A random ID needs none.
    kind: String,
    id: String,
}

impl Record {
    fn new(kind: &str, id: &str) -> Self {
        let words = spaced(if is_random(id) { "" } else { kind });
        let noun = words.split_whitespace().next_back().unwrap_or_default();
        Self {
            kind: noun.trim_end_matches(['s', 'e', 'i', 'y']).into(),
            id: id.into(),
        }
    }

    fn at(segments: &[String]) -> Option<Self> {
        record_among(segments).map(|(kind, id)| Self::new(kind, id))
    }
}

impl Additions {
    /// Notes that a URL was visited. Unless Scout added its record, that was there before.
    pub fn note_visit(&mut self, url: &Url) {
        if let Some(record) = Record::at(&segments_of(url))
            && !self.own.contains(&record)
            && !self.is_full()
        {
            self.existing.insert(record);
        }
    }

    /// Learns from the answer to a write that added something.
    pub fn learn(&mut self, request: &OutgoingRequest, gesture: &Gesture, answer: &Response) {
        // In a batch, nothing tells which part of the answer is whose.
        let [operation] = &operations(request)[..] else {
            return;
        };
        if self.is_full() || answer.status >= 400 {
            return;
        }
        if let Some(page) = &gesture.page {
            self.note_visit(page);
        }
        if let Some(location) = answer.header("location")
            && let Ok(location) = request.url.join(location)
        {
            self.learn_location(operation, segments_of(&location), answer.status);
        }
        if let Ok(json) = serde_json::from_slice(&answer.body)
            && let Some(id) = new_id(&json, gesture, answer.status, DEEPEST_ANSWER)
        {
            for kind in kinds_of(operation) {
                self.claim(operation, Record::new(&kind, &id));
            }
        }
    }

    /// Whether all that an operation is about is records that Scout added.
    pub(super) fn cover(&self, operation: &Operation) -> bool {
        if self.own_paths.contains(&operation.segments) {
            return true;
        }
        if let Some(record) = Record::at(&operation.segments) {
            return self.own.contains(&record);
        }
        let kinds = kinds_of(operation);
        let is_own = |id| (kinds.iter()).any(|kind| self.own.contains(&Record::new(kind, id)));
        operation.keys().next().is_some() && operation.keys().all(is_own)
    }

    /// Whether a URL is that of a record which Scout added.
    pub fn cover_address(&self, url: &Url) -> bool {
        Record::at(&segments_of(url)).is_some_and(|record| self.own.contains(&record))
    }

    fn is_full(&self) -> bool {
        self.own.len() + self.existing.len() >= MOST_RECORDS
    }

    /// A redirect may as well lead to the parent of what was added, or to the user's own page.
    fn learn_location(&mut self, operation: &Operation, location: Vec<String>, status: u16) {
        if let Some(record) = Record::at(&location) {
            let mut kinds = operation.words();
            if status == CREATED || kinds.any(|kind| Record::new(kind, &record.id) == record) {
                self.claim(operation, record);
            }
        }
        let is_below = location.len() > operation.segments.len();
        if status == CREATED && is_below && location.starts_with(&operation.segments) {
            self.own_paths.insert(location);
        }
    }

    /// What the request named itself is a parent or a reference, unless the page made the ID up.
    fn claim(&mut self, operation: &Operation, record: Record) {
        let values = operation.parameters.iter().map(|one| &one.value);
        let was_named = values
            .chain(&operation.segments)
            .any(|one| *one == record.id);
        let is_made_up = is_random(&record.id) && operation.keys().any(|key| key == record.id);
        if (!was_named || is_made_up) && !self.existing.contains(&record) {
            self.own.insert(record);
        }
    }
}

/// The nouns that an operation's record may go by: in `/notes`, `/notes/new`, `note.create` or
/// `createNote`.
fn kinds_of(operation: &Operation) -> Vec<String> {
    let depth = if operation.ends_with_collection() {
        1
    } else {
        2
    };
    let last_segments: Vec<&str> = operation.words().rev().take(depth).collect();
    let words = spaced(&last_segments.join(" "));
    let is_noun = |word: &&str| !matches!(*word, "api" | "one" | "by" | "id" | "pk");
    words
        .split_whitespace()
        .filter(is_noun)
        .map(Into::into)
        .collect()
}

/// The ID of the object that is the new record: it holds Scout's values, or nothing else at all.
fn new_id(json: &Value, gesture: &Gesture, status: u16, depth: usize) -> Option<String> {
    let inner_id = |inner| new_id(inner, gesture, status, depth.checked_sub(1)?);
    if let Some([only]) = json.as_array().map(Vec::as_slice) {
        return inner_id(only);
    }
    // The ID beside it is that of the call.
    if json["jsonrpc"].is_string() {
        return inner_id(&json["result"]);
    }
    let fields = json.as_object()?;
    if let Some(id) = ID_KEYS.iter().find_map(|key| leaves_of(&json[key]).pop()) {
        let is_own_value = |value: &Value| gesture.values.iter().any(|own| value == own);
        let is_bare = fields
            .keys()
            .all(|key| ID_KEYS.contains(&&**key) || key == "__typename");
        let is_new = status == CREATED || is_bare || fields.values().any(is_own_value);
        return is_new.then_some(id.value);
    }
    // Among several objects, the new one cannot be told from one that it refers to.
    let objects: Vec<&Value> = fields.values().filter(|value| value.is_object()).collect();
    match objects[..] {
        [only] => inner_id(only),
        _ => None,
    }
}
