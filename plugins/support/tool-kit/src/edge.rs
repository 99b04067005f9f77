//! Finds a screen and a control by what an agent calls them, and walks that control.

use scout_sdk::host::graph::{AppMap, Screen};
use scout_sdk::host::proposals::Transition;
use scout_sdk::host::walker::Walk;
use scout_sdk::observation::{Control, Finding, Step};
use scout_sdk::{Error, Result, refuse};

use crate::{snapshot, some_of};

/// The records of a screen, one for each context that reaches it.
pub fn screens_named(map: &AppMap, id: &str) -> Result<Vec<Screen>> {
    let found = map.screens(Some(id));
    if found.is_empty() {
        let shared_start = |other: &str| {
            other
                .chars()
                .zip(id.chars())
                .take_while(|(one, two)| one == two)
                .count()
        };
        let mut others = map.outlines();
        others.sort_by_cached_key(|screen| std::cmp::Reverse(shared_start(&screen.id)));
        let nearest = some_of(others.into_iter().map(|screen| screen.id), 5, ", ");
        refuse!("the map has no screen \"{id}\""; "get_graph lists the screens; the nearest are {nearest}");
    }
    Ok(found)
}

/// A walk that stands on a screen, with the control in view if it is there at all.
pub struct Arrival {
    pub walk: Walk,
    pub control: Option<Control>,
}

/// Replays the way to `from`, and whatever reveals `element` there.
pub fn arrive(from: &str, element: &str, context: Option<&str>) -> Result<Arrival> {
    let map = AppMap::open(None)?;
    let screens = screens_named(&map, from)?;
    let Some(screen) = screens
        .iter()
        .find(|screen| context.is_none_or(|name| screen.context == name))
    else {
        let names = some_of(
            screens.iter().map(|screen| screen.context.clone()),
            10,
            ", ",
        );
        refuse!("context \"{}\" does not reach {from}", context.unwrap_or_default(); "use one of: {names}");
    };
    let known = map.controls(from, &screen.context);
    let named = known
        .iter()
        .find(|control| control.id == element)
        .or_else(|| known.iter().find(|control| control.name == element));
    let mut way = screen.way.clone();
    way.extend(named.into_iter().flat_map(|control| control.behind.clone()));

    let walk = Walk::start(Some(&screen.context), &way)?;
    let page = walk.page();
    if page.screen != from {
        refuse!("the way to {from} now ends on {}", page.screen; "the app has changed; call run_check to map it again");
    }
    let matching = |is_match: &dyn Fn(&Control) -> bool| -> Vec<&Control> {
        let mut matches: Vec<&Control> = snapshot::usable(&page)
            .filter(|control| is_match(control))
            .collect();
        // The rows of a list share an ID, and the first stands for them.
        matches.sort_by_key(|control| &control.id);
        matches.dedup_by_key(|control| &control.id);
        matches
    };
    let by_id =
        matching(&|control| control.id == element || control.test_id.as_deref() == Some(element));
    let matches = if by_id.is_empty() {
        matching(&|control| control.name == element)
    } else {
        by_id
    };
    if matches.len() > 1 {
        let ids = some_of(matches.iter().map(|control| control.id.clone()), 20, ", ");
        refuse!("\"{element}\" matches {} controls on {from}", matches.len(); "pass one of these IDs: {ids}");
    }
    let control = matches.first().map(|&control| control.clone());
    Ok(Arrival { walk, control })
}

impl Arrival {
    /// The error for a control that is not there.
    pub fn no_such_control(&self, element: &str) -> Error {
        let page = self.walk.page();
        let mut ids: Vec<String> = snapshot::usable(&page)
            .map(|control| control.id.clone())
            .collect();
        ids.dedup();
        Error::new(format!("{} has no control \"{element}\"", page.screen))
            .hint(format!("it has {}", some_of(ids, 30, ", ")))
    }
}

/// What walking one control showed.
#[derive(Default)]
pub struct Walked {
    pub observed: Vec<Transition>,
    pub findings: Vec<Finding>,
    /// Why the control was left alone.
    pub skipped: Option<String>,
}

/// Takes each action that a check would take on the control.
pub fn walk_control(walk: &Walk, control: &Control) -> Result<Walked> {
    let mut walked = Walked::default();
    let moves = match walk.moves(control.number) {
        Ok(moves) => moves,
        Err(reason) => {
            return Ok(Walked {
                skipped: Some(reason),
                ..walked
            });
        }
    };
    for action in moves {
        let outcome = walk.take(&action)?;
        walked.findings.extend(outcome.findings);
        if outcome.step.effects_of("covered").next().is_none() {
            let to = outcome.step.page().screen.clone();
            walked.observed.push(Transition {
                to,
                action: action.to_string(),
                api: api_calls(&outcome.step),
            });
        }
    }
    Ok(walked)
}

fn api_calls(step: &Step) -> Vec<String> {
    let calls = step
        .caused_requests()
        .filter(|request| request.is_api() || request.write);
    let mut calls: Vec<String> = calls
        .map(|request| format!("{} {}", request.method, request.route))
        .collect();
    calls.sort();
    calls.dedup();
    calls
}
