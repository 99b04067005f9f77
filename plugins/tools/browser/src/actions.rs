//! The tools that act on a page and say what changed.

use schemars::JsonSchema;
use scout_sdk::host::page::Direction;
use scout_sdk::observation::Outcome;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::{ActionOptions, ControlNumber};
use scout_tool_kit::report::report;
use scout_tool_kit::snapshot::control_label;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum History {
    Back,
    Forward,
    Reload,
}

impl From<History> for Direction {
    fn from(history: History) -> Self {
        match history {
            History::Back => Self::Back,
            History::Forward => Self::Forward,
            History::Reload => Self::Reload,
        }
    }
}

/// Go to a path or URL of the app, or move through history.
#[derive(Deserialize, JsonSchema)]
pub struct Navigate {
    url: Option<String>,
    history: Option<History>,
    #[serde(flatten)]
    options: ActionOptions,
}

impl Tool for Navigate {
    const NAME: &str = "browser_navigate";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        self.options.perform(|tab| {
            let outcome = match (&self.url, self.history) {
                (Some(url), None) => tab.navigate(url)?,
                (None, Some(history)) => tab.travel(history.into())?,
                _ => refuse!(
                    "browser_navigate takes exactly one of `url` and `history`";
                    "pass a url, or history: back, forward or reload"
                ),
            };
            let headline = format!("Now on {}.", outcome.step.page().screen);
            Ok(report(headline, &outcome))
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
    index: ControlNumber,
    /// 1 to 3
    clicks: Option<u32>,
    /// For a confirm; default dismiss
    dialog: Option<Dialog>,
    #[serde(flatten)]
    options: ActionOptions,
}

impl Tool for Click {
    const NAME: &str = "browser_click";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let Ok(clicks @ 1..=3) = u8::try_from(self.clicks.unwrap_or(1)) else {
            refuse!("`clicks` is out of range"; "pass 1, 2 or 3");
        };
        let accept_dialog = self.dialog == Some(Dialog::Accept);
        self.options.perform(|tab| {
            let outcome = tab.click(self.index.0, clicks, accept_dialog)?;
            report_on_control("Clicked", &outcome)
        })
    }
}

/// Replace a field's text, or choose a select's option by label or value.
#[derive(Deserialize, JsonSchema)]
pub struct Fill {
    #[serde(alias = "ref")]
    index: ControlNumber,
    text: String,
    /// Then press Enter
    #[serde(default)]
    submit: bool,
    #[serde(flatten)]
    options: ActionOptions,
}

impl Tool for Fill {
    const NAME: &str = "browser_fill";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        self.options.perform(|tab| {
            let outcome = tab.fill(self.index.0, &self.text, self.submit)?;
            report_on_control("Filled", &outcome)
        })
    }
}

/// Press a key, such as Enter, Escape or Control+a.
#[derive(Deserialize, JsonSchema)]
pub struct PressKey {
    key: String,
    #[serde(flatten)]
    options: ActionOptions,
}

impl Tool for PressKey {
    const NAME: &str = "browser_press_key";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        self.options.perform(|tab| {
            let outcome = tab.press(&self.key)?;
            Ok(report(format!("Pressed {}.", self.key), &outcome))
        })
    }
}

/// Reports an action on a control, or refuses if something covered the control.
fn report_on_control(verb: &str, outcome: &Outcome) -> Result<String> {
    let step = &outcome.step;
    let control = step.control.as_ref().map(control_label).unwrap_or_default();
    if let Some(cover) = step.effects_of("covered").next() {
        refuse!("the click cannot land: {cover} covers {control}"; "close or dismiss that first");
    }
    Ok(report(format!("{verb} {control}."), outcome))
}
