//! Hands files to a slot, and remembers which the current document has been given.

use std::path::PathBuf;

use scout_browser::{BrowserError, Handle};
use scout_model::step::FIRST_LOOK_MS;
use scout_model::upload::{Attachment, Delivery, FileInfo};

use super::file::UploadFile;
use super::fixture::FixtureSource;
use super::slot::Slot;
use super::transfer::{self, Copies};
use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::pointer::{self, Aimed};
use crate::step::settle::Network;

#[derive(Default)]
pub struct Uploader {
    attachments: Vec<Attachment>,
    /// The browser reads a file only when the page does, so the copies stay.
    copies: Vec<Copies>,
}

/// Where the files are, once they are ready to be handed over.
enum Staged {
    OnDisk(Vec<PathBuf>),
    InPage,
}

impl Uploader {
    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    /// What is attached now was attached by an earlier step.
    pub fn begin_step(&mut self) {
        for attachment in &mut self.attachments {
            attachment.earlier = true;
        }
    }

    pub fn forget_attachments(&mut self) {
        self.attachments.clear();
    }

    /// Gives the file that was offered, if there was one that would do.
    pub async fn give_fixture(
        &mut self,
        step: &mut LiveStep<'_>,
        slot: &Slot,
        fixtures: &FixtureSource,
    ) -> Result<Option<FileInfo>> {
        let Some(file) = fixtures.file_for(&slot.input).await? else {
            step.draft.activity.unfit_input = Some(slot.input.clone());
            return Ok(None);
        };
        let info = file.info.clone();
        step.exploration
            .update(|gesture| gesture.upload(&info.name));
        self.hand_over(step, slot, &[file]).await?;
        Ok(Some(info))
    }

    /// Says whether the page took the files. There is at least one.
    pub async fn hand_over(
        &mut self,
        step: &mut LiveStep<'_>,
        slot: &Slot,
        files: &[UploadFile],
    ) -> Result<bool> {
        if !step.is_own(&slot.element) {
            return Err(StepError::ForeignUpload);
        }
        step.settler
            .allow_for_upload(files.iter().map(|file| file.info.size).sum());
        let staged = self.stage(step, slot, files).await?;
        make_gesture(step, slot, &staged).await?;
        step.settle(FIRST_LOOK_MS, Network::Await).await?;

        let cleared = match slot.element.frame.end_delivery().await {
            Ok(delivered) => delivered.cleared,
            Err(error @ BrowserError::ScriptFailed { .. }) => return Err(error.into()),
            // A page that submits on selection has gone by now.
            Err(_) => false,
        };
        let files = step
            .tab
            .with_events(|events| std::mem::take(&mut events.files));
        if files.is_empty() {
            return Ok(false);
        }
        let is_replaced = |old: &Attachment| old.earlier && old.input.name == slot.input.name;
        self.attachments.retain(|old| !is_replaced(old));
        self.attachments.push(Attachment {
            via: slot.via,
            input: slot.input.clone(),
            files,
            cleared,
            earlier: false,
        });
        Ok(true)
    }

    /// Puts the files into the slot's input, or into one that the page script carries them in.
    async fn stage(
        &mut self,
        step: &LiveStep<'_>,
        slot: &Slot,
        files: &[UploadFile],
    ) -> Result<Staged> {
        let browser = step.tab.context().browser();
        if browser.is_remote() {
            let receiver = expect_files(slot, files).await?;
            let received = transfer::send_to(&slot.element.frame, files).await?;
            receiver.give_received(&received).await?;
            return Ok(Staged::InPage);
        }
        let copies = transfer::copy_for(browser, files).await?;
        let paths = copies.paths.clone();
        self.copies.push(copies);
        let receiver = expect_files(slot, files).await?;
        // A drop brings the files itself.
        if slot.via != Delivery::Drop {
            receiver.set_files(&paths).await?;
        }
        Ok(Staged::OnDisk(paths))
    }
}

async fn expect_files(slot: &Slot, files: &[UploadFile]) -> Result<Handle> {
    let labels: Vec<_> = files.iter().map(UploadFile::label).collect();
    Ok(slot
        .element
        .frame
        .expect_files(slot.file_input(), &labels)
        .await?)
}

/// Does what a person would, for the page to receive the staged files.
async fn make_gesture(step: &mut LiveStep<'_>, slot: &Slot, staged: &Staged) -> Result<()> {
    let frame = &slot.element.frame;
    match (slot.via, staged) {
        (Delivery::Input | Delivery::Chooser, _) => {}
        (Delivery::Picker, _) => frame.answer_picker().await?,
        (Delivery::Paste, _) => {
            frame.focus(slot.element.number).await?;
            frame.paste().await?;
        }
        (Delivery::Drop, Staged::InPage) => frame.drop_carried(slot.element.number).await?,
        (Delivery::Drop, Staged::OnDisk(paths)) => {
            if let Some(zone) = &slot.control
                && let Aimed::At(frame, point) = pointer::aim(step, zone).await?
            {
                frame.drop_files(point, paths).await?;
            }
        }
    }
    Ok(())
}
