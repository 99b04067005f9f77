//! The keys of a US keyboard, by the names that `KeyboardEvent.key` gives them.

use std::ops::RangeInclusive;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key {
    /// Its `KeyboardEvent.key`.
    pub name: String,
    /// Its `KeyboardEvent.code`, which says where it is on the keyboard.
    pub code: String,
    /// Its `KeyboardEvent.keyCode`, which is its virtual key code on Windows.
    pub key_code: u8,
}

const FUNCTION_KEYS: RangeInclusive<u8> = 1..=24;
const F1_KEY_CODE: u8 = 112;

/// The characters that each key types, with its code and its key code. Digits and letters are
/// worked out instead.
const SYMBOL_KEYS: &[(&str, &str, u8)] = &[
    (" ", "Space", 32),
    ("\0", "NumpadDecimal", 46),
    (")", "Digit0", 48),
    ("!", "Digit1", 49),
    ("@", "Digit2", 50),
    ("#", "Digit3", 51),
    ("$", "Digit4", 52),
    ("%", "Digit5", 53),
    ("^", "Digit6", 54),
    ("&", "Digit7", 55),
    ("*", "Digit8", 56),
    ("(", "Digit9", 57),
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
];

/// The keys whose code is their name, with their key codes.
const NAMED_KEYS: &[(&str, u8)] = &[
    ("Power", 0),
    ("Eject", 0),
    ("Help", 6),
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Pause", 19),
    ("CapsLock", 20),
    ("Escape", 27),
    ("Convert", 28),
    ("NonConvert", 29),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Select", 41),
    ("PrintScreen", 44),
    ("Insert", 45),
    ("Delete", 46),
    ("ContextMenu", 93),
    ("NumLock", 144),
    ("ScrollLock", 145),
    ("AudioVolumeMute", 173),
    ("AudioVolumeDown", 174),
    ("AudioVolumeUp", 175),
    ("MediaTrackNext", 176),
    ("MediaTrackPrevious", 177),
    ("MediaStop", 178),
    ("MediaPlayPause", 179),
    ("AltGraph", 225),
];

/// The code of a key that has no place on the keyboard.
const NO_CODE: &str = "undefined";

/// The keys whose code differs from their name: the name, the code and the key code.
const PLACED_KEYS: &[(&str, &str, u8)] = &[
    ("Cancel", "Abort", 3),
    ("Clear", "Numpad5", 12),
    ("Shift", "ShiftLeft", 16),
    ("Control", "ControlLeft", 17),
    ("Alt", "AltLeft", 18),
    ("Accept", NO_CODE, 30),
    ("ModeChange", NO_CODE, 31),
    ("Print", NO_CODE, 42),
    ("Execute", "Open", 43),
    ("Meta", "MetaLeft", 91),
    ("Attn", NO_CODE, 246),
    ("CrSel", "Props", 247),
    ("ExSel", NO_CODE, 248),
    ("EraseEof", NO_CODE, 249),
    ("Play", NO_CODE, 250),
    ("ZoomOut", NO_CODE, 251),
];

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        let (code, key_code) = match name.as_bytes() {
            &[character] => character_key(character)?,
            _ => function_key(name).or_else(|| named_key(name))?,
        };
        Some(Self {
            name: name.to_owned(),
            code,
            key_code,
        })
    }

    /// What the key types, if anything.
    pub fn text(&self) -> Option<&str> {
        match self.name.as_str() {
            "Enter" => Some("\r"),
            name if name.len() == 1 => Some(name),
            _ => None,
        }
    }
}

fn character_key(character: u8) -> Option<(String, u8)> {
    // The key code of a digit or a letter is the ASCII code of what is printed on the key.
    let printed = character.to_ascii_uppercase();
    match printed {
        b'0'..=b'9' => Some((format!("Digit{}", char::from(printed)), printed)),
        b'A'..=b'Z' => Some((format!("Key{}", char::from(printed)), printed)),
        _ => {
            let mut keys = SYMBOL_KEYS.iter();
            let &(_, code, key_code) =
                keys.find(|(typed, ..)| typed.contains(char::from(character)))?;
            Some((code.to_owned(), key_code))
        }
    }
}

fn function_key(name: &str) -> Option<(String, u8)> {
    let mut numbers = FUNCTION_KEYS;
    let number = numbers.find(|number| format!("F{number}") == name)?;
    Some((name.to_owned(), F1_KEY_CODE + number - 1))
}

fn named_key(name: &str) -> Option<(String, u8)> {
    if let Some(&(code, key_code)) = NAMED_KEYS.iter().find(|(known, _)| *known == name) {
        return Some((code.to_owned(), key_code));
    }
    let &(_, code, key_code) = PLACED_KEYS.iter().find(|(known, ..)| *known == name)?;
    Some((code.to_owned(), key_code))
}
