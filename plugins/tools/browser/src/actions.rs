//! The tools that act on a page and say what changed.

use schemars::JsonSchema;
use scout_sdk::host::page::Direction;
use scout_sdk::observation::Outcome;
use scout_sdk::tool::{Reply, Tool};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::{Acting, Number};
use scout_tool_kit::snapshot::{quote, report};
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum History {
    Back,
    Forward,
    Reload,
}

/// Go to a path or URL of the app, or move through history.
#[derive(Deserialize, JsonSchema)]
pub struct Navigate {
    url: Option<String>,
    history: Option<History>,
    #[serde(flatten)]
    acting: Acting,
}

impl Tool for Navigate {
    const NAME: &str = "browser_navigate";

    fn run(self) -> Result<Reply> {
        self.acting.perform(|tab| {
            let outcome = match (&self.url, &self.history) {
                (Some(url), None) => tab.navigate(url)?,
                (None, Some(History::Back)) => tab.travel(Direction::Back)?,
                (None, Some(History::Forward)) => tab.travel(Direction::Forward)?,
                (None, Some(History::Reload)) => tab.travel(Direction::Reload)?,
                _ => refuse!("browser_navigate takes exactly one of `url` and `history`"; "pass a url, or history: back, forward or reload"),
            };
            Ok(report(format!("Now on {}.", outcome.step.page().screen), &outcome))
        })
    }
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Dialog {
    Accept,
    Dismiss,
}

/// Click a control. The result says what changed, the requests made and any findings.
#[derive(Deserialize, JsonSchema)]
pub struct Click {
    #[serde(alias = "ref")]
    index: Number,
    /// 1 to 3
    clicks: Option<u32>,
    /// For a confirm; default dismiss
    dialog: Option<Dialog>,
    #[serde(flatten)]
    acting: Acting,
}

impl Tool for Click {
    const NAME: &str = "browser_click";

    fn run(self) -> Result<Reply> {
        let clicks @ 1..=3 = self.clicks.unwrap_or(1) else {
            refuse!("`clicks` is out of range"; "pass 1, 2 or 3")
        };
        self.acting.perform(|tab| {
            on_control(
                "Clicked",
                &tab.click(
                    self.index.0,
                    clicks as u8,
                    self.dialog == Some(Dialog::Accept),
                )?,
            )
        })
    }
}

/// Replace a field's text, or choose a select's option by label or value.
#[derive(Deserialize, JsonSchema)]
pub struct Fill {
    #[serde(alias = "ref")]
    index: Number,
    text: String,
    /// Then press Enter
    #[serde(default)]
    submit: bool,
    #[serde(flatten)]
    acting: Acting,
}

impl Tool for Fill {
    const NAME: &str = "browser_fill";

    fn run(self) -> Result<Reply> {
        self.acting
            .perform(|tab| on_control("Filled", &tab.fill(self.index.0, &self.text, self.submit)?))
    }
}

/// Press a key, such as Enter, Escape or Control+a.
#[derive(Deserialize, JsonSchema)]
pub struct PressKey {
    key: String,
    #[serde(flatten)]
    acting: Acting,
}

impl Tool for PressKey {
    const NAME: &str = "browser_press_key";

    fn run(self) -> Result<Reply> {
        self.acting.perform(|tab| {
            Ok(report(
                format!("Pressed {}.", self.key),
                &tab.press(&self.key)?,
            ))
        })
    }
}

fn on_control(verb: &str, outcome: &Outcome) -> Result<String> {
    let control = outcome.step.control.as_ref();
    let control = control
        .map(|control| {
            format!(
                "[{}] {} {}",
                control.number,
                control.role,
                quote(&control.name)
            )
        })
        .unwrap_or_default();
    if let Some(cover) = outcome.step.effects_of("covered").next() {
        refuse!("the click cannot land: {cover} covers {control}"; "close or dismiss that first");
    }
    Ok(report(format!("{verb} {control}."), outcome))
}
