//! Turns steps, pages and findings into the records of `wit/observation.wit`.

use std::sync::Arc;

use scout_model::action::ActionKey;
use scout_model::control::{Bounds, Control, Flag};
use scout_model::event::{ConsoleEntry, Effect};
use scout_model::evidence::Clue;
use scout_model::finding::{Finding, Severity};
use scout_model::network::{Request, RequestDetail};
use scout_model::page::{Marked, Page};
use scout_model::probe::{Answer, Entry, Fault, Probe, Variation};
use scout_model::step::{AxeViolation, Look, Step};
use scout_model::upload::{Attachment, FileInfo, FileInput};

use super::bindings::wit::observation::{self as wit, ControlFlags};
use super::v1_0;

/// The flags that plugins see.
const FLAGS: [(Flag, ControlFlags); 19] = [
    (Flag::Disabled, ControlFlags::DISABLED),
    (Flag::Checked, ControlFlags::CHECKED),
    (Flag::Expanded, ControlFlags::EXPANDED),
    (Flag::Selected, ControlFlags::SELECTED),
    (Flag::Pressed, ControlFlags::PRESSED),
    (Flag::Required, ControlFlags::REQUIRED),
    (Flag::Readonly, ControlFlags::READONLY),
    (Flag::Focused, ControlFlags::FOCUSED),
    (Flag::Hidden, ControlFlags::HIDDEN),
    (Flag::Field, ControlFlags::FIELD),
    (Flag::Multiple, ControlFlags::MULTIPLE),
    (Flag::Directory, ControlFlags::DIRECTORY),
    (Flag::Submits, ControlFlags::SUBMITS),
    (Flag::Behind, ControlFlags::BEHIND),
    (Flag::Destructive, ControlFlags::DESTRUCTIVE),
    (Flag::Transparent, ControlFlags::TRANSPARENT),
    (Flag::MayOverlap, ControlFlags::MAY_OVERLAP),
    (Flag::TakesDrop, ControlFlags::TAKES_DROP),
    (Flag::Plain, ControlFlags::PLAIN),
];

/// The flags that came after the record for them was fixed.
const EXTRA_FLAGS: [(Flag, &str); 6] = [
    (Flag::Draggable, "draggable"),
    (Flag::Hoverable, "hoverable"),
    (Flag::Shell, "shell"),
    (Flag::AriaHidden, "aria-hidden"),
    (Flag::LooksDisabled, "looks-disabled"),
    (Flag::Ignored, IGNORED),
];
pub const IGNORED: &str = "ignored";

/// A history, on one clock. Each step's `before` is the previous one's last look, and is left out.
pub fn path(path: &[Arc<Step>]) -> Vec<wit::Step> {
    let mut steps = Vec::new();
    let mut start_ms = 0;
    for step in path {
        let looks = step.looks.iter().map(|one| look(one, start_ms));
        steps.push(step_with_pages(step, None, looks.collect()));
        start_ms = start_ms.saturating_add(step.duration_ms());
    }
    steps
}

/// A step on its own, timed from its action.
pub fn step(step: &Step) -> wit::Step {
    step_at(step, 0)
}

/// A step on its own, which began at `start_ms`. A look that repeats the one before is left out.
pub fn step_at(step: &Step, start_ms: u64) -> wit::Step {
    let mut looks: Vec<&Look> = step.looks.iter().collect();
    looks.dedup_by(|later, earlier| Arc::ptr_eq(&later.page, &earlier.page));
    let looks = looks.into_iter().map(|one| look(one, start_ms));
    step_with_pages(step, step.before.as_deref().map(page), looks.collect())
}

fn step_with_pages(step: &Step, before: Option<wit::Page>, looks: Vec<wit::Look>) -> wit::Step {
    let activity = &step.activity;
    let annotations = &step.annotations;
    wit::Step {
        context: step.context.clone(),
        action: action(&step.action.key()),
        control: step.control.as_ref().map(control),
        probe: step.probe.as_ref().map(|probe| probe.name.clone()),
        before,
        looks,
        new_text: step.new_text.clone(),
        requests: activity.requests.iter().map(request).collect(),
        console: activity.console.iter().map(console_entry).collect(),
        effects: activity.effects.iter().map(effect).collect(),
        attachments: activity.attachments.iter().map(attachment).collect(),
        axe: annotations.axe.iter().filter_map(grave_violation).collect(),
        baseline_to: annotations.baseline_to.clone().map(String::from),
        settled: activity.unsettled.is_none(),
        extras: step_extras(step),
    }
}

fn step_extras(step: &Step) -> Vec<wit::Extra> {
    let activity = &step.activity;
    let mut extras = marks([
        ("cut-short", step.is_cut_short()),
        ("button-was-guarded", activity.button_was_guarded),
        ("roaming", step.annotations.is_roaming),
    ]);
    extras.extend(step.probe.iter().flat_map(probe_extras));
    extras.extend(step.annotations.waiting.as_ref().map(|sign| match sign {
        Clue::Text(text) => extra("waiting-text", text),
        Clue::Selector(selector) => extra("waiting-selector", selector),
    }));
    if let Some(why) = &activity.unsettled {
        extras.push(extra("unsettled", &why.to_string()));
    }
    for saved in &step.annotations.baseline_saved {
        let name = if saved.status >= 300 {
            "baseline-saved-and-redirected"
        } else {
            "baseline-saved"
        };
        extras.push(extra(name, &saved.request));
    }
    if let Some(failure) = &activity.setup_failure {
        extras.push(extra("setup-failure", failure));
    }
    if let Some(failure) = &activity.flow_failure {
        extras.push(extra("flow-failure", failure));
    }
    if let Some(position) = activity.scrolled_to {
        extras.push(extra("scroll-top", &position.top.to_string()));
        extras.push(extra("scroll-end", &position.end.to_string()));
    }
    for text in &step.new_text {
        if activity.passing_text.contains(text) && !step.page().live.texts.contains(text) {
            extras.push(extra("passing-text", text));
        }
    }
    for path in &activity.saved_downloads {
        extras.push(extra("saved-download", path));
    }
    for failure in &activity.script_failures {
        extras.push(extra("script-failure", failure));
    }
    extras
}

fn probe_extras(probe: &Probe) -> Vec<wit::Extra> {
    let mut extras = marks([("reloaded", probe.has(&Variation::Reload))]);
    if let Some(Entry { name, text }) = probe.entry() {
        extras.extend([extra("varied-input", name), extra("varied-text", text)]);
    }
    if let Some(Fault { request, answer }) = probe.fault() {
        let fault = match answer {
            Answer::MadeUp { status: ..400, .. } => "altered",
            Answer::MadeUp { .. } | Answer::Broken => "fails",
            Answer::Late { .. } => "late",
        };
        extras.extend([extra("fault-request", request), extra("fault", fault)]);
    }
    extras
}

fn look(look: &Look, start_ms: u64) -> wit::Look {
    wit::Look {
        time_ms: start_ms.saturating_add(look.after_ms),
        page: page(&look.page),
    }
}

pub fn page(page: &Page) -> wit::Page {
    wit::Page {
        screen: page.screen.clone().into(),
        url: page.url.clone(),
        title: page.title.clone(),
        lang: page.lang.clone(),
        is_html: page.is_html,
        modal: page.modal,
        headings: page.headings.clone(),
        messages: page.messages.clone(),
        controls: page.controls.iter().map(control).collect(),
        marked: page.marked.iter().map(marked).collect(),
        measurements: v1_0::measurements(&page.live.layout),
        exposed: page.exposed.clone(),
        extras: page
            .live
            .dev_error
            .iter()
            .map(|text| extra("dev-error", text))
            .collect(),
    }
}

fn marked(marked: &Marked) -> wit::Marked {
    wit::Marked {
        test_id: marked.test_id.clone(),
        name: marked.name.clone(),
        visible: marked.visible,
        disabled: marked.disabled,
    }
}

fn control(control: &Control) -> wit::Control {
    let detail = &control.detail;
    let labels = detail.options.iter().map(|(label, _)| label.clone());
    wit::Control {
        number: control.number,
        id: control.id.clone().into(),
        test_id: control.test_id.clone(),
        role: control.role.to_string(),
        name: control.name.clone(),
        tag: detail.tag.clone(),
        flags: control_flags(control),
        value: detail.value.clone(),
        options: labels.collect(),
        accept: detail.accept.clone(),
        leads_to: control.leads_to.clone().map(String::from),
        form: detail.form,
        parent: detail.parent,
        label_for: detail.label_for,
        layer: detail.layer,
        bounds: rect(detail.bounds),
        extras: control_extras(control),
    }
}

fn control_flags(control: &Control) -> ControlFlags {
    let mut flags = ControlFlags::empty();
    for (own_flag, flag) in FLAGS {
        if control.is(own_flag) {
            flags |= flag;
        }
    }
    flags
}

fn control_extras(control: &Control) -> Vec<wit::Extra> {
    let mut extras = Vec::new();
    for (flag, name) in EXTRA_FLAGS {
        if control.is(flag) {
            extras.push(extra(name, "true"));
        }
    }
    if let Some(href) = &control.detail.href {
        extras.push(extra("href", href));
    }
    if let Some(short_id) = &control.short_id {
        extras.push(extra("short-id", short_id));
    }
    extras
}

fn request(request: &Request) -> wit::Request {
    wit::Request {
        method: request.method.clone(),
        url: request.url.clone(),
        route: request.route.clone(),
        kind: request.kind.to_string(),
        own_origin: request.own_origin,
        write: request.write,
        background: request.background,
        status: request.status,
        failure: request.failure.clone(),
        blocked: request.held.map(|reason| reason.to_string()),
        body_digest: request.body_digest.clone(),
        order: request.order,
        extras: request_extras(&request.detail),
    }
}

fn request_extras(detail: &RequestDetail) -> Vec<wit::Extra> {
    let mut extras = marks([
        ("cancelled", detail.cancelled),
        ("hides-body", detail.hides_body),
        ("follows-second-click", detail.follows_second_click),
        ("carries-input", detail.carries_input),
        ("mocked", detail.mocked),
    ]);
    extras.extend(detail.answer.as_ref().map(|json| extra("answer", json)));
    if let Some(inner) = &detail.inner_error {
        extras.push(extra("inner-error", &inner.message));
        extras.extend(
            inner
                .status
                .map(|status| extra("inner-status", &status.to_string())),
        );
    }
    extras
}

/// An extra for each name that is true.
fn marks<const COUNT: usize>(facts: [(&str, bool); COUNT]) -> Vec<wit::Extra> {
    let true_facts = facts.into_iter().filter(|&(_, is_true)| is_true);
    true_facts.map(|(name, _)| extra(name, "true")).collect()
}

fn console_entry(entry: &ConsoleEntry) -> wit::ConsoleEntry {
    wit::ConsoleEntry {
        kind: entry.kind.to_string(),
        text: entry.text.clone(),
        own_origin: entry.own_origin,
        order: entry.order,
        extras: marks([("while-leaving", entry.while_leaving)]),
    }
}

fn effect(effect: &Effect) -> wit::Effect {
    wit::Effect {
        kind: effect.kind().into(),
        detail: effect.clone().into_detail(),
    }
}

fn attachment(attachment: &Attachment) -> wit::Attachment {
    wit::Attachment {
        via: attachment.via.to_string(),
        input: file_input(&attachment.input),
        files: attachment.files.iter().map(file_info).collect(),
        cleared: attachment.cleared,
        earlier: attachment.earlier,
        extras: Vec::new(),
    }
}

/// The record has no field for the impact, and so promises that it is serious or critical.
fn grave_violation(violation: &AxeViolation) -> Option<wit::AxeViolation> {
    if !matches!(violation.impact.as_deref()?, "serious" | "critical") {
        return None;
    }
    Some(wit::AxeViolation {
        rule: violation.rule.clone(),
        help: violation.help.clone(),
        targets: violation.targets.clone(),
    })
}

pub fn extra(name: &str, value: &str) -> wit::Extra {
    wit::Extra {
        name: name.into(),
        value: value.into(),
    }
}

pub fn rect([x, y, width, height]: Bounds) -> wit::Rect {
    wit::Rect {
        x,
        y,
        width,
        height,
    }
}

pub fn action(action: &ActionKey) -> wit::Move {
    wit::Move {
        verb: action.verb.to_string(),
        target: action.target.clone(),
        value: action.value.clone(),
    }
}

pub fn file_info(file: &FileInfo) -> wit::FileInfo {
    wit::FileInfo {
        name: file.name.clone(),
        mime_type: file.mime_type.clone(),
        size: file.size,
    }
}

pub fn file_input(input: &FileInput) -> wit::FileInput {
    wit::FileInput {
        name: input.name.clone(),
        accept: input.accept.clone(),
        multiple: input.multiple,
        directory: input.directory,
    }
}

pub fn finding(finding: &Finding) -> wit::Finding {
    let mut extras = marks([("known", finding.known)]);
    extras.push(extra("id", finding.id.as_str()));
    extras.extend(
        finding
            .screen
            .iter()
            .map(|screen| extra("screen", screen.as_str())),
    );
    let evidence = &finding.particulars.evidence;
    if !scout_model::is_default(evidence) {
        extras.push(extra("evidence", &serde_json::json!(evidence).to_string()));
    }
    wit::Finding {
        oracle: finding.oracle.clone(),
        severity: severity(finding.severity),
        message: finding.message.clone(),
        at: finding.worded_places(),
        steps: finding.way.steps(),
        extras,
    }
}

fn severity(severity: Severity) -> wit::Severity {
    match severity {
        Severity::Info => wit::Severity::Info,
        Severity::Warning => wit::Severity::Warning,
        Severity::Error => wit::Severity::Error,
    }
}

/// The other way: from a plugin's severity to Scout's own.
pub fn own_severity(severity: wit::Severity) -> Severity {
    match severity {
        wit::Severity::Info => Severity::Info,
        wit::Severity::Warning => Severity::Warning,
        wit::Severity::Error => Severity::Error,
    }
}
