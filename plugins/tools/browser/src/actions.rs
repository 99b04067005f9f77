//! The tools that act on a page and say what changed.

use schemars::JsonSchema;
use scout_sdk::host::page::{Direction, Tab};
use scout_sdk::observation::Outcome;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::input::{ActionOptions, ControlNumber, Done};
use scout_tool_kit::snapshot::control_label;
use serde::{Deserialize, Serialize};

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
            Ok((headline, outcome))
        })
    }
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Dialog {
    Accept,
    Dismiss,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Deserialize, Serialize, JsonSchema)]
enum Modifier {
    Alt,
    Control,
    Meta,
    Shift,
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
    /// Answers a prompt
    #[serde(rename = "promptText")]
    prompt_text: Option<String>,
    button: Option<Button>,
    modifiers: Option<Vec<Modifier>>,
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
        let usual = if self.prompt_text.is_some() {
            Dialog::Accept
        } else {
            Dialog::Dismiss
        };
        let step = json!({
            "click": self.index.0,
            "clicks": clicks,
            "button": self.button,
            "modifiers": self.modifiers,
            "dialog": self.dialog.unwrap_or(usual),
            "promptText": self.prompt_text,
        });
        self.options
            .perform(|tab| on_control("Clicked", follow(tab, &step)?))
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
            on_control("Filled", outcome)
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
            Ok((format!("Pressed {}.", self.key), outcome))
        })
    }
}

/// Takes a step that is one action.
pub fn follow(tab: &Tab, step: &Value) -> Result<Outcome> {
    let outcome = tab.follow(&step.to_string())?.pop();
    Ok(outcome.ok_or("the step was no action")?)
}

/// An action on a control, under a headline that names it.
pub fn on_control(verb: &str, outcome: Outcome) -> Result<Done> {
    let control = outcome
        .step
        .control
        .as_ref()
        .map(control_label)
        .unwrap_or_default();
    Ok((format!("{verb} {control}."), outcome))
}
