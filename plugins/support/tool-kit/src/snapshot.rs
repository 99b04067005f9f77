//! A page as text for an agent: its headings and messages, and one numbered line for each control.

use scout_sdk::observation::{Control, ControlFlags, Page};

use crate::paging::Paging;
use crate::text::{listing, quote, quoted_listing, shorten, some_of};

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

/// A snapshot of about `budget` bytes at most.
pub fn render(page: &Page, paging: Paging, budget: usize) -> String {
    let mut lines = vec![
        format!("Title: {}", quote(&page.title)),
        format!("URL: {}", shorten(&page.url, LONGEST_URL)),
    ];
    lines.extend(quoted_listing("Headings", &page.headings, MOST_HEADINGS));
    lines.extend(quoted_listing("Messages", &page.messages, MOST_MESSAGES));

    let room = budget.saturating_sub(lines.iter().map(String::len).sum());
    let controls: Vec<&Control> = usable_controls(page).collect();
    let control_lines = controls.into_iter().map(control_line);
    let portion = paging.take(control_lines, room, String::len);
    lines.extend(portion.items);
    if let Some(omitted) = portion.omitted {
        lines.push(format!("Controls: {omitted}"));
    }

    let inputs = file_inputs(page).map(file_input_mention);
    lines.extend(listing("FILE INPUTS", inputs, MOST_FILE_INPUTS));
    lines.join("\n")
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
        parts.push(format!("value={}", quote(value)));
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
