//! A source text, with the characters that are to be written over parts of it.

use oxc_span::Span;

const MODIFIERS: [&str; 7] = [
    "public",
    "private",
    "protected",
    "readonly",
    "override",
    "declare",
    "abstract",
];

/// The edits to a text. Each replaces one character with another, and offsets count bytes.
pub struct Overlay<'t> {
    text: &'t str,
    /// What to write in place of the character that starts at each offset.
    replacements: Vec<Option<u8>>,
}

impl<'t> Overlay<'t> {
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            replacements: vec![None; text.len()],
        }
    }

    /// The text with its replacements made. Line ends are never replaced.
    pub fn apply(&self) -> String {
        self.text
            .char_indices()
            .map(|(at, letter)| match self.replacements[at] {
                Some(replacement) if !matches!(letter, '\n' | '\r') => char::from(replacement),
                _ => letter,
            })
            .collect()
    }

    /// Replaces the character that holds the byte at an offset.
    pub fn replace(&mut self, at: usize, replacement: u8) {
        self.replacements[self.text.floor_char_boundary(at)] = Some(replacement);
    }

    /// Writes spaces from one offset up to another.
    pub fn blank(&mut self, start: u32, end: u32) {
        self.replacements[start as usize..end as usize].fill(Some(b' '));
    }

    /// Blanks a statement or a member, but leaves a `;` so that its neighbours do not run together.
    pub fn remove(&mut self, span: Span) {
        self.blank(span.start, span.end);
        self.replace(span.start as usize, b';');
    }

    /// Blanks an item of a list, and the comma after it.
    pub fn remove_from_list(&mut self, span: Span) {
        self.blank(span.start, span.end);
        self.blank_next(span.end, &[',']);
    }

    /// Blanks the next character that is not white space, if it is one of `wanted`.
    pub fn blank_next(&mut self, from: u32, wanted: &[char]) {
        let rest = self.text[from as usize..].trim_start();
        if rest.starts_with(wanted) {
            self.replace(self.text.len() - rest.len(), b' ');
        }
    }

    /// Blanks the modifiers that only TypeScript has, between two offsets.
    pub fn blank_modifiers(&mut self, start: u32, end: u32) {
        let mut at = start;
        for word in self.text[start as usize..end as usize].split([' ', '\n', '\t']) {
            let word_end = at + word.len() as u32;
            if MODIFIERS.contains(&word) {
                self.blank(at, word_end);
            }
            at = word_end + 1;
        }
    }
}
