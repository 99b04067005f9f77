//! Finds what a message on a socket asks for.
//!
//! There is no one protocol. Most wrap an event's name and its data in a few layers of envelope,
//! so the innermost name is taken.

use serde_json::Value;

use super::body::leaves_of;
use super::calls::calls_in;
use super::operation::{Carrier, Operation};

/// The keys that hold an event's name, the most telling first.
const NAME_KEYS: [&str; 9] = [
    "action", "event", "method", "target", "command", "cmd", "op", "type", "msg",
];
/// The keys under which an envelope holds its content.
const CONTENT_KEYS: [&str; 3] = ["payload", "data", "params"];
/// SignalR and Socket.IO put this between the messages that they send together.
const SEPARATOR: char = '\u{1e}';
const DEEPEST_ENVELOPE: usize = 4;
const LONGEST_NAME: usize = 60;

/// There is at least one. A binary message has no text.
pub fn operations(text: &str) -> Vec<Operation> {
    let messages = text.trim_end_matches(SEPARATOR).split(SEPARATOR);
    messages.flat_map(read).collect()
}

fn read(message: &str) -> Vec<Operation> {
    if is_socket_io_upkeep(message) {
        return vec![Operation::query()];
    }
    // Socket.IO puts a packet's type and namespace before its JSON.
    let is_packet = message.starts_with(|letter: char| letter.is_ascii_digit());
    let start = message.find('[').filter(|_| is_packet).unwrap_or(0);
    match serde_json::from_str::<Value>(&message[start..]) {
        Ok(json) => read_json(&json),
        Err(_) => {
            // A protocol of plain words puts its command first.
            let command = message
                .split([' ', '\n'])
                .next()
                .filter(|word| is_name(word));
            vec![Operation {
                is_opaque: true,
                ..Operation::call(Carrier::Message, command.unwrap_or_default(), Vec::new())
            }]
        }
    }
}

/// A ping, a pong, an upgrade, or joining or leaving a namespace.
fn is_socket_io_upkeep(message: &str) -> bool {
    let kind = message.split(['/', '{']).next().unwrap_or_default();
    ["1", "2", "3", "5", "6", "2probe", "40", "41"].contains(&kind)
}

fn read_json(json: &Value) -> Vec<Operation> {
    if let Some(calls) = calls_in(json).or_else(|| calls_in(&json["payload"])) {
        return calls;
    }
    let name = name_in(json, DEEPEST_ENVELOPE).unwrap_or_default();
    vec![Operation::call(Carrier::Message, &name, leaves_of(json))]
}

fn name_in(json: &Value, depth: usize) -> Option<String> {
    let inner = |content: &Value| name_in(content, depth.checked_sub(1)?);
    match json {
        // Action Cable and SockJS put JSON into strings.
        Value::String(text) => inner(&serde_json::from_str(text).ok()?),
        // Phoenix sends `[join, reference, topic, event, payload]`.
        Value::Array(items) if items.len() == 5 && items[4].is_object() => match as_name(&items[3])
        {
            Some(event) if event == "event" => inner(&items[4]),
            event => event,
        },
        Value::Array(items) => {
            let first = items.first()?;
            as_name(first).or_else(|| inner(first))
        }
        Value::Object(_) => {
            let own = NAME_KEYS.iter().find_map(|key| as_name(&json[key]));
            let is_envelope = matches!(own.as_deref(), None | Some("message" | "event" | "call"));
            let content = CONTENT_KEYS.iter().find_map(|key| inner(&json[key]));
            content.filter(|_| is_envelope).or(own)
        }
        _ => None,
    }
}

fn as_name(json: &Value) -> Option<String> {
    json.as_str().filter(|text| is_name(text)).map(Into::into)
}

fn is_name(text: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || " _-.:/".contains(letter);
    (1..=LONGEST_NAME).contains(&text.len()) && text.chars().all(is_allowed)
}
