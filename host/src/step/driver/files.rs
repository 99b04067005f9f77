//! Handing a page the files that an agent chose.

use scout_browser::BrowserError;
use scout_model::action::Action;
use scout_model::control::{Flag, Role};
use scout_model::mouse::Buttons;
use scout_model::step::Step;
use scout_model::upload::Delivery;

use super::Driver;
use crate::step::act::check_enabled;
use crate::step::error::{Result, StepError};
use crate::step::manner::{Actor, Pace};
use crate::step::pointer;
use crate::step::upload::{Slot, UploadFile};

impl Driver {
    /// The control with this number, as a file input or as a place to drop or paste files.
    pub async fn slot(&mut self, number: u32, via: Delivery) -> Result<Slot> {
        let (control, _) = self.find(number).await?;
        check_enabled(&control)?;
        if via == Delivery::Input && control.role != Role::File {
            let role = control.role;
            return Err(StepError::NotAFileInput { number, role });
        }
        let element = self.observer.locate(&self.tab, &control)?;
        Ok(Slot::of_control(element, &control, via))
    }

    /// Clicks a control, which can neither submit nor navigate meanwhile, and gives the chooser
    /// that it opens.
    pub async fn open_chooser(&mut self, number: u32, pace: Pace) -> Result<Option<Slot>> {
        let (control, target) = self.find(number).await?;
        check_enabled(&control)?;
        if control.is(Flag::Destructive) {
            return Err(StepError::DestructiveChooser { name: control.name });
        }
        // A click on the whole page would land on whatever lies in its middle.
        if control.detail.tag == "html" {
            return Ok(None);
        }
        let draft = self.begin(Action::click(target), Some(control.clone()), &Actor::Agent);
        let staying = self.tab.forbid_leaving();
        let (mut step, _) = self.live(draft, pace);
        pointer::click(&mut step, &control, 1, &Buttons::default()).await?;
        step.come_to_rest().await?;
        drop(staying);
        if let Some(cover) = step.draft.activity.cover() {
            return Err(StepError::ChooserCovered {
                cover: cover.into(),
                name: control.name,
            });
        }
        Slot::of_open_chooser(&self.tab, &control).await
    }

    /// A step that starts as the files are handed over; nothing if the page did not take them.
    pub async fn attach(
        &mut self,
        slot: &Slot,
        files: &[UploadFile],
        pace: Pace,
    ) -> Result<Option<Step>> {
        let page = self.look().await?;
        let control = slot.control.clone().ok_or(BrowserError::Gone)?;
        let target = page.target_of(&control);
        let draft = self.begin(Action::Upload { target }, Some(control), &Actor::Agent);
        let (mut step, uploader) = self.live(draft, pace);
        if !uploader.hand_over(&mut step, slot, files).await? {
            return Ok(None);
        }
        let looks = step.take_looks().await?;
        let draft = step.draft;
        Ok(Some(self.finish(draft, looks)))
    }
}
