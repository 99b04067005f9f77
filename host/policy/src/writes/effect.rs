//! Weighs the wire and the step together, to say what one operation does.

use scout_model::write::WriteEffect::{
    self, Adds, Changes, Harms, Incidental, Reads, Resaves, TouchesOwn, Unknown,
};

use super::additions::Additions;
use super::gesture::{FormState, Gesture, GestureKind};
use super::operation::{Carrier, Method, Operation, is_random};
use super::wording::{Wording, only_pages, says_add, says_read, wording_of};
use crate::settings::Policy;
use crate::vocabulary::{CHANGES, CREATES, EDITS, REACHES_FURTHER, SAVES, SINGLE_THINGS};
use crate::words::contains_phrase;

pub fn effect_of(
    policy: &Policy,
    operation: &Operation,
    gesture: &Gesture,
    additions: &Additions,
) -> WriteEffect {
    if operation.method == Method::Query {
        return Reads;
    }
    let evidence = Evidence {
        operation,
        gesture,
        wording: wording_of(policy, operation),
    };
    match evidence.wording {
        Wording::Harms => Harms,
        Wording::Reads if evidence.is_address_telling() => Reads,
        Wording::Upkeep => Incidental,
        Wording::Destroys if evidence.stays_with_own(additions) => TouchesOwn,
        Wording::Destroys => Harms,
        _ if gesture.warns => Harms,
        _ if evidence.stays_with_own(additions) => TouchesOwn,
        Wording::Changes => Changes,
        Wording::Edits => evidence.of_an_edit(),
        _ => evidence.of_a_post(),
    }
}

struct Evidence<'a> {
    operation: &'a Operation,
    gesture: &'a Gesture,
    wording: Wording,
}

/// The verdicts.
impl Evidence<'_> {
    fn of_an_edit(&self) -> WriteEffect {
        if self.is_resave() {
            Resaves
        } else if self.puts_something_new() {
            Adds
        } else {
            Changes
        }
    }

    /// The wire does not say that it changes anything, so the step has to show that it does not.
    fn of_a_post(&self) -> WriteEffect {
        match self.gesture.kind {
            GestureKind::Look => self.of_a_look(),
            _ if self.is_resave() => Resaves,
            _ if self.caption_says_change() => Changes,
            _ if self.asks_to_be_shown_more() => Incidental,
            GestureKind::Adjust => Changes,
            _ if self.replaces_single_thing() => Changes,
            _ if self.wording == Wording::Adds => Adds,
            GestureKind::Submit(FormState::Blank) => self.of_a_blank_form(),
            GestureKind::Submit(_) if self.is_plain_addition() => Adds,
            GestureKind::Submit(FormState::Altered) => Changes,
            GestureKind::Upload if !self.names_its_record() && self.has_plain_place() => Adds,
            GestureKind::Enter if self.is_plain_entry() => Adds,
            GestureKind::Press if self.is_plain_addition() || self.saves_something_new() => Adds,
            _ => Unknown,
        }
    }

    /// Nobody has asked for a change. What a page posts by itself is nearly always a read.
    fn of_a_look(&self) -> WriteEffect {
        let Self {
            operation, gesture, ..
        } = self;
        let is_about_record =
            operation.carrier == Carrier::Endpoint && operation.record_in_path().is_some();
        let is_inscrutable = operation.is_opaque
            || operation.carrier == Carrier::Page
            || operation.keys().next().is_some();
        // A script can make a link do what a button does.
        let is_from_link = gesture.page.is_some();
        if self.wording == Wording::Adds {
            Adds
        } else if self.wording == Wording::NamesSingleThing && !operation.parameters.is_empty() {
            Changes
        } else if is_about_record
            || operation.carrier == Carrier::Mutation
            || ((gesture.follows_action || is_from_link) && is_inscrutable)
            || CHANGES.start(&gesture.caption)
        {
            Unknown
        } else {
            Incidental
        }
    }

    fn of_a_blank_form(&self) -> WriteEffect {
        let heading = &self.gesture.heading;
        let has_own_values = self.operation.carries_any(&self.gesture.values);
        // A body that is only a file, or that is encrypted, does not show what it carries.
        let has_input = !self.gesture.values.is_empty();
        if self.caption_says_add() && (has_own_values || !self.names_its_record()) {
            Adds
        } else if self.names_its_record() || !self.has_plain_place() {
            Unknown
        } else if self.heading_says_add() {
            Adds
        } else if EDITS.are_in(heading) || CHANGES.start(heading) || SINGLE_THINGS.are_in(heading) {
            Changes
        } else if has_own_values || (has_input && self.operation.ends_with_collection()) {
            Adds
        } else {
            Unknown
        }
    }
}

/// The signs.
impl Evidence<'_> {
    /// A form may be posted to `/products/list` only because that is the page that it is on.
    fn is_address_telling(&self) -> bool {
        let caption = &self.gesture.caption;
        let asks_for_more = self.gesture.warns
            || self.caption_says_change()
            || SAVES.are_in(caption)
            || says_add(caption);
        let has_fields_to_send = matches!(self.gesture.kind, GestureKind::Submit(_));
        self.operation.carrier != Carrier::Page
            || (!asks_for_more && (has_fields_to_send || says_read(caption)))
    }

    fn stays_with_own(&self, additions: &Additions) -> bool {
        let mut words = self
            .operation
            .verbs()
            .chain([self.gesture.caption.as_str()]);
        additions.cover(self.operation) && !words.any(|text| REACHES_FURTHER.are_in(text))
    }

    /// A draft is a new revision of its record even where nothing differs, and "Save as new" is
    /// another record.
    fn is_resave(&self) -> bool {
        let caption = &self.gesture.caption;
        self.gesture.kind == GestureKind::Submit(FormState::AsLoaded)
            && self.wording != Wording::Adds
            && (SAVES.start(caption) || EDITS.start(caption))
            && !CHANGES.are_in(caption)
            && !contains_phrase(caption, "draft")
            && !contains_phrase(caption, "new")
    }

    /// A file sent to a signed address, or a record under an ID that the page made up for it.
    fn puts_something_new(&self) -> bool {
        let Self {
            operation, gesture, ..
        } = self;
        let mut parameters = operation.parameters.iter();
        let is_signed = parameters.any(|one| contains_phrase(&one.name, "signature"));
        let is_named_after_file = gesture
            .values
            .iter()
            .any(|name| operation.head().ends_with(name));
        let is_on_its_page = |id| (gesture.page.iter()).any(|page| page.as_str().contains(id));
        let has_fresh_id = (operation.record_in_path())
            .is_some_and(|(_, id)| is_random(id) && !is_on_its_page(id));
        let is_new_record = operation.ends_with_record()
            && has_fresh_id
            && self.caption_says_add()
            && operation.carries_any(&gesture.values);
        let is_new = match gesture.kind {
            GestureKind::Upload => is_signed || is_named_after_file,
            GestureKind::Submit(FormState::Blank) => is_signed || is_new_record,
            _ => false,
        };
        operation.method == Method::Put && is_new && !self.replaces_single_thing()
    }

    /// "Load more" or a search box, or a body that only names a page of a list.
    fn asks_to_be_shown_more(&self) -> bool {
        self.wording == Wording::Silent
            && self.operation.carrier != Carrier::Mutation
            && (says_read(&self.gesture.caption) || only_pages(self.operation))
            && !self.is_about_a_part_of_a_record()
    }

    /// `/profile`, `/members/7/role`, or a file input called "Logo".
    fn replaces_single_thing(&self) -> bool {
        let Gesture { kind, caption, .. } = self.gesture;
        let is_form = matches!(kind, GestureKind::Submit(_));
        let mut segments = self.operation.words();
        let is_named_so = !is_form && SINGLE_THINGS.are_in(caption);
        let is_posted_there = self.wording == Wording::NamesSingleThing
            || (*kind == GestureKind::Upload
                && segments.any(|word| SINGLE_THINGS.are_all_of(word)));
        (is_named_so || is_posted_there) && !CREATES.are_in(caption)
    }

    /// A text that goes to a collection, or into a field that asks for something new.
    fn is_plain_entry(&self) -> bool {
        self.operation.carries_any(&self.gesture.values)
            && !self.names_its_record()
            && (self.operation.ends_with_collection()
                || self.caption_says_add()
                || self.heading_says_add())
    }

    /// "Add to cart". "Save and add another" is first of all a save.
    fn is_plain_addition(&self) -> bool {
        self.caption_says_add()
            && !SAVES.start(&self.gesture.caption)
            && !self.operation.ends_with_record()
            && self.has_plain_place()
    }

    /// "Save" under the title "New item", the last button of a wizard, or "Place order".
    fn saves_something_new(&self) -> bool {
        let goes_to_collection =
            self.operation.ends_with_collection() && self.operation.record_in_path().is_none();
        SAVES.start(&self.gesture.caption)
            && !self.names_its_record()
            && (goes_to_collection || (self.heading_says_add() && self.has_plain_place()))
    }

    /// Whether it is about one record that may exist: `/notes/7`, or a body with that ID.
    fn names_its_record(&self) -> bool {
        let operation = self.operation;
        let is_made_up = |key| is_random(key) && operation.ends_with_collection();
        operation.ends_with_record() || !operation.keys().all(is_made_up)
    }

    /// `/posts/3/comments` is a place to add to, and `/products/3/restock` is an order.
    fn has_plain_place(&self) -> bool {
        !self.is_about_a_part_of_a_record() || self.operation.ends_with_collection()
    }

    fn is_about_a_part_of_a_record(&self) -> bool {
        self.operation.record_in_path().is_some() && !self.operation.ends_with_record()
    }

    /// "New password" asks for a replacement.
    fn heading_says_add(&self) -> bool {
        let heading = &self.gesture.heading;
        let names_single_thing = SINGLE_THINGS.are_in(heading) && !CREATES.are_in(heading);
        says_add(heading) && !EDITS.are_in(heading) && !names_single_thing
    }

    fn caption_says_add(&self) -> bool {
        says_add(&self.gesture.caption) && !self.caption_says_change()
    }

    /// In "Add price change", only the first word is a verb.
    fn caption_says_change(&self) -> bool {
        let caption = &self.gesture.caption;
        let first_word = caption.split_whitespace().next().unwrap_or_default();
        if says_add(first_word) {
            CHANGES.start(caption) || (contains_phrase(caption, "and") && CHANGES.are_in(caption))
        } else {
            CHANGES.are_in(caption) || EDITS.are_in(caption)
        }
    }
}
