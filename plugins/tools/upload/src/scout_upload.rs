//! `scout_upload` attaches a generated or a real file to any kind of upload control.

use scout_sdk::host::attach::File;
use scout_sdk::host::page::{self, Tab};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::{ControlNumber, Task};

use crate::delivery;
use crate::upload_report::upload_json;
use crate::wish::FileWish;

const MOST_FILES: u64 = 50;
const LARGEST_FIXTURE: u64 = 100 << 20;
const LONGEST_NAME: usize = 512;

/// Attach a generated or real file to any upload control in the current tab, and say what the app
/// did. Does not submit.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScoutUpload {
    /// Number of a file input, button, label, drop zone or editor. Default: the only file input
    #[serde(rename = "ref", alias = "index")]
    #[schemars(with = "Option<String>")]
    control: Option<ControlNumber>,
    #[serde(flatten)]
    wish: FileWish,
    /// Overrides the file name
    name: Option<String>,
    /// Exact bytes of the fixture
    size: Option<u64>,
    count: Option<u64>,
    /// The type that the page is told
    mime_type: Option<String>,
    #[serde(flatten)]
    task: Task,
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session: Option<String>,
    #[schemars(skip)]
    #[serde(rename = "tab_id")]
    tab_id: Option<u32>,
}

impl Tool for ScoutUpload {
    const NAME: &str = "scout_upload";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        self.check()?;
        self.require_task()?;
        // Files that do not depend on the page are made first, so that bad input leaves the page
        // untouched.
        let requested = self.requested_files()?;
        let tab = Tab::find(self.tab_id)?;
        let page = tab.look()?;
        let control = delivery::target(&page, self.control)?;
        let outcome = delivery::deliver(&tab, &page, control, |input| match requested {
            Some(files) => Ok(files),
            None => self.files(input.accept.as_deref()),
        })?;
        Ok(upload_json(&outcome)?.into())
    }
}

impl ScoutUpload {
    fn count(&self) -> u64 {
        self.count.unwrap_or(1)
    }

    fn check(&self) -> Result<()> {
        let count = self.count();
        let describes_a_fixture = self.wish.fixture.is_some() || self.size.is_some() || count != 1;
        if self.wish.file_path.is_some() && describes_a_fixture {
            refuse!(
                "`filePath` cannot go with `fixture`, `size` or `count`";
                "pass a real file or describe a generated one"
            );
        }
        self.wish.check()?;
        if self.wish.content.is_some() && self.size.is_some() {
            refuse!("`content` cannot go with `size`"; "the file is as long as its text");
        }
        if !(1..=MOST_FILES).contains(&count) {
            refuse!("`count` is {count}"; "attach 1 to {MOST_FILES} files");
        }
        if let Some(size) = self.size
            && size > LARGEST_FIXTURE
        {
            refuse!(
                "`size` is {size}, past the limit of {LARGEST_FIXTURE} bytes (100 MiB)";
                "for more, pass a real file as filePath"
            );
        }
        if let Some(name) = &self.name {
            let length = name.chars().count();
            if !(1..=LONGEST_NAME).contains(&length) {
                refuse!("`name` has {length} characters"; "use 1 to {LONGEST_NAME}");
            }
        }
        Ok(())
    }

    /// Applies the call's task, and refuses if the session still has none.
    fn require_task(&self) -> Result<()> {
        self.task.apply()?;
        if page::task().is_none() {
            refuse!(
                "this session has no `task` yet";
                "say in `task` what you are doing, such as \"Attaching the contract\""
            );
        }
        Ok(())
    }

    /// The files that the call names by path or by kind. Without either, the control decides.
    fn requested_files(&self) -> Result<Option<Vec<File>>> {
        self.wish.is_fixed().then(|| self.files(None)).transpose()
    }

    /// As many files as the call asks for. Each has its number as its seed.
    fn files(&self, accept: Option<&str>) -> Result<Vec<File>> {
        (1..=self.count())
            .map(|number| self.relabel(self.wish.file(accept, number, self.size)?, number))
            .collect()
    }

    /// Gives a file the name and type that the call asks for.
    ///
    /// Files after the first have their number in the name: `a.pdf`, `a-2.pdf`.
    fn relabel(&self, file: File, number: u64) -> Result<File> {
        if self.name.is_none() && self.mime_type.is_none() && number == 1 {
            return Ok(file);
        }
        let info = file.info();
        let mut name = self.name.clone().unwrap_or(info.name);
        if number > 1 {
            let stem_end = name.rfind('.').unwrap_or(name.len());
            name.insert_str(stem_end, &format!("-{number}"));
        }
        let mime_type = match (&self.mime_type, &self.name) {
            (Some(wanted), _) => Some(wanted.as_str()),
            // The page is told the type that the new name implies.
            (None, Some(_)) => None,
            (None, None) => Some(info.mime_type.as_str()),
        };
        Ok(file.relabel(&name, mime_type)?)
    }
}
