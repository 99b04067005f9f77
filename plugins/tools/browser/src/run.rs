//! `browser_run` takes many steps in one call.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use scout_sdk::host::page::{self, Tab};
use scout_sdk::observation::{Outcome, Page, Request, Step};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Error, Result, Value, json, refuse};
use scout_tool_kit::input::{BriefOptions, with_snapshot};
use scout_tool_kit::report::{
    effect_lines, page_changes, request_summary, url_change, verdict_lines,
};
use scout_tool_kit::text::{listing, quoted_listing};
use serde::Deserialize;

const MOST_STEPS: usize = 50;
const MOST_REQUESTS: usize = 4;
const MOST_MESSAGES: usize = 3;

/// Scout checks a step, since a flow's file has the same ones.
#[derive(Deserialize)]
struct GivenStep(Value);

impl JsonSchema for GivenStep {
    fn schema_name() -> Cow<'static, str> {
        "GivenStep".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys = [
            "goto", "click", "fill", "select", "text", "press", "hover", "drag", "to", "upload",
            "fixture", "expect", "in",
        ];
        let properties = Value::from_iter(keys.map(|key| (key, json!({ "type": "string" }))));
        json_schema!({ "type": "object", "properties": properties })
    }
}

/// Take up to 50 steps, naming controls by their words, until one fails: {goto}, {click}, {fill,
/// text}, {select, text}, {press}, {hover}, {drag, to}, {upload, fixture}, {expect} (text that must
/// show). `in` is text of the control's row. Opens a tab if need be.
#[derive(Deserialize, JsonSchema)]
pub struct Run {
    steps: Vec<GivenStep>,
    /// End with browser_snapshot's find
    find: Option<String>,
    #[serde(flatten)]
    options: BriefOptions,
}

/// What has happened so far.
#[derive(Default)]
struct Account {
    lines: Vec<String>,
    first_page: Option<Page>,
    last_step: Option<Step>,
    /// The text that has come up since the last change of page.
    new_text: Vec<String>,
    has_begun: bool,
}

impl Tool for Run {
    const NAME: &str = "browser_run";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);
    const TAKES_LONG: bool = true;

    fn run(self) -> Result<Reply> {
        let words = self.describe_steps()?;
        let start = self.steps[0].0["goto"].as_str();
        let (tab, mut load) = self.options.tab.find_or_open(start)?;
        let mut account = Account::default();
        if let Some(load) = load.take_if(|_| start.is_none()) {
            account.add("Opened a tab".into(), None, load);
        }
        for (index, (step, words)) in self.steps.iter().zip(&words).enumerate() {
            let outcomes = match load.take() {
                Some(load) => Ok(vec![load]),
                None => tab.follow(&step.0.to_string()),
            };
            let title = format!("{}. {words}", index + 1);
            match outcomes {
                Ok(outcomes) => account.add_all(title, step.0["goto"].as_str(), outcomes),
                Err(cause) => return Err(account.failure(index, self.steps.len(), words, &cause)),
            }
            page::progress(index as u32 + 1, self.steps.len() as u32);
        }
        Ok(self.conclude(account, &tab).into())
    }
}

impl Run {
    /// Refuses a bad step before any is taken.
    fn describe_steps(&self) -> Result<Vec<String>> {
        let count = self.steps.len();
        if !(1..=MOST_STEPS).contains(&count) {
            refuse!("`steps` has {count} steps"; "pass 1 to {MOST_STEPS}");
        }
        let describe = |(number, step): (usize, &GivenStep)| {
            let words = page::describe_step(&step.0.to_string());
            words.map_err(|cause| {
                Error::new(format!(
                    "no step was taken, because of step {number}: {cause}"
                ))
            })
        };
        (1..).zip(&self.steps).map(describe).collect()
    }

    fn conclude(&self, account: Account, tab: &Tab) -> String {
        let mut lines = account.lines;
        if self.options.return_state || self.find.is_some() {
            return with_snapshot(lines.join("\n") + "\n\n", tab, self.find.as_deref());
        }
        if let Some(step) = &account.last_step {
            let mut new_text = account.new_text;
            new_text.retain(|text| {
                !lines
                    .iter()
                    .any(|line| line.contains(&json!(text).to_string()))
            });
            lines.extend(page_changes(
                account.first_page.as_ref(),
                step.page(),
                &new_text,
            ));
        }
        lines.join("\n")
    }
}

impl Account {
    fn add_all(&mut self, title: String, destination: Option<&str>, outcomes: Vec<Outcome>) {
        let mut title = Some(title);
        for outcome in outcomes {
            self.add(title.take().unwrap_or_default(), destination, outcome);
        }
    }

    /// A step's line has what the page at the end would not show. `destination` is the address that
    /// its title names, if it has one.
    fn add(&mut self, title: String, destination: Option<&str>, outcome: Outcome) {
        let step = &outcome.step;
        let is_telling =
            |request: &&Request| request.write || request.failed() || request.is_mocked();
        let requests = step
            .caused_requests()
            .filter(is_telling)
            .map(request_summary);
        let shown_before = |message: &&String| {
            step.before
                .as_ref()
                .is_some_and(|page| page.messages.contains(message))
        };
        let messages = step
            .page()
            .messages
            .iter()
            .filter(|message| !shown_before(message));
        let messages: Vec<String> = messages
            .cloned()
            .chain(step.passing_text().map(String::from))
            .collect();

        let has_arrived = destination.is_some_and(|address| is_at(&step.page().url, address));
        let mut facts = Vec::from_iter(url_change(step).filter(|_| !has_arrived));
        facts.extend(listing("Requests", requests, MOST_REQUESTS));
        facts.extend(quoted_listing("Messages", &messages, MOST_MESSAGES));
        facts.extend(effect_lines(step));
        facts.extend(namesakes(step));
        let line = [title, facts.join("; ")]
            .into_iter()
            .filter(|part| !part.is_empty());
        let line = line.collect::<Vec<_>>().join(" — ");
        if !line.is_empty() {
            self.lines.push(line);
        }
        self.lines.extend(verdict_lines(&outcome));

        let loads_page = |request: &Request| request.kind == "document";
        if url_change(step).is_some() || step.caused_requests().any(loads_page) {
            self.new_text.clear();
        }
        // The latest comes first, since only the first few are shown.
        self.new_text.splice(..0, step.new_text.clone());
        if !std::mem::replace(&mut self.has_begun, true) {
            self.first_page.clone_from(&step.before);
        }
        self.last_step = Some(outcome.step);
    }

    fn failure(&self, taken: usize, count: usize, words: &str, cause: &str) -> Error {
        let mut lines = vec![format!(
            "step {} of {count} ({words}) failed: {cause}",
            taken + 1
        )];
        if !self.lines.is_empty() {
            lines.push("Before that:".into());
            lines.extend(self.lines.iter().cloned());
        }
        lines.extend(quoted_listing(
            "New text",
            &self.new_text,
            2 * MOST_MESSAGES,
        ));
        Error::new(lines.join("\n"))
    }
}

/// Whether a URL is the given one, or has the given path and query.
fn is_at(url: &str, address: &str) -> bool {
    let after_origin = url.splitn(4, '/').nth(3);
    url == address || after_origin.is_some_and(|rest| address.strip_prefix('/') == Some(rest))
}

/// Says which of several controls with one name a step took.
fn namesakes(step: &Step) -> Option<String> {
    let control = step
        .control
        .as_ref()
        .filter(|_| step.action.verb == "click")?;
    let controls = step.before.as_ref()?.controls.iter();
    let mut same =
        controls.filter(|other| (&other.role, &other.name) == (&control.role, &control.name));
    let is_first = same.next()?.number == control.number;
    let others = same
        .filter(|other| other.href().is_none() || other.href() != control.href())
        .count();
    (is_first && others > 0).then(|| format!("the first of {} with that name", others + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_load_that_ends_where_it_was_sent_has_arrived() {
        for (url, address, expected) in [
            ("http://app/cart?page=2", "/cart?page=2", true),
            ("http://app/cart", "http://app/cart", true),
            ("http://app/", "/", true),
            ("http://app/sign-in?next=/cart", "/cart", false),
            ("http://app/sign-in/", "/", false),
        ] {
            assert_eq!(is_at(url, address), expected, "{url}");
        }
    }
}
