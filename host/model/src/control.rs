//! Something on a page that a person can act on.
//!
//! `wit/observation.wit` documents the fields that plugins see.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::id::{ControlId, Family, ScreenId};
use crate::is_default;

/// `[x, y, width, height]`, in CSS pixels from the corner of the control's document.
pub type Bounds = [i32; 4];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    /// Belongs to this element for as long as its document lives. Agents act by it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: u32,
    pub id: ControlId,
    /// The ID without its screen. Only a control with no name has one, to be called by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub short_id: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub family: Family,
    #[serde(default, skip_serializing_if = "is_default")]
    pub test_id: Option<String>,
    pub role: Role,
    pub name: String,
    #[serde(with = "flag_names")]
    pub flags: Flags,
    /// The screen that a link points at, if that is one of the app's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads_to: Option<ScreenId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub detail: Detail,
}

/// An ARIA role, or one of Scout's three for what takes files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Button,
    Checkbox,
    Combobox,
    Link,
    Listbox,
    Menuitem,
    Menuitemcheckbox,
    Menuitemradio,
    Option,
    Radio,
    Searchbox,
    Slider,
    Spinbutton,
    Switch,
    Tab,
    Textbox,
    Treeitem,
    /// A file input.
    File,
    /// The label of a file input that cannot be seen.
    Label,
    /// An element with no role of its own that listens for dropped files.
    Dropzone,
}

/// A fact that is true of a control or not.
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Flag {
    Disabled,
    Checked,
    Expanded,
    /// The current tab, page or option of its group.
    Selected,
    Pressed,
    Required,
    Readonly,
    Focused,
    /// Not rendered. Only file inputs are listed while hidden.
    Hidden,
    /// Takes a value: text, a choice, a tick or a file.
    Field,
    Multiple,
    /// A file input that takes a folder.
    Directory,
    /// Submits its form.
    Submits,
    /// Outside the dialog or menu that is on top.
    Behind,
    /// Looks as if it deletes, pays, sends or signs out.
    Destructive,
    /// Takes clicks but cannot be seen, like the input under a styled checkbox.
    Transparent,
    /// Matches the config's `allowOverlap`.
    MayOverlap,
    /// Listens for dropped files.
    TakesDrop,
    /// Has no role of its own, and counts as a control because it handles clicks.
    Plain,
    /// Takes typing.
    Text,
    /// In the navigation, header or footer.
    Shell,
    AriaHidden,
    NewTab,
    Download,
    Password,
    /// In a frame of another origin, or a link to one.
    External,
    /// One of several in a list.
    Row,
    /// In a frame, so that its bounds are measured from that frame's corner.
    Framed,
    /// A link to a route in which a segment such as `:id` stands for a record.
    LeadsToRecord,
    /// Its class or its cursor says that it is switched off, though it takes clicks.
    LooksDisabled,
    /// In a region that the config's `ignore` names.
    Ignored,
    /// A link with a hidden namesake that leads elsewhere.
    HasTwin,
    Draggable,
    /// Reacts to the mouse lying over it, or to a right or double click. Only agents see this.
    Hoverable,
    /// Shows other controls while the mouse lies over it. Only a check sees this.
    OpensOnHover,
    /// One of the days of a calendar.
    Day,
    /// Leads to the next step of a wizard.
    Advances,
}

pub type Flags = EnumSet<Flag>;

/// What the page script reads from a control's element, besides its role, name and flags.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Detail {
    pub tag: String,
    /// The part of it that no scrolling ancestor hides.
    pub bounds: Bounds,
    /// A password's value is never read.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<String>,
    /// The label and the value of each option of a select that can be chosen.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<Vec<(String, String)>>", optional)]
    pub options: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub accept: Option<String>,
    /// A link's absolute URL, without a fragment that only names an element.
    #[serde(skip_serializing_if = "is_default")]
    pub href: Option<String>,
    /// The method override and action of a submit button's or a text field's form, or
    /// a link's `data-method`.
    #[serde(skip_serializing_if = "is_default")]
    pub sends_to: Option<String>,
    /// The same for all controls of one form.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<u32>,
    /// The number of the nearest control around it.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<u32>,
    /// For a label, the number of its input.
    #[serde(skip_serializing_if = "is_default")]
    pub label_for: Option<u32>,
    /// The same for controls that scroll and stack together.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<u32>", optional)]
    pub layer: u32,
    /// The landmarks around it, the outermost first and joined by `/`.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<String>", optional)]
    pub landmarks: String,
    /// The heading above it.
    #[serde(skip_serializing_if = "is_default")]
    pub section: Option<String>,
    /// Its `name` or `id` attribute, unless a framework made that up.
    #[serde(skip_serializing_if = "is_default")]
    pub handle: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub placeholder: Option<String>,
    /// Its title and classes, if its name has no letters.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Option<String>,
    /// What the markup calls the picture in it, if its name has no letters: `DeleteIcon`.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<String>,
    /// The same for all controls in the rows of one list.
    #[serde(skip_serializing_if = "is_default")]
    pub list: Option<u32>,
    /// Its name without its row's data: "Edit" for "Edit Alice".
    #[serde(skip_serializing_if = "is_default")]
    pub stem: Option<String>,
    /// Whether it says that it shows and hides something.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub discloses: bool,
}

impl Control {
    /// A control as it is found: it has no number, ID or family yet.
    pub fn new(role: Role, name: impl Into<String>) -> Self {
        Self {
            number: 0,
            id: ControlId::default(),
            short_id: None,
            family: Family::default(),
            test_id: None,
            role,
            name: name.into(),
            flags: Flags::empty(),
            leads_to: None,
            detail: Detail::default(),
        }
    }

    /// Whether it has any of these flags.
    pub fn is(&self, flags: impl Into<Flags>) -> bool {
        !self.flags.is_disjoint(flags.into())
    }

    pub fn is_native_select(&self) -> bool {
        self.detail.tag == "select"
    }

    /// Whether it is a field that holds nothing.
    pub fn is_blank_field(&self) -> bool {
        self.is(Flag::Field) && self.detail.value.as_deref() == Some("")
    }

    /// `button "Save"`
    pub fn label(&self) -> String {
        format!("{} \"{}\"", self.role, self.name)
    }
}

/// Stores flags as their names with spaces between them.
mod flag_names {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Flag, Flags};

    pub fn serialize<S: Serializer>(flags: &Flags, serializer: S) -> Result<S::Ok, S::Error> {
        let names: Vec<&str> = flags.iter().map(Into::into).collect();
        serializer.serialize_str(&names.join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Flags, D::Error> {
        let names = String::deserialize(deserializer)?;
        Ok(names
            .split(' ')
            .filter_map(|name| name.parse::<Flag>().ok())
            .collect())
    }
}
