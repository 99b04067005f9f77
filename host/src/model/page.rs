//! A tab at one moment. `wit/observation.wit` documents the fields that plugins see.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::is_default;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const DISABLED = 1;
        const CHECKED = 1 << 1;
        const EXPANDED = 1 << 2;
        const SELECTED = 1 << 3;
        const PRESSED = 1 << 4;
        const REQUIRED = 1 << 5;
        const READONLY = 1 << 6;
        const FOCUSED = 1 << 7;
        const HIDDEN = 1 << 8;
        const FIELD = 1 << 9;
        const MULTIPLE = 1 << 10;
        const DIRECTORY = 1 << 11;
        const SUBMITS = 1 << 12;
        const BEHIND = 1 << 13;
        const DESTRUCTIVE = 1 << 14;
        const TRANSPARENT = 1 << 15;
        const MAY_OVERLAP = 1 << 16;
        const TAKES_DROP = 1 << 17;
        const PLAIN = 1 << 18;
        /// Takes typing.
        const TEXT = 1 << 19;
        /// In the navigation, header or footer.
        const SHELL = 1 << 20;
        const ARIA_HIDDEN = 1 << 21;
        const NEW_TAB = 1 << 22;
        const DOWNLOAD = 1 << 23;
        const PASSWORD = 1 << 24;
        /// In a frame of another origin, or a link to one.
        const EXTERNAL = 1 << 25;
        /// One of several in a list.
        const ROW = 1 << 26;
    }
}

impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(
            &self
                .iter_names()
                .map(|(name, _)| name)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

impl<'de> Deserialize<'de> for Flags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(deserializer)?
            .to_uppercase()
            .split(' ')
            .filter_map(Self::from_name)
            .collect())
    }
}

/// `[x, y, width, height]`
pub type Bounds = [i32; 4];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Control {
    #[serde(skip_serializing)]
    pub number: u32,
    pub id: String,
    /// Equal for the controls of which one stands for all.
    #[serde(skip)]
    pub family: String,
    #[serde(skip_serializing_if = "is_default")]
    pub test_id: Option<String>,
    pub role: String,
    pub name: String,
    pub flags: Flags,
    #[serde(skip_serializing)]
    pub detail: Detail,
}

/// What only the live page needs; it is left out of the recorded states.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Detail {
    pub tag: String,
    pub value: Option<String>,
    /// Label and value.
    pub options: Vec<(String, String)>,
    pub accept: Option<String>,
    pub href: Option<String>,
    pub leads_to: Option<String>,
    /// A submit button's action and method override.
    pub sends_to: Option<String>,
    pub form: Option<u32>,
    pub parent: Option<u32>,
    pub label_for: Option<u32>,
    pub layer: u32,
    pub bounds: Bounds,
    pub landmarks: String,
    /// The heading above it.
    pub section: Option<String>,
    /// Its `name` or `id` attribute.
    pub handle: Option<String>,
    pub placeholder: Option<String>,
    /// Its title and classes, if its name has no letters.
    pub classes: Option<String>,
    /// The list that it is in.
    pub row: Option<u32>,
    /// Its name without its row's data.
    pub stem: Option<String>,
    /// Whether it says that it shows and hides something.
    pub discloses: bool,
}

impl Control {
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Marked {
    pub test_id: String,
    pub name: String,
    pub visible: bool,
    pub disabled: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Measurement {
    pub kind: String,
    pub subject: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Page {
    pub screen: String,
    pub url: String,
    pub title: String,
    pub lang: String,
    pub is_html: bool,
    pub modal: bool,
    pub headings: Vec<String>,
    pub messages: Vec<String>,
    pub controls: Vec<Control>,
    pub marked: Vec<Marked>,
    pub exposed: Option<String>,
    #[serde(skip_serializing)]
    pub measurements: Vec<Measurement>,
    /// Every paragraph of visible text.
    #[serde(skip_serializing)]
    pub texts: Vec<String>,
    /// Differs when the page's storage or cookies do.
    #[serde(skip_serializing)]
    pub storage: String,
    /// Names the main frame's document.
    #[serde(skip)]
    pub document: String,
}

impl Page {
    pub fn control(&self, number: u32) -> Option<&Control> {
        self.controls
            .iter()
            .find(|control| control.number == number)
    }

    /// The control that a stored action means: the first with that ID, on top if there is a choice.
    pub fn control_by_id(&self, id: &str) -> Option<&Control> {
        let same = self.controls.iter().filter(|control| control.id == id);
        same.min_by_key(|control| control.is(Flags::BEHIND))
    }

    /// Equal for two pages that a person could not tell apart, and that have stored the same.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (
            &self.screen,
            &self.url,
            &self.texts,
            &self.storage,
            &self.exposed,
        )
            .hash(&mut hasher);
        for control in &self.controls {
            (
                &control.id,
                &control.name,
                control.flags - Flags::FOCUSED,
                &control.detail.value,
            )
                .hash(&mut hasher);
        }
        hasher.finish()
    }
}
