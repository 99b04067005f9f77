//! A page as text for an agent: what it says, and one numbered line for each control.

use scout_sdk::host::page::Piece;
use scout_sdk::json;
use scout_sdk::observation::{Control, ControlFlags, Page};

use crate::outline;
use crate::paging::Paging;
use crate::text::{LONGEST_QUOTE, listing, quote, quoted_listing, shorten, some_of};

pub(crate) const LONGEST_URL: usize = 500;
const LONGEST_ACCEPT: usize = 200;
const MOST_HEADINGS: usize = 20;
const MOST_MESSAGES: usize = 10;
const MOST_OPTIONS: usize = 12;
const MOST_FILE_INPUTS: usize = 50;

/// The flags that a control's line shows, in order, each with its word.
const SHOWN_FLAGS: [(ControlFlags, &str); 12] = [
    (ControlFlags::MULTIPLE, "multiple"),
    (ControlFlags::DIRECTORY, "directory"),
    (ControlFlags::HIDDEN, "hidden"),
    (ControlFlags::DISABLED, "disabled"),
    (ControlFlags::CHECKED, "checked"),
    (ControlFlags::EXPANDED, "expanded"),
    (ControlFlags::SELECTED, "selected"),
    (ControlFlags::PRESSED, "pressed"),
    (ControlFlags::REQUIRED, "required"),
    (ControlFlags::READONLY, "readonly"),
    (ControlFlags::TAKES_DROP, "takes-drop"),
    (ControlFlags::DESTRUCTIVE, "destructive"),
];

/// The controls that a person could use now: all but those behind a modal dialog.
pub fn usable_controls(page: &Page) -> impl Iterator<Item = &Control> {
    page.controls
        .iter()
        .filter(|control| !(page.modal && control.is(ControlFlags::BEHIND)))
}

/// The usable controls that are file inputs.
pub fn file_inputs(page: &Page) -> impl Iterator<Item = &Control> {
    usable_controls(page).filter(|control| is_file_input(control))
}

/// Whether the control is an `<input type="file">`.
pub fn is_file_input(control: &Control) -> bool {
    control.role == "file"
}

/// A snapshot of the controls alone, of about `budget` bytes at most.
pub fn render(page: &Page, paging: Paging, budget: usize) -> String {
    let mut head = title_and_url(page);
    head.extend(quoted_listing("Headings", &page.headings, MOST_HEADINGS));
    head.extend(quoted_listing("Messages", &page.messages, MOST_MESSAGES));
    let lines = usable_controls(page).map(|control| state_line(page, control));
    let mut all = paged(head, "Controls", lines.collect(), paging, budget);
    all.extend(file_input_line(page));
    all.join("\n")
}

/// A snapshot with the page's text among its controls. With `find`, it has only what matches.
pub fn render_text(
    page: &Page,
    pieces: &[Piece],
    find: Option<&str>,
    paging: Paging,
    budget: usize,
) -> String {
    text_under(title_and_url(page), page, pieces, find, paging, budget)
}

/// What has the wanted text, for a result that has said already which page this is.
pub fn render_found(page: &Page, pieces: &[Piece], wanted: &str, budget: usize) -> String {
    text_under(
        Vec::new(),
        page,
        pieces,
        Some(wanted),
        Paging::default(),
        budget,
    )
}

fn text_under(
    mut head: Vec<String>,
    page: &Page,
    pieces: &[Piece],
    find: Option<&str>,
    paging: Paging,
    budget: usize,
) -> String {
    let is_short = |message: &&String| message.chars().count() <= LONGEST_QUOTE;
    let messages: Vec<String> = page
        .messages
        .iter()
        .filter(is_short)
        .take(MOST_MESSAGES)
        .cloned()
        .collect();
    head.extend(quoted_listing("Messages", &messages, MOST_MESSAGES));

    let mut lines = outline::lines_of(page, pieces, &messages);
    let mut last_line = file_input_line(page);
    if let Some(wanted) = find {
        let passed_over;
        (lines, passed_over) = outline::matching(lines, wanted);
        last_line = match passed_over {
            _ if lines.is_empty() => Some(format!("No other line holds {}.", quote(wanted))),
            0 => None,
            more => Some(format!(
                "{more} more lines hold it as part of a longer number."
            )),
        };
    }
    let lines = lines.into_iter().map(|line| line.text).collect();
    let mut all = paged(head, "Lines", lines, paging, budget);
    all.extend(last_line);
    all.join("\n")
}

fn title_and_url(page: &Page) -> Vec<String> {
    vec![
        format!("Title: {}", quote(&page.title)),
        format!("URL: {}", shorten(&page.url, LONGEST_URL)),
    ]
}

fn paged(
    mut head: Vec<String>,
    what: &str,
    lines: Vec<String>,
    paging: Paging,
    budget: usize,
) -> Vec<String> {
    let room = budget.saturating_sub(head.iter().map(String::len).sum());
    let portion = paging.take(lines.into_iter(), room, String::len);
    head.extend(portion.items);
    head.extend(portion.omitted.map(|omitted| format!("{what}: {omitted}")));
    head
}

/// A control's line in a snapshot, which also says whether a dialog or a menu lies over it.
pub(crate) fn state_line(page: &Page, control: &Control) -> String {
    let line = control_line(control);
    let is_behind = control.is(ControlFlags::BEHIND) && !page.modal;
    if is_behind {
        format!("{line} behind")
    } else {
        line
    }
}

fn file_input_line(page: &Page) -> Option<String> {
    let inputs = file_inputs(page).map(file_input_mention);
    listing("FILE INPUTS", inputs, MOST_FILE_INPUTS)
}

fn file_input_mention(input: &Control) -> String {
    if input.is(ControlFlags::HIDDEN) {
        format!("[{}] hidden", input.number)
    } else {
        format!("[{}]", input.number)
    }
}

/// A control's number, role and name, as in `[7] file "Contract"`.
pub fn control_label(control: &Control) -> String {
    let name = quote(&control.name);
    format!("[{}] {} {name}", control.number, control.role)
}

/// A control's label and state, as in `[7] file "Contract" accept=.pdf multiple hidden`.
pub fn control_line(control: &Control) -> String {
    let mut parts = vec![control_label(control)];
    if let Some(accept) = &control.accept {
        let accept: String = accept.split_whitespace().collect();
        parts.push(format!("accept={}", shorten(&accept, LONGEST_ACCEPT)));
    }
    if let Some(value) = &control.value
        && !value.is_empty()
    {
        parts.push(format!("value={}", json!(value)));
    }
    if !control.options.is_empty() {
        let options = control.options.iter().map(|option| quote(option));
        let options = some_of(options, MOST_OPTIONS, ", ");
        parts.push(format!("options=[{options}]"));
    }
    for (flag, word) in SHOWN_FLAGS {
        if control.is(flag) {
            parts.push(word.to_owned());
        }
    }
    for (is_so, word) in [
        (control.is_draggable(), "draggable"),
        (control.is_hoverable(), "hoverable"),
    ] {
        if is_so {
            parts.push(word.to_owned());
        }
    }
    parts.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{button, page};

    fn hidden_file_input() -> Control {
        Control {
            role: "file".into(),
            accept: Some(".pdf, .png".into()),
            flags: ControlFlags::HIDDEN | ControlFlags::MULTIPLE | ControlFlags::FIELD,
            ..button(7, "Contract")
        }
    }

    #[test]
    fn a_line_shows_what_the_control_holds_and_its_state() {
        let empty = Control {
            value: Some(String::new()),
            ..button(1, "Save")
        };
        let select = Control {
            role: "combobox".into(),
            value: Some("S".into()),
            options: vec!["S".into(), "M".into()],
            ..button(2, "Size")
        };
        for (control, expected) in [
            (empty, r#"[1] button "Save""#),
            (
                select,
                r#"[2] combobox "Size" value="S" options=["S", "M"]"#,
            ),
            (
                hidden_file_input(),
                r#"[7] file "Contract" accept=.pdf,.png multiple hidden"#,
            ),
        ] {
            assert_eq!(control_line(&control), expected);
        }
    }

    #[test]
    fn only_a_modal_dialog_hides_the_controls_behind_it() {
        let behind = Control {
            flags: ControlFlags::BEHIND,
            ..button(1, "Menu")
        };
        let mut page = page(vec![behind, button(2, "Close")]);
        assert_eq!(usable_controls(&page).count(), 2);
        page.modal = true;
        assert!(usable_controls(&page).eq([&page.controls[1]]));
    }

    #[test]
    fn file_inputs_are_named_even_when_their_lines_do_not_fit() {
        let page = page(vec![button(1, "Save"), hidden_file_input()]);
        let expected = [
            r#"Title: "Home""#,
            "URL: /",
            r#"[1] button "Save""#,
            "Controls: 1 of 2 shown, from offset 0; pass offset 1 for more",
            "FILE INPUTS: [7] hidden",
        ];
        assert_eq!(render(&page, Paging::default(), 50), expected.join("\n"));
    }
}
