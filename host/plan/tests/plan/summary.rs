//! What a planner is told of a step.

use scout_model::action::Action;
use scout_model::event::Effect;
use scout_model::network::{Request, ResourceKind};
use scout_model::step::Unsettled;
use scout_model::step::{FIRST_LOOK_MS, Look, Step};
use scout_plan::summary::{Mishaps, StepSummary};
use vec1::Vec1;

use crate::app::{App, Widget, button, link, select, textbox};
use crate::look::words;

fn step_to(widgets: impl Into<Vec<Widget>>) -> Step {
    let look = Look {
        after_ms: FIRST_LOOK_MS,
        page: App::home(widgets).page("/", "guest"),
    };
    Step::quiet("guest", Action::load("/"), Vec1::new(look))
}

fn request(method: &str, kind: ResourceKind) -> Request {
    Request {
        method: method.into(),
        url: "http://app.test/it".into(),
        route: "/it".into(),
        kind,
        own_origin: true,
        write: method != "GET",
        background: false,
        status: Some(200),
        failure: None,
        held: None,
        body_digest: None,
        order: 0,
        detail: Default::default(),
    }
}

#[test]
fn traffic_is_the_calls_and_writes_that_the_action_caused() {
    let of_a_timer = Request {
        background: true,
        ..request("DELETE", ResourceKind::Fetch)
    };
    for (request, call, writes, deletes) in [
        (
            request("GET", ResourceKind::Fetch),
            Some("GET /it"),
            false,
            false,
        ),
        (request("GET", ResourceKind::Document), None, false, false),
        (
            request("POST", ResourceKind::Document),
            Some("POST /it"),
            true,
            false,
        ),
        (
            request("DELETE", ResourceKind::Xhr),
            Some("DELETE /it"),
            true,
            true,
        ),
        (of_a_timer, None, false, false),
    ] {
        let mut step = step_to([]);
        step.activity.requests.push(request);
        let traffic = StepSummary::of(&step).traffic;
        assert_eq!(words(&traffic.calls), words(call));
        assert_eq!(
            (traffic.writes, traffic.deletes),
            (writes, deletes),
            "{call:?}"
        );
    }
}

#[test]
fn every_mishap_is_kept() {
    let mut step = step_to([]);
    assert_eq!(StepSummary::of(&step).mishaps, Mishaps::default());
    step.activity
        .effects
        .push(Effect::Covered("a banner".into()));
    step.activity.unsettled = Some(Unsettled::Restless);
    step.activity.setup_failure = Some("step 1".into());
    step.activity.script_failures = words(["oops"]);
    let expected = Mishaps {
        cut_short: false,
        covered: true,
        unsettled: Some(Unsettled::Restless),
        long_polls: Default::default(),
        setup_failed: true,
        script_failures: words(["oops"]),
    };
    assert_eq!(StepSummary::of(&step).mishaps, expected);
}

#[test]
fn of_the_text_in_a_field_only_whether_there_is_any_is_kept() {
    let size = select("size", &["S", "M"]).with(|control| control.detail.value = Some("M".into()));
    let step = step_to([textbox("token", "hunter2"), textbox("empty", ""), size]);
    let summary = StepSummary::of(&step);
    let controls = summary.page().controls.iter();
    let values = controls.filter_map(|control| control.detail.value.as_ref());
    assert_eq!(words(values), ["…", "", "M"]);
}

#[test]
fn all_that_planning_reads_of_a_control_is_kept() {
    let step = step_to([
        link("a", "/a"),
        select("size", &["S", "M"]).in_form(),
        button("more").with(|control| control.detail.discloses = true),
    ]);
    assert_eq!(StepSummary::of(&step).page(), step.page());
}

#[test]
fn each_look_keeps_its_time_and_its_page() {
    let mut step = step_to([]);
    let same = step.page().clone();
    let later = App::home([]).page("/later", "guest");
    for (after_ms, page) in [(3000, same), (5000, later)] {
        step.looks.push(Look { after_ms, page });
    }
    let looks = StepSummary::of(&step).looks;
    let found = looks
        .iter()
        .map(|(ms, page)| format!("{ms} {}", page.screen));
    assert_eq!(words(found), ["1000 /", "3000 /", "5000 /later"]);
}
