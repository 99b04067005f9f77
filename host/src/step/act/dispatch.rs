//! The one path that every action takes, whoever chose it.

use scout_browser::SeenRequest;
use scout_model::action::{Action, Text};
use scout_model::control::{Control, Flag, Role};
use scout_model::form::{Entered, FormEntry};
use scout_model::mouse::Buttons;
use scout_model::probe::{Probe, Variation};
use scout_model::upload::Delivery;
use scout_policy::actions::probe_submit_button;
use scout_policy::fixtures::FileChoice;

use super::forms::{announce_submit, fill_form};
use super::{drag, expecting, fields, navigation, staging};
use crate::step::draft::asks_for_change;
use crate::step::error::Result;
use crate::step::live::LiveStep;
use crate::step::manner::{Actor, Manner};
use crate::step::pointer;
use crate::step::upload::{FixtureSource, Slot, Uploader};

/// Takes the action of a step that has just begun, and notes in it what was really entered.
pub async fn act(step: &mut LiveStep<'_>, uploader: &mut Uploader, manner: &Manner) -> Result<()> {
    let mut action = step.draft.action.clone();
    match (&action, step.draft.control.clone()) {
        (Action::Load { url }, _) => navigation::load(step, url).await,
        (Action::History { direction }, _) => navigation::travel(step, *direction).await,
        (Action::Script { code }, _) => navigation::run_code(step, code).await,
        (Action::Press { key }, _) => fields::press(step, key).await,
        (Action::Scroll { motion, .. }, control) => {
            navigation::scroll(step, control.as_ref(), *motion).await
        }
        (Action::Emulate { emulation }, _) => staging::emulate(step, emulation).await,
        (Action::Mock { mock }, _) => staging::mock(step, mock),
        (Action::Expect { text }, _) => expecting::expect(step, text).await,
        (_, control) => {
            let control = control.expect("an action with a target begins with its control");
            let mut hands = OnControl {
                step: &mut *step,
                uploader,
                manner,
                fixtures: fixture_source(manner),
            };
            hands.act(&mut action, &control).await?;
            step.draft.action = action;
            Ok(())
        }
    }
}

/// What it takes to act on a control.
struct OnControl<'a, 'step> {
    step: &'a mut LiveStep<'step>,
    uploader: &'a mut Uploader,
    manner: &'a Manner,
    fixtures: Option<FixtureSource>,
}

impl OnControl<'_, '_> {
    async fn act(&mut self, action: &mut Action, control: &Control) -> Result<()> {
        let actor = &self.manner.actor;
        match action {
            Action::Click { count, buttons, .. } => {
                if control.is(Flag::Submits) {
                    announce_submit(self.step, control).await?;
                }
                self.click(control, *count, buttons).await?;
                self.answer_chooser(control).await?;
            }
            Action::Type { text, .. } => {
                *text = fields::type_text(self.step, control, text, actor).await?;
            }
            Action::Fill { text, .. } => {
                *text = fields::type_text(self.step, control, text, actor).await?;
                self.step.pause().await?;
                self.press_enter(control, text).await?;
            }
            Action::Select { option, .. } => {
                *option = fields::enter_given(self.step, control, option, actor).await?;
            }
            Action::Slide { .. } => fields::press_on(self.step, control, "ArrowRight").await?,
            Action::Hover { .. } => pointer::hover(self.step, control).await?,
            Action::Drag { to, .. } => drag::drag(self.step, control, to).await?,
            Action::Upload { .. } => self.upload(control).await?,
            Action::Complete { entries, .. } => *entries = self.fill_form(control).await?,
            Action::Submit { entries, .. } => {
                *entries = self.fill_form(control).await?;
                self.submit(control).await?;
                if !entries.is_empty() && self.step.setup.policy.goes_deep() {
                    self.submit_past_popup(control, entries).await?;
                }
            }
            Action::Load { .. }
            | Action::History { .. }
            | Action::Script { .. }
            | Action::Press { .. }
            | Action::Scroll { .. }
            | Action::Emulate { .. }
            | Action::Mock { .. }
            | Action::Expect { .. } => unreachable!("these need no target"),
        }
        if self.manner.has(&Variation::MisfitFile) {
            self.send_unsent_file(control).await?;
        }
        Ok(())
    }

    async fn click(&mut self, control: &Control, count: u8, buttons: &Buttons) -> Result<()> {
        match self.manner.probe.as_ref().and_then(Probe::click_gap_ms) {
            Some(gap_ms) => pointer::click_twice(self.step, control, gap_ms).await,
            None => pointer::click(self.step, control, count, buttons).await,
        }
    }

    /// Gives a fixture to the file chooser that a click has opened, if it opened one.
    async fn answer_chooser(&mut self, control: &Control) -> Result<()> {
        let Some(fixtures) = &self.fixtures else {
            return Ok(());
        };
        self.step.come_to_rest().await?;
        if let Some(slot) = Slot::of_open_chooser(self.step.tab, control).await? {
            self.uploader
                .give_fixture(self.step, &slot, fixtures)
                .await?;
        }
        Ok(())
    }

    async fn upload(&mut self, control: &Control) -> Result<()> {
        let via = if control.role == Role::File {
            Delivery::Input
        } else {
            Delivery::Drop
        };
        let slot = Slot::of_control(self.step.locate(control)?, control, via);
        if let Some(fixtures) = &self.fixtures {
            self.uploader
                .give_fixture(self.step, &slot, fixtures)
                .await?;
        }
        Ok(())
    }

    async fn fill_form(&mut self, member: &Control) -> Result<Vec<FormEntry>> {
        fill_form(self.step, self.uploader, member, self.fixtures.as_ref()).await
    }

    /// Clicks a form's button, or presses Enter in its field. A button that the filled form has
    /// left disabled is not clicked.
    async fn submit(&mut self, control: &Control) -> Result<()> {
        let refreshed = self.step.refreshed(control);
        let Some(control) = refreshed.filter(|control| !control.is(Flag::Disabled)) else {
            return Ok(());
        };
        announce_submit(self.step, &control).await?;
        if control.is(Flag::Text) {
            fields::press_on(self.step, &control, "Enter").await
        } else {
            self.click(&control, 1, &Buttons::default()).await
        }
    }

    /// Filling a field may have opened a list or a calendar over the button, which is not the app's
    /// fault. A person would close that.
    async fn submit_past_popup(&mut self, control: &Control, entries: &[FormEntry]) -> Result<()> {
        if self.step.draft.activity.cover().is_none() {
            return Ok(());
        }
        self.step.tab.main_frame()?.press("Escape").await?;
        self.step.pause().await?;
        if self.step.refreshed(control).is_some() {
            self.step.draft.activity.take_cover();
            self.submit(control).await?;
        }
        let is_pick = |entry: &FormEntry| matches!(entry.value, Entered::Pick { .. });
        if entries.iter().any(is_pick) {
            let activity = &mut self.step.draft.activity;
            activity.lingering_popup = activity.take_cover();
        }
        Ok(())
    }

    /// Ends the typing of `text`. `field` is as it was before.
    async fn press_enter(&mut self, field: &Control, text: &Text) -> Result<()> {
        let Some(refreshed) = self.step.refreshed(field) else {
            return Ok(());
        };
        if let Text::Chosen(text) | Text::Given(text) = text
            && field.is_blank_field()
        {
            self.step.exploration.update(|gesture| gesture.enter(text));
        }
        fields::press_on(self.step, &refreshed, "Enter").await
    }

    /// Submits the form of a file that selection alone did not send.
    async fn send_unsent_file(&mut self, control: &Control) -> Result<()> {
        let page = self.step.pause().await?;
        let has_written = |requests: &[SeenRequest]| requests.iter().any(asks_for_change);
        if self
            .step
            .tab
            .with_events(|events| has_written(&events.requests))
        {
            return Ok(());
        }
        if let Some(button) = probe_submit_button(&page, control) {
            fill_form(self.step, self.uploader, button, None).await?;
            self.submit(button).await?;
        }
        Ok(())
    }
}

fn fixture_source(manner: &Manner) -> Option<FixtureSource> {
    let Actor::Scout { fixtures } = &manner.actor else {
        return None;
    };
    let choice = if manner.has(&Variation::MisfitFile) {
        FileChoice::Misfit
    } else {
        FileChoice::Fitting
    };
    Some(FixtureSource {
        registry: fixtures.clone(),
        choice,
    })
}
