//! Inputs that several page tools take.
//!
//! The doc comment of a field is its description in the schema that agents read.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use scout_sdk::host::page::{self, Tab};
use scout_sdk::observation::{Control, Outcome, Page};
use scout_sdk::tool::Reply;
use scout_sdk::{Result, Value, refuse};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::paging::{MOST_BYTES, Paging};
use crate::report::{Sequel, report};
use crate::snapshot;

const DEFAULT_WAIT_MS: u32 = 8000;
const LONGEST_WAIT_MS: u32 = 10_000;

/// The tab to use. Scout reads `session_id` itself, before the tool runs.
#[derive(Deserialize, JsonSchema)]
pub struct TabChoice {
    pub session_id: Option<String>,
    pub tab_id: Option<u32>,
}

impl TabChoice {
    /// Like [`Self::find`], but a session with no tab gets one, on `url` or else on the entry.
    /// That load is given too.
    pub fn find_or_open(&self, url: Option<&str>) -> Result<(Tab, Option<Outcome>)> {
        if self.tab_id.is_some() || !Tab::all().is_empty() {
            return Ok((self.find()?, None));
        }
        let (tab, load) = Tab::open(url, None)?;
        Ok((tab, Some(load)))
    }

    /// The tab with that ID, or else the session's latest.
    pub fn find(&self) -> Result<Tab> {
        Ok(Tab::find(self.tab_id)?)
    }
}

/// What the agent is doing.
#[derive(Deserialize, JsonSchema)]
pub struct Task {
    /// What you are doing
    #[serde(alias = "objective")]
    pub task: Option<String>,
}

impl Task {
    /// Labels the session with the task, if one was given.
    pub fn apply(&self) -> Result<()> {
        if let Some(task) = &self.task {
            page::set_task(task)?;
        }
        Ok(())
    }
}

/// A control's number, which an agent may write as `7`, `"7"`, `"e7"` or `"[7]"`.
#[derive(Debug, Clone, Copy)]
pub struct ControlNumber(pub u32);

impl<'de> Deserialize<'de> for ControlNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let text = match &value {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let digits = text.trim().trim_matches(['[', ']']).trim_start_matches('e');
        match digits.parse() {
            Ok(number) => Ok(Self(number)),
            Err(_) => Err(D::Error::custom(format!(
                "{value} is not a control's number from browser_snapshot"
            ))),
        }
    }
}

impl JsonSchema for ControlNumber {
    fn schema_name() -> Cow<'static, str> {
        "ControlNumber".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer" })
    }
}

impl ControlNumber {
    /// The control that has this number now.
    pub fn find(self, page: &Page) -> Result<&Control> {
        let Some(control) = page.control(self.0) else {
            refuse!(
                "control [{}] is stale: it is not on the page", self.0;
                "call browser_snapshot for the current numbers"
            );
        };
        Ok(control)
    }
}

/// What to wait for before a snapshot.
#[derive(Deserialize, JsonSchema)]
pub struct Wait {
    pub wait_for_selector: Option<String>,
    pub wait_timeout_ms: Option<u32>,
}

impl Wait {
    /// Refuses a wait that makes no sense.
    pub fn check(&self) -> Result<()> {
        let Some(selector) = &self.wait_for_selector else {
            if self.wait_timeout_ms.is_some() {
                refuse!(
                    "wait_timeout_ms needs wait_for_selector";
                    "add the selector, or leave the timeout out"
                );
            }
            return Ok(());
        };
        if let Some(timeout_ms) = self.wait_timeout_ms
            && timeout_ms > LONGEST_WAIT_MS
        {
            refuse!("wait_timeout_ms is {timeout_ms}"; "wait at most {LONGEST_WAIT_MS}");
        }
        if selector.trim().is_empty() {
            refuse!("wait_for_selector is empty"; "give a CSS selector");
        }
        Ok(())
    }

    /// Waits, and gives the `readiness` line. The text is empty if there is nothing to wait for.
    pub fn readiness(&self, tab: &Tab) -> String {
        let Some(selector) = &self.wait_for_selector else {
            return String::new();
        };
        match tab.wait_for(selector, self.wait_timeout_ms.unwrap_or(DEFAULT_WAIT_MS)) {
            Ok(readiness) if readiness.met => "readiness: met\n".into(),
            Ok(readiness) => format!(
                "readiness: timeout (visible frames not searched: {})\n",
                readiness.frames
            ),
            Err(cause) => format!("readiness: error ({cause})\n"),
        }
    }
}

/// The inputs that every action on a tab takes.
#[derive(Deserialize, JsonSchema)]
pub struct ActionOptions {
    #[serde(flatten)]
    pub tab: TabChoice,
    #[serde(flatten)]
    pub task: Task,
    #[serde(default)]
    pub return_state: bool,
    #[serde(flatten)]
    pub wait: Wait,
}

impl ActionOptions {
    /// Checks the inputs, runs `act`, and appends a snapshot to its report if one was asked for.
    ///
    /// Once `act` has succeeded, nothing that follows can fail the call.
    pub fn perform(&self, act: impl FnOnce(&Tab) -> Result<Done>) -> Result<Reply> {
        self.wait.check()?;
        if self.wait.wait_for_selector.is_some() && !self.return_state {
            refuse!("wait_for_selector needs return_state on an action"; "add return_state: true");
        }
        let tab = self.tab.find()?;
        self.task.apply()?;
        let (headline, outcome) = act(&tab)?;
        if !self.return_state {
            return Ok(report(headline, &outcome, Sequel::Nothing).into());
        }
        let reply = report(headline, &outcome, Sequel::Snapshot);
        let reply = format!("{reply}\n{}\n", self.wait.readiness(&tab));
        Ok(with_snapshot(reply, &tab, None).into())
    }
}

/// An action's headline, and what came of it.
pub type Done = (String, Outcome);

/// The same options without the waits, which would cost each tool's schema 200 bytes.
#[derive(Deserialize, JsonSchema)]
pub struct BriefOptions {
    #[serde(flatten)]
    pub tab: TabChoice,
    #[serde(default)]
    pub return_state: bool,
}

impl BriefOptions {
    /// As [`ActionOptions::perform`].
    pub fn perform(self, act: impl FnOnce(&Tab) -> Result<Done>) -> Result<Reply> {
        let options = ActionOptions {
            tab: self.tab,
            task: Task { task: None },
            return_state: self.return_state,
            wait: Wait {
                wait_for_selector: None,
                wait_timeout_ms: None,
            },
        };
        options.perform(act)
    }
}

/// Appends a snapshot to a reply, in the room that is left.
pub fn with_snapshot(reply: String, tab: &Tab, find: Option<&str>) -> String {
    let room = MOST_BYTES.saturating_sub(reply.len());
    reply
        + &match (tab.read(), find) {
            (Ok((page, pieces)), Some(wanted)) => {
                snapshot::render_found(&page, &pieces, wanted, room)
            }
            (Ok((page, pieces)), None) => {
                snapshot::render_text(&page, &pieces, None, Paging::default(), room)
            }
            (Err(cause), _) => format!("No snapshot: {cause}"),
        }
}

#[cfg(test)]
mod tests {
    use scout_sdk::json;

    use super::*;

    #[test]
    fn a_number_is_read_in_each_way_that_agents_write_it() {
        for (written, expected) in [
            (json!(7), Some(7)),
            (json!("7"), Some(7)),
            (json!("e7"), Some(7)),
            (json!(" [e7] "), Some(7)),
            (json!(-7), None),
            (json!(7.5), None),
            (json!("Save"), None),
        ] {
            let number = ControlNumber::deserialize(&written).ok();
            assert_eq!(number.map(|number| number.0), expected, "{written}");
        }
    }

    #[test]
    fn a_wait_needs_a_selector_and_a_short_timeout() {
        for (selector, timeout_ms, expected) in [
            (None, None, None),
            (Some("p"), Some(10_000), None),
            (Some("p"), Some(10_001), Some("wait_timeout_ms is 10001")),
            (Some(" "), None, Some("wait_for_selector is empty")),
            (
                None,
                Some(1),
                Some("wait_timeout_ms needs wait_for_selector"),
            ),
        ] {
            let wait = Wait {
                wait_for_selector: selector.map(String::from),
                wait_timeout_ms: timeout_ms,
            };
            let error = wait.check().err();
            let cause = error
                .as_ref()
                .and_then(|error| error.message().lines().next());
            assert_eq!(cause, expected);
        }
    }
}
