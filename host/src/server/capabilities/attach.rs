//! The `attach` capability: handing files to a page. Their bytes stay in the host.

use miette::Diagnostic;
use scout_model::error::Result;
use scout_model::flow::FileSource;
use scout_model::upload::Delivery;
use wasmtime::component::Resource;

use super::tabs::TabHandle;
use crate::flow::{Deed, make_file};
use crate::plugins::bindings::wit::attach;
use crate::plugins::bindings::wit::observation::{FileInfo, FileInput, Outcome};
use crate::plugins::convert;
use crate::server::call::{Answer, Call, Host};
use crate::server::resources::Backed;
use crate::step::{Slot, UploadFile};

const MOST_FILES: usize = 50;
const MOST_GENERATED_BYTES: u64 = 512 << 20;

type FileHandle = Resource<attach::File>;
type ChooserHandle = Resource<attach::Chooser>;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum AttachError {
    #[error("that control cannot take {0} files")]
    #[diagnostic(help("attach one, or up to {MOST_FILES} where it is marked `multiple`"))]
    WrongCount(usize),

    #[error("the input did not receive the files")]
    #[diagnostic(help("take a snapshot; the page may have replaced it"))]
    NotReceived,

    #[error("the generated files come to more than 512 MiB")]
    #[diagnostic(help("ask for fewer or smaller ones"))]
    TooMuchGenerated,

    #[error("the options for the fixture are not a JSON object")]
    #[diagnostic(help("pass one, such as {{\"width\": 200}}"))]
    BadOptions,
}

/// A chooser that waits for an answer.
pub struct OpenChooser {
    slot: Slot,
    /// The number behind its tab's handle.
    tab: u32,
}

impl Backed for attach::File {
    type Value = UploadFile;
}

impl Backed for attach::Chooser {
    type Value = OpenChooser;
}

impl Call {
    /// Nothing if the page did not take the files.
    async fn attach(
        &mut self,
        handle: &TabHandle,
        slot: &Slot,
        files: &[FileHandle],
    ) -> Result<Option<Outcome>> {
        let most = if slot.input.multiple { MOST_FILES } else { 1 };
        if !(1..=most).contains(&files.len()) {
            return Err(AttachError::WrongCount(files.len()).into());
        }
        let files = files
            .iter()
            .map(|file| Ok(self.resources.get(file)?.clone()));
        let files: Vec<UploadFile> = files.collect::<Result<_>>()?;
        // Broken rules or a broken baseline must refuse the upload, not fail it once it is done.
        self.walk()?;
        let pace = self.pace();
        let tab = self.tab(handle)?;
        let Some(step) = tab.driver.attach(slot, &files, pace).await? else {
            return Ok(None);
        };
        let deed = Deed {
            files: files.iter().map(UploadFile::recipe).collect(),
            ..Deed::new(step.action.clone(), step)
        };
        self.conclude(handle, deed).await.map(Some)
    }

    fn make(&mut self, source: &FileSource) -> Result<FileHandle> {
        let held: u64 = self.resources.all().map(UploadFile::bytes_in_memory).sum();
        if held > MOST_GENERATED_BYTES {
            return Err(AttachError::TooMuchGenerated.into());
        }
        let file = make_file(self.project(), &self.loaded.registry, source)?;
        self.resources.keep(file)
    }

    async fn attach_to_control(
        &mut self,
        handle: &TabHandle,
        control: u32,
        via: Delivery,
        files: &[FileHandle],
    ) -> Result<Option<Outcome>> {
        let slot = self.tab(handle)?.driver.slot(control, via).await?;
        self.attach(handle, &slot, files).await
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
            let outcome = call
                .attach_to_control(&tab, control, Delivery::Input, &files)
                .await?;
            Ok(outcome.ok_or(AttachError::NotReceived)?)
        })
    }

    fn click_for_chooser(&mut self, tab: TabHandle, control: u32) -> Answer<Option<ChooserHandle>> {
        self.drive(async |call| {
            let pace = call.pace();
            let Some(slot) = call.tab(&tab)?.driver.open_chooser(control, pace).await? else {
                return Ok(None);
            };
            let tab = tab.rep();
            call.resources.keep(OpenChooser { slot, tab }).map(Some)
        })
    }

    fn drop_files(
        &mut self,
        tab: TabHandle,
        control: u32,
        files: Vec<FileHandle>,
    ) -> Answer<Option<Outcome>> {
        self.drive(async |call| {
            call.attach_to_control(&tab, control, Delivery::Drop, &files)
                .await
        })
    }

    fn paste_files(
        &mut self,
        tab: TabHandle,
        control: u32,
        files: Vec<FileHandle>,
    ) -> Answer<Option<Outcome>> {
        self.drive(async |call| {
            call.attach_to_control(&tab, control, Delivery::Paste, &files)
                .await
        })
    }
}

impl attach::HostFile for Host {
    fn generate(&mut self, kind: String, seed: u64, size: Option<u64>) -> Answer<FileHandle> {
        self.generate_with(kind, seed, size, "{}".into())
    }

    fn generate_with(
        &mut self,
        kind: String,
        seed: u64,
        size: Option<u64>,
        options: String,
    ) -> Answer<FileHandle> {
        self.serve(|call| {
            let options = serde_json::from_str(&options).map_err(|_| AttachError::BadOptions)?;
            call.make(&FileSource::Fixture {
                kind,
                seed,
                size,
                options,
            })
        })
    }

    fn of_text(&mut self, text: String) -> Answer<FileHandle> {
        self.serve(|call| call.make(&FileSource::Content(text)))
    }

    fn open(&mut self, path: String) -> Answer<FileHandle> {
        self.serve(|call| call.make(&FileSource::FilePath(path)))
    }

    fn info(&mut self, file: FileHandle) -> wasmtime::Result<FileInfo> {
        Ok(convert::file_info(
            &self.data.resources.get_or_trap(&file)?.info,
        ))
    }

    fn is_folder(&mut self, file: FileHandle) -> wasmtime::Result<bool> {
        Ok(self.data.resources.get_or_trap(&file)?.is_folder())
    }

    fn relabel(
        &mut self,
        file: FileHandle,
        name: String,
        mime_type: Option<String>,
    ) -> Answer<FileHandle> {
        self.serve(|call| {
            let relabelled = call
                .resources
                .get(&file)?
                .relabel(&name, mime_type.as_deref())?;
            call.resources.keep(relabelled)
        })
    }

    fn truncate(&mut self, file: FileHandle, size: u64) -> Answer<FileHandle> {
        self.serve(|call| {
            let truncated = call.resources.get(&file)?.truncate(size)?;
            call.resources.keep(truncated)
        })
    }

    fn drop(&mut self, file: FileHandle) -> wasmtime::Result<()> {
        self.data.resources.release(file)
    }
}

impl attach::HostChooser for Host {
    fn input(&mut self, chooser: ChooserHandle) -> wasmtime::Result<FileInput> {
        Ok(convert::file_input(
            &self.data.resources.get_or_trap(&chooser)?.slot.input,
        ))
    }

    fn answer(&mut self, chooser: ChooserHandle, files: Vec<FileHandle>) -> Answer<Outcome> {
        self.drive(async |call| {
            let chooser = call.resources.get(&chooser)?;
            let tab = Resource::new_borrow(chooser.tab);
            let slot = chooser.slot.clone();
            let outcome = call.attach(&tab, &slot, &files).await?;
            Ok(outcome.ok_or(AttachError::NotReceived)?)
        })
    }

    fn drop(&mut self, chooser: ChooserHandle) -> wasmtime::Result<()> {
        self.data.resources.release(chooser)
    }
}
