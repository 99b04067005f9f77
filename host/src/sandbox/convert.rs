//! Turns the host's data into the records of the WIT.

use std::sync::Arc;

use super::bindings::wit::observation as wit;
use crate::model::finding::{Finding, Severity};
use crate::model::page::{Bounds, Control, Flags, Page};
use crate::model::step::{FileInfo, FileInput, Move, Request, Step};

/// How much of the page's time a step covers.
pub fn duration(step: &Step) -> u64 {
    step.looks.last().map_or(0, |look| look.after_ms)
}

pub fn path(path: &[Arc<Step>]) -> Vec<wit::Step> {
    let starts = path.iter().scan(0, |time, step| {
        Some(std::mem::replace(time, *time + duration(step)))
    });
    path.iter()
        .zip(starts)
        .map(|(one, start)| step(one, start, true))
        .collect()
}

/// In a history, each step's `before` is the previous one's last look and is left out. Outside one, a look that
/// repeats the one before is.
pub fn step(step: &Step, start_ms: u64, in_history: bool) -> wit::Step {
    let mut looks: Vec<_> = step.looks.iter().collect();
    looks.dedup_by(|later, earlier| !in_history && Arc::ptr_eq(&later.page, &earlier.page));
    wit::Step {
        context: step.context.clone(),
        action: action(&step.action),
        control: step.control.as_ref().map(control),
        probe: step.probe.map(|probe| probe.name().into()),
        before: step.before.as_deref().filter(|_| !in_history).map(page),
        looks: looks
            .into_iter()
            .map(|look| wit::Look {
                time_ms: start_ms + look.after_ms,
                page: page(&look.page),
            })
            .collect(),
        new_text: step.new_text.clone(),
        requests: step.requests.iter().cloned().map(request).collect(),
        console: (step.console.iter().cloned())
            .map(|entry| wit::ConsoleEntry {
                kind: entry.kind.into(),
                text: entry.text,
                own_origin: entry.own_origin,
                order: entry.order,
                extras: Vec::new(),
            })
            .collect(),
        effects: step
            .effects
            .iter()
            .cloned()
            .map(|effect| wit::Effect {
                kind: effect.kind,
                detail: effect.detail,
            })
            .collect(),
        attachments: (step.attachments.iter().cloned())
            .map(|given| wit::Attachment {
                via: given.via.into(),
                input: file_input(given.input),
                files: given.files.into_iter().map(file_info).collect(),
                cleared: given.cleared,
                earlier: given.earlier,
                extras: Vec::new(),
            })
            .collect(),
        axe: step
            .axe
            .iter()
            .cloned()
            .map(|found| wit::AxeViolation {
                rule: found.rule,
                help: found.help,
                targets: found.targets,
            })
            .collect(),
        baseline_to: step.baseline_to.clone(),
        settled: step.settled,
        extras: step
            .setup_failure
            .iter()
            .map(|failure| extra("setup-failure", failure))
            .collect(),
    }
}

pub fn page(page: &Page) -> wit::Page {
    wit::Page {
        screen: page.screen.clone(),
        url: page.url.clone(),
        title: page.title.clone(),
        lang: page.lang.clone(),
        is_html: page.is_html,
        modal: page.modal,
        headings: page.headings.clone(),
        messages: page.messages.clone(),
        controls: page.controls.iter().map(control).collect(),
        marked: (page.marked.iter().cloned())
            .map(|marked| wit::Marked {
                test_id: marked.test_id,
                name: marked.name,
                visible: marked.visible,
                disabled: marked.disabled,
            })
            .collect(),
        measurements: page
            .measurements
            .iter()
            .cloned()
            .map(|one| wit::Measurement {
                kind: one.kind,
                subject: one.subject,
            })
            .collect(),
        exposed: page.exposed.clone(),
        extras: Vec::new(),
    }
}

fn control(control: &Control) -> wit::Control {
    macro_rules! flags {
        ($($flag:ident)+) => { wit::ControlFlags::empty() $(| if control.is(Flags::$flag) { wit::ControlFlags::$flag } else { wit::ControlFlags::empty() })+ };
    }
    let detail = &control.detail;
    wit::Control {
        number: control.number,
        id: control.id.clone(),
        test_id: control.test_id.clone(),
        role: control.role.clone(),
        name: control.name.clone(),
        tag: detail.tag.clone(),
        flags: flags!(DISABLED CHECKED EXPANDED SELECTED PRESSED REQUIRED READONLY FOCUSED HIDDEN FIELD MULTIPLE DIRECTORY
            SUBMITS BEHIND DESTRUCTIVE TRANSPARENT MAY_OVERLAP TAKES_DROP PLAIN),
        value: detail.value.clone(),
        options: detail
            .options
            .iter()
            .map(|(label, _)| label.clone())
            .collect(),
        accept: detail.accept.clone(),
        leads_to: detail.leads_to.clone(),
        form: detail.form,
        parent: detail.parent,
        label_for: detail.label_for,
        layer: detail.layer,
        bounds: rect(detail.bounds),
        extras: control
            .is(Flags::ARIA_HIDDEN)
            .then(|| extra("aria-hidden", "true"))
            .into_iter()
            .collect(),
    }
}

fn request(request: Request) -> wit::Request {
    let Request {
        method,
        url,
        route,
        kind,
        own_origin,
        write,
        background,
        status,
        failure,
        blocked,
        body_digest,
        order,
    } = request;
    let blocked = blocked.map(Into::into);
    wit::Request {
        method,
        url,
        route,
        kind,
        own_origin,
        write,
        background,
        status,
        failure,
        blocked,
        body_digest,
        order,
        extras: Vec::new(),
    }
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

pub fn action(action: &Move) -> wit::Move {
    wit::Move {
        verb: action.verb.name(),
        target: action.target.clone(),
        value: action.value.clone(),
    }
}

pub fn file_info(
    FileInfo {
        name,
        mime_type,
        size,
    }: FileInfo,
) -> wit::FileInfo {
    wit::FileInfo {
        name,
        mime_type,
        size,
    }
}

pub fn file_input(
    FileInput {
        name,
        accept,
        multiple,
        directory,
    }: FileInput,
) -> wit::FileInput {
    wit::FileInput {
        name,
        accept,
        multiple,
        directory,
    }
}

pub fn finding(finding: Finding) -> wit::Finding {
    wit::Finding {
        oracle: finding.oracle,
        severity: severity(finding.severity),
        message: finding.message,
        at: finding.at,
        steps: finding.steps,
        extras: Vec::new(),
    }
}

pub fn severity(severity: Severity) -> wit::Severity {
    match severity {
        Severity::Info => wit::Severity::Info,
        Severity::Warning => wit::Severity::Warning,
        Severity::Error => wit::Severity::Error,
    }
}

pub fn own_severity(severity: wit::Severity) -> Severity {
    match severity {
        wit::Severity::Info => Severity::Info,
        wit::Severity::Warning => Severity::Warning,
        wit::Severity::Error => Severity::Error,
    }
}
