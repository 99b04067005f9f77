//! Reads what an app did from a step: the tone of its messages, and whether it took a file.

use scout_accept::Accept;
use scout_sdk::observation::{FileInfo, FileInput, Step};

/// What a message tells its reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Success,
    Failure,
    Neutral,
}

// A trailing `*` matches any ending. Words in scripts without spaces match anywhere.
const FAILURE: &str = "error* fail* invalid unable cannot can't couldn't didn't wasn't isn't doesn't don't won't not \
    unsupported reject* refus* denied forbidden wrong problem* sorry oops unsuccessful* unsaved exceed* \
    corrupt* damaged disallowed unavailable offline retry \
    fehler* fehlgeschlagen ungültig* nicht erreur* échec échoué* invalide impossible pas fallo falló inválid* \
    errore erro falha* fout mislukt niet ошибка не 失败 错误 失敗 エラー できません 실패 오류";
/// These mean a failure unless an earlier sentence has announced success: "Uploaded. Only you can see it."
const RESERVATION: &str = "too only must empty again nothing";
const SUCCESS: &str = "success* succeeded saved created updated deleted sent submitted uploaded added placed \
    published imported confirmed thanks thank received gespeichert erfolgreich erstellt gesendet succès enregistré* \
    envoyé* éxito guardad* enviad* sucesso salvo salvat* opgeslagen успешно сохранен* 成功 保存しました 已保存 完了しました 성공";
/// Longer text is content, not a message.
const LONGEST_MESSAGE: usize = 200;
/// A shorter start of a name could be an ordinary word.
const SHORTEST_CUT_NAME: usize = 16;

/// Any word of failure outweighs words of success: "not saved" is a failure.
pub fn tone(text: &str) -> Tone {
    let text = text.to_lowercase().replace('’', "'");
    let opening = text.split_inclusive(['.', '!']).next().unwrap_or_default();
    match text.chars().count() {
        length if length > LONGEST_MESSAGE => Tone::Neutral,
        _ if has(&text, FAILURE) => Tone::Failure,
        _ if has(opening, SUCCESS) && !has(opening, RESERVATION) => Tone::Success,
        _ if has(&text, RESERVATION) => Tone::Failure,
        _ if has(&text, SUCCESS) => Tone::Success,
        _ => Tone::Neutral,
    }
}

/// Whether the text has a word of the list. "0 errors", "errors: 0" and "no errors" have none.
fn has(text: &str, list: &str) -> bool {
    let all: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
        .filter(|word| !word.is_empty())
        .collect();
    let is_denied = |at: usize| {
        (at > 0 && ["0", "no", "zero", "without"].contains(&all[at - 1]))
            || text.contains(&format!("{}: 0", all[at]))
    };
    let words: Vec<&str> = (0..all.len())
        .filter(|&at| !is_denied(at))
        .map(|at| all[at])
        .collect();
    list.split(' ').any(|entry| match entry.strip_suffix('*') {
        Some(stem) => words.iter().any(|word| word.starts_with(stem)),
        None if entry.starts_with(|letter| letter >= '\u{3000}') => text.contains(entry),
        None => words.contains(&entry),
    })
}

/// The text that a step brought up, the browser's own dialogs and validation bubbles included.
pub fn messages(step: &Step) -> impl Iterator<Item = &str> {
    let dialogs = step
        .effects_of("dialog")
        .map(|dialog| dialog.split_once(": ").map_or(dialog, |(_, text)| text));
    step.new_text
        .iter()
        .map(String::as_str)
        .chain(dialogs)
        .chain(step.effects_of("invalid"))
}

/// The first message that reports a failure. The names of attached files are no part of the tone.
pub fn complaint(step: &Step) -> Option<&str> {
    messages(step).find(|message| tone(&without_file_names(step, message)) == Tone::Failure)
}

/// `message` without the names of the step's files.
pub fn without_file_names(step: &Step, message: &str) -> String {
    let files = step
        .attachments
        .iter()
        .flat_map(|attachment| &attachment.files);
    files.fold(message.to_owned(), |rest, file| {
        without_name(&rest, &file.name)
    })
}

/// A page may show a name whole, cut short, or with the markup in it rendered.
fn without_name(message: &str, name: &str) -> String {
    let rendered: String = name
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text))
        .collect();
    let rest = message.replace(name, "").replace(&rendered, "");
    let starts = name
        .char_indices()
        .skip(SHORTEST_CUT_NAME)
        .map(|(end, _)| &name[..end]);
    match starts.take_while(|start| rest.contains(start)).last() {
        Some(start) => rest
            .replace(&format!("{start}…"), "")
            .replace(&format!("{start}..."), "")
            .replace(start, ""),
        None => rest,
    }
}

/// Whether the step sent this file to a server: as a body, in a form, or by reading it and then writing.
pub fn was_sent(step: &Step, file: &FileInfo) -> bool {
    let named = |kind| step.effects_of(kind).any(|name| name == file.name);
    (named("file-sent") || named("file-read")) && step.writes().next().is_some()
}

/// Whether the file was sent, and neither the server nor the page objected.
pub fn was_taken(step: &Step, file: &FileInfo) -> bool {
    let answered = step
        .writes()
        .all(|write| write.status.is_some_and(|status| status < 400));
    was_sent(step, file) && answered && complaint(step).is_none() && !asks_for_a_type(step)
}

/// A refusal can be polite: "Please choose a PNG image."
fn asks_for_a_type(step: &Step) -> bool {
    let accepted = step
        .attachments
        .iter()
        .filter_map(|attachment| attachment.input.accept.as_deref());
    let types: Vec<&str> = accepted
        .flat_map(|accept| accept.split(|letter: char| !letter.is_alphanumeric()))
        .collect();
    let list = types.join(" ").to_lowercase();
    let texts = messages(step).map(|message| without_file_names(step, message).to_lowercase());
    texts
        .filter(|text| tone(text) != Tone::Success)
        .any(|text| has(&text, &list))
}

/// Whether the input's `accept` leaves the file out.
pub fn violates_accept(input: &FileInput, file: &FileInfo) -> bool {
    !Accept::parse(input.accept.as_deref()).allows(&file.name, &file.mime_type)
}

/// `Upload "Contract"`, to open a finding's message.
pub fn subject(input: &FileInput) -> String {
    if input.name.is_empty() {
        "An unnamed upload".into()
    } else {
        format!("Upload \"{}\"", input.name)
    }
}

/// The message of the finding that a file outside `accept` was taken.
pub fn taken_outside_accept(input: &FileInput, file: &FileInfo) -> String {
    let kind = file
        .name
        .rsplit_once('.')
        .map_or("a file with no extension".into(), |(_, end)| {
            format!("a .{end} file")
        });
    format!(
        "{} took {kind}, though it accepts only {}",
        subject(input),
        input.accept.as_deref().unwrap_or_default()
    )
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

    #[test]
    fn failure_outweighs_success_and_words_match_whole() {
        for (text, expected) in [
            ("Saved!", Tone::Success),
            ("Your changes were not saved", Tone::Failure),
            ("We couldn’t get that uploaded", Tone::Failure),
            ("Upload unsuccessful", Tone::Failure),
            ("Notes updated", Tone::Success),
            ("Upload complete: 1 imported, 0 errors", Tone::Success),
            ("Imported: 3, failed: 0", Tone::Success),
            ("0 imported, 1 error", Tone::Failure),
            ("Uploaded. Only you can see this photo.", Tone::Success),
            ("Only PDFs can be uploaded.", Tone::Failure),
            ("Saving…", Tone::Neutral),
            ("Present", Tone::Neutral),
            ("保存に失敗しました", Tone::Failure),
            ("Erfolgreich gespeichert", Tone::Success),
        ] {
            assert_eq!(tone(text), expected, "{text}");
        }
    }
}
