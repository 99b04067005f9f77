//! Decides whether an app took an attached file, and words the findings about that.

use scout_accept::Accept;
use scout_sdk::observation::{FileInfo, FileInput, Step};

use crate::message::{complaint, messages, without_file_names};
use crate::tone::{Tone, tone};
use crate::words::has_any;

/// Whether the step sent this file to a server: as a body, in a form, or by reading it and then
/// making a write.
pub fn was_sent(step: &Step, file: &FileInfo) -> bool {
    let has_effect = |kind| step.effects_of(kind).any(|name| name == file.name);
    let was_used = has_effect("file-sent") || has_effect("file-read");
    was_used && step.writes().next().is_some()
}

/// Whether the file was sent, and neither the server nor the page objected.
pub fn was_taken(step: &Step, file: &FileInfo) -> bool {
    let writes_succeeded = step
        .writes()
        .all(|write| write.status.is_some_and(|status| status < 400));
    was_sent(step, file) && writes_succeeded && complaint(step).is_none() && !asks_for_a_type(step)
}

/// Whether a message names an accepted type, as the polite refusal "Please choose a PNG image."
/// does.
fn asks_for_a_type(step: &Step) -> bool {
    let type_words: Vec<&str> = step
        .attachments
        .iter()
        .filter_map(|attachment| attachment.input.accept.as_deref())
        .flat_map(|accept| accept.split(|letter: char| !letter.is_alphanumeric()))
        .collect();
    let type_words = type_words.join(" ").to_lowercase();
    messages(step).any(|message| {
        let text = without_file_names(step, message).to_lowercase();
        tone(&text) != Tone::Success && has_any(&text, &type_words)
    })
}

/// Whether the input's `accept` leaves the file out.
pub fn violates_accept(input: &FileInput, file: &FileInfo) -> bool {
    !Accept::parse(input.accept.as_deref()).allows(&file.name, &file.mime_type)
}

/// The words that open a finding about an input, such as `Upload "Contract"`.
pub fn subject(input: &FileInput) -> String {
    if input.name.is_empty() {
        "An unnamed upload".into()
    } else {
        format!("Upload \"{}\"", input.name)
    }
}

/// The message of the finding that a file outside `accept` was taken.
pub fn taken_outside_accept(input: &FileInput, file: &FileInfo) -> String {
    let taken = match file.name.rsplit_once('.') {
        Some((_stem, extension)) => format!("a .{extension} file"),
        None => "a file with no extension".into(),
    };
    let subject = subject(input);
    let accept = input.accept.as_deref().unwrap_or_default();
    format!("{subject} took {taken}, though it accepts only {accept}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_names_the_input_and_the_extension_but_not_the_file() {
        for (input_name, file_name, expected) in [
            ("Photo", "a.pdf.exe", "Upload \"Photo\" took a .exe file"),
            (
                "",
                "notes",
                "An unnamed upload took a file with no extension",
            ),
        ] {
            let input = FileInput {
                name: input_name.into(),
                accept: Some(".png".into()),
                multiple: false,
                directory: false,
            };
            let file = FileInfo {
                name: file_name.into(),
                mime_type: String::new(),
                size: 1,
            };
            assert_eq!(
                taken_outside_accept(&input, &file),
                format!("{expected}, though it accepts only .png")
            );
        }
    }
}
