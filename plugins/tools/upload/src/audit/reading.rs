//! Decides from the steps of one trial what the app did with the file.

use scout_sdk::observation::{Attachment, Request, Step};
use scout_signals::{Tone, complaint, messages, tone, was_sent, without_file_names};
use scout_tool_kit::text::shorten;

use crate::writes::worst_write;

const LONGEST_QUOTE: usize = 120;
const SIZE_UNITS: [&str; 9] = ["b", "byte", "bytes", "kb", "kib", "mb", "mib", "gb", "gib"];

/// What the app did with a file.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    RejectedByClient,
    RejectedByServer,
    ServerError,
    /// The evidence supports none of the other verdicts.
    NoReaction,
}

impl Verdict {
    /// Whether the evidence decides the matter. No finding rests on a verdict that is not certain.
    pub fn is_certain(self) -> bool {
        self != Self::NoReaction
    }

    pub fn is_rejection(self) -> bool {
        matches!(self, Self::RejectedByClient | Self::RejectedByServer)
    }
}

/// A verdict and the grounds for it.
pub struct Reading {
    pub verdict: Verdict,
    /// The grounds, as a sentence for the agent.
    pub evidence: String,
    /// What the page said, without the file's name and size.
    pub messages: Vec<String>,
}

impl Reading {
    /// Reads the step that attached a file, and any step that submitted it.
    ///
    /// `valid_messages` is what the page said when it accepted a valid file.
    pub fn of(steps: &[Step], attachment: &Attachment, valid_messages: Option<&[String]>) -> Self {
        let response = PageResponse::of(steps, valid_messages);
        let (verdict, evidence) = match deciding_write(steps, attachment) {
            Some(write) => judge_sent(write, &response),
            None => judge_unsent(steps, attachment, &response),
        };
        Self {
            verdict,
            evidence,
            messages: response.messages,
        }
    }

    /// For a probe that showed nothing of how the app takes its file.
    pub fn undecided(evidence: String) -> Self {
        Self {
            verdict: Verdict::NoReaction,
            evidence,
            messages: Vec::new(),
        }
    }

    /// What the page said, if it accepted the file.
    pub fn messages_if_accepted(&self) -> Option<&[String]> {
        match self.verdict {
            Verdict::Accepted => Some(&self.messages),
            _ => None,
        }
    }
}

/// What the page said in a trial, beside what it said to a valid file.
struct PageResponse<'a> {
    /// Every message, without the file's name and size.
    messages: Vec<String>,
    /// The same for a valid file, if the app accepted one.
    valid_messages: Option<&'a [String]>,
    /// Whether a message complains about this file.
    objects: bool,
    /// A clause for the evidence that quotes the most telling message.
    quotation: String,
}

impl<'a> PageResponse<'a> {
    fn of(steps: &[Step], valid_messages: Option<&'a [String]>) -> Self {
        let mut generalised = Vec::new();
        for step in steps {
            generalised.extend(messages(step).map(|message| generalise(step, message)));
        }
        let objection = steps
            .iter()
            .find_map(|step| objection(step, valid_messages));
        let latest = steps.iter().rev().flat_map(messages).next();
        let quotation = match objection.or(latest) {
            Some(text) => format!("the page said \"{}\"", shorten(text, LONGEST_QUOTE)),
            None => "the page said nothing".into(),
        };
        Self {
            messages: generalised,
            valid_messages,
            objects: objection.is_some(),
            quotation,
        }
    }

    /// Whether the page announced success, or said nothing that sets this file apart.
    fn suggests_success(&self) -> bool {
        let mut tones = self.messages.iter().map(|message| tone(message));
        let announces_success = tones.any(|tone| tone == Tone::Success);
        let is_as_for_valid = self
            .valid_messages
            .is_none_or(|valid| valid == self.messages);
        announces_success || is_as_for_valid
    }
}

/// The first message of the step that complains about the file.
fn objection<'a>(step: &'a Step, valid_messages: Option<&[String]>) -> Option<&'a str> {
    let Some(valid_messages) = valid_messages else {
        return complaint(step);
    };
    // Standing hints such as "PDF only" come back with every answer, and are no complaint about
    // this file.
    messages(step).find(|message| {
        let message = generalise(step, message);
        tone(&message) == Tone::Failure && !valid_messages.contains(&message)
    })
}

/// The worst write, provided that it failed or that the file was sent.
fn deciding_write<'a>(steps: &'a [Step], attachment: &Attachment) -> Option<&'a Request> {
    let sends_the_file = |step| attachment.files.iter().any(|file| was_sent(step, file));
    // A page may parse the file at once, and send what it found when its button is clicked.
    let is_read_first = steps[0].effects_of("file-read").next().is_some();
    let write = worst_write(steps.iter().flat_map(Step::writes))?;
    if write.failed() || is_read_first || steps.iter().any(sends_the_file) {
        return Some(write);
    }
    None
}

/// The verdict and its evidence for a file that went to the server.
fn judge_sent(write: &Request, response: &PageResponse) -> (Verdict, String) {
    let call = format!("{} {}", write.method, write.route);
    let quotation = &response.quotation;
    let Some(status) = write.status else {
        let failure = write.failure.as_deref().unwrap_or("no answer in time");
        let evidence = format!("{call} ended with {failure}; {quotation}. That does not decide it");
        return (Verdict::NoReaction, evidence);
    };
    let mut evidence = format!("{call} returned {status}; {quotation}");
    let verdict = if status >= 500 {
        Verdict::ServerError
    } else if status >= 400 || response.objects {
        Verdict::RejectedByServer
    } else if response.suggests_success() {
        Verdict::Accepted
    } else {
        evidence += ", unlike for a valid file. That does not decide it";
        Verdict::NoReaction
    };
    (verdict, evidence)
}

/// The verdict and its evidence for a file that never left the page.
fn judge_unsent(
    steps: &[Step],
    attachment: &Attachment,
    response: &PageResponse,
) -> (Verdict, String) {
    let quotation = &response.quotation;
    let mut evidence = String::from("The file was not sent");
    if response.objects {
        evidence += &format!("; {quotation}");
        return (Verdict::RejectedByClient, evidence);
    }
    // Silence counts as a refusal only where a valid file, treated alike, was sent.
    if response.valid_messages.is_some() {
        if attachment.cleared {
            evidence += " and the input was emptied";
        }
        evidence += &format!(", whereas a valid one was; {quotation}");
        return (Verdict::RejectedByClient, evidence);
    }
    evidence += &format!("; {quotation}. That does not decide it");
    let was_submitted = steps.len() > 1;
    if !was_submitted {
        evidence += ". If a button sends it, pass that as `submit`";
    }
    (Verdict::NoReaction, evidence)
}

/// The message without what differs from file to file: names, numbers and units of size.
fn generalise(step: &Step, message: &str) -> String {
    let is_separator =
        |letter: char| letter.is_ascii_digit() || letter.is_whitespace() || ".,()".contains(letter);
    let message = without_file_names(step, message);
    let words: Vec<&str> = message
        .split(is_separator)
        .filter(|word| !word.is_empty() && !SIZE_UNITS.contains(&word.to_lowercase().as_str()))
        .collect();
    words.join(" ")
}
