//! The tools that stage conditions for the app: another device, and made-up answers.

use schemars::JsonSchema;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::input::{BriefOptions, TabChoice};
use scout_tool_kit::text::quote;
use serde::{Deserialize, Serialize};

use crate::actions::follow;

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ColorScheme {
    Light,
    Dark,
}

/// Change the session's device, and judge the page on it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Emulate {
    width: Option<u32>,
    height: Option<u32>,
    /// A phone: touch, 390x844
    mobile: Option<bool>,
    color_scheme: Option<ColorScheme>,
    offline: Option<bool>,
    #[serde(flatten)]
    options: BriefOptions,
}

impl Tool for Emulate {
    const NAME: &str = "browser_emulate";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let emulation = json!({
            "width": self.width,
            "height": self.height,
            "mobile": self.mobile,
            "colorScheme": self.color_scheme,
            "offline": self.offline,
        });
        let given = emulation
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null());
        let given: Vec<String> = given
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        if given.is_empty() {
            refuse!("there is nothing to change"; "pass width, height, mobile, colorScheme or offline");
        }
        self.options.tab.find_or_open(None)?;
        self.options.perform(|tab| {
            let outcome = follow(tab, &json!({ "emulate": emulation }))?;
            Ok((format!("The session now has {}.", given.join(" ")), outcome))
        })
    }
}

/// Answer, delay or fail the session's matching requests from now on.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Mock {
    /// A glob, such as /api/orders*
    url: String,
    method: Option<String>,
    status: Option<u32>,
    #[schemars(with = "Option<String>")]
    body: Option<Value>,
    delay_ms: Option<u32>,
    fail: Option<bool>,
    /// Remove it; url * removes all
    clear: Option<bool>,
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    #[serde(rename = "session_id")]
    session_id: Option<String>,
}

impl Tool for Mock {
    const NAME: &str = "browser_mock";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let body = self.body.map(|body| match body {
            Value::String(text) => text,
            json => json.to_string(),
        });
        let clears = self.clear.unwrap_or(false);
        let mock = json!({
            "url": self.url,
            "method": self.method.map(|method| method.to_uppercase()),
            "status": self.status,
            "body": body,
            "delayMs": self.delay_ms.unwrap_or(0),
            "fail": self.fail.unwrap_or(false),
            "clear": clears,
        });
        let latest = TabChoice {
            session_id: None,
            tab_id: None,
        };
        let (tab, _) = latest.find_or_open(None)?;
        follow(&tab, &json!({ "mock": mock }))?;
        let state = if clears {
            "reach the app again"
        } else {
            "are mocked from the next action on"
        };
        Ok(format!("Requests for {} {state}.", quote(&self.url)).into())
    }
}
