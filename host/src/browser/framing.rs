//! Splits the browser's pipe into messages, and makes each one small and valid enough to parse.

/// Request bodies are cut to this many bytes. The browser copies a whole upload into the event that announces it.
pub const LONGEST_BODY: usize = 1 << 20;
const BODY_KEYS: [&[u8]; 2] = [b"\"postData\":\"", b"\"bytes\":\""];

#[derive(Default)]
pub struct Framer {
    message: Vec<u8>,
    in_string: bool,
    escaped: bool,
    /// How many more bytes of the current string are kept, if it is a body.
    room: Option<usize>,
}

impl Framer {
    /// Hands each message that `input` completes to `deliver`.
    pub fn feed(&mut self, mut input: &[u8], mut deliver: impl FnMut(&str)) {
        while let Some(&byte) = input.first() {
            let is_dropping = self.room == Some(0);
            let plain = if self.escaped {
                1
            } else {
                memchr::memchr3(0, b'"', b'\\', input).unwrap_or(input.len())
            };
            if plain > 0 {
                let kept = self.room.map_or(plain, |room| room.min(plain));
                self.message.extend_from_slice(&input[..kept]);
                self.room = self.room.map(|room| room - kept);
                if self.room == Some(0) && !is_dropping {
                    self.trim_cut();
                }
                (self.escaped, input) = (false, &input[plain..]);
                continue;
            }
            input = &input[1..];
            match byte {
                0 => deliver(&repair(&std::mem::take(self).message)),
                b'\\' => {
                    self.escaped = true;
                    self.message.extend((!is_dropping).then_some(byte));
                }
                _ => {
                    self.message.push(byte);
                    self.in_string = !self.in_string;
                    self.room = (self.in_string
                        && BODY_KEYS.iter().any(|key| self.message.ends_with(key)))
                    .then_some(LONGEST_BODY);
                }
            }
        }
    }

    /// A cut must not leave half of an escape.
    fn trim_cut(&mut self) {
        while let Some(back) = self
            .message
            .iter()
            .rev()
            .take(6)
            .position(|&byte| byte == b'\\')
        {
            self.message.truncate(self.message.len() - back - 1);
        }
    }
}

/// Replaces invalid UTF-8, and escaped halves of a character, which pages produce by cutting strings.
pub fn repair(message: &[u8]) -> std::borrow::Cow<'_, str> {
    // The strict check is many times as fast, and nearly always passes.
    let mut text =
        std::str::from_utf8(message).map_or_else(|_| String::from_utf8_lossy(message), Into::into);
    let unit = |text: &str, at: usize| {
        u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while let Some(found) = text
        .as_bytes()
        .get(at..)
        .and_then(|rest| memchr::memchr(b'\\', rest))
    {
        at += found;
        at += match unit(&text, at) {
            Some(0xd800..0xdc00) if matches!(unit(&text, at + 6), Some(0xdc00..0xe000)) => 12,
            Some(0xd800..0xe000) => {
                text.to_mut().replace_range(at..at + 6, "\\ufffd");
                6
            }
            _ => 2,
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;

    fn frame(stream: &[u8], chunk: usize) -> Vec<Value> {
        let (mut framer, mut messages) = (Framer::default(), Vec::new());
        stream.chunks(chunk).for_each(|part| {
            framer.feed(part, |text| {
                messages.push(serde_json::from_str(text).unwrap())
            })
        });
        messages
    }

    #[test]
    fn half_an_emoji_is_replaced() {
        let messages = frame(
            b"[\"\\ud83d\",\"\\ud83d\\ude42\",\"\\\\ud83d\",\"\\ude42\"]\0",
            3,
        );
        assert_eq!(messages, [json!(["\u{fffd}", "🙂", "\\ud83d", "\u{fffd}"])]);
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
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn messages_survive_any_chunking(texts in prop::collection::vec(r#"(\\|"|\x00|\\u|d83d|.){0,12}"#, 1..5), chunk in 1..40usize) {
            let messages: Vec<Value> = texts.iter().map(|text| json!({ "postData": text, "other": text })).collect();
            let stream: String = messages.iter().map(|message| format!("{message}\0")).collect();
            prop_assert_eq!(frame(stream.as_bytes(), chunk), messages);
        }
    }
}
