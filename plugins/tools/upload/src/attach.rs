//! `scout_upload`.

use scout_sdk::host::attach::File;
use scout_sdk::host::page::{self, Tab};
use scout_sdk::observation::{Attachment, Outcome, Step};
use scout_sdk::tool::{FixtureKind, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_signals::{complaint, messages, violates_accept};
use scout_tool_kit::fixture::Choice;
use scout_tool_kit::input::{Number, Task};
use scout_tool_kit::{findings_json, shorten};

use crate::route;

const MOST_FILES: u64 = 50;
const LARGEST_FIXTURE: u64 = 100 << 20;

/// Attach a generated or real file to any upload control in the current tab, and say what the app did. Does not submit.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScoutUpload {
    /// Number of a file input, button, label, drop zone or editor. Default: the only file input
    #[serde(rename = "ref", alias = "index")]
    #[schemars(with = "Option<String>")]
    control: Option<Number>,
    /// Default: what the input accepts
    fixture: Option<FixtureKind>,
    /// A real file or folder in the project
    file_path: Option<String>,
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

    fn run(self) -> Result<Reply> {
        self.check()?;
        // Whatever can be made without the page is made first, so that bad input leaves the page untouched.
        let mut ready = match (&self.file_path, &self.fixture) {
            (Some(path), _) => Some(vec![self.label(File::open(path)?, 0)?]),
            (None, Some(kind)) => Some(self.fixtures(&Choice::named(&kind.0)?)?),
            (None, None) => None,
        };
        let tab = Tab::find(self.tab_id)?;
        let page = tab.look()?;
        let control = route::target(&page, self.control)?;
        let outcome = route::deliver(&tab, &page, control, |input| match ready.take() {
            Some(files) => Ok(files),
            None => self.fixtures(&Choice::fitting(input.accept.as_deref())?),
        })?;
        Ok(result(&outcome)?.into())
    }
}

impl ScoutUpload {
    fn check(&self) -> Result<()> {
        if self.file_path.is_some()
            && (self.fixture.is_some()
                || self.size.is_some()
                || self.count.is_some_and(|count| count != 1))
        {
            refuse!("`filePath` cannot go with `fixture`, `size` or `count`"; "pass a real file or describe a generated one");
        }
        if let Some(count) = self.count.filter(|count| !(1..=MOST_FILES).contains(count)) {
            refuse!("`count` is {count}"; "attach 1 to {MOST_FILES} files");
        }
        if let Some(size) = self.size.filter(|&size| size > LARGEST_FIXTURE) {
            refuse!("`size` is {size}, past the limit of {LARGEST_FIXTURE} bytes (100 MiB)"; "for more, pass a real file as filePath");
        }
        if let Some(name) = self
            .name
            .as_ref()
            .filter(|name| !(1..=512).contains(&name.chars().count()))
        {
            refuse!("`name` has {} characters", name.chars().count(); "use 1 to 512");
        }
        self.task.apply()?;
        if page::task().is_none() {
            refuse!("this session has no `task` yet"; "say in `task` what you are doing, such as \"Attaching the contract\"");
        }
        Ok(())
    }

    fn fixtures(&self, choice: &Choice) -> Result<Vec<File>> {
        (0..self.count.unwrap_or(1))
            .map(|index| self.label(choice.generate(index + 1, self.size)?, index))
            .collect()
    }

    /// Files after the first are numbered: `a.pdf`, `a-2.pdf`.
    fn label(&self, file: File, index: u64) -> Result<File> {
        if self.name.is_none() && self.mime_type.is_none() && index == 0 {
            return Ok(file);
        }
        let info = file.info();
        let mut name = self.name.clone().unwrap_or(info.name);
        if index > 0 {
            name.insert_str(
                name.rfind('.').unwrap_or(name.len()),
                &format!("-{}", index + 1),
            );
        }
        let mime_type = self
            .mime_type
            .as_deref()
            .or(self.name.is_none().then_some(info.mime_type.as_str()));
        Ok(file.relabel(&name, mime_type)?)
    }
}

/// The files that this step attached.
pub fn attached(step: &Step) -> Result<&Attachment> {
    Ok(step
        .attachments
        .iter()
        .find(|attachment| !attachment.earlier)
        .ok_or("the page received no files")?)
}

fn result(Outcome { step, findings }: &Outcome) -> Result<Value> {
    let attachment @ Attachment {
        via,
        input,
        files,
        cleared,
        ..
    } = attached(step)?;
    let requests = step.caused_requests().filter(|request| request.is_api() || request.write).take(30).map(|request| {
        let mut row = json!({ "method": request.method, "url": shorten(&request.url, 200), "status": request.status });
        request.blocked.iter().for_each(|reason| row["blocked"] = json!(reason));
        row
    });
    let (happened, next) = what_happened(step, attachment);
    let what = match &files[..] {
        [file] => format!("{} ({} bytes)", shorten(&file.name, 80), file.size),
        _ => format!("{} files", files.len()),
    };
    let emptied = if *cleared {
        " The app emptied the input afterwards."
    } else {
        ""
    };
    let seen: Vec<Value> = files
        .iter()
        .take(100)
        .map(|file| json!({ "name": file.name, "type": file.mime_type, "size": file.size }))
        .collect();
    Ok(json!({
        "summary": format!("Attached {what} via {via}. {happened}{emptied}"),
        "input": { "name": input.name, "accept": input.accept, "multiple": input.multiple },
        "via": via,
        "files": seen,
        "acceptViolation": files.iter().any(|file| violates_accept(input, file)),
        "cleared": cleared,
        "stateChanging": step.caused_requests().any(|request| request.write),
        "requests": requests.collect::<Vec<_>>(),
        "messages": messages(step).take(10).collect::<Vec<_>>(),
        "findings": findings_json(findings),
        "next": next,
    }))
}

fn what_happened(step: &Step, attachment: &Attachment) -> (String, &'static str) {
    let worst = step
        .writes()
        .max_by_key(|write| write.status.unwrap_or(u16::MAX));
    let blocked = step
        .caused_requests()
        .find(|request| request.write && request.blocked.is_some());
    let said = complaint(step)
        .map(|text| format!(" The page says \"{text}\"."))
        .unwrap_or_default();
    let Some(write) = worst else {
        return match (blocked, said.is_empty(), attachment.cleared) {
            (Some(write), ..) => (
                format!("Scout blocked {} {}.", write.method, write.route),
                "To let it out, change `writes`, `block` or `sealed` in the config.",
            ),
            (None, false, _) => (
                format!("Nothing was sent.{said}"),
                "The app seems to have refused the file. Try one that it allows.",
            ),
            (None, true, true) => (
                "Nothing was sent.".into(),
                "The app may hold the file or may have dropped it. Submit the form to find out.",
            ),
            (None, true, false) => (
                "Nothing was sent yet.".into(),
                "Click the form's submit button to send the file.",
            ),
        };
    };
    let call = format!("{} {}", write.method, write.route);
    match write.status {
        None if write.failed() => (
            format!("{call} failed.{said}"),
            "Check that the server is up and takes a body of this size.",
        ),
        None => (
            format!("{call} has not been answered yet."),
            "Take a snapshot with wait_for_selector to see how it ends.",
        ),
        Some(status @ 500..) => (
            format!("{call} returned {status}.{said}"),
            "The server broke on this file. Read its log.",
        ),
        Some(status) if status >= 400 || !said.is_empty() => (
            format!("{call} returned {status}.{said}"),
            "The server refused the file. Try one that it allows.",
        ),
        Some(status) => (
            format!("{call} returned {status}."),
            "The app sent a write on selection. Check the page before you submit anything.",
        ),
    }
}
