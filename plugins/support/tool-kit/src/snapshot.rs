//! Pages and steps as text. Whatever the page wrote is quoted, so that it cannot pass for a line of Scout's.

use scout_sdk::json;
use scout_sdk::observation::{Control, ControlFlags, Outcome, Page, Request};

use crate::paging::Paging;
use crate::{shorten, some_of};

const STATES: [(ControlFlags, &str); 12] = [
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

/// The controls that a person could use now.
pub fn usable(page: &Page) -> impl Iterator<Item = &Control> {
    page.controls
        .iter()
        .filter(|control| !(page.modal && control.is(ControlFlags::BEHIND)))
}

/// A snapshot of about `budget` bytes at most.
pub fn render(page: &Page, paging: Paging, budget: usize) -> String {
    let mut lines = vec![
        format!("Title: {}", quote(&page.title)),
        format!("URL: {}", shorten(&page.url, 500)),
    ];
    lines.extend(listing(
        "Headings",
        page.headings.iter().map(|text| quote(text)),
        20,
    ));
    lines.extend(listing(
        "Messages",
        page.messages.iter().map(|text| quote(text)),
        10,
    ));
    let room = budget.saturating_sub(lines.iter().map(String::len).sum());
    let controls: Vec<&Control> = usable(page).collect();
    let (shown, note) = paging.take(controls.iter(), room, |control| line(control).len());
    lines.extend(shown.into_iter().map(|control| line(control)));
    lines.extend(note.map(|note| format!("Controls: {note}")));
    let inputs = controls.iter().filter(|control| control.role == "file");
    let tag = |input: &&Control| {
        format!(
            "[{}]{}",
            input.number,
            if input.is(ControlFlags::HIDDEN) {
                " hidden"
            } else {
                ""
            }
        )
    };
    lines.extend(listing("FILE INPUTS", inputs.map(tag), 50));
    lines.join("\n")
}

/// `[7] file "Contract" accept=.pdf multiple hidden`
pub fn line(control: &Control) -> String {
    let mut parts = vec![format!(
        "[{}] {} {}",
        control.number,
        control.role,
        quote(&control.name)
    )];
    parts.extend(control.accept.iter().map(|accept| {
        format!(
            "accept={}",
            shorten(&accept.split_whitespace().collect::<String>(), 200)
        )
    }));
    parts.extend(
        control
            .value
            .iter()
            .filter(|value| !value.is_empty())
            .map(|value| format!("value={}", quote(value))),
    );
    if !control.options.is_empty() {
        parts.push(format!(
            "options=[{}]",
            some_of(control.options.iter().map(|option| quote(option)), 12, ", ")
        ));
    }
    parts.extend(
        STATES
            .iter()
            .filter(|(flag, _)| control.is(*flag))
            .map(|(_, word)| (*word).to_owned()),
    );
    parts.join(" ")
}

/// What an action changed, asked for and broke, under the line `headline`.
pub fn report(headline: String, Outcome { step, findings }: &Outcome) -> String {
    let (page, before) = (step.page(), step.before.as_ref());
    let mut lines = vec![headline];
    if before.is_none_or(|before| before.url != page.url) {
        lines.push(format!(
            "URL: {} {}",
            shorten(&page.url, 500),
            quote(&page.title)
        ));
    }
    let old: std::collections::HashMap<u32, &Control> = before
        .into_iter()
        .flat_map(usable)
        .map(|old| (old.number, old))
        .collect();
    let differs = |old: &Control, now: &Control| line(old) != line(now);
    let added = usable(page).filter(|control| !old.contains_key(&control.number));
    let changed = usable(page).filter(|control| {
        old.get(&control.number)
            .is_some_and(|old| differs(old, control))
    });
    for (title, controls) in [
        ("New controls", added.collect::<Vec<_>>()),
        ("Changed controls", changed.collect()),
    ] {
        if !controls.is_empty() {
            lines.push(format!(
                "{title}:\n{}",
                some_of(controls.into_iter().map(line), 30, "\n")
            ));
        }
    }
    let gone = old.len()
        - usable(page)
            .filter(|control| old.contains_key(&control.number))
            .count();
    lines.extend((gone > 0).then(|| format!("Controls gone: {gone}")));
    lines.extend(listing(
        "New text",
        step.new_text.iter().map(|text| quote(text)),
        12,
    ));
    lines.extend(
        step.effects
            .iter()
            .take(20)
            .filter_map(|effect| match effect.kind.as_str() {
                "chooser" => {
                    Some("It opens a chooser for files; use scout_upload on this control.".into())
                }
                "dialog" | "download" | "popup" | "invalid" => {
                    Some(format!("{}: {}", effect.kind, quote(&effect.detail)))
                }
                _ => None,
            }),
    );
    let requests = step
        .caused_requests()
        .filter(|request| request.is_api() || request.kind == "document" || request.failed());
    lines.extend(listing("Requests", requests.map(request), 12));
    if lines.len() == 1 {
        lines.push("No control, text or URL changed.".into());
    }
    lines.extend(
        (!step.settled).then(|| "The page was still busy when Scout stopped waiting.".into()),
    );
    let findings = findings.iter().take(10);
    lines.extend(findings.map(|found| {
        format!(
            "Finding ({}, {}): {}",
            found.severity.as_str(),
            found.oracle,
            found.message
        )
    }));
    lines.join("\n")
}

fn request(request: &Request) -> String {
    let outcome = match (&request.blocked, request.status, &request.failure) {
        (Some(reason), ..) => format!("blocked by Scout ({reason})"),
        (_, Some(status), _) => status.to_string(),
        (.., Some(failure)) => failure.clone(),
        _ => "no answer".into(),
    };
    format!(
        "{} {} → {outcome}",
        request.method,
        shorten(&request.url, 160)
    )
}

fn listing(title: &str, items: impl Iterator<Item = String>, most: usize) -> Option<String> {
    Some(some_of(items, most, ", "))
        .filter(|list| !list.is_empty())
        .map(|list| format!("{title}: {list}"))
}

/// The text as a JSON string of readable length.
pub fn quote(text: &str) -> String {
    json!(shorten(text, 160)).to_string()
}
