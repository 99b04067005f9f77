//! Finds the way in which a control takes files: the input itself, a chooser, a drop or a paste.

use scout_sdk::host::attach::{self, File};
use scout_sdk::host::page::Tab;
use scout_sdk::observation::{Control, ControlFlags, FileInput, Outcome, Page};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::Number;
use scout_tool_kit::{snapshot, some_of};

/// The control with that number, or else the page's only file input.
pub fn target(page: &Page, number: Option<Number>) -> Result<&Control> {
    if let Some(number) = number {
        return number.find(page);
    }
    let inputs: Vec<&Control> = snapshot::usable(page)
        .filter(|control| control.role == "file")
        .collect();
    match inputs[..] {
        [only] => Ok(only),
        [] => {
            refuse!("the page has no file input"; "pass as `ref` the number of the button, drop zone or editor that takes files")
        }
        _ => {
            let list = some_of(inputs.iter().map(|input| snapshot::line(input)), 20, "; ");
            refuse!("the page has {} file inputs", inputs.len(); "pass one as `ref`: {list}")
        }
    }
}

/// The control itself if it is a file input, or the file input that it labels.
pub fn file_input<'a>(page: &'a Page, control: &'a Control) -> Result<Option<&'a Control>> {
    let input = control
        .label_for
        .and_then(|number| page.control(number))
        .unwrap_or(control);
    if input.is(ControlFlags::DISABLED) {
        refuse!("{} is disabled", snapshot::line(input); "do what the page needs to enable it first");
    }
    Ok(Some(input).filter(|input| input.role == "file"))
}

/// What is known of a control before it is touched.
pub fn describe(control: &Control) -> FileInput {
    let (multiple, directory) = (
        control.is(ControlFlags::MULTIPLE),
        control.is(ControlFlags::DIRECTORY),
    );
    FileInput {
        name: control.name.clone(),
        accept: control.accept.clone(),
        multiple,
        directory,
    }
}

/// Refuses files that the input cannot hold.
pub fn check_fit(input: &FileInput, files: &[File]) -> Result<()> {
    match (input.directory, files.iter().find(|file| file.is_folder())) {
        (false, Some(folder)) => {
            refuse!("{} is a folder, and this input takes files", folder.info().name; "name a file inside it")
        }
        (true, None) => {
            refuse!("this input takes a folder"; "pass a folder as filePath to scout_upload")
        }
        (false, None) if files.len() > 1 && !input.multiple => {
            refuse!("this input takes a single file, not {}", files.len(); "attach one; only an input marked `multiple` takes several")
        }
        _ => Ok(()),
    }
}

/// Hands over the files that `files_for` makes once it is known what the control accepts.
pub fn deliver(
    tab: &Tab,
    page: &Page,
    control: &Control,
    mut files_for: impl FnMut(&FileInput) -> Result<Vec<File>>,
) -> Result<Outcome> {
    let mut fitting = |input: &FileInput| {
        files_for(input).and_then(|files| check_fit(input, &files).map(|()| files))
    };
    if let Some(input) = file_input(page, control)? {
        return Ok(attach::set_files(
            tab,
            input.number,
            &borrow(&fitting(&describe(input))?),
        )?);
    }
    if control.is(ControlFlags::DESTRUCTIVE) {
        refuse!("{} looks destructive, so Scout will not click it", snapshot::line(control); "pass the file input itself, or list the name under `safe` in the config");
    }
    if let Some(chooser) = attach::click_for_chooser(tab, control.number)? {
        return Ok(chooser.answer(&borrow(&fitting(&chooser.input())?))?);
    }
    let files = files_for(&FileInput {
        multiple: true,
        ..describe(control)
    })?;
    // The click may have taken the control away, in which case it takes no files either.
    if tab.look()?.control(control.number).is_some() {
        for route in [attach::drop_files, attach::paste_files] {
            if let Some(outcome) = route(tab, control.number, &borrow(&files))? {
                return Ok(outcome);
            }
        }
    }
    refuse!("{} takes no files: a click opened no chooser, and it ignored a drop and a paste", snapshot::line(control);
        "take a snapshot, and pass a file input or the control that opens one")
}

pub fn borrow(files: &[File]) -> Vec<&File> {
    files.iter().collect()
}
