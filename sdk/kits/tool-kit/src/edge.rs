//! Finds a screen and a control by what an agent calls them, and walks that control.

use std::cmp::Reverse;

use scout_sdk::host::graph::{AppMap, Screen};
use scout_sdk::host::proposals::Transition;
use scout_sdk::host::walker::Walk;
use scout_sdk::observation::{Control, Finding, Move, Page, Step};
use scout_sdk::{Error, Result, json, refuse};

use crate::script_failures::ScriptFailures;
use crate::snapshot::usable_controls;
use crate::text::some_of;

/// The records of a screen, one for each context that reaches it. The list is never empty.
pub fn screens_named(map: &AppMap, id: &str) -> Result<Vec<Screen>> {
    let found = map.screens(Some(id));
    if found.is_empty() {
        let mut known: Vec<String> = map.outlines().into_iter().map(|screen| screen.id).collect();
        known.sort_by_cached_key(|other| Reverse(common_prefix_length(other, id)));
        let nearest = some_of(known, 5, ", ");
        refuse!(
            "the map has no screen \"{id}\"";
            "get_graph lists the screens; the nearest are {nearest}"
        );
    }
    Ok(found)
}

fn common_prefix_length(one: &str, other: &str) -> usize {
    let pairs = one.chars().zip(other.chars());
    pairs.take_while(|(left, right)| left == right).count()
}

/// A walk that has reached the screen on which a control was sought.
pub struct Arrival {
    pub walk: Walk,
    /// The control, or else an error that lists the controls that the screen does have.
    pub control: Result<Control>,
}

/// Replays the way to the screen `from`, and whatever reveals `element` there.
pub fn arrive(from: &str, element: &str, context: Option<&str>) -> Result<Arrival> {
    let map = AppMap::open(None)?;
    let screen = screen_in_context(&map, from, context)?;
    let mut way = screen.way;
    way.extend(moves_that_reveal(&map, from, &screen.context, element));

    let walk = Walk::start(Some(&screen.context), &way)?;
    let page = walk.page();
    if page.screen != from {
        refuse!(
            "the way to {from} now ends on {}", page.screen;
            "the app has changed; call run_check to map it again"
        );
    }
    let control = match &controls_called(&page, element)[..] {
        [] => Err(no_such_control(&page, element)),
        [only] => Ok(Control::clone(only)),
        several => {
            let ids = some_of(several.iter().map(|control| control.id.clone()), 20, ", ");
            refuse!(
                "\"{element}\" matches {} controls on {from}", several.len();
                "pass one of these IDs: {ids}"
            );
        }
    };
    Ok(Arrival { walk, control })
}

/// The screen as `context` meets it, or with no context, as the first one does.
fn screen_in_context(map: &AppMap, id: &str, context: Option<&str>) -> Result<Screen> {
    let screens = screens_named(map, id)?;
    let wanted = screens
        .iter()
        .find(|screen| context.is_none_or(|name| screen.context == name));
    let Some(screen) = wanted else {
        let names = some_of(screens.into_iter().map(|screen| screen.context), 10, ", ");
        refuse!(
            "context \"{}\" does not reach {id}", context.unwrap_or_default();
            "use one of: {names}"
        );
    };
    Ok(screen.clone())
}

fn moves_that_reveal(map: &AppMap, screen: &str, context: &str, element: &str) -> Vec<Move> {
    let known = map.controls(screen, context);
    let by_id = known.iter().find(|control| control.id == element);
    let by_name = known.iter().find(|control| control.name == element);
    match by_id.or(by_name) {
        Some(control) => control.behind.clone(),
        None => Vec::new(),
    }
}

/// The usable controls that have `element` as their ID or test ID, or else as their name.
fn controls_called<'a>(page: &'a Page, element: &str) -> Vec<&'a Control> {
    let mut matches: Vec<&Control> = usable_controls(page)
        .filter(|control| control.id == element || control.test_id.as_deref() == Some(element))
        .collect();
    if matches.is_empty() {
        matches.extend(usable_controls(page).filter(|control| control.name == element));
    }
    // The rows of a list share an ID, and the first row stands for them all.
    matches.sort_by_key(|control| &control.id);
    matches.dedup_by_key(|control| &control.id);
    matches
}

fn no_such_control(page: &Page, element: &str) -> Error {
    let mut ids: Vec<String> = usable_controls(page)
        .map(|control| control.id.clone())
        .collect();
    ids.dedup();
    Error::new(format!("{} has no control \"{element}\"", page.screen))
        .hint(format!("it has {}", some_of(ids, 30, ", ")))
}

/// What the actions on one control showed.
pub struct ControlReport {
    /// Where each action led. One that could not land, or whose write was held, is left out.
    pub observed: Vec<Transition>,
    pub findings: Vec<Finding>,
    pub script_failures: ScriptFailures,
    /// `METHOD ROUTE` of each write that Scout held, sorted.
    pub held: Vec<String>,
    /// Why the control was left alone, if it was.
    pub skipped: Option<String>,
}

/// Takes each action that a check would take on the control. With `text`, that is typed or chosen.
pub fn walk_control(walk: &Walk, control: &Control, text: Option<&str>) -> Result<ControlReport> {
    let mut report = ControlReport {
        observed: Vec::new(),
        findings: Vec::new(),
        script_failures: ScriptFailures::default(),
        held: Vec::new(),
        skipped: None,
    };
    let moves = match walk.moves(control.number) {
        Ok(moves) => moves,
        Err(reason) => {
            report.skipped = Some(reason);
            return Ok(report);
        }
    };
    let moves = match text {
        Some(text) => vec![with_text(moves, control, text)?],
        None => moves,
    };
    for action in moves {
        let outcome = walk.take(&action)?;
        let step = &outcome.step;
        report.findings.extend(outcome.findings);
        report.script_failures.collect_from(step);
        report.held.extend(held_writes(step));
        let is_cut_short = step.extras.iter().any(|extra| extra.name == "cut-short");
        if step.effects_of("covered").next().is_none() && !is_cut_short {
            report.observed.push(Transition {
                to: step.page().screen.clone(),
                action: action.to_string(),
                api: api_calls(step),
            });
        }
    }
    report.held.sort();
    report.held.dedup();
    Ok(report)
}

fn with_text(moves: Vec<Move>, control: &Control, text: &str) -> Result<Move> {
    let takes_text = |action: &&Move| matches!(action.verb.as_str(), "fill" | "type" | "select");
    let verb = match moves.iter().find(takes_text) {
        Some(action) => action.verb.as_str(),
        None if control.tag == "select" => "select",
        None if matches!(
            control.role.as_str(),
            "textbox" | "searchbox" | "spinbutton"
        ) =>
        {
            "fill"
        }
        None => {
            refuse!("{} takes no text", control.describe(); "leave `text` out, or name a field")
        }
    };
    Ok(Move {
        verb: verb.into(),
        target: control.id.clone(),
        value: Some(text.into()),
    })
}

impl ControlReport {
    /// What to do about the held writes, if there are any.
    pub fn advice(&self) -> Option<String> {
        let first = json!(self.held.first()?);
        Some(format!(
            "Scout held {}, so what follows from that was not tested; a person can set \
             \"allowWrites\": [{first}] in the config, or raise \"writes\"",
            some_of(self.held.iter().cloned(), 5, ", ")
        ))
    }
}

fn held_writes(step: &Step) -> impl Iterator<Item = String> {
    step.caused_requests()
        .filter(|request| matches!(request.blocked.as_deref(), Some("write" | "delete")))
        .map(|request| format!("{} {}", request.method, request.route))
}

/// `METHOD ROUTE` of each distinct API call or write that the action caused, sorted.
fn api_calls(step: &Step) -> Vec<String> {
    let mut calls: Vec<String> = step
        .caused_requests()
        .filter(|request| request.is_api() || request.write)
        .map(|request| format!("{} {}", request.method, request.route))
        .collect();
    calls.sort();
    calls.dedup();
    calls
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{button, page};

    #[test]
    fn an_id_comes_before_a_name_and_the_rows_of_a_list_count_once() {
        let with_id = |id: &str, control| Control {
            id: id.into(),
            ..control
        };
        let page = page(vec![
            with_id("row", button(1, "Edit")),
            with_id("row", button(2, "Edit")),
            with_id("top", button(3, "Save")),
            with_id("under", button(4, "Save")),
            with_id("other", button(5, "top")),
        ]);
        for (element, expected) in [
            ("Edit", vec![1]),
            ("Save", vec![3, 4]),
            ("top", vec![3]),
            ("save", vec![]),
        ] {
            let found = controls_called(&page, element);
            let numbers: Vec<u32> = found.iter().map(|control| control.number).collect();
            assert_eq!(numbers, expected, "{element}");
        }
    }
}
