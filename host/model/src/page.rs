//! A tab at one moment, through all of its frames.
//!
//! `wit/observation.wit` documents the fields that plugins see.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::action::Target;
use crate::control::{Control, Flag};
use crate::id::{ControlId, ScreenId};
use crate::is_default;
use crate::layout::Layout;
use crate::outline::Piece;

/// The default is an empty document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Page {
    pub screen: ScreenId,
    /// The path and any hash route, with `:id` for identifiers.
    #[serde(skip_serializing_if = "is_default")]
    pub route: String,
    /// The name of the dialog or menu on top, if that is a screen of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub overlay: Option<String>,
    pub url: String,
    pub title: String,
    pub lang: String,
    pub is_html: bool,
    pub modal: bool,
    /// Whether it goes on below the fold, and watches how far it is scrolled.
    #[serde(skip_serializing_if = "is_default")]
    pub may_load_more: bool,
    pub headings: Vec<String>,
    /// The text of alerts, status lines and other live regions.
    pub messages: Vec<String>,
    pub controls: Vec<Control>,
    pub marked: Vec<Marked>,
    /// JSON from the app's `window.__scout.read()`.
    pub exposed: Option<String>,
    /// What only a page in a browser has. It is never stored.
    #[serde(skip)]
    pub live: LiveContent,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LiveContent {
    /// Names the main frame's document.
    pub document: String,
    /// The start of every paragraph of visible text.
    pub texts: Vec<String>,
    /// The whole of those that are longer than that, by their indices.
    pub long_texts: BTreeMap<usize, String>,
    /// The indices of those that are not the app's own words: code, what an editor holds, and
    /// the regions that the config ignores.
    pub quoted: Vec<usize>,
    /// How many images, drawings, videos and frames can be seen.
    pub pictures: u32,
    /// What a development server's error overlay says.
    pub dev_error: Option<String>,
    /// What the dialog on top says, besides the captions of its controls.
    pub dialog_prose: String,
    pub layout: Layout,
    /// Differs when the page's storage or cookies do.
    pub storage: String,
    /// The URL of each style sheet, or the file that a development server made it from.
    pub sheets: Vec<String>,
    /// Empty unless the page was looked at to be read.
    pub outline: Vec<Piece>,
}

impl LiveContent {
    /// With a line for each paragraph.
    pub fn whole_text(&self) -> String {
        let starts = self.texts.iter().enumerate();
        let lines =
            starts.map(|(index, start)| self.long_texts.get(&index).unwrap_or(start).as_str());
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// An element with a `data-testid`, interactive or not.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Marked {
    pub test_id: String,
    pub name: String,
    pub visible: bool,
    pub disabled: bool,
}

impl Page {
    pub fn control_by_number(&self, number: u32) -> Option<&Control> {
        self.controls
            .iter()
            .find(|control| control.number == number)
    }

    /// The first control with this ID, and one that can be used if there is a choice.
    pub fn control_by_id(&self, id: &ControlId) -> Option<&Control> {
        self.siblings(id).next()
    }

    /// The control that a target means. In a list that has grown shorter, that is the first row's.
    pub fn control(&self, target: &Target) -> Option<&Control> {
        let sibling = self.siblings(&target.id).nth(target.sibling);
        sibling.or_else(|| self.control_by_id(&target.id))
    }

    /// The target that means `control`, which is one of this page's.
    pub fn target_of(&self, control: &Control) -> Target {
        let mut siblings = self.siblings(&control.id);
        let position = siblings.position(|sibling| sibling.number == control.number);
        Target {
            id: control.id.clone(),
            sibling: position.unwrap_or(0),
        }
    }

    /// The controls of the form that `control` is in. There are none outside a form.
    pub fn form_of(&self, control: &Control) -> impl Iterator<Item = &Control> + Clone + use<'_> {
        let form = control.detail.form;
        self.controls
            .iter()
            .filter(move |other| form.is_some() && other.detail.form == form)
    }

    /// Equal for two pages that a person could not tell apart, and that have stored the same.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.screen.hash(&mut hasher);
        // A link to `#` adds that to the address, and leads nowhere.
        self.url.trim_end_matches('#').hash(&mut hasher);
        self.exposed.hash(&mut hasher);
        self.live.texts.hash(&mut hasher);
        self.live.storage.hash(&mut hasher);
        for control in &self.controls {
            control.id.hash(&mut hasher);
            control.name.hash(&mut hasher);
            (control.flags - Flag::Focused).hash(&mut hasher);
            control.detail.value.hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint()
    }

    /// Whether it has the same address and the same kinds of controls, whatever data it shows.
    pub fn offers_the_same(&self, other: &Self) -> bool {
        let kinds = |page: &Self| -> HashSet<_> {
            let own = page.controls.iter().filter(|one| !one.is(Flag::Row));
            own.map(|one| (one.id.clone(), one.is(Flag::Disabled)))
                .collect()
        };
        let has_row = |row: &Control| self.controls.iter().any(|own| own.id == row.id);
        let mut firsts = HashSet::new();
        let mut rows = other
            .controls
            .iter()
            .filter(|one| one.is(Flag::Row) && firsts.insert(&one.family));
        self.screen == other.screen
            && self.url == other.url
            && kinds(self) == kinds(other)
            && rows.all(has_row)
    }

    /// The controls with one ID, in document order, but with those last that are disabled or behind
    /// a dialog. A stored way names no sibling, and so gets one that can be used.
    fn siblings(&self, id: &ControlId) -> impl Iterator<Item = &Control> + use<'_> {
        let same = self.controls.iter().filter(|control| control.id == *id);
        let mut siblings: Vec<&Control> = same.collect();
        siblings.sort_by_key(|control| (control.is(Flag::Behind), control.is(Flag::Disabled)));
        siblings.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::Role;

    fn page_with_siblings() -> Page {
        let control = |number, id: &str| Control {
            number,
            id: id.into(),
            ..Control::new(Role::Button, "Edit")
        };
        let behind = Control {
            flags: Flag::Behind.into(),
            ..control(1, "edit")
        };
        Page {
            controls: vec![
                behind,
                control(2, "edit"),
                control(3, "add"),
                control(4, "edit"),
            ],
            ..Page::default()
        }
    }

    #[test]
    fn a_target_leads_back_to_its_own_sibling() {
        let page = page_with_siblings();
        for control in &page.controls {
            assert_eq!(page.control(&page.target_of(control)), Some(control));
        }
    }

    #[test]
    fn the_first_sibling_on_top_stands_in_for_a_missing_one() {
        let target = Target {
            id: "edit".into(),
            sibling: 7,
        };
        assert_eq!(page_with_siblings().control(&target).unwrap().number, 2);
    }
}
