//! Inputs that several page tools take.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use scout_sdk::host::page::{self, Tab};
use scout_sdk::observation::{Control, Page};
use scout_sdk::{Error, Result, Value, refuse};
use serde::Deserialize;

use crate::paging::Paging;
use crate::snapshot;

const DEFAULT_WAIT_MS: u32 = 8000;
const LONGEST_WAIT_MS: u32 = 10_000;

/// The tab to use. Scout reads `session_id` itself, before the tool runs.
#[derive(Deserialize, JsonSchema)]
pub struct Place {
    pub session_id: Option<String>,
    pub tab_id: Option<u32>,
}

impl Place {
    pub fn tab(&self) -> Result<Tab> {
        Ok(Tab::find(self.tab_id)?)
    }
}

/// What the agent is doing.
#[derive(Deserialize, JsonSchema)]
pub struct Task {
    /// What you are doing; stays set
    #[serde(alias = "objective")]
    pub task: Option<String>,
}

impl Task {
    /// Labels the session with the task, if one was given.
    pub fn apply(&self) -> Result<()> {
        Ok(self.task.as_deref().map_or(Ok(()), page::set_task)?)
    }
}

/// A control's number, written `7`, `"7"`, `"e7"` or `"[7]"`.
#[derive(Debug, Clone, Copy)]
pub struct Number(pub u32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let text = value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned);
        let number = text
            .trim()
            .trim_matches(['[', ']'])
            .trim_start_matches('e')
            .parse();
        number.map(Self).map_err(|_| {
            serde::de::Error::custom(format!(
                "{value} is not a control's number from browser_snapshot"
            ))
        })
    }
}

impl JsonSchema for Number {
    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer" })
    }
}

impl Number {
    /// The control that has this number now.
    pub fn find(self, page: &Page) -> Result<&Control> {
        page.control(self.0).ok_or_else(|| {
            Error::new(format!(
                "control [{}] is stale: it is not on the page",
                self.0
            ))
            .hint("call browser_snapshot for the current numbers")
        })
    }
}

/// What to wait for.
#[derive(Deserialize, JsonSchema)]
pub struct Wait {
    /// Wait for a visible CSS match
    pub wait_for_selector: Option<String>,
    /// Default 8000, max 10000
    pub wait_timeout_ms: Option<u32>,
}

impl Wait {
    pub fn check(&self) -> Result<()> {
        match (&self.wait_for_selector, self.wait_timeout_ms) {
            (None, Some(_)) => {
                refuse!("wait_timeout_ms needs wait_for_selector"; "add the selector, or leave the timeout out")
            }
            (_, Some(ms)) if ms > LONGEST_WAIT_MS => {
                refuse!("wait_timeout_ms is {ms}"; "wait at most {LONGEST_WAIT_MS}")
            }
            (Some(selector), _) if selector.trim().is_empty() => {
                refuse!("wait_for_selector is empty"; "give a CSS selector")
            }
            _ => Ok(()),
        }
    }

    /// Waits, and gives the `readiness` line, or nothing where there is nothing to wait for.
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

/// What every action on a tab takes.
#[derive(Deserialize, JsonSchema)]
pub struct Acting {
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub task: Task,
    /// Append a snapshot
    #[serde(default)]
    pub return_state: bool,
    #[serde(flatten)]
    pub wait: Wait,
}

impl Acting {
    /// Checks the inputs, runs `act`, and appends what was asked for. Nothing that follows the action can fail it.
    pub fn perform(
        &self,
        act: impl FnOnce(&Tab) -> Result<String>,
    ) -> Result<scout_sdk::tool::Reply> {
        self.wait.check()?;
        if self.wait.wait_for_selector.is_some() && !self.return_state {
            refuse!("wait_for_selector needs return_state on an action"; "add return_state: true");
        }
        let tab = self.place.tab()?;
        self.task.apply()?;
        let mut reply = act(&tab)?;
        if self.return_state {
            reply = format!("{reply}\n{}\n", self.wait.readiness(&tab));
            let room = crate::paging::MOST_BYTES.saturating_sub(reply.len());
            reply += &tab.look().map_or_else(
                |cause| format!("No snapshot: {cause}"),
                |page| snapshot::render(&page, Paging::default(), room),
            );
        }
        Ok(reply.into())
    }
}
