//! The `attach` capability.

use anyhow::Result;
use wasmtime::component::Resource;

use super::call::{Answer, Call, Host};
use super::page::TabHandle;
use crate::sandbox::bindings::wit::attach;
use crate::sandbox::bindings::wit::observation::{FileInfo, FileInput, Outcome};
use crate::sandbox::convert;
use crate::step::attach::Slot;
use crate::step::parcel::Parcel;
use crate::{refusal, refuse};

const MOST_FILES: usize = 50;
const MOST_GENERATED_BYTES: u64 = 512 << 20;

type FileHandle = Resource<attach::File>;

struct Chooser {
    slot: Slot,
    tab: u32,
}

impl Call {
    async fn attach(
        &mut self,
        tab: &TabHandle,
        slot: &Slot,
        files: &[FileHandle],
    ) -> Result<Option<Outcome>> {
        let parcels = files
            .iter()
            .map(|file| Ok(self.resources.get::<Parcel>(file)?.clone()))
            .collect::<Result<Vec<_>>>()?;
        if !(1..=if slot.input.multiple { MOST_FILES } else { 1 }).contains(&parcels.len()) {
            refuse!("that control cannot take {} files", parcels.len(); "attach one, or up to {MOST_FILES} where it is marked `multiple`");
        }
        self.course()?;
        let step = self.tab(tab)?.driver.attach(slot, &parcels).await?;
        step.map(|step| self.conclude(tab, step)).transpose()
    }

    async fn attach_surely(
        &mut self,
        tab: &TabHandle,
        slot: &Slot,
        files: &[FileHandle],
    ) -> Result<Outcome> {
        self.attach(tab, slot, files).await?.ok_or_else(
            || refusal!("the input did not receive the files"; "take a snapshot; the page may have replaced it"),
        )
    }

    async fn attach_by(
        &mut self,
        via: &'static str,
        tab: &TabHandle,
        control: u32,
        files: &[FileHandle],
    ) -> Result<Option<Outcome>> {
        let slot = self.tab(tab)?.driver.gesture_slot(control, via).await?;
        self.attach(tab, &slot, files).await
    }

    fn derive(
        &mut self,
        file: &FileHandle,
        change: impl FnOnce(&Parcel) -> Result<Parcel>,
    ) -> Result<FileHandle> {
        let changed = change(self.resources.get(file)?)?;
        self.resources.keep(changed)
    }
}

impl attach::Host for Host {
    fn set_files(
        &mut self,
        tab: TabHandle,
        control: u32,
        files: Vec<FileHandle>,
    ) -> Answer<Outcome> {
        self.drive(async |call| {
            let slot = call.tab(&tab)?.driver.input_slot(control).await?;
            call.attach_surely(&tab, &slot, &files).await
        })
    }

    fn click_for_chooser(
        &mut self,
        tab: TabHandle,
        control: u32,
    ) -> Answer<Option<Resource<attach::Chooser>>> {
        self.drive(async |call| {
            let slot = call.tab(&tab)?.driver.chooser_slot(control).await?;
            slot.map(|slot| {
                call.resources.keep(Chooser {
                    slot,
                    tab: tab.rep(),
                })
            })
            .transpose()
        })
    }

    fn drop_files(
        &mut self,
        tab: TabHandle,
        control: u32,
        files: Vec<FileHandle>,
    ) -> Answer<Option<Outcome>> {
        self.drive(async |call| call.attach_by("drop", &tab, control, &files).await)
    }

    fn paste_files(
        &mut self,
        tab: TabHandle,
        control: u32,
        files: Vec<FileHandle>,
    ) -> Answer<Option<Outcome>> {
        self.drive(async |call| call.attach_by("paste", &tab, control, &files).await)
    }
}

impl attach::HostFile for Host {
    fn generate(&mut self, kind: String, seed: u64, size: Option<u64>) -> Answer<FileHandle> {
        self.serve(|call| {
            if call.resources.all::<Parcel>().map(Parcel::weight).sum::<u64>() > MOST_GENERATED_BYTES {
                refuse!("the generated files come to more than 512 MiB"; "ask for fewer or smaller ones");
            }
            let (kind, plugin) = call.current.registry.fixture(&kind)?;
            call.resources.keep(Parcel::generate(kind, plugin, seed, size)?)
        })
    }

    fn open(&mut self, path: String) -> Answer<FileHandle> {
        self.serve(|call| {
            call.resources.keep(Parcel::from_disk(
                call.current.project.fence.open_upload(&path)?,
            )?)
        })
    }

    fn info(&mut self, file: FileHandle) -> wasmtime::Result<FileInfo> {
        Ok(convert::file_info(
            self.data.resources.get::<Parcel>(&file)?.info.clone(),
        ))
    }

    fn is_folder(&mut self, file: FileHandle) -> wasmtime::Result<bool> {
        Ok(self.data.resources.get::<Parcel>(&file)?.is_folder())
    }

    fn relabel(
        &mut self,
        file: FileHandle,
        name: String,
        mime_type: Option<String>,
    ) -> Answer<FileHandle> {
        self.serve(|call| call.derive(&file, |parcel| parcel.relabel(&name, mime_type.as_deref())))
    }

    fn truncate(&mut self, file: FileHandle, size: u64) -> Answer<FileHandle> {
        self.serve(|call| call.derive(&file, |parcel| parcel.truncate(size)))
    }

    fn drop(&mut self, file: FileHandle) -> wasmtime::Result<()> {
        self.data.resources.release(&file)
    }
}

impl attach::HostChooser for Host {
    fn input(&mut self, chooser: Resource<attach::Chooser>) -> wasmtime::Result<FileInput> {
        Ok(convert::file_input(
            self.data
                .resources
                .get::<Chooser>(&chooser)?
                .slot
                .input
                .clone(),
        ))
    }

    fn answer(
        &mut self,
        chooser: Resource<attach::Chooser>,
        files: Vec<FileHandle>,
    ) -> Answer<Outcome> {
        self.drive(async |call| {
            let Chooser { slot, tab } = call.resources.get(&chooser)?;
            let (slot, tab) = (slot.clone(), Resource::new_borrow(*tab));
            call.attach_surely(&tab, &slot, &files).await
        })
    }

    fn drop(&mut self, chooser: Resource<attach::Chooser>) -> wasmtime::Result<()> {
        self.data.resources.release(&chooser)
    }
}
