//! Reads a key with its modifiers, such as `Control+Shift+a`.

use scout_model::mouse::Modifier;

use super::keys::Key;
use crate::error::{BrowserError, Result};

// The protocol has a bit for each modifier.
const ALT: u8 = 1;
const CONTROL: u8 = 2;
const META: u8 = 4;
const SHIFT: u8 = 8;

#[derive(Debug, PartialEq, Eq)]
pub struct Combination {
    pub modifiers: u8,
    pub key: Key,
}

impl Combination {
    pub fn parse(text: &str) -> Result<Self> {
        let (held, name) = match text.strip_suffix('+') {
            Some(held) => (held, "+"),
            None => text.rsplit_once('+').unwrap_or(("", text)),
        };
        let mut modifiers = 0;
        for modifier in held.split('+').filter(|modifier| !modifier.is_empty()) {
            modifiers |= modifier_bit(modifier)?;
        }
        let key = Key::named(if name == "Space" { " " } else { name });
        let key = key.ok_or_else(|| BrowserError::UnknownKey(name.to_owned()))?;
        Ok(Self { modifiers, key })
    }

    /// What it types. With any modifier but Shift it is a shortcut, which types nothing.
    pub fn text(&self) -> Option<&str> {
        self.key.text().filter(|_| self.modifiers & !SHIFT == 0)
    }
}

pub fn bits_of(modifiers: &[Modifier]) -> u8 {
    let bit = |modifier: &Modifier| match modifier {
        Modifier::Alt => ALT,
        Modifier::Control => CONTROL,
        Modifier::Meta => META,
        Modifier::Shift => SHIFT,
    };
    modifiers
        .iter()
        .fold(0, |bits, modifier| bits | bit(modifier))
}

fn modifier_bit(name: &str) -> Result<u8> {
    match name.to_lowercase().as_str() {
        "alt" | "option" => Ok(ALT),
        "control" | "ctrl" => Ok(CONTROL),
        "meta" | "cmd" | "command" => Ok(META),
        "shift" => Ok(SHIFT),
        _ => Err(BrowserError::UnknownModifier(name.to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_combination_is_modifiers_and_one_key() {
        let cases = [
            ("a", 0, "KeyA", 65, Some("a")),
            ("Shift+Z", SHIFT, "KeyZ", 90, Some("Z")),
            ("7", 0, "Digit7", 55, Some("7")),
            ("Enter", 0, "Enter", 13, Some("\r")),
            ("Space", 0, "Space", 32, Some(" ")),
            ("Escape", 0, "Escape", 27, None),
            ("Meta", 0, "MetaLeft", 91, None),
            ("ArrowDown", 0, "ArrowDown", 40, None),
            ("PageUp", 0, "PageUp", 33, None),
            ("/", 0, "Slash", 191, Some("/")),
            ("-", 0, "Minus", 189, Some("-")),
            ("F1", 0, "F1", 112, None),
            ("F24", 0, "F24", 135, None),
            ("{", 0, "BracketLeft", 219, Some("{")),
            ("+", 0, "Equal", 187, Some("+")),
            ("Control++", CONTROL, "Equal", 187, None),
            ("ctrl+SHIFT+a", CONTROL | SHIFT, "KeyA", 65, None),
            ("Option+Cmd+Enter", ALT | META, "Enter", 13, None),
        ];
        for (written, modifiers, code, key_code, text) in cases {
            let combination = Combination::parse(written).unwrap();
            assert_eq!(combination.modifiers, modifiers, "{written}");
            assert_eq!(combination.key.code, code, "{written}");
            assert_eq!(combination.key.key_code, key_code, "{written}");
            assert_eq!(combination.text(), text, "{written}");
        }
    }

    #[test]
    fn an_unknown_part_is_named() {
        let cases = [
            ("", BrowserError::UnknownKey(String::new())),
            ("enter", BrowserError::UnknownKey("enter".into())),
            ("Shift+F25", BrowserError::UnknownKey("F25".into())),
            ("é", BrowserError::UnknownKey("é".into())),
            ("Hyper+a", BrowserError::UnknownModifier("Hyper".into())),
        ];
        for (written, error) in cases {
            assert_eq!(Combination::parse(written), Err(error));
        }
    }
}
