//! Turns a file's bytes into text.

/// Text as editors save it: UTF-8, or UTF-16 behind a byte order mark. Anything else gives nothing.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return None;
    }
    Some(text.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_valid_text_is_decoded() {
        let cases: [(&[u8], Option<&str>); 11] = [
            (b"", Some("")),
            (b"a\xc3\xa9", Some("aé")),
            (b"\xef\xbb\xbfa", Some("a")),
            (b"\xef\xbb\xbf\xef\xbb\xbfa", Some("\u{feff}a")),
            (b"\xef\xbf\xbd", Some("\u{fffd}")),
            (b"\xff\xfea\0\xe9\0", Some("aé")),
            (b"\xfe\xff\0a\xd8\x3d\xde\x00", Some("a😀")),
            // Latin-1, a cut character, half of a surrogate pair, and half of a UTF-16 unit.
            (b"caf\xe9", None),
            (b"\xef\xbb\xbf\xc3", None),
            (b"\xff\xfe\x3d\xd8a\0", None),
            (b"\xff\xfea\0b", None),
        ];
        for (bytes, text) in cases {
            assert_eq!(decode(bytes).as_deref(), text, "{bytes:x?}");
        }
    }
}
