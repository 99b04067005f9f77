//! What can be done to a page.
//!
//! An [`Action`] says it in full. Its [`ActionKey`] is the part that is the same in every run, by
//! which a baseline, a report and a plugin know it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::control::Control;
use crate::form::FormEntry;
use crate::id::ControlId;
use crate::is_default;
use crate::mouse::{Buttons, Motion};
use crate::staging::{Emulation, Mock};

/// A plan leaves open what depends on the page at that moment, such as the values for a form. The
/// action of a finished step says what was really entered, with secrets redacted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
pub enum Action {
    /// `url` is a path or a URL of the app's.
    Load {
        url: String,
    },
    Click {
        target: Target,
        /// 2 for a double click.
        count: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        buttons: Buttons,
    },
    /// Types, and then presses Enter.
    Fill {
        target: Target,
        text: Text,
    },
    Type {
        target: Target,
        text: Text,
    },
    /// `option` is a label or a value.
    Select {
        target: Target,
        option: String,
    },
    /// Moves a slider by one notch.
    Slide {
        target: Target,
    },
    Upload {
        target: Target,
    },
    /// Fills the empty fields of the target's form, and submits it.
    Submit {
        target: Target,
        entries: Vec<FormEntry>,
    },
    /// Fills the empty fields of the target's form.
    Complete {
        target: Target,
        entries: Vec<FormEntry>,
    },
    /// `key` may follow modifiers: `Control+a`.
    Press {
        key: String,
    },
    History {
        direction: Direction,
    },
    /// Runs code from the config's sign-in or set-up steps.
    Script {
        code: String,
    },
    Hover {
        target: Target,
    },
    Drag {
        target: Target,
        to: Target,
    },
    /// Scrolls what the target lies in, or else the page.
    Scroll {
        target: Option<Target>,
        motion: Motion,
    },
    /// Changes the device of all the tabs of its browser context.
    Emulate {
        emulation: Emulation,
    },
    Mock {
        mock: Mock,
    },
    /// Lets the latest step run on until the page shows a text.
    Expect {
        text: String,
    },
}

/// One control of a page.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    pub id: ControlId,
    /// Which of the controls with that ID it is, from 0: the rows of a list share theirs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sibling: usize,
}

/// What is typed into a field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Text {
    /// Scout is to choose a valid value.
    Open,
    /// The value that Scout chose. It chooses afresh when the action is taken again.
    Chosen(String),
    /// From an agent, a plugin or the config.
    Given(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Back,
    Forward,
    Reload,
}

/// An action's name, in the form that is stored and that plugins see as a `move`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActionKey {
    pub verb: Verb,
    /// A control's ID, a path, or a direction in the history.
    pub target: String,
    /// An option, a key, or text that was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<String>,
}

/// Stored edges are sorted in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Load,
    Click,
    Fill,
    Type,
    Select,
    Slide,
    Upload,
    Submit,
    Complete,
    Press,
    History,
    Hover,
    Drag,
    Scroll,
    Emulate,
    Mock,
    Expect,
}

impl Action {
    pub fn load(url: impl Into<String>) -> Self {
        Self::Load { url: url.into() }
    }

    pub fn click(target: Target) -> Self {
        Self::Click {
            target,
            count: 1,
            buttons: Buttons::default(),
        }
    }

    pub fn submit(target: Target) -> Self {
        let entries = Vec::new();
        Self::Submit { target, entries }
    }

    pub fn scroll_to_end() -> Self {
        Self::Scroll {
            target: None,
            motion: Motion::Bottom,
        }
    }

    /// Types a given text into a field, or chooses it in a select. `target` means that field.
    pub fn enter(field: &Control, target: Target, text: &str) -> Self {
        if field.is_native_select() {
            let option = text.into();
            Self::Select { target, option }
        } else {
            let text = Text::Given(text.into());
            Self::Type { target, text }
        }
    }

    /// The control that it acts on.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Click { target, .. }
            | Self::Fill { target, .. }
            | Self::Type { target, .. }
            | Self::Select { target, .. }
            | Self::Slide { target }
            | Self::Upload { target }
            | Self::Submit { target, .. }
            | Self::Complete { target, .. }
            | Self::Hover { target }
            | Self::Drag { target, .. } => Some(target),
            Self::Scroll { target, .. } => target.as_ref(),
            Self::Load { .. }
            | Self::Press { .. }
            | Self::History { .. }
            | Self::Script { .. }
            | Self::Emulate { .. }
            | Self::Mock { .. }
            | Self::Expect { .. } => None,
        }
    }

    /// What it enters into a form.
    pub fn entries(&self) -> &[FormEntry] {
        match self {
            Self::Submit { entries, .. } | Self::Complete { entries, .. } => entries,
            _ => &[],
        }
    }

    /// The typing that comes before the Enter or the submit, as an action of its own.
    pub fn first_half(&self) -> Option<Self> {
        match self.clone() {
            Self::Fill { target, text } => Some(Self::Type { target, text }),
            Self::Submit { target, entries } => Some(Self::Complete { target, entries }),
            _ => None,
        }
    }

    pub fn key(&self) -> ActionKey {
        match self {
            Self::Load { url } => ActionKey::new(Verb::Load, url),
            Self::Click {
                target, buttons, ..
            } if is_default(buttons) => ActionKey::new(Verb::Click, &target.id),
            Self::Click {
                target, buttons, ..
            } => ActionKey::new(Verb::Click, &target.id).with(&buttons.to_string()),
            Self::Fill { target, text } => ActionKey::new(Verb::Fill, &target.id).with_text(text),
            Self::Type { target, text } => ActionKey::new(Verb::Type, &target.id).with_text(text),
            Self::Select { target, option } => {
                ActionKey::new(Verb::Select, &target.id).with(option)
            }
            Self::Slide { target } => ActionKey::new(Verb::Slide, &target.id),
            Self::Upload { target } => ActionKey::new(Verb::Upload, &target.id),
            Self::Submit { target, .. } => ActionKey::new(Verb::Submit, &target.id),
            Self::Complete { target, .. } => ActionKey::new(Verb::Complete, &target.id),
            Self::Press { key } => ActionKey::new(Verb::Press, "key").with(key),
            Self::History { direction } => ActionKey::new(Verb::History, direction),
            Self::Script { .. } => ActionKey::new(Verb::Load, "script"),
            Self::Hover { target } => ActionKey::new(Verb::Hover, &target.id),
            Self::Drag { target, to } => {
                ActionKey::new(Verb::Drag, &target.id).with(to.id.as_str())
            }
            Self::Scroll { motion, .. } => ActionKey::new(Verb::Scroll, motion),
            Self::Emulate { .. } => ActionKey::new(Verb::Emulate, "device"),
            Self::Mock { mock } => ActionKey::new(Verb::Mock, &mock.url),
            Self::Expect { text } => ActionKey::new(Verb::Expect, "text").with(text),
        }
    }
}

impl Target {
    /// The first control with this ID.
    pub fn first(id: impl Into<ControlId>) -> Self {
        Self {
            id: id.into(),
            sibling: 0,
        }
    }
}

impl ActionKey {
    pub fn new(verb: Verb, target: impl ToString) -> Self {
        Self {
            verb,
            target: target.to_string(),
            value: None,
        }
    }

    /// The action that a stored way means by this key. Some verbs are in no such way.
    pub fn to_action(&self) -> Option<Action> {
        let target = Target::first(self.target.as_str());
        let text = self.value.clone().map_or(Text::Open, Text::Given);
        let value = self.value.clone().unwrap_or_default();
        Some(match self.verb {
            Verb::Load => Action::load(&self.target),
            Verb::Click => Action::click(target),
            Verb::Fill => Action::Fill { target, text },
            Verb::Type => Action::Type { target, text },
            Verb::Select => Action::Select {
                target,
                option: value,
            },
            Verb::Slide => Action::Slide { target },
            Verb::Upload => Action::Upload { target },
            Verb::Submit => Action::submit(target),
            Verb::Complete => Action::Complete {
                target,
                entries: Vec::new(),
            },
            Verb::Press => Action::Press { key: value },
            Verb::Hover => Action::Hover { target },
            Verb::Scroll if *self == Action::scroll_to_end().key() => Action::scroll_to_end(),
            Verb::History
            | Verb::Drag
            | Verb::Scroll
            | Verb::Emulate
            | Verb::Mock
            | Verb::Expect => return None,
        })
    }

    pub fn acts_on(&self, control: &ControlId) -> bool {
        self.target == control.as_str()
    }

    fn with(self, value: &str) -> Self {
        let value = Some(value.to_owned());
        Self { value, ..self }
    }

    /// Text that Scout chose may differ from run to run, and so is no part of a key.
    fn with_text(self, text: &Text) -> Self {
        match text {
            Text::Given(given) => self.with(given),
            Text::Open | Text::Chosen(_) => self,
        }
    }
}

impl fmt::Display for ActionKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.verb, self.target)?;
        if let Some(value) = &self.value {
            write!(out, " = {value}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key().fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_key_gives_an_action_with_that_key() {
        for (verb, target, value, words) in [
            (Verb::Load, "/a?b", None, "load /a?b"),
            (Verb::Click, "save", None, "click save"),
            (Verb::Fill, "q", None, "fill q"),
            (Verb::Fill, "q", Some("cats"), "fill q = cats"),
            (Verb::Type, "q", Some(""), "type q = "),
            (Verb::Select, "size", Some("XL"), "select size = XL"),
            (Verb::Slide, "volume", None, "slide volume"),
            (Verb::Upload, "photo", None, "upload photo"),
            (Verb::Submit, "save", None, "submit save"),
            (Verb::Complete, "save", None, "complete save"),
            (Verb::Press, "key", Some("Escape"), "press key = Escape"),
        ] {
            let key = ActionKey {
                value: value.map(str::to_owned),
                ..ActionKey::new(verb, target)
            };
            let action = key.to_action().unwrap();
            assert_eq!(action.key(), key);
            assert_eq!(action.to_string(), words);
        }
    }

    #[test]
    fn what_scout_chose_is_no_part_of_a_key() {
        let action = Action::Fill {
            target: Target {
                id: "q".into(),
                sibling: 2,
            },
            text: Text::Chosen("scout".into()),
        };
        assert_eq!(action.key(), ActionKey::new(Verb::Fill, "q"));
    }
}
