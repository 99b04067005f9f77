//! What a changed file can reach.

use std::collections::{BTreeMap, BTreeSet};

use scout_model::action::{ActionKey, Verb};
use scout_plan::affected::{Reach, StepUsage, Unplaced, Usage};
use scout_plan::diff::diff;
use scout_plan::graph::Graph;
use scout_plan::journal::EntryKey;
use scout_plan::run::Run;

use crate::app::{App, button, link};
use crate::walk::{check, conclude, settings, walk};

const FILE: &str = "changed.js";

fn app() -> App {
    App::home([link("orders", "/orders"), link("help", "/help")])
        .with("/orders", [button("sort"), link("invoice", "/invoice")])
        .with("/invoice", [button("print"), link("back", "/orders")])
        .with("/help", [button("more").to("/help (open)")])
        .with("/help (open)", [button("more"), button("ask")])
}

/// `mark` is given the step of each of `targets`. The load's target is `/`.
fn usage(graph: &Graph, targets: &[&str], mark: fn(&mut StepUsage)) -> Usage {
    let edges = graph.edges.iter();
    let clicks = edges.map(|edge| {
        (
            Some(edge.from.clone()),
            edge.action.clone(),
            edge.to.clone(),
        )
    });
    let load = (None, ActionKey::new(Verb::Load, "/"), "/".into());
    let mut usage = Usage::default();
    for (screen, action, to) in clicks.chain([load]) {
        let is_marked = targets.contains(&action.target.as_str());
        let context = "guest".into();
        let mut step = StepUsage {
            new_document: screen.is_none(),
            at: EntryKey {
                context,
                screen,
                action,
            },
            to,
            functions: BTreeMap::new(),
            loaded: BTreeSet::new(),
            shown: BTreeSet::new(),
        };
        if is_marked {
            mark(&mut step);
        }
        usage.steps.push(step);
    }
    usage
}

fn calls(step: &mut StepUsage) {
    step.functions.insert(FILE.into(), BTreeSet::from([1]));
}

fn loads(step: &mut StepUsage) {
    step.loaded.insert(FILE.into());
}

fn shows(step: &mut StepUsage) {
    step.shown.insert(FILE.into());
}

/// The run with the baseline grafted on, and the targets of the steps that it took.
fn recheck(app: &App, reach: &Reach) -> (Run, String) {
    let mut run = conclude(walk(app, &settings(), Some(reach)).0);
    let taken: BTreeSet<&str> = run
        .graph
        .edges
        .iter()
        .map(|edge| &*edge.action.target)
        .collect();
    let taken = Vec::from_iter(taken).join(" ");
    reach.graft(&mut run.graph);
    (run, taken)
}

#[test]
fn only_what_a_file_can_reach_is_walked_and_an_unchanged_app_keeps_its_graph() {
    let baseline = check(&app()).graph;
    let all = "ask back help invoice more orders print sort";
    for (targets, mark, expected) in [
        (
            &["invoice", "print", "back"][..],
            calls as fn(&mut _),
            "back invoice orders print",
        ),
        (&["orders"], calls, "invoice orders sort"),
        (&["back"], calls, "back invoice orders"),
        (&["ask"], calls, "ask help more"),
        (&["help"], shows, "ask help more"),
        (&["/"], calls, all),
        (&["/"], loads, all),
    ] {
        let usage = usage(&baseline, targets, mark);
        let reach = Reach::of(&[FILE.into()], &usage, &baseline).unwrap();
        let (run, taken) = recheck(&app(), &reach);
        assert_eq!(taken, expected, "{targets:?}");
        assert_eq!(run.graph, baseline, "{targets:?}");
    }
}

#[test]
fn a_change_within_reach_shows_as_in_a_whole_check_and_one_beyond_it_does_not() {
    let baseline = check(&app()).graph;
    let usage = usage(&baseline, &["invoice"], calls);
    let reach = Reach::of(&[FILE.into()], &usage, &baseline).unwrap();
    let edited = app()
        .with("/invoice", [link("pdf", "/pdf"), link("back", "/help")])
        .with("/pdf", [button("zoom")]);
    let (run, _) = recheck(&edited.clone().with("/help (open)", []), &reach);
    let changes = diff(&baseline, &run.graph);
    assert!(!changes.is_empty());
    assert_eq!(changes, diff(&baseline, &check(&edited).graph));
}

#[test]
fn a_step_without_a_record_is_taken() {
    let baseline = check(&app()).graph;
    let mut usage = usage(&baseline, &[], calls);
    usage.steps.retain(|step| step.at.action.target != "back");
    let reach = Reach::of(&[], &usage, &baseline).unwrap();
    assert_eq!(recheck(&app(), &reach).1, "back invoice orders");
}

#[test]
fn a_file_that_could_reach_anything_is_not_placed() {
    let baseline = check(&app()).graph;
    for (targets, expected) in [
        (&[][..], Unplaced::NeverUsed(FILE.into())),
        (&["orders"], Unplaced::OnlyData(FILE.into())),
    ] {
        let usage = usage(&baseline, targets, loads);
        assert_eq!(
            Reach::of(&[FILE.into()], &usage, &baseline).err(),
            Some(expected)
        );
    }
}
