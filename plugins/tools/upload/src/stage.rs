//! `browser_upload_file`.

use scout_sdk::host::attach::{self, File};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::{Acting, Number};
use scout_tool_kit::snapshot::{line, quote, report};

use crate::attach::attached;
use crate::route;

/// Put real files into a file input, replacing what it holds. No chooser opens and nothing is submitted. For other controls use scout_upload.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct UploadFile {
    /// A file input or its label
    #[serde(alias = "ref")]
    index: Number,
    /// 1 to 50 absolute paths in the project
    paths: Vec<String>,
    #[serde(flatten)]
    acting: Acting,
}

impl Tool for UploadFile {
    const NAME: &str = "browser_upload_file";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        if !(1..=50).contains(&self.paths.len()) {
            refuse!("`paths` has {} entries", self.paths.len(); "pass 1 to 50");
        }
        let files = self
            .paths
            .iter()
            .map(|path| open(path))
            .collect::<Result<Vec<File>>>()?;
        self.acting.perform(|tab| {
            let page = tab.look()?;
            let control = self.index.find(&page)?;
            let Some(input) = route::file_input(&page, control)? else {
                refuse!("{} is not a file input or the label of one", line(control); "scout_upload handles buttons, drop zones and editors");
            };
            route::check_fit(&route::describe(input), &files)?;
            let outcome = attach::set_files(tab, input.number, &route::borrow(&files))?;
            let attachment = attached(&outcome.step)?;
            let names: Vec<String> = attachment.files.iter().map(|file| format!("{} ({} bytes)", quote(&file.name), file.size)).collect();
            let headline = match attachment.cleared {
                true => format!("Input [{}] was given {}; the app then emptied it.", input.number, names.join(", ")),
                false => format!("Input [{}] holds {}.", input.number, names.join(", ")),
            };
            Ok(report(headline, &outcome))
        })
    }
}

fn open(path: &str) -> Result<File> {
    let has_drive = path
        .get(1..3)
        .is_some_and(|root| root == ":\\" || root == ":/");
    if !path.starts_with('/') && !has_drive {
        refuse!("{path} is a relative path"; "pass an absolute one, or use scout_upload's filePath");
    }
    let file = File::open(path)?;
    if file.is_folder() {
        refuse!("{path} is a folder"; "name the files in it, or pass it to scout_upload for a directory input");
    }
    Ok(file)
}
