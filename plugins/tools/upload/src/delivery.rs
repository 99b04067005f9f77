//! Hands files to a control in the way that it takes them: directly if it is a file input, or else
//! through a chooser, a drop or a paste.

use scout_sdk::host::attach::{self, File};
use scout_sdk::host::page::Tab;
use scout_sdk::observation::{Attachment, Control, ControlFlags, FileInput, Outcome, Page, Step};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::ControlNumber;
use scout_tool_kit::snapshot::{control_line, file_inputs, is_file_input, usable_controls};
use scout_tool_kit::text::some_of;

/// The control with that number, or else the page's only file input or drop zone.
pub fn target(page: &Page, number: Option<ControlNumber>) -> Result<&Control> {
    if let Some(number) = number {
        return number.find(page);
    }
    let inputs: Vec<&Control> = file_inputs(page).collect();
    match inputs[..] {
        [only] => Ok(only),
        [] if let [only] = drop_zones(page)[..] => Ok(only),
        [] => refuse!(
            "the page has no file input";
            "pass as `ref` the number of the button, drop zone or editor that takes files"
        ),
        _ => {
            let list = some_of(inputs.iter().copied().map(control_line), 20, "; ");
            refuse!("the page has {} file inputs", inputs.len(); "pass one as `ref`: {list}")
        }
    }
}

fn drop_zones(page: &Page) -> Vec<&Control> {
    usable_controls(page)
        .filter(|control| control.role == "dropzone")
        .collect()
}

/// The control itself if it is a file input, or the file input that it labels.
///
/// A disabled control is refused, whether or not it is a file input.
pub fn as_file_input<'a>(page: &'a Page, control: &'a Control) -> Result<Option<&'a Control>> {
    let labelled = control.label_for.and_then(|number| page.control(number));
    let input = labelled.unwrap_or(control);
    if input.is(ControlFlags::DISABLED) {
        refuse!("{} is disabled", control_line(input); "do what the page needs to enable it first");
    }
    Ok(is_file_input(input).then_some(input))
}

/// Hands over the files that `files_for` makes once it is known what the control accepts.
pub fn deliver(
    tab: &Tab,
    page: &Page,
    control: &Control,
    files_for: impl FnOnce(&FileInput) -> Result<Vec<File>>,
) -> Result<Outcome> {
    if let Some(input) = as_file_input(page, control)? {
        let files = files_for(&describe(input))?;
        return set_files(tab, input, &files);
    }
    if control.is(ControlFlags::DESTRUCTIVE) {
        refuse!(
            "{} looks destructive, so Scout will not click it", control_line(control);
            "pass the file input itself, or list the name under `safe` in the config"
        );
    }
    if let Some(chooser) = attach::click_for_chooser(tab, control.number)? {
        let input = chooser.input();
        let files = files_for(&input)?;
        check_fit(&input, &files)?;
        return Ok(chooser.answer(&borrowed(&files))?);
    }
    let files = files_for(&FileInput {
        multiple: true,
        ..describe(control)
    })?;
    match drop_or_paste(tab, control, &files)? {
        Some(outcome) => Ok(outcome),
        None => refuse!(
            "{} takes no files: a click opened no chooser, and it ignored a drop and a paste",
            control_line(control);
            "take a snapshot, and pass a file input or the control that opens one"
        ),
    }
}

/// Puts files into a file input, unless it cannot hold them.
pub fn set_files(tab: &Tab, input: &Control, files: &[File]) -> Result<Outcome> {
    check_fit(&describe(input), files)?;
    Ok(attach::set_files(tab, input.number, &borrowed(files))?)
}

/// The files that this step attached, as opposed to those of earlier steps.
pub fn new_attachment(step: &Step) -> Result<&Attachment> {
    match step
        .attachments
        .iter()
        .find(|attachment| !attachment.earlier)
    {
        Some(attachment) => Ok(attachment),
        None => refuse!("the page received no files"),
    }
}

/// Tries a drop and then a paste. There is no outcome if the page ignores both.
fn drop_or_paste(tab: &Tab, control: &Control, files: &[File]) -> Result<Option<Outcome>> {
    // The click for a chooser may have removed the control, in which case it takes no files.
    if tab.look()?.control(control.number).is_none() {
        return Ok(None);
    }
    let files = borrowed(files);
    if let Some(outcome) = attach::drop_files(tab, control.number, &files)? {
        return Ok(Some(outcome));
    }
    Ok(attach::paste_files(tab, control.number, &files)?)
}

/// What is known of a control before it is touched.
fn describe(control: &Control) -> FileInput {
    FileInput {
        name: control.name.clone(),
        accept: control.accept.clone(),
        multiple: control.is(ControlFlags::MULTIPLE),
        directory: control.is(ControlFlags::DIRECTORY),
    }
}

/// Refuses files that the input cannot hold.
fn check_fit(input: &FileInput, files: &[File]) -> Result<()> {
    let folder = files.iter().find(|file| file.is_folder());
    if input.directory {
        if folder.is_none() {
            refuse!("this input takes a folder"; "pass a folder as filePath to scout_upload");
        }
        return Ok(());
    }
    if let Some(folder) = folder {
        let name = folder.info().name;
        refuse!("{name} is a folder, and this input takes files"; "name a file inside it");
    }
    if files.len() > 1 && !input.multiple {
        refuse!(
            "this input takes a single file, not {}", files.len();
            "attach one; only an input marked `multiple` takes several"
        );
    }
    Ok(())
}

fn borrowed(files: &[File]) -> Vec<&File> {
    files.iter().collect()
}
