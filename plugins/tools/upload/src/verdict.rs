//! Decides from the steps of one probe what the app did with the file.

use scout_sdk::observation::{Attachment, Request, Step};
use scout_signals::{Tone, complaint, messages, tone, was_sent, without_file_names};

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    RejectedByClient,
    RejectedByServer,
    ServerError,
    NoReaction,
}

pub struct Reading {
    pub verdict: Verdict,
    pub evidence: String,
    /// False where the verdict is only the nearest of the five. No finding rests on such a reading.
    pub certain: bool,
    /// What the page said, without the file's name and size.
    pub said: Vec<String>,
}

/// `steps` are the selection and any submit. `on_valid` is what the page said to a valid file that it accepted.
pub fn read(steps: &[Step], attachment: &Attachment, on_valid: Option<&[String]>) -> Reading {
    let general = |step, message| without_sizes(&without_file_names(step, message));
    let said: Vec<String> = steps
        .iter()
        .flat_map(|step| messages(step).map(move |message| general(step, message)))
        .collect();
    let is_usual =
        |message: &str| on_valid.is_some_and(|usual| usual.iter().any(|other| other == message));
    // Standing hints such as "PDF only" come back with every answer, and are no complaint about this file.
    let objection = steps.iter().find_map(|step| match on_valid {
        Some(_) => messages(step).find(|&text| {
            tone(&general(step, text)) == Tone::Failure && !is_usual(&general(step, text))
        }),
        None => complaint(step),
    });
    let shown = objection.or_else(|| steps.iter().rev().flat_map(messages).next());
    let quoted = shown.map_or("the page said nothing".into(), |text| {
        format!("the page said \"{}\"", scout_tool_kit::shorten(text, 120))
    });
    let reading = |verdict, certain, evidence: String| Reading {
        verdict,
        evidence,
        certain,
        said: said.clone(),
    };

    let sent = steps
        .iter()
        .any(|step| attachment.files.iter().any(|file| was_sent(step, file)));
    let worst = steps
        .iter()
        .flat_map(Step::writes)
        .max_by_key(|write| write.status.unwrap_or(u16::MAX));
    if let Some(Request {
        method,
        route,
        status,
        failure,
        ..
    }) = worst.filter(|write| sent || write.failed())
    {
        let Some(status) = status else {
            let how = failure.as_deref().unwrap_or("no answer in time");
            return reading(
                Verdict::NoReaction,
                false,
                format!("{method} {route} ended with {how}; {quoted}. That does not decide it"),
            );
        };
        let evidence = format!("{method} {route} returned {status}; {quoted}");
        let is_praised = said.iter().any(|message| tone(message) == Tone::Success);
        return match status {
            500.. => reading(Verdict::ServerError, true, evidence),
            400.. => reading(Verdict::RejectedByServer, true, evidence),
            _ if objection.is_some() => reading(Verdict::RejectedByServer, true, evidence),
            _ if is_praised || on_valid.is_none_or(|usual| usual == said) => {
                reading(Verdict::Accepted, true, evidence)
            }
            _ => reading(
                Verdict::NoReaction,
                false,
                format!("{evidence}, unlike for a valid file. That does not decide it"),
            ),
        };
    }
    if objection.is_some() {
        return reading(
            Verdict::RejectedByClient,
            true,
            format!("The file was not sent; {quoted}"),
        );
    }
    // Silence counts as a refusal only where a valid file, treated alike, was sent.
    if on_valid.is_some() {
        let emptied = if attachment.cleared {
            " and the input was emptied"
        } else {
            ""
        };
        return reading(
            Verdict::RejectedByClient,
            true,
            format!("The file was not sent{emptied}, whereas a valid one was; {quoted}"),
        );
    }
    let advice = if steps.len() == 1 {
        ". If a button sends it, pass that as `submit`"
    } else {
        ""
    };
    reading(
        Verdict::NoReaction,
        false,
        format!("The file was not sent; {quoted}. That does not decide it{advice}"),
    )
}

/// The text without numbers and units of size, which differ from file to file.
fn without_sizes(message: &str) -> String {
    const UNITS: [&str; 9] = ["b", "byte", "bytes", "kb", "kib", "mb", "mib", "gb", "gib"];
    let words = message.split(|letter: char| {
        letter.is_ascii_digit() || letter.is_whitespace() || ".,()".contains(letter)
    });
    words
        .filter(|word| !word.is_empty() && !UNITS.contains(&word.to_lowercase().as_str()))
        .collect::<Vec<_>>()
        .join(" ")
}
