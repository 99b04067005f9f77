//! `browser_upload_file` puts real files into a file input, and does nothing else to the page.

use scout_sdk::host::attach::File;
use scout_sdk::observation::{Attachment, Control};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::{ActionOptions, ControlNumber};
use scout_tool_kit::snapshot::control_line;
use scout_tool_kit::text::quote;

use crate::delivery;

const MOST_PATHS: usize = 50;

/// Put real files into a file input, replacing what it holds. No chooser opens and nothing is
/// submitted. For other controls use scout_upload.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct UploadFile {
    /// A file input or its label
    #[serde(alias = "ref")]
    index: ControlNumber,
    /// 1 to 50 absolute paths in the project
    paths: Vec<String>,
    #[serde(flatten)]
    options: ActionOptions,
}

impl Tool for UploadFile {
    const NAME: &str = "browser_upload_file";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        if !(1..=MOST_PATHS).contains(&self.paths.len()) {
            refuse!("`paths` has {} entries", self.paths.len(); "pass 1 to {MOST_PATHS}");
        }
        let mut files = Vec::new();
        for path in &self.paths {
            files.push(open(path)?);
        }
        self.options.perform(|tab| {
            let page = tab.look()?;
            let control = self.index.find(&page)?;
            let Some(input) = delivery::as_file_input(&page, control)? else {
                refuse!(
                    "{} is not a file input or the label of one", control_line(control);
                    "scout_upload handles buttons, drop zones and editors"
                );
            };
            let outcome = delivery::set_files(tab, input, &files)?;
            let attachment = delivery::new_attachment(&outcome.step)?;
            Ok((headline(input, attachment), outcome))
        })
    }
}

fn headline(input: &Control, attachment: &Attachment) -> String {
    let files: Vec<String> = attachment
        .files
        .iter()
        .map(|file| format!("{} ({} bytes)", quote(&file.name), file.size))
        .collect();
    let files = files.join(", ");
    let number = input.number;
    if attachment.cleared {
        format!("Input [{number}] was given {files}; the app then emptied it.")
    } else {
        format!("Input [{number}] holds {files}.")
    }
}

fn open(path: &str) -> Result<File> {
    if !is_absolute(path) {
        refuse!(
            "{path} is a relative path";
            "pass an absolute one, or use scout_upload's filePath"
        );
    }
    let file = File::open(path)?;
    if file.is_folder() {
        refuse!(
            "{path} is a folder";
            "name the files in it, or pass it to scout_upload for a directory input"
        );
    }
    Ok(file)
}

/// A plugin does not know the host's system, so the paths of both Unix and Windows count.
fn is_absolute(path: &str) -> bool {
    let has_drive = matches!(path.get(1..3), Some(":\\" | ":/"));
    path.starts_with('/') || has_drive
}
