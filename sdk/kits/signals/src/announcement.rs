//! What a page announces about an action.

use scout_sdk::observation::{Page, Step};

use crate::message::messages;
use crate::tone::{Tone, tone};
use crate::words::has_any;

/// With more new texts than this, a step has brought up a new screen. Only the live regions and
/// the first heading of that screen speak of the action.
const MOST_NEW_TEXTS: usize = 4;

const KEEPS: &str = "\
    saved updated created added stored gespeichert enregistré* guardad* salvo salvat* opgeslagen \
    сохранен* 保存しました 已保存";

/// Unlike "not" or "only", these seldom stand on a page on which all is well.
const TROUBLE: &str = "\
    error* fail* unable couldn't could can't cannot wrong sorry oops unavailable offline retry again \
    problem* fehler* erreur* errore erro fout ошибка 失败 错误 エラー 오류";

/// A text with more characters than this is content.
const LONGEST_MESSAGE: usize = 200;

/// The message with which the page says that it has kept something.
pub fn announced_saving(step: &Step) -> Option<&str> {
    announced_success(step).filter(|text| has_any(&text.to_lowercase(), KEEPS))
}

/// Whether the page has told its user that something went wrong.
pub fn tells_of_trouble(step: &Step) -> bool {
    let is_announced = |text| step.looks.iter().any(|look| is_live(&look.page, text));
    let says_so = |text: &str| {
        let lower_case = text.to_lowercase().replace('’', "'");
        text.len() <= LONGEST_MESSAGE && has_any(&lower_case, TROUBLE)
    };
    let mut dialogs = step.effects_of("dialog");
    dialogs.any(|text| tone(text) != Tone::Success)
        || messages(step)
            .any(|text| says_so(text) || (tone(text) == Tone::Failure && is_announced(text)))
}

fn is_live(page: &Page, text: &str) -> bool {
    page.messages.iter().any(|message| message.contains(text))
}

/// The message with which the page says that the action has worked.
pub fn announced_success(step: &Step) -> Option<&str> {
    messages(step).find(|text| tone(text) == Tone::Success && speaks_of_the_action(step, text))
}

fn speaks_of_the_action(step: &Step, text: &str) -> bool {
    step.new_text.len() <= MOST_NEW_TEXTS
        || step.looks.iter().any(|look| announces(&look.page, text))
}

fn announces(page: &Page, text: &str) -> bool {
    let mut announcements = page.messages.iter().chain(page.headings.first());
    announcements.any(|announcement| announcement.contains(text))
}

/// Writes each number as `#`, because order numbers and times differ between runs.
pub fn without_numbers(text: &str) -> String {
    let mut masked = String::new();
    for letter in text.chars() {
        if !letter.is_ascii_digit() && letter != '#' {
            masked.push(letter);
        } else if !masked.ends_with('#') {
            masked.push('#');
        }
    }
    masked
}
