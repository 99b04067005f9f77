//! What comes and goes with Scout's own writes is not compared, and nothing else is excused.

use scout_plan::run::Run;
use scout_plan::steadiness::{mark_differences, mark_own_records};
use scout_policy::Policy;

use crate::app::{App, button, link};
use crate::look::NOTHING;
use crate::walk::check;

fn fresh() -> App {
    App::home([
        button("pause"),
        link("first steps", "/tour"),
        button("export"),
    ])
}

fn used() -> App {
    App::home([
        button("resume"),
        link("scout", "/notes/scout"),
        button("export"),
    ])
}

fn marked(app: &App) -> Run {
    let mut run = check(app);
    mark_own_records(&mut run.graph, &Policy::default());
    run
}

fn losses(baseline: &Run, app: &App) -> Vec<String> {
    let changes = marked(app).changes_since(baseline).into_iter();
    let worded = changes.map(|one| format!("{} {}", one.change, one.what));
    worded
        .filter(|change| !change.starts_with("added"))
        .collect()
}

#[test]
fn a_baseline_of_two_walks_fits_both_states_and_still_sees_a_loss() {
    let mut baseline = marked(&fresh());
    assert_ne!(losses(&baseline, &used()), NOTHING);

    mark_differences(&mut baseline.graph, &check(&used()).graph);
    assert_eq!(losses(&baseline, &fresh()), NOTHING);
    assert_eq!(losses(&baseline, &used()), NOTHING);
    let broken = App::home([button("resume")]);
    assert_eq!(
        losses(&baseline, &broken)[0],
        "removed button \"export\" on /"
    );
}

#[test]
fn a_record_of_scouts_is_neither_new_nor_gone() {
    let without = App::home([button("export")]);
    let with = App::home([button("export"), link("scout", "/notes/scout")]);
    assert_eq!(marked(&with).changes_since(&marked(&without)), []);
    assert_eq!(marked(&without).changes_since(&marked(&with)), []);
}
