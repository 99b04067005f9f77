//! Splits the browser's output into messages, and makes each one small and valid enough to parse.

use std::borrow::Cow;

/// Request bodies are cut to this many bytes, because the browser copies a whole upload into the
/// event that announces it.
const LONGEST_BODY: usize = 1 << 20;
/// What comes before a string that holds a request's body.
const BODY_KEYS: [&[u8]; 2] = [b"\"postData\":\"", b"\"bytes\":\""];
/// The length of `\u0000`, which is the longest escape in JSON.
const ESCAPE_LENGTH: usize = 6;
/// Follows each message on a pipe.
pub const TERMINATOR: u8 = 0;

/// Gathers one message at a time. The part of a body that is cut off is never held.
#[derive(Default)]
pub struct Framer {
    message: Vec<u8>,
    in_string: bool,
    /// Whether the last byte was a backslash that starts an escape.
    escaped: bool,
    /// How many more bytes of the current string are kept, if it is a body.
    room: Option<usize>,
}

impl Framer {
    /// Hands each message that `input` completes to `deliver`.
    pub fn feed(&mut self, mut input: &[u8], mut deliver: impl FnMut(&str)) {
        while let Some((&byte, rest)) = input.split_first() {
            let plain_length = self.plain_length(input);
            if plain_length > 0 {
                self.take_plain(&input[..plain_length]);
                input = &input[plain_length..];
                continue;
            }
            match byte {
                TERMINATOR => deliver(&repair(&std::mem::take(self).message)),
                b'\\' => self.take_backslash(),
                _ => self.take_quote(),
            }
            input = rest;
        }
    }

    /// How many bytes at the start of `input` have no special meaning.
    fn plain_length(&self, input: &[u8]) -> usize {
        if self.escaped {
            return 1;
        }
        memchr::memchr3(TERMINATOR, b'"', b'\\', input).unwrap_or(input.len())
    }

    fn take_plain(&mut self, bytes: &[u8]) {
        self.escaped = false;
        match self.room {
            None => self.message.extend_from_slice(bytes),
            Some(0) => {}
            Some(room) => {
                let kept = room.min(bytes.len());
                self.message.extend_from_slice(&bytes[..kept]);
                self.room = Some(room - kept);
                if kept == room {
                    self.trim_cut();
                }
            }
        }
    }

    fn take_backslash(&mut self) {
        self.escaped = true;
        if self.room != Some(0) {
            self.message.push(b'\\');
        }
    }

    fn take_quote(&mut self) {
        self.message.push(b'"');
        self.in_string = !self.in_string;
        let opens_body = self.in_string && BODY_KEYS.iter().any(|key| self.message.ends_with(key));
        self.room = if opens_body { Some(LONGEST_BODY) } else { None };
    }

    /// A cut must not leave half of an escape.
    fn trim_cut(&mut self) {
        loop {
            let tail = self.message.len().saturating_sub(ESCAPE_LENGTH);
            let Some(backslash) = memchr::memrchr(b'\\', &self.message[tail..]) else {
                return;
            };
            self.message.truncate(tail + backslash);
        }
    }
}

/// Replaces invalid UTF-8, and escaped halves of a character, which pages produce by cutting
/// strings.
pub fn repair(json: &[u8]) -> Cow<'_, str> {
    // The strict check is many times as fast, and nearly always passes.
    let mut text = match std::str::from_utf8(json) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => String::from_utf8_lossy(json),
    };
    let mut position = 0;
    while let Some(escape) = next_backslash(&text, position) {
        let end = escape + ESCAPE_LENGTH;
        position = match escaped_unit(&text, escape) {
            Some(0xd800..0xdc00) if matches!(escaped_unit(&text, end), Some(0xdc00..0xe000)) => {
                end + ESCAPE_LENGTH
            }
            Some(0xd800..0xe000) => {
                text.to_mut().replace_range(escape..end, "\\ufffd");
                end
            }
            _ => escape + 2,
        };
    }
    text
}

fn next_backslash(text: &str, start: usize) -> Option<usize> {
    let rest = text.as_bytes().get(start..)?;
    Some(start + memchr::memchr(b'\\', rest)?)
}

/// The UTF-16 code unit of the `\u` escape at `start`, if one is there.
fn escaped_unit(text: &str, start: usize) -> Option<u16> {
    let escape = text.get(start..start + ESCAPE_LENGTH)?;
    u16::from_str_radix(escape.strip_prefix("\\u")?, 16).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;

    fn frame(stream: &[u8], chunk_size: usize) -> Vec<Value> {
        let mut framer = Framer::default();
        let mut messages = Vec::new();
        for chunk in stream.chunks(chunk_size) {
            framer.feed(chunk, |text| {
                messages.push(serde_json::from_str(text).unwrap())
            });
        }
        messages
    }

    #[test]
    fn half_an_emoji_is_replaced() {
        let stream = b"[\"\\ud83d\",\"\\ud83d\\ude42\",\"\\\\ud83d\",\"\\ude42\"]\0";
        let repaired = json!(["\u{fffd}", "🙂", "\\ud83d", "\u{fffd}"]);
        assert_eq!(frame(stream, 3), [repaired]);
    }

    #[test]
    fn invalid_utf8_is_replaced() {
        assert_eq!(frame(b"\"a\xffb\"\0", 2), [json!("a\u{fffd}b")]);
    }

    #[test]
    fn a_long_body_is_cut_wherever_the_cut_falls() {
        for lead in 0..8 {
            let body = "x".repeat(LONGEST_BODY - lead) + &"\u{1}\"\\".repeat(9);
            let stream = format!("{}\0", json!({ "postData": body, "url": "kept" }));
            let message = &frame(stream.as_bytes(), 4096)[0];
            assert!(message["postData"].as_str().unwrap().len() <= LONGEST_BODY);
            assert_eq!(message["url"], "kept");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn messages_survive_any_chunking(
            texts in prop::collection::vec(r#"(\\|"|\x00|\\u|d83d|.){0,12}"#, 1..5),
            chunk_size in 1..40usize,
        ) {
            let message = |text: &String| json!({ "postData": text, "other": text });
            let messages: Vec<Value> = texts.iter().map(message).collect();
            let stream: String = messages.iter().map(|message| format!("{message}\0")).collect();
            prop_assert_eq!(frame(stream.as_bytes(), chunk_size), messages);
        }
    }
}
