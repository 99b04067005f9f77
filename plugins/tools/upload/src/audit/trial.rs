//! Tries one probe on a fresh copy of the page.

use scout_sdk::host::page::Tab;
use scout_sdk::observation::{Attachment, Control, ControlFlags, Page, Step};
use scout_sdk::{Result, refuse};

use super::probe::{MARKUP_SELECTOR, Probe};
use super::reading::Reading;
use crate::delivery;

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

    fn with_preface(mut self, preface: &str) -> Self {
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
        Ok(trial)
    }

    /// Attaches the probe's file and submits it. There are no steps if the control is not there.
    fn attach_and_submit(&self, tab: &Tab, probe: Probe) -> Result<Option<Vec<Step>>> {
        let page = tab.look()?;
        let Some(control) = self.control.find(&page) else {
            return Ok(None);
        };
        let attached =
            delivery::deliver(tab, &page, control, |input| Ok(vec![probe.file(input)?]))?;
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
