//! The result of `scout_upload`: what the page received, what the app did, and what to do next.

use scout_sdk::observation::{Attachment, Control, ControlFlags, FileInfo, Outcome, Request, Step};
use scout_sdk::{Result, Value, json};
use scout_signals::{Tone, complaint, messages, tone, violates_accept, without_file_names};
use scout_tool_kit::finding::findings_json;
use scout_tool_kit::script_failures::ScriptFailures;
use scout_tool_kit::snapshot::usable_controls;
use scout_tool_kit::text::shorten;

use crate::delivery::new_attachment;
use crate::writes::worst_write;

const MOST_FILES: usize = 100;
const MOST_REQUESTS: usize = 30;
const MOST_MESSAGES: usize = 10;
const LONGEST_NAME: usize = 80;
const LONGEST_URL: usize = 200;

/// Describes the step that attached the files.
pub fn upload_json(outcome: &Outcome) -> Result<Value> {
    let step = &outcome.step;
    let attachment = new_attachment(step)?;
    let Attachment { input, files, .. } = attachment;
    let reaction = Reaction::of(step, attachment);
    let file_rows: Vec<Value> = files.iter().take(MOST_FILES).map(file_json).collect();
    let request_rows: Vec<Value> = step
        .caused_requests()
        .filter(|request| request.is_api() || request.write)
        .take(MOST_REQUESTS)
        .map(request_json)
        .collect();
    let messages: Vec<&str> = messages(step).take(MOST_MESSAGES).collect();
    let mut result = json!({
        "summary": summary(attachment, &reaction),
        "input": { "name": input.name, "accept": input.accept, "multiple": input.multiple },
        "via": attachment.via,
        "files": file_rows,
        "acceptViolation": files.iter().any(|file| violates_accept(input, file)),
        "cleared": attachment.cleared,
        "stateChanging": step.caused_requests().any(|request| request.write),
        "requests": request_rows,
        "messages": messages,
        "findings": findings_json(&outcome.findings),
        "next": reaction.advice,
    });
    ScriptFailures::of([step]).add_to(&mut result);
    Ok(result)
}

fn summary(attachment: &Attachment, reaction: &Reaction) -> String {
    let files = match &attachment.files[..] {
        [file] => format!(
            "{} ({} bytes)",
            shorten(&file.name, LONGEST_NAME),
            file.size
        ),
        files => format!("{} files", files.len()),
    };
    let mut summary = format!(
        "Attached {files} via {}. {}",
        attachment.via, reaction.account
    );
    if attachment.cleared {
        summary += " The app emptied the input afterwards.";
    }
    summary
}

fn file_json(file: &FileInfo) -> Value {
    json!({ "name": file.name, "type": file.mime_type, "size": file.size })
}

fn request_json(request: &Request) -> Value {
    let mut row = json!({
        "method": request.method,
        "url": shorten(&request.url, LONGEST_URL),
        "status": request.status,
    });
    if let Some(reason) = &request.blocked {
        row["blocked"] = json!(reason);
    }
    row
}

/// What the app did when it was given the files, in words for the agent.
struct Reaction {
    /// What happened.
    account: String,
    /// What the agent should do next.
    advice: &'static str,
}

impl Reaction {
    fn of(step: &Step, attachment: &Attachment) -> Self {
        match worst_write(step.writes()) {
            Some(write) => Self::with_write(write, complaint(step)),
            None => Self::without_write(step, attachment),
        }
    }

    fn with_write(write: &Request, complaint: Option<&str>) -> Self {
        let call = format!("{} {}", write.method, write.route);
        let page_says = page_says(complaint);
        let Some(status) = write.status else {
            if write.failed() {
                return Self {
                    account: format!("{call} failed.{page_says}"),
                    advice: "Check that the server is up and takes a body of this size.",
                };
            }
            return Self {
                account: format!("{call} has not been answered yet."),
                advice: "Take a snapshot with wait_for_selector to see how it ends.",
            };
        };
        let advice = if status >= 500 {
            "The server broke on this file. Read its log."
        } else if status >= 400 || complaint.is_some() {
            "The server refused the file. Try one that it allows."
        } else {
            "The app sent a write on selection. Check the page before you submit anything."
        };
        Self {
            account: format!("{call} returned {status}.{page_says}"),
            advice,
        }
    }

    fn without_write(step: &Step, attachment: &Attachment) -> Self {
        let blocked = step
            .caused_requests()
            .find(|request| request.write && request.blocked.is_some());
        let complaint = complaint(step).or_else(|| repeated_complaint(step));
        if let Some(write) = blocked {
            Self {
                account: format!("Scout blocked {} {}.", write.method, write.route),
                advice: "To let it out, change `writes`, `block` or `sealed` in the config.",
            }
        } else if complaint.is_some() {
            Self {
                account: format!("Nothing was sent.{}", page_says(complaint)),
                advice: "The app seems to have refused the file. Try one that it allows.",
            }
        } else if attachment.cleared {
            Self {
                account: "Nothing was sent.".into(),
                advice: "The app may hold the file or may have dropped it. \
                         Submit the form to find out.",
            }
        } else {
            Self {
                account: "Nothing was sent yet.".into(),
                advice: how_to_send(step),
            }
        }
    }
}

/// A sentence to append that quotes the page's complaint, or no text if it made none.
fn page_says(complaint: Option<&str>) -> String {
    match complaint {
        Some(text) => format!(" The page says \"{text}\"."),
        None => String::new(),
    }
}

/// A complaint that stood on the page before, and that the page wrote again for this file. Or it
/// kept one standing after it had read the file, as a framework does when nothing has changed.
fn repeated_complaint(step: &Step) -> Option<&str> {
    let has_read = step.effects_of("file-read").next().is_some();
    let standing = step
        .page()
        .messages
        .iter()
        .filter(|_| has_read)
        .map(String::as_str);
    let mut replies = step.effects_of("reply").chain(standing);
    replies.find(|text| tone(&without_file_names(step, text)) == Tone::Failure)
}

fn how_to_send(step: &Step) -> &'static str {
    let form = step.control.as_ref().and_then(|control| control.form);
    let is_other = |control: &&Control| {
        step.control
            .as_ref()
            .is_none_or(|own| own.number != control.number)
    };
    let buttons = usable_controls(step.page()).filter(is_other);
    let mut buttons = buttons
        .filter(|control| control.role == "button" && !control.is(ControlFlags::PLAIN))
        .peekable();
    if buttons.peek().is_none() {
        "The page has no button that could send it. It may use the file where it is."
    } else if buttons
        .any(|button| button.is(ControlFlags::SUBMITS) && (form.is_none() || button.form == form))
    {
        "Click the form's submit button to send the file."
    } else {
        "The page may use the file where it is, or send it when one of its buttons is clicked."
    }
}
