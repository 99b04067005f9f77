//! Shards that are balanced by time.

use std::time::Duration;

use scout_plan::graph::Graph;
use scout_plan::scope::Scope;
use scout_plan::shard::{Shard, ShardScope};
use scout_plan::times::Times;

use crate::app::{App, button, link};
use crate::walk::check;

const PAGES: [&str; 3] = ["/a", "/b", "/c"];

/// Each of its four screens has three steps.
fn graph() -> Graph {
    let home = App::home(PAGES.map(|page| link(page, page)));
    let with_buttons = |app: App, page| app.with(page, ["x", "y", "z"].map(button));
    check(&PAGES.into_iter().fold(home, with_buttons)).graph
}

fn times(seconds: &[u64]) -> Times {
    let mut times = Times::default();
    for (screen, &seconds) in graph().screens.iter().zip(seconds) {
        times.add("guest", &screen.id, Duration::from_secs(seconds));
    }
    times
}

#[test]
fn a_slow_screen_gets_a_shard_to_itself() {
    let graph = graph();
    for (seconds, of_second_shard) in [
        (&[][..], &["/b", "/c"][..]),
        (&[1, 1, 1, 9], &["/c"]),
        (&[9, 1, 1, 1], &["/a", "/b", "/c"]),
        (&[4, 4], &["/b", "/c"]),
    ] {
        let scope = ShardScope::new(&graph, Shard { index: 2, count: 2 }, &times(seconds));
        let ids = graph
            .screen_ids()
            .into_iter()
            .filter(|id| scope.covers(id, "guest"));
        assert_eq!(
            Vec::from_iter(ids.map(|id| id.as_str())),
            of_second_shard,
            "{seconds:?}"
        );
    }
}

#[test]
fn only_times_that_move_much_work_outdate_the_stored_ones() {
    for (stored, now, outdates) in [
        (&[][..], [9, 9, 9, 10], false),
        (&[], [1, 1, 1, 2], false),
        (&[], [1, 1, 1, 9], true),
        (&[1, 1, 1, 9], [3, 3, 4, 27], false),
        (&[1, 1, 1, 9], [5, 5, 5, 5], true),
    ] {
        assert_eq!(
            times(&now).outdates(&times(stored), &graph()),
            outdates,
            "{stored:?} {now:?}"
        );
    }
}
