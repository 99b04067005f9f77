//! What the words of an operation say that it does: the wire's half of the evidence.

use super::body::Parameter;
use super::operation::{Carrier, Method, Operation};
use crate::danger::{names_destruction, names_harm};
use crate::settings::Policy;
use crate::vocabulary::{
    ADDS, CHANGES, CLEARS, CREATES, DESTROYS, EDITS, HARMFUL_THINGS, HARMS_ON_THE_WIRE,
    MAY_DESTROY, PAYS_OR_SENDS, READS, SAVES, SEARCHES, SIGNS_OUT, SINGLE_THINGS, SOCKET_UPKEEP,
    UPKEEP,
};
use crate::words::{contains_phrase, spaced};

/// A body that has one of these, and only [`OTHER_LIST_FIELDS`] besides, asks for part of a list.
const PAGING_FIELDS: [&str; 8] = [
    "page", "offset", "limit", "cursor", "skip", "q", "query", "search",
];
const OTHER_LIST_FIELDS: [&str; 12] = [
    "size",
    "per",
    "take",
    "sort",
    "order",
    "dir",
    "direction",
    "by",
    "filter",
    "term",
    "number",
    "index",
];
const SQL_FIELDS: [&str; 3] = ["sql", "query", "statement"];
const SQL_THAT_WRITES: [&str; 8] = [
    "drop",
    "delete from",
    "truncate",
    "alter",
    "update",
    "insert",
    "replace into",
    "grant",
];
const PAST_OF_DESTROYS: [&str; 3] = ["deleted", "removed", "trashed"];
/// A longer value is somebody's text, and no command.
const LONGEST_COMMAND: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    Destroys,
    /// It pays, sends, signs out, or does something else that cannot be taken back.
    Harms,
    /// It is a change other than an edit: to publish, to approve, to move.
    Changes,
    /// It is a PUT or a PATCH, or is called an update.
    Edits,
    Adds,
    Reads,
    /// It is telemetry, or keeps a session or a connection alive.
    Upkeep,
    /// It is posted to something of which there is only one, such as `/settings`.
    NamesSingleThing,
    Silent,
}

pub fn wording_of(policy: &Policy, operation: &Operation) -> Wording {
    let is_post = operation.method == Method::Post;
    let orders = || operation.verbs().filter(|verb| !is_getter(verb));
    // A verb may come before its object, as in `/edit/my-post`.
    let segments = || operation.words();

    if is_post && is_upkeep(operation) {
        Wording::Upkeep
    } else if orders().any(names_destruction) || destroys_without_a_verb(operation) {
        Wording::Destroys
    } else if orders().any(|verb| is_harmful(policy, verb)) || harms_without_a_verb(operation) {
        Wording::Harms
    } else if orders().any(|verb| CHANGES.are_in(verb)) {
        Wording::Changes
    } else if !is_post || orders().any(|verb| EDITS.are_in(verb)) {
        Wording::Edits
    } else if orders().any(says_add) {
        Wording::Adds
    } else if reads(operation) {
        Wording::Reads
    } else if segments().any(|word| EDITS.are_all_of(word)) {
        Wording::Edits
    } else if segments().any(|word| ADDS.are_all_of(word) || CREATES.are_all_of(word)) {
        Wording::Adds
    } else if segments().any(|word| CHANGES.are_all_of(word)) {
        Wording::Changes
    } else if SINGLE_THINGS.are_in(operation.head()) {
        Wording::NamesSingleThing
    } else {
        Wording::Silent
    }
}

pub fn says_add(text: &str) -> bool {
    ADDS.are_in(text) || CREATES.are_in(text)
}

pub fn says_read(text: &str) -> bool {
    SEARCHES.are_in(text) || READS.start(text)
}

/// Whether a body holds nothing but which part of a list is wanted.
pub fn only_pages(operation: &Operation) -> bool {
    let names: String = operation
        .parameters
        .iter()
        .map(|one| spaced(&one.name))
        .collect();
    let is_paging = |word: &str| PAGING_FIELDS.contains(&word);
    let is_about_list = |word: &str| is_paging(word) || OTHER_LIST_FIELDS.contains(&word);
    names.split_whitespace().any(is_paging) && names.split_whitespace().all(is_about_list)
}

/// `getLockState` and `listPayments` read, and `getOrCreate` does not.
fn is_getter(name: &str) -> bool {
    let words = spaced(name);
    let mut words = words.split_whitespace();
    matches!(words.next(), Some("get" | "list" | "fetch" | "search"))
        && !words.any(|word| {
            matches!(
                word,
                "or" | "and" | "replace" | "delete" | "remove" | "clear"
            )
        })
}

fn destroys_without_a_verb(operation: &Operation) -> bool {
    let starts_so = |word: &str| DESTROYS.start(word) || CLEARS.are_all_of(word);
    operation.method == Method::Delete
        || operation.words().any(starts_so)
        || operation.parameters.iter().any(orders_destruction)
}

/// `_destroy=1`, `form-0-DELETE=on`, `deleted: true`, `choice=delete_selected`, `status: "trash"`.
fn orders_destruction(Parameter { name, value }: &Parameter) -> bool {
    let says_so = |text: &str| {
        DESTROYS.command(text)
            || CLEARS.are_all_of(text)
            || MAY_DESTROY.are_all_of(text)
            || PAST_OF_DESTROYS
                .iter()
                .any(|word| contains_phrase(text, word))
    };
    let is_on = !matches!(value.as_str(), "" | "0" | "false" | "off" | "no");
    let is_token = value.len() <= LONGEST_COMMAND && !value.contains([' ', '/']);
    (is_on && says_so(name)) || (is_token && says_so(value))
}

fn is_harmful(policy: &Policy, verb: &str) -> bool {
    names_harm(policy, verb) || HARMS_ON_THE_WIRE.are_in(verb) || HARMFUL_THINGS.are_in(verb)
}

/// `/payments/new`, `/send/ann`, or SQL that changes something.
fn harms_without_a_verb(operation: &Operation) -> bool {
    let head = operation.head();
    let is_bare_verb = says_add(head) || SAVES.are_all_of(head);
    let object = operation.words().nth_back(1).filter(|_| is_bare_verb);
    let is_order = |word| PAYS_OR_SENDS.are_all_of(word) || SIGNS_OUT.are_all_of(word);
    object.is_some_and(|object| HARMFUL_THINGS.are_in(object))
        || operation.words().any(is_order)
        || operation.parameters.iter().any(is_sql_that_writes)
}

fn is_sql_that_writes(Parameter { name, value }: &Parameter) -> bool {
    SQL_FIELDS.contains(&name.to_lowercase().as_str())
        && value.contains(' ')
        && SQL_THAT_WRITES
            .iter()
            .any(|words| contains_phrase(value, words))
}

fn reads(operation: &Operation) -> bool {
    let head = operation.head();
    let has_read_verb = match operation.actions().next() {
        Some(_) => operation.actions().all(says_read),
        None => says_read(head),
    };
    has_read_verb && operation.carrier != Carrier::Mutation && !operation.ends_with_record()
}

/// Telemetry says what was clicked, so its body is not read for orders.
fn is_upkeep(operation: &Operation) -> bool {
    let head = operation.head();
    match operation.carrier {
        Carrier::Page => false,
        Carrier::Message => SOCKET_UPKEEP.are_all_of(head) || UPKEEP.are_all_of(head),
        Carrier::Procedure | Carrier::Mutation | Carrier::Endpoint => {
            let before = operation.words().nth_back(1).unwrap_or_default();
            let is_ping = operation
                .words()
                .any(|word| matches!(word, "ping" | "heartbeat"));
            let is_named_so =
                UPKEEP.are_all_of(head) || UPKEEP.are_all_of(&format!("{before} {head}"));
            // `/logs` with `action=clear` is no telemetry.
            (is_named_so || is_ping)
                && !operation.verbs().any(names_destruction)
                && !operation.words().any(names_destruction)
        }
    }
}
