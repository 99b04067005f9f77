//! The fields of a form as the page reports them, and what was entered into them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A form as it is now. For a control that is in none, it has no fields.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Form {
    /// In order, with the disabled and hidden ones.
    pub fields: Vec<Field>,
    /// Whether its fields and its text are as they were when Scout first saw it.
    pub is_as_loaded: bool,
    /// What it says, besides the captions of its controls.
    pub prose: String,
}

/// An `input`, `select` or `textarea`, an editor or a widget. Attributes that it lacks are empty.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    /// The element's number in its document.
    pub element: u32,
    pub kind: FieldKind,
    /// Its accessible name.
    pub label: String,
    pub name: String,
    pub id: String,
    pub autocomplete: String,
    pub input_mode: String,
    pub placeholder: String,
    /// All that it holds. For an editor that holds only white space, nothing.
    pub value: String,
    /// What it held when Scout first saw its form.
    pub loaded_value: String,
    pub checked: bool,
    pub required: bool,
    pub aria_required: bool,
    /// Whether it is neither disabled nor read-only.
    pub editable: bool,
    /// Whether it is rendered, and not pushed off the page as a trap for robots is.
    pub visible: bool,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub min: String,
    pub max: String,
    pub step: String,
    pub pattern: String,
    /// The label and the value of each option of a select that can be chosen.
    pub options: Vec<(String, String)>,
    /// Whether a click on it, or typing, opens a list or a calendar to pick from.
    pub picks: bool,
    /// What the app says is wrong with it.
    pub complaint: String,
}

/// An input's `type`, or what else the field is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FieldKind {
    Checkbox,
    Color,
    Date,
    DatetimeLocal,
    Email,
    File,
    Hidden,
    Month,
    Number,
    Password,
    Radio,
    Range,
    Search,
    Tel,
    Text,
    Time,
    Url,
    Week,
    /// An input of type `submit`, `button`, `reset` or `image`.
    Button,
    Select,
    Textarea,
    /// An element that is `contenteditable`.
    Editor,
    /// A select or a date picker that is made of other elements than a field.
    Widget,
}

impl Field {
    /// An empty field that can be seen and edited, and has no attributes.
    pub fn new(element: u32, kind: FieldKind) -> Self {
        Self {
            element,
            kind,
            label: String::new(),
            name: String::new(),
            id: String::new(),
            autocomplete: String::new(),
            input_mode: String::new(),
            placeholder: String::new(),
            value: String::new(),
            loaded_value: String::new(),
            checked: false,
            required: false,
            aria_required: false,
            editable: true,
            visible: true,
            min_length: None,
            max_length: None,
            min: String::new(),
            max: String::new(),
            step: String::new(),
            pattern: String::new(),
            options: Vec::new(),
            picks: false,
            complaint: String::new(),
        }
    }

    /// What a person would call it.
    pub fn title(&self) -> &str {
        let names = [&self.label, &self.name, &self.placeholder, &self.id];
        let name = names.into_iter().find(|name| !name.is_empty());
        name.map_or("", String::as_str)
    }
}

/// What Scout did to one field of a form.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormEntry {
    /// The field's [title](Field::title).
    pub field: String,
    pub value: Entered,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entered {
    Text(String),
    /// The label of an option.
    Option(String),
    /// The name of an option or a day, from what a click on the field opened.
    Pick {
        name: String,
        /// What had to be typed for it to show.
        search: Option<String>,
    },
    Tick,
    Untick,
    /// The name of a file.
    File(String),
}
