//! What a request's address says about whether the server keeps it open on purpose.

use url::Url;

use crate::dev_tools::is_dev_tool_request;

/// Segments of paths that only such protocols use.
const PROTOCOL_SEGMENTS: [&str; 9] = [
    "longpoll",
    "long-poll",
    "long_poll",
    "longpolling",
    "long-polling",
    "cometd",
    "message-bus",
    "xhr_streaming",
    "http-bind",
];
const PROTOCOL_PARAMETERS: [(&str, &str); 5] = [
    ("transport", "polling"),
    ("transport", "longPolling"),
    ("feed", "longpoll"),
    ("feed", "continuous"),
    ("watch", "true"),
];
/// These also name things that an app lists.
const LIKELY_ENDS: [&str; 12] = [
    "poll",
    "polling",
    "comet",
    "subscribe",
    "listen",
    "watch",
    "wait",
    "sync",
    "stream",
    "events",
    "updates",
    "changes",
];
const LIKELY_PARAMETERS: [&str; 3] = ["timeout", "wait", "poll"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PollSign {
    None,
    Likely,
    Sure,
}

pub fn poll_sign(url: &Url) -> PollSign {
    let path = url.path().trim_end_matches('/').to_lowercase();
    let mut segments = path.split('/');
    let names_protocol = segments
        .clone()
        .any(|segment| PROTOCOL_SEGMENTS.contains(&segment))
        || url
            .query_pairs()
            .any(|(name, value)| PROTOCOL_PARAMETERS.contains(&(&name, &value)));
    if names_protocol || is_dev_tool_request(url) {
        PollSign::Sure
    } else if segments
        .next_back()
        .is_some_and(|end| LIKELY_ENDS.contains(&end))
        || url
            .query_pairs()
            .any(|(name, _)| LIKELY_PARAMETERS.contains(&&*name))
    {
        PollSign::Likely
    } else {
        PollSign::None
    }
}
