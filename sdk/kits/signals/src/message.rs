//! Finds the messages that a step brought up.

use scout_sdk::observation::Step;

use crate::tone::{Tone, tone};

/// A start of a file name with fewer characters than this could be an ordinary word.
const SHORTEST_CUT_NAME: usize = 16;

/// The text that a step brought up, the browser's own dialogs and validation bubbles included.
pub fn messages(step: &Step) -> impl Iterator<Item = &str> {
    step.new_text
        .iter()
        .map(String::as_str)
        .chain(step.effects_of("dialog").map(dialog_text))
        .chain(step.effects_of("invalid"))
}

/// The detail of a `dialog` effect is `KIND: TEXT`, and no other field gives the text alone.
fn dialog_text(detail: &str) -> &str {
    match detail.split_once(": ") {
        Some((_kind, text)) => text,
        None => detail,
    }
}

/// The first message that reports a failure. The names of attached files are no part of the tone.
pub fn complaint(step: &Step) -> Option<&str> {
    messages(step).find(|message| tone(&without_file_names(step, message)) == Tone::Failure)
}

/// The message without the names of the step's files.
pub fn without_file_names(step: &Step, message: &str) -> String {
    let mut rest = message.to_owned();
    for attachment in &step.attachments {
        for file in &attachment.files {
            rest = without_name(&rest, &file.name);
        }
    }
    rest
}

/// Removes a file's name, which a page may show whole, cut short, or with its markup rendered.
fn without_name(message: &str, name: &str) -> String {
    let rest = message.replace(name, "").replace(&without_tags(name), "");
    let Some(start) = longest_start_in(&rest, name) else {
        return rest;
    };
    rest.replace(&format!("{start}…"), "")
        .replace(&format!("{start}..."), "")
        .replace(start, "")
}

fn without_tags(name: &str) -> String {
    name.split('<')
        .map(|part| part.split_once('>').map_or(part, |(_tag, text)| text))
        .collect()
}

/// The longest start of the name that the message holds, if that is too long to be chance.
fn longest_start_in<'a>(message: &str, name: &'a str) -> Option<&'a str> {
    name.char_indices()
        .skip(SHORTEST_CUT_NAME)
        .map(|(end, _)| &name[..end])
        .take_while(|start| message.contains(start))
        .last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_when_it_is_cut_short_or_rendered() {
        let long = "long-name-".repeat(30) + ".pdf";
        for (shown, name) in [
            ("error.pdf", "error.pdf"),
            ("long-name-long-name-lo…", &long),
            ("a.pdf", "<i>a</i>.pdf"),
        ] {
            assert_eq!(without_name(&format!("Got {shown}!"), name), "Got !");
        }
        assert_eq!(without_name("Too long", &long), "Too long");
    }
}
