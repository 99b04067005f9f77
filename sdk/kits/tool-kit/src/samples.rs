//! Plain records for tests to start from.

use scout_sdk::observation::{
    Control, ControlFlags, Extra, Finding, Look, Move, Page, Rect, Request, Severity, Step,
};

pub fn button(number: u32, name: &str) -> Control {
    Control {
        number,
        id: format!("/.button:{name}"),
        test_id: None,
        role: "button".into(),
        name: name.into(),
        tag: "button".into(),
        flags: ControlFlags::empty(),
        value: None,
        options: Vec::new(),
        accept: None,
        leads_to: None,
        form: None,
        parent: None,
        label_for: None,
        layer: 0,
        bounds: Rect {
            x: 0,
            y: 0,
            width: 80,
            height: 30,
        },
        extras: Vec::new(),
    }
}

pub fn page(controls: Vec<Control>) -> Page {
    Page {
        screen: "/".into(),
        url: "/".into(),
        title: "Home".into(),
        lang: "en".into(),
        is_html: true,
        modal: false,
        headings: Vec::new(),
        messages: Vec::new(),
        controls,
        marked: Vec::new(),
        measurements: Vec::new(),
        exposed: None,
        extras: Vec::new(),
    }
}

/// A click that turns one page into another.
pub fn click(before: Page, after: Page) -> Step {
    Step {
        context: "default".into(),
        action: Move {
            verb: "click".into(),
            target: "save".into(),
            value: None,
        },
        control: None,
        probe: None,
        before: Some(before),
        looks: vec![Look {
            time_ms: 0,
            page: after,
        }],
        new_text: Vec::new(),
        requests: Vec::new(),
        console: Vec::new(),
        effects: Vec::new(),
        attachments: Vec::new(),
        axe: Vec::new(),
        baseline_to: None,
        settled: true,
        extras: Vec::new(),
    }
}

/// A click that changes nothing.
pub fn quiet_click() -> Step {
    click(page(Vec::new()), page(Vec::new()))
}

/// A write that has no answer yet.
pub fn post() -> Request {
    Request {
        method: "POST".into(),
        url: "/notes".into(),
        route: "/notes".into(),
        kind: "fetch".into(),
        own_origin: true,
        write: true,
        background: false,
        status: None,
        failure: None,
        blocked: None,
        body_digest: None,
        order: 0,
        extras: Vec::new(),
    }
}

pub fn finding() -> Finding {
    Finding {
        oracle: "network".into(),
        severity: Severity::Error,
        message: "POST /notes returned 500".into(),
        at: Vec::new(),
        steps: Vec::new(),
        extras: Vec::new(),
    }
}

pub fn extra(name: &str, value: &str) -> Extra {
    Extra {
        name: name.into(),
        value: value.into(),
    }
}
