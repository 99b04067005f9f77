//! Tries one probe on a fresh copy of the page.

use scout_sdk::host::attach;
use scout_sdk::host::page::Tab;
use scout_sdk::observation::{Attachment, Control, ControlFlags, Page, Step};
use scout_sdk::{Result, refuse};
use scout_signals::{messages, without_file_names};
use scout_tool_kit::snapshot::file_inputs;

use super::probe::{MARKUP_SELECTOR, Probe};
use super::reading::Reading;
use crate::delivery;
use crate::wish::FileWish;

/// Finds a control again in each copy of the page, where it has another number.
pub struct ControlAddress {
    id: String,
    /// How many controls with the same ID come before it.
    position: usize,
}

impl ControlAddress {
    pub fn of(page: &Page, control: &Control) -> Self {
        let position = page
            .controls
            .iter()
            .take_while(|other| other.number != control.number)
            .filter(|other| other.id == control.id)
            .count();
        Self {
            id: control.id.clone(),
            position,
        }
    }

    pub fn first_with_id(id: String) -> Self {
        Self { id, position: 0 }
    }

    fn find<'a>(&self, page: &'a Page) -> Option<&'a Control> {
        page.controls
            .iter()
            .filter(|control| control.id == self.id)
            .nth(self.position)
    }
}

/// The upload control under audit, and the button that sends its file.
pub struct UploadForm {
    /// The tab that each trial copies. It is never acted on.
    pub tab: Tab,
    pub control: ControlAddress,
    pub submit: Option<ControlAddress>,
    /// The valid file.
    pub wish: FileWish,
}

/// What came of one probe.
pub struct Trial {
    pub probe: Probe,
    /// The step that attached the file, and then the one that submitted it, if there is one.
    pub steps: Vec<Step>,
    pub attachment: Attachment,
    pub reading: Reading,
    /// Whether the page put the file's name into its HTML.
    pub rendered_markup: bool,
}

impl Trial {
    fn read(probe: Probe, steps: Vec<Step>, valid_messages: Option<&[String]>) -> Result<Self> {
        let attachment = delivery::new_attachment(&steps[0])?.clone();
        Ok(Self {
            probe,
            reading: Reading::of(&steps, &attachment, valid_messages),
            steps,
            attachment,
            rendered_markup: false,
        })
    }

    /// What the page said, if it refused the file.
    pub fn refusal(&self) -> Option<String> {
        let said = self
            .steps
            .iter()
            .flat_map(|step| messages(step).map(|message| without_file_names(step, message)));
        self.reading
            .verdict
            .is_rejection()
            .then(|| said.collect::<Vec<_>>().join(" "))
    }

    pub fn with_preface(mut self, preface: &str) -> Self {
        self.reading.evidence = format!("{preface}: {}", self.reading.evidence);
        self
    }
}

impl UploadForm {
    /// Runs one trial. `valid_messages` is what the page said when it accepted a valid file.
    pub fn try_probe(&self, probe: Probe, valid_messages: Option<&[String]>) -> Result<Trial> {
        let tab = self.tab.fork()?;
        let Some(steps) = self.attach_and_submit(&tab, probe)? else {
            refuse!(
                "{} is not on the page after it is loaded again", self.control.id;
                "audit it with `from` and `element`, which replay the whole way"
            );
        };
        if probe == Probe::SameFileTwice {
            if self.submit.is_none() && self.keeps_its_file(&tab, &steps[0])? {
                let evidence = "The input still holds the file, so the browser tells the page nothing \
                                when a person picks it again";
                let first = Trial::read(probe, steps, valid_messages)?;
                return Ok(Trial {
                    reading: Reading::undecided(evidence.into()),
                    ..first
                });
            }
            let Some(second_steps) = self.attach_and_submit(&tab, probe)? else {
                let trial = Trial::read(probe, steps, valid_messages)?;
                return Ok(trial.with_preface("The control was gone after the first try"));
            };
            // The first try's message is still showing, so the second try need not bring up the
            // messages that a valid file does.
            let trial = Trial::read(probe, second_steps, None)?;
            return Ok(trial.with_preface("On the second try"));
        }
        let mut trial = Trial::read(probe, steps, valid_messages)?;
        if probe == Probe::MarkupName {
            trial.rendered_markup = tab.wait_for(MARKUP_SELECTOR, 0)?.met;
        }
        if probe == Probe::Oversize && self.wish.is_own_file() {
            return Ok(
                trial.with_preface("With a generated file, since yours cannot be lengthened")
            );
        }
        Ok(trial)
    }

    /// Whether an input has the file of a step after the click that would pick it again. Some pages
    /// empty their input only then.
    fn keeps_its_file(&self, tab: &Tab, first: &Step) -> Result<bool> {
        let name = &delivery::new_attachment(first)?.files[0].name;
        let holds_it =
            |page: &Page| file_inputs(page).any(|input| input.value.as_ref() == Some(name));
        let page = tab.look()?;
        let Some(control) = self.control.find(&page).filter(|_| holds_it(&page)) else {
            return Ok(false);
        };
        let label = page
            .controls
            .iter()
            .find(|label| label.label_for == Some(control.number));
        let opener = label.unwrap_or(control);
        // Nothing says which button opens a hidden input, and that may be what empties it.
        if opener.is(ControlFlags::HIDDEN)
            || attach::click_for_chooser(tab, opener.number)?.is_none()
        {
            return Ok(false);
        }
        Ok(holds_it(&tab.look()?))
    }

    /// Attaches the probe's file and submits it. There are no steps if the control is not there.
    fn attach_and_submit(&self, tab: &Tab, probe: Probe) -> Result<Option<Vec<Step>>> {
        let page = tab.look()?;
        let Some(control) = self.control.find(&page) else {
            return Ok(None);
        };
        let attached = delivery::deliver(tab, &page, control, |input| {
            Ok(vec![probe.file(input, &self.wish)?])
        })?;
        let button = self.enabled_submit_button(attached.step.page());
        let mut steps = vec![attached.step];
        if let Some(button) = button {
            steps.push(tab.submit(button)?.step);
        }
        Ok(Some(steps))
    }

    /// The number of the submit button, unless it is gone or disabled.
    fn enabled_submit_button(&self, page: &Page) -> Option<u32> {
        let button = self.submit.as_ref()?.find(page)?;
        if button.is(ControlFlags::DISABLED) {
            return None;
        }
        Some(button.number)
    }
}
