//! Which steps are worth misusing.

use scout_model::action::{Action, Target};
use scout_model::control::Role;
use scout_model::network::{HoldReason, Request, ResourceKind};
use scout_model::step::{Look, Step};
use scout_model::upload::{Attachment, Delivery, FileInput};
use scout_policy::Policy;
use scout_policy::probes::{Probe, Variation, probes_for};
use vec1::vec1;

use crate::build::{button, control, page};

fn post() -> Request {
    Request {
        method: "POST".into(),
        url: "/a".into(),
        route: "/a".into(),
        kind: ResourceKind::Fetch,
        own_origin: true,
        write: true,
        background: false,
        status: Some(200),
        failure: None,
        held: None,
        body_digest: None,
        order: 0,
        detail: Default::default(),
    }
}

fn click_that_sends(request: Request) -> Step {
    let look = Look {
        after_ms: 0,
        page: page([]).into(),
    };
    let mut step = Step::quiet("default", Action::click(Target::first("a")), vec1![look]);
    step.control = Some(button("a"));
    step.activity.requests.push(request);
    step
}

fn click_that_uploads(accept: Option<&str>) -> Step {
    let mut step = click_that_sends(post());
    step.activity.attachments.push(Attachment {
        via: Delivery::Chooser,
        input: FileInput {
            name: "file".into(),
            accept: accept.map(str::to_owned),
            multiple: false,
            directory: false,
        },
        files: Vec::new(),
        cleared: false,
        earlier: false,
    });
    step
}

fn probes(step: &Step) -> Vec<Probe> {
    probes_for(&Policy::default(), step)
}

fn double_click() -> Probe {
    Probe {
        name: "double-click".into(),
        variation: Variation::RepeatClick { gap_ms: 100 },
    }
}

#[test]
fn a_button_that_posts_is_clicked_twice() {
    assert_eq!(probes(&click_that_sends(post())), [double_click()]);
}

#[test]
fn no_other_request_is_worth_a_second_click() {
    for request in [
        Request {
            method: "PUT".into(),
            ..post()
        },
        Request {
            write: false,
            ..post()
        },
        Request {
            kind: ResourceKind::Document,
            ..post()
        },
        Request {
            own_origin: false,
            ..post()
        },
        Request {
            background: true,
            ..post()
        },
        Request {
            held: Some(HoldReason::Write),
            ..post()
        },
    ] {
        assert_eq!(
            probes(&click_that_sends(request.clone())),
            [],
            "{request:?}"
        );
    }
}

#[test]
fn only_a_click_on_a_button_is_repeated() {
    let link = Step {
        control: Some(control(Role::Link, "a")),
        ..click_that_sends(post())
    };
    let key = Step {
        action: Action::Press {
            key: "Enter".into(),
        },
        ..click_that_sends(post())
    };
    assert_eq!(probes(&link), []);
    assert_eq!(probes(&key), []);
}

#[test]
fn a_button_that_guards_itself_is_not_probed() {
    let mut step = click_that_sends(post());
    step.activity.button_was_guarded = true;
    assert_eq!(probes(&step), []);
}

#[test]
fn an_upload_gets_a_wrong_file_only_if_it_has_an_accept() {
    let wrong_type = Probe {
        name: "wrong-type".into(),
        variation: Variation::MisfitFile,
    };
    assert_eq!(probes(&click_that_uploads(Some(".png"))), [wrong_type]);
    assert_eq!(probes(&click_that_uploads(None)), []);
}

#[test]
fn a_file_that_filled_a_form_is_not_probed() {
    let action = Action::submit(Target::first("a"));
    let step = Step {
        action,
        ..click_that_uploads(Some(".png"))
    };
    assert_eq!(probes(&step), [double_click()]);
}

#[test]
fn a_file_from_an_earlier_step_is_not_probed() {
    let mut step = click_that_uploads(Some(".png"));
    step.activity.attachments[0].earlier = true;
    assert_eq!(probes(&step), [double_click()]);
}

#[test]
fn the_config_turns_probes_off() {
    let policy = Policy {
        probes: false,
        ..Policy::default()
    };
    assert_eq!(probes_for(&policy, &click_that_sends(post())), []);
}
