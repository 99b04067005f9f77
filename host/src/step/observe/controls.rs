//! Turns the controls of one frame's scan into the tab's, with what the page script cannot know.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use futures::future::join_all;
use scout_browser::{Frame, ScannedControl, Sight, Tab};
use scout_model::control::{Control, Flag, Role};
use scout_model::outline::Piece;
use scout_policy::redaction::redact_control;
use scout_policy::site::{Site, screen_id};
use url::Url;

use super::numbers::{Element, Numbers};
use crate::step::setup::StepSetup;

/// Each costs some milliseconds.
const MOST_NAME_LOOKUPS: usize = 40;
/// Where icon fonts keep their glyphs.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
/// How far apart the numbers of the forms, lists and layers of two frames lie.
const NUMBERS_PER_FRAME: u32 = 1 << 22;

/// A frame, as one of its tab's.
pub struct PlacedFrame<'a> {
    pub tab: &'a Tab,
    pub frame: &'a Frame,
    /// 0 for the main frame.
    pub index: u32,
    pub is_own: bool,
    pub sight: Sight,
}

/// What a tab remembers about its controls from one scan to the next.
#[derive(Default)]
pub struct KnownElements {
    numbers: Numbers,
    /// What the accessibility tree said about controls that seemed to have no name.
    names: HashMap<u32, String>,
    /// The likenesses of those for which it had none either. A check loads each page many times.
    nameless: HashSet<u64>,
}

impl KnownElements {
    pub fn locate(&self, number: u32, frames: Vec<Frame>) -> Option<Element> {
        self.numbers.locate(number, frames)
    }

    pub fn keep_only(&mut self, frames: &[Frame]) {
        self.numbers.keep_only(frames);
        self.names
            .retain(|&number, _| self.numbers.is_known(number));
    }

    /// The controls are redacted, and have no IDs yet.
    pub async fn adopt(
        &mut self,
        setup: &StepSetup,
        placed: &PlacedFrame<'_>,
        scanned: Vec<ScannedControl>,
    ) -> Vec<Control> {
        let document = Arc::from(placed.frame.document.as_str());
        // All controls are numbered before anything that they refer to, so that their numbers
        // follow the document's order.
        let numbers: Vec<u32> = scanned
            .iter()
            .map(|control| self.numbers.of(&document, control.element))
            .collect();
        self.look_up_names(placed, &scanned, &numbers).await;

        let mut controls = Vec::with_capacity(scanned.len());
        for (scanned, number) in scanned.into_iter().zip(numbers) {
            let mut control = Control {
                number,
                test_id: scanned.test_id,
                flags: scanned.flags.into_iter().collect(),
                detail: scanned.detail,
                ..Control::new(scanned.role, scanned.name)
            };
            if control.name.is_empty() {
                control.name = self.names.get(&number).cloned().unwrap_or_default();
            }
            self.renumber_references(&mut control, &document, placed.index);
            redact_control(&setup.secrets, &mut control);
            place_link(&mut control, &setup.site, placed);
            controls.push(control);
        }
        controls
    }

    /// Asks the browser for the names that the page script could not find.
    async fn look_up_names(
        &mut self,
        placed: &PlacedFrame<'_>,
        scanned: &[ScannedControl],
        numbers: &[u32],
    ) {
        let mut unnamed = Vec::new();
        for (position, (control, &number)) in scanned.iter().zip(numbers).enumerate() {
            if may_have_other_name(control) && !self.names.contains_key(&number) {
                unnamed.push((control, number, likeness(placed.frame, position, control)));
            }
        }
        unnamed.truncate(MOST_NAME_LOOKUPS);
        let nameless = &self.nameless;
        let ask = async |(control, number, likeness): (&ScannedControl, u32, u64)| {
            // An agent may have edited the page since.
            if placed.sight == Sight::Check && nameless.contains(&likeness) {
                return Some((number, likeness, String::new()));
            }
            let name = placed.frame.accessible_name(control.element).await;
            let name = placed.tab.tolerate(name)?;
            let words = name.replace(|letter| PRIVATE_USE.contains(&letter), "");
            Some((number, likeness, words.trim().to_owned()))
        };
        let answers = join_all(unnamed.into_iter().map(ask)).await;
        for (number, likeness, name) in answers.into_iter().flatten() {
            if name.is_empty() {
                self.nameless.insert(likeness);
            }
            self.names.insert(number, name);
        }
    }

    fn renumber_references(
        &mut self,
        control: &mut Control,
        document: &Arc<str>,
        frame_index: u32,
    ) {
        let detail = &mut control.detail;
        for number in detail.parent.iter_mut().chain(&mut detail.label_for) {
            *number = self.numbers.of(document, *number);
        }
        let groups = detail
            .form
            .iter_mut()
            .chain(&mut detail.list)
            .chain([&mut detail.layer]);
        for number in groups {
            *number = number.wrapping_add(frame_index.wrapping_mul(NUMBERS_PER_FRAME));
        }
    }
}

/// An outline with the numbers of `controls` in place of those of their `elements`.
pub fn renumbered(mut outline: Vec<Piece>, elements: &[u32], controls: &[Control]) -> Vec<Piece> {
    if outline.is_empty() {
        return outline;
    }
    let numbers = controls.iter().map(|control| control.number);
    let numbers: HashMap<u32, u32> = elements.iter().copied().zip(numbers).collect();
    outline.retain_mut(|piece| {
        match piece {
            // The scan takes back an element that turns out only to wrap other controls.
            Piece::Control { number } => match numbers.get(number) {
                Some(own) => *number = *own,
                None => return false,
            },
            Piece::Passage { within, .. } => {
                *within = within.and_then(|element| numbers.get(&element).copied())
            }
            Piece::Open { .. } | Piece::Close => {}
        }
        true
    });
    outline
}

/// Equal for the same control in two loads of one page. `position` is among the frame's controls.
fn likeness(frame: &Frame, position: usize, control: &ScannedControl) -> u64 {
    let detail = &control.detail;
    let mut hasher = DefaultHasher::new();
    (&frame.url, position, &detail.tag, &detail.section).hash(&mut hasher);
    (&detail.handle, &detail.classes, &detail.icon).hash(&mut hasher);
    hasher.finish()
}

/// The browser's own wording on a file input is no name.
fn may_have_other_name(control: &ScannedControl) -> bool {
    let is_unlisted = |flag: &Flag| matches!(flag, Flag::Hidden | Flag::Plain);
    control.name.is_empty() && control.role != Role::File && !control.flags.iter().any(is_unlisted)
}

/// Says whether a control is outside the app or leads out of it, and else where it leads.
fn place_link(control: &mut Control, site: &Site, placed: &PlacedFrame) {
    if !placed.is_own {
        control.flags |= Flag::External;
    }
    let Some(url) = control
        .detail
        .href
        .as_deref()
        .and_then(|href| Url::parse(href).ok())
    else {
        return;
    };
    if !site.owns(&url) {
        if !matches!(url.scheme(), "data" | "blob") {
            control.flags |= Flag::External;
        }
    } else if placed.frame.parent.is_none() {
        // A link in a frame moves that frame, and so leads to no screen.
        control.leads_to = Some(screen_id(&site.page_route(&url), None));
        if site.shows_record(&url) {
            control.flags |= Flag::LeadsToRecord;
        }
    }
}
