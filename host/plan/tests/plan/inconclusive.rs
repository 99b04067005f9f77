//! Steps that never settled, errors that were only glimpsed, and how much was covered.

use scout_model::control::Flag;
use scout_plan::comparable::comparable;
use scout_plan::outcome::Outcome;
use scout_plan::run::{Coverage, Inconclusive};

use crate::app::{App, button, crashes, link, nav, never_settles, textbox};
use crate::look::NOTHING;
use crate::walk::check;

fn shop() -> App {
    App::home([link("orders", "/orders"), link("help", "/help")])
        .with("/orders", [link("first", "/orders/first")])
        .with("/help", [button("ask")])
}

fn shop_with_slow_orders() -> App {
    let home = [
        link("orders", "/orders").then(never_settles),
        link("help", "/help"),
    ];
    shop().with("/", home).with("/orders", [])
}

#[test]
fn a_step_that_never_settled_is_listed_and_not_counted_as_walked() {
    let run = check(&shop_with_slow_orders());
    let at = "/ → click orders".into();
    let why = "GET /api had no answer within settleTimeoutMs".into();
    assert_eq!(run.inconclusive, [Inconclusive { at, why }]);
    assert_eq!(
        run.coverage(),
        Coverage {
            walked: 2,
            found: 3
        }
    );
}

#[test]
fn what_lies_behind_it_is_not_lost_and_all_else_is_compared() {
    let baseline = check(&shop());
    let slow = check(&shop_with_slow_orders());
    assert_eq!(slow.changes_since(&baseline), []);
    assert_eq!(comparable(&baseline.graph, &slow.graph).unsure, 1);

    let broken = check(&shop_with_slow_orders().with("/help", []));
    assert_eq!(
        broken.changes_since(&baseline)[0].what,
        "button \"ask\" on /help"
    );
}

#[test]
fn coverage_counts_neither_repeats_nor_fields_that_go_with_their_form() {
    let home = [
        nav("help", "/help"),
        textbox("name", "").in_form(),
        button("send").in_form().flagged(Flag::Submits),
        button("delete").flagged(Flag::Destructive),
        button("advert").flagged(Flag::Ignored),
    ];
    let run = check(&App::home(home).with("/help", [nav("help", "/help")]));
    assert_eq!(
        run.coverage(),
        Coverage {
            walked: 2,
            found: 3
        }
    );
}

fn glimpses_a_crash(outcome: &mut Outcome) {
    crashes(outcome);
    outcome
        .glimpsed
        .push(outcome.defects.remove(0).occurrence.defect);
}

#[test]
fn a_glimpsed_error_is_flaky_unless_a_finding_names_it() {
    let glimpsing = || button("a").then(glimpses_a_crash);
    assert_eq!(
        check(&App::home([glimpsing()])).flaky,
        ["click a (It crashed)"]
    );
    assert_eq!(
        check(&App::home([glimpsing(), button("b").then(crashes)])).flaky,
        NOTHING
    );
}
