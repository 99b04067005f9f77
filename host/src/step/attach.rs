//! Hands files to a page: to an input, a chooser, a drop zone or a paste.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use base64::Engine;
use scout_accept::{Accept, Format};
use serde::Deserialize;
use serde_json::json;

use super::parcel::Parcel;
use super::{Driver, FIRST_LOOK_MS};
use crate::browser::{Chooser, Fault, Frame, Handle};
use crate::model::page::{Control, Flags};
use crate::model::step::{Attachment, FileInput, Move, Probe, Step, Verb};
use crate::refuse;
use crate::sandbox::Registry;

/// How much goes to a remote browser in one message.
const CHUNK: u64 = 3 << 20;
/// A step may settle twice, and clients give up on a call at about 60 s.
const LONGEST_UPLOAD_TIME: Duration = Duration::from_secs(16);

/// Somewhere that files can be handed to.
#[derive(Clone)]
pub struct Slot {
    pub input: FileInput,
    via: &'static str,
    frame: Frame,
    /// The input, drop zone or editor in that frame.
    local: u32,
    /// The control that stands for it.
    control: Option<Control>,
}

#[derive(Deserialize)]
struct Adopted {
    number: u32,
    input: FileInput,
}

#[derive(Default, Deserialize)]
struct Delivery {
    cleared: bool,
}

impl Driver {
    /// A file input.
    pub async fn input_slot(&mut self, number: u32) -> Result<Slot> {
        let control = self.usable(number).await?;
        if control.role != "file" {
            refuse!("[{number}] is a {}, not a file input", control.role; "scout_upload handles buttons, drop zones and editors");
        }
        self.slot(&control, "input")
    }

    /// A control to `drop` files on or to `paste` them into.
    pub async fn gesture_slot(&mut self, number: u32, via: &'static str) -> Result<Slot> {
        let control = self.usable(number).await?;
        self.slot(&control, via)
    }

    fn slot(&self, control: &Control, via: &'static str) -> Result<Slot> {
        let (frame, local) = self.locate(control.number)?;
        let (multiple, directory) = (
            control.is(Flags::MULTIPLE) || via != "input",
            control.is(Flags::DIRECTORY),
        );
        let input = FileInput {
            name: control.name.clone(),
            accept: control.detail.accept.clone(),
            multiple,
            directory,
        };
        Ok(Slot {
            input,
            via,
            frame,
            local,
            control: Some(control.clone()),
        })
    }

    /// Clicks a control, which meanwhile can neither submit nor navigate, and gives the chooser that it opens.
    pub async fn chooser_slot(&mut self, number: u32) -> Result<Option<Slot>> {
        let control = self.usable(number).await?;
        if control.is(Flags::DESTRUCTIVE) {
            refuse!("\"{}\" looks destructive, so Scout will not click it", control.name; "pass the file input itself");
        }
        let mut step = self.begin(Move::new(Verb::Click, &control.id), Some(&control));
        self.signal("guard", true);
        let clicked = async {
            self.click_control(&mut step, &control, 1).await?;
            self.settle(&mut step, FIRST_LOOK_MS).await
        };
        let clicked = clicked.await;
        self.signal("guard", false);
        clicked?;
        if let Some(cover) = step.effects.first() {
            refuse!("the click cannot land: {} covers \"{}\"", cover.detail, control.name; "close or dismiss that first");
        }
        self.opened_chooser(&control).await
    }

    async fn opened_chooser(&mut self, control: &Control) -> Result<Option<Slot>> {
        let Some(chooser) = self.tab.take_chooser() else {
            return Ok(None);
        };
        let (Chooser::Input { frame, .. } | Chooser::Picker { frame, .. }) = &chooser;
        let frame = self
            .tab
            .frames()
            .into_iter()
            .find(|other| other.id == *frame)
            .ok_or(Fault::Gone)?;
        let (via, Adopted { number, mut input }) = match chooser {
            Chooser::Input { node, .. } => (
                "chooser",
                self.tab
                    .node(&frame, node)
                    .await?
                    .call("adoptInput", json!([]))
                    .await?,
            ),
            Chooser::Picker { input, .. } => ("picker", Adopted { number: 0, input }),
        };
        if input.name.is_empty() {
            input.name.clone_from(&control.name);
        }
        Ok(Some(Slot {
            input,
            via,
            frame,
            local: number,
            control: Some(control.clone()),
        }))
    }

    /// A step that starts as the files are handed over. Nothing, if the page did not take them.
    pub async fn attach(&mut self, slot: &Slot, parcels: &[Parcel]) -> Result<Option<Step>> {
        self.look().await?;
        let target = slot
            .control
            .as_ref()
            .map(|control| control.id.clone())
            .unwrap_or_default();
        let mut step = self.begin(Move::new(Verb::Upload, target), slot.control.as_ref());
        if self.hand_over(&mut step, slot, parcels).await? {
            self.finish(step).await.map(Some)
        } else {
            Ok(None)
        }
    }

    async fn hand_over(
        &mut self,
        step: &mut Step,
        slot: &Slot,
        parcels: &[Parcel],
    ) -> Result<bool> {
        let Slot {
            frame, local, via, ..
        } = slot;
        if !self.is_own(frame) {
            refuse!("that control is in a frame from outside the app, to which no file goes"; "a person can add its origin to `origins` or pass --allow-origin");
        }
        let megabytes = parcels.iter().map(|parcel| parcel.info.size).sum::<u64>() >> 20;
        self.upload_time = Duration::from_secs(megabytes / 2).min(LONGEST_UPLOAD_TIME);
        let is_remote = self.tab.context.browser.is_remote();
        let paths = if is_remote {
            Vec::new()
        } else {
            self.stage(parcels).await?
        };
        let labels: Vec<_> = parcels.iter().map(Parcel::label).collect();
        let receiver = self
            .tab
            .handle(
                frame,
                "expectFiles",
                json!([matches!(*via, "input" | "chooser").then_some(local), labels]),
            )
            .await?;
        if is_remote {
            self.send_bytes(frame, &receiver, parcels).await?;
        } else if *via != "drop" {
            receiver.set_files(&paths).await?;
        }
        match (*via, &slot.control) {
            ("picker", _) => self.tab.call(frame, "answerPicker", json!([])).await?,
            ("drop", _) if is_remote => self.tab.call(frame, "dropCarried", json!([local])).await?,
            ("drop", Some(control)) => {
                if let Ok((frame, point)) = self.aim(control).await? {
                    self.tab.drop_files(&frame, point, &paths).await?;
                }
            }
            ("paste", _) => {
                self.tab.call::<()>(frame, "focus", json!([local])).await?;
                self.tab.paste(frame).await?;
            }
            _ => {}
        }
        self.settle(step, FIRST_LOOK_MS).await?;
        // A page that submits on selection has gone by now.
        let Delivery { cleared } = self
            .tab
            .call(frame, "endDelivery", json!([]))
            .await
            .unwrap_or_default();
        let files = self
            .tab
            .with_events(|events| std::mem::take(&mut events.files));
        if files.is_empty() {
            return Ok(false);
        }
        self.attachments
            .retain(|earlier| earlier.input.name != slot.input.name || !earlier.earlier);
        self.attachments.push(Attachment {
            via,
            input: slot.input.clone(),
            files,
            cleared,
            earlier: false,
        });
        Ok(true)
    }

    /// Each copy is in a fresh folder, because the same path twice would fire no event.
    async fn stage(&mut self, parcels: &[Parcel]) -> Result<Vec<PathBuf>> {
        let folder = self.tab.context.browser.staging_folder()?;
        let (root, parcels) = (folder.path().to_owned(), parcels.to_vec());
        self.staged.push(folder);
        let copy = move || {
            parcels
                .iter()
                .enumerate()
                .map(|(index, parcel)| parcel.copy_into(&root.join(index.to_string())))
                .collect()
        };
        tokio::task::spawn_blocking(copy).await?
    }

    async fn send_bytes(&self, frame: &Frame, receiver: &Handle, parcels: &[Parcel]) -> Result<()> {
        let mut files = Vec::new();
        for parcel in parcels {
            for (path, mut reader) in parcel.readers()? {
                let mut chunk = Vec::new();
                while reader.by_ref().take(CHUNK).read_to_end(&mut chunk)? > 0 {
                    let encoded = base64::engine::general_purpose::STANDARD
                        .encode(std::mem::take(&mut chunk));
                    self.tab
                        .call::<()>(frame, "receiveChunk", json!([files.len(), encoded]))
                        .await?;
                }
                files.push(match parcel.is_folder() {
                    true => json!({ "name": path.file_name().map(|name| name.to_string_lossy()), "mimeType": mime_guess::from_path(&path).first_raw().unwrap_or_default(), "path": path }),
                    false => json!({ "name": parcel.info.name, "mimeType": parcel.info.mime_type, "path": "" }),
                });
            }
        }
        receiver.call("giveReceived", json!([files])).await
    }

    /// The `upload` of a check: to a file input, or else to a drop zone.
    pub(super) async fn upload_fixture(
        &mut self,
        step: &mut Step,
        control: &Control,
        registry: &Arc<Registry>,
    ) -> Result<()> {
        let slot = self.slot(
            control,
            if control.role == "file" {
                "input"
            } else {
                "drop"
            },
        )?;
        self.hand_over_fixture(step, &slot, registry).await
    }

    /// Answers the chooser that a check's click has opened, if it opened one.
    pub(super) async fn answer_with_fixture(
        &mut self,
        step: &mut Step,
        control: &Control,
        registry: &Arc<Registry>,
    ) -> Result<()> {
        self.settle(step, self.pace.first_ms).await?;
        self.is_at_rest = true;
        let Some(slot) = self.opened_chooser(control).await? else {
            return Ok(());
        };
        self.hand_over_fixture(step, &slot, registry).await
    }

    /// For a file input in a form that is being filled.
    pub(super) async fn give_fixture(
        &mut self,
        step: &mut Step,
        frame: &Frame,
        local: u32,
        registry: &Arc<Registry>,
    ) -> Result<()> {
        let Adopted { input, .. } = self
            .tab
            .handle(frame, "elementOf", json!([local]))
            .await?
            .call("adoptInput", json!([]))
            .await?;
        self.hand_over_fixture(
            step,
            &Slot {
                input,
                via: "input",
                frame: frame.clone(),
                local,
                control: None,
            },
            registry,
        )
        .await
    }

    async fn hand_over_fixture(
        &mut self,
        step: &mut Step,
        slot: &Slot,
        registry: &Arc<Registry>,
    ) -> Result<()> {
        let (registry, input, probe) = (registry.clone(), slot.input.clone(), step.probe);
        let generate = move || {
            let fixtures = registry.fixtures();
            let formats: Vec<Format> = fixtures
                .iter()
                .map(|(kind, _)| Format {
                    extensions: &kind.extensions,
                    mime_types: &kind.mime_types,
                })
                .collect();
            let accept = Accept::parse(input.accept.as_deref());
            let fit = match probe {
                Some(Probe::WrongType) => accept.first_misfit(&formats),
                // Where no kind fits, any file would be a wrong one.
                _ if accept != Accept::default() => accept.first_fit(&formats),
                _ => accept.fit_or_first(&formats),
            };
            let Some(fit) = fit.filter(|_| !input.directory) else {
                return Ok(None);
            };
            let (kind, plugin) = fixtures[fit.index];
            Parcel::generate(kind, plugin, 1, None)?
                .relabel(
                    &format!("scout-fixture.{}", fit.extension),
                    Some(&fit.mime_type),
                )
                .map(Some)
        };
        if let Some(parcel) = tokio::task::spawn_blocking(generate).await?? {
            self.hand_over(step, slot, &[parcel]).await?;
        }
        Ok(())
    }

    /// Submits the form of a probe's file that selection alone did not send, if a check may submit that form.
    pub(super) async fn submit_unsent(&mut self, step: &mut Step, control: &Control) -> Result<()> {
        self.pause(step).await?;
        let was_sent = self
            .tab
            .with_events(|events| events.requests.iter().any(|request| request.write));
        let (Some(page), Some(form), false) = (step.midway.clone(), control.detail.form, was_sent)
        else {
            return Ok(());
        };
        let mut members = page
            .controls
            .iter()
            .filter(|other| other.detail.form == Some(form));
        let has_password = members.clone().any(|member| member.is(Flags::PASSWORD));
        match members.find(|member| member.is(Flags::SUBMITS) && !member.is(Flags::DESTRUCTIVE)) {
            Some(button) if !has_password => self.send_form(step, button, None).await,
            _ => Ok(()),
        }
    }
}
