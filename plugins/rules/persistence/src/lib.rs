//! Pages that say that they have saved something, which is gone when they are loaded again.
//!
//! A form for something new is rightly empty the next time. So the text has to have stood where it
//! would be expected again: in the field of a record's own form, or in a list on the page.

use scout_sdk::Result;
use scout_sdk::layout::{self, Moment};
use scout_sdk::observation::{Control, ControlFlags, Page, Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};
use scout_signals::{Tone, announced_saving, complaint, has_any, tone, without_numbers};

const ADDS: &str = "add added new create* compose register";
const SHOWS_ONE_RECORD: &str = "edit* settings preferences profile account change* details";
/// What was added may lie on another page of such a list.
const PAGES: &str = "next more older page 2";

struct Persistence;

impl Rule for Persistence {
    const ORACLE: &str = "persistence";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let (Some((field, text)), Some(before)) = (step.varied_input(), &step.before) else {
            return Ok(());
        };
        let has_gone_well = step.was_reloaded()
            && step.settled
            && step.page().screen == before.screen
            && !step.is_cut_short()
            && !step.caused_requests().any(Request::failed)
            && complaint(step).is_none();
        let Some(announcement) = announced_saving(step).filter(|_| has_gone_well) else {
            return Ok(());
        };
        let save = Save {
            step,
            before,
            saved: &step.looks[0].page,
            field,
            text,
        };
        if !save.is_kept() && (save.was_an_edit() || save.was_listed()) {
            let words = without_numbers(&announcement.replace(text, "…"));
            let message = format!(
                "The page says \"{words}\", but after a reload what was typed into \"{field}\" is gone"
            );
            let expectation = Expectation::TextIsKept { text: text.into() };
            verdict.add(Defect::new(Severity::Error, message).expecting(expectation));
        }
        Ok(())
    }
}

struct Save<'a> {
    step: &'a Step,
    before: &'a Page,
    /// The page between the save and the reload.
    saved: &'a Page,
    field: &'a str,
    text: &'a str,
}

impl Save<'_> {
    fn is_kept(&self) -> bool {
        let has_text = |shown: &str| shown.to_lowercase().contains(self.text);
        let mut values = self.step.page().controls.iter().flat_map(|one| &one.value);
        let paragraphs = layout::paragraphs(Moment::After);
        values.any(|value| has_text(value)) || paragraphs.iter().any(|one| has_text(&one.text))
    }

    /// Whether the form is a record's own, and has gone back to what it held.
    fn was_an_edit(&self) -> bool {
        let (Some(old), Some(now)) = (self.value_on(self.before), self.value_on(self.step.page()))
        else {
            return false;
        };
        let button = self.step.control.iter().map(|control| &control.name);
        let mut captions = button
            .chain(self.before.headings.first())
            .chain([&self.before.screen]);
        let says = |words| move |caption: &String| has_any(&caption.to_lowercase(), words);
        let mut writes = self.step.writes();
        let shows_record = !old.is_empty()
            || writes.any(|write| matches!(write.method.as_str(), "PUT" | "PATCH"))
            || captions.clone().any(says(SHOWS_ONE_RECORD));
        // A form that empties itself was never meant to show what it sent.
        let has_stood = if self.saved.screen == self.before.screen {
            self.value_on(self.saved) == Some(self.text)
        } else {
            !old.is_empty() && self.before.screen.contains("/:") && !self.has_shown_as_content()
        };
        old == now && shows_record && has_stood && !captions.any(says(ADDS))
    }

    fn was_listed(&self) -> bool {
        let turns_page = |control: &Control| has_any(&control.name.to_lowercase(), PAGES);
        let has_kept_its_headings = self.saved.headings.first() == self.before.headings.first();
        self.saved.screen == self.before.screen
            && has_kept_its_headings
            && self.value_on(self.saved).is_some()
            && self.has_shown_as_content()
            && !self.step.page().controls.iter().any(turns_page)
    }

    /// Whether the text stood on the page otherwise than in a message about the save.
    fn has_shown_as_content(&self) -> bool {
        let is_message = |shown: &String| {
            let mut messages = self.saved.messages.iter();
            tone(shown) != Tone::Neutral || messages.any(|message| message.contains(shown))
        };
        let mut new_text = self.step.new_text.iter();
        new_text.any(|shown| shown.contains(self.text) && !is_message(shown))
    }

    fn value_on<'p>(&self, page: &'p Page) -> Option<&'p str> {
        let mut fields = page
            .controls
            .iter()
            .filter(|one| one.is(ControlFlags::FIELD));
        fields.find(|one| one.name == self.field)?.value.as_deref()
    }
}

scout_sdk::export_rule!(Persistence);
