//! The page's account of what a run did not walk or judge, with what would close each gap.

use scout_plan::graph::SkipReason;
use scout_plan::run::{Run, Uncovered};

use super::data::{Gap, Mention};
use super::screens::{Screens, label_of};
use crate::report::writes::held_in_words;

const MOST_ITEMS: usize = 300;

/// Those that a team can close come first.
pub fn gaps(run: &Run, screens: &Screens) -> Vec<Gap> {
    let unplaced = |text| Mention { text, screen: None };
    let steps = run
        .inconclusive
        .iter()
        .map(|step| unplaced(format!("{}: {}", step.at, step.why)));
    let mut gaps = vec![
        gap(
            "held",
            "Writes that did not show that they only add. What lies behind them was not seen.",
            r#"Name one in "allowWrites". On data that you can throw away, set "writes" to "change", or to "all" with "reset"."#,
            held_in_words(&run.writes)
                .into_iter()
                .map(unplaced)
                .collect(),
        ),
        gap(
            "inconclusive",
            "Steps after which the page never settled. They neither passed nor failed.",
            r#"Raise "settleTimeoutMs", or put a request that never ends into "block"."#,
            steps.collect(),
        ),
    ];
    let mut uncovered = run.uncovered();
    uncovered.sort_by_key(|control| {
        matches!(
            control.reason,
            SkipReason::Repeat | SkipReason::Input | SkipReason::Ignored
        )
    });
    for group in uncovered.chunk_by(|one, other| one.reason == other.reason) {
        let reason = group[0].reason;
        if let Some((meaning, remedy)) = explain(reason, run) {
            let items = group.iter().map(|control| mention(control, run, screens));
            gaps.push(gap(&reason.to_string(), meaning, remedy, items.collect()));
        }
    }
    gaps.retain(|gap| !gap.items.is_empty());
    gaps
}

fn gap(name: &str, meaning: &'static str, remedy: &'static str, mut items: Vec<Mention>) -> Gap {
    let all = items.len();
    items.truncate(MOST_ITEMS);
    Gap {
        title: format!("{all} {name}"),
        meaning,
        remedy,
        more: all - items.len(),
        items,
    }
}

fn mention(control: &Uncovered, run: &Run, screens: &Screens) -> Mention {
    let all = &run.graph.screens;
    let first = all.partition_point(|screen| screen.id < control.screen);
    let mut namesakes = all[first..]
        .iter()
        .take_while(|screen| screen.id == control.screen);
    let known = namesakes.find_map(|screen| {
        screen
            .controls
            .iter()
            .find(|known| known.id == control.element)
    });
    Mention {
        text: known.map_or_else(|| control.element.to_string(), label_of),
        screen: all
            .get(first)
            .and_then(|screen| screens.index_of(&control.screen, &screen.context)),
    }
}

/// What the reason means, and what to do about it. Inconclusive steps have a gap of their own.
fn explain(reason: SkipReason, run: &Run) -> Option<(&'static str, &'static str)> {
    Some(match reason {
        SkipReason::Destructive => (
            "Controls that look as if they delete, pay, send or sign out.",
            r#"Name a harmless one in "safe". On data that you can throw away, set "writes" to "all" with "reset"."#,
        ),
        SkipReason::Disabled => (
            "Controls that were disabled.",
            r#"Add one of "contexts" whose "auth" or "setup" enables them."#,
        ),
        SkipReason::Input => (
            "Fields that are filled only with their form, and forms that must not be submitted.",
            r#"A field needs nothing. A form with a password is walked in one of "contexts" with "auth": false."#,
        ),
        SkipReason::External => (
            "Controls that lead outside the app.",
            r#"If that is part of the app, add it to "origins"."#,
        ),
        SkipReason::NewTab => (
            "Links that open another tab.",
            r#"Add their paths to "seeds"."#,
        ),
        SkipReason::NotFound => (
            "Controls that were gone or covered when their turn came.",
            r#"Dismiss what covers them in a context's "setup", or put a region that keeps changing into "ignore"."#,
        ),
        SkipReason::Budget if run.shard.is_some() => (
            "Controls of other shards.",
            "Join the shards with `scout merge`.",
        ),
        SkipReason::Budget if run.out_of_steps => (
            "Controls for which no step was left.",
            r#"Raise "maxSteps"."#,
        ),
        SkipReason::Budget => (
            "Controls that lie too far from the entry.",
            r#"Raise "depth", or add their screens to "seeds"."#,
        ),
        SkipReason::Repeat => (
            "Controls that are like one that was walked. They do not count against coverage.",
            r#"To reach another record, add its path to "seeds"."#,
        ),
        SkipReason::Ignored => (
            "Controls that the config ignores.",
            r#"Take them out of "ignore"."#,
        ),
        SkipReason::Inconclusive => return None,
    })
}
