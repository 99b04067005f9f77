//! Turns JSON with comments and trailing commas into JSON.
//!
//! They are overwritten with spaces, so every line keeps its number. The strict parser that reads
//! the result refuses all else that JSON forbids.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::variables;

pub fn to_json(text: &str) -> String {
    let mut json = text.as_bytes().to_vec();
    for range in comments_and_trailing_commas(&variables::mask(text)) {
        for byte in &mut json[range] {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
    }
    String::from_utf8_lossy(&json).into_owned()
}

/// It stops at what it cannot scan, which is for the parser to report.
fn comments_and_trailing_commas(text: &str) -> Vec<Range<usize>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut found = Vec::new();
    let mut follows_value = false;
    let mut comma_after_value = None;
    while let Ok(Some(token)) = scanner.scan() {
        let range = scanner.token_start()..scanner.token_end();
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                found.push(range);
                continue;
            }
            Token::CloseBrace | Token::CloseBracket => found.extend(comma_after_value.take()),
            Token::Comma if follows_value => comma_after_value = Some(range),
            _ => comma_after_value = None,
        }
        follows_value = !matches!(
            token,
            Token::OpenBrace | Token::OpenBracket | Token::Colon | Token::Comma
        );
    }
    found
}
