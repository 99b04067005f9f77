//! The tools that hover, drag and scroll.

use schemars::JsonSchema;
use scout_sdk::observation::{Page, Step};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::input::{BriefOptions, ControlNumber};
use scout_tool_kit::snapshot::control_label;
use scout_tool_kit::text::listing;
use serde::{Deserialize, Serialize};

use crate::actions::{follow, on_control};

const MOST_MOVED: usize = 20;

/// Move the mouse over a control.
#[derive(Deserialize, JsonSchema)]
pub struct Hover {
    #[serde(alias = "ref")]
    index: ControlNumber,
    #[serde(flatten)]
    options: BriefOptions,
}

impl Tool for Hover {
    const NAME: &str = "browser_hover";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let step = json!({ "hover": self.index.0 });
        self.options
            .perform(|tab| on_control("Hovering over", follow(tab, &step)?))
    }
}

/// Drag one control onto another.
#[derive(Deserialize, JsonSchema)]
pub struct Drag {
    #[serde(alias = "ref")]
    index: ControlNumber,
    to: ControlNumber,
    #[serde(flatten)]
    options: BriefOptions,
}

impl Tool for Drag {
    const NAME: &str = "browser_drag";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let step = json!({ "drag": self.index.0, "to": self.to.0 });
        self.options.perform(|tab| {
            let (mut headline, outcome) = on_control("Dragged", follow(tab, &step)?)?;
            if let Some(order) = new_order(&outcome.step) {
                headline += &format!("\n{order}");
            }
            Ok((headline, outcome))
        })
    }
}

/// A drag often changes nothing but the order of the controls, which no other line would show.
fn new_order(step: &Step) -> Option<String> {
    let (before, after) = (step.before.as_ref()?, step.page());
    let kept = |page: &Page, other: &Page| -> Vec<u32> {
        let numbers = page.controls.iter().map(|control| control.number);
        numbers
            .filter(|number| other.control(*number).is_some())
            .collect()
    };
    let (old, new) = (kept(before, after), kept(after, before));
    let differs = |at: &usize| old[*at] != new[*at];
    let moved = (0..new.len()).find(differs)?..=(0..new.len()).rfind(differs)?;
    let controls = new[moved]
        .iter()
        .filter_map(|number| after.control(*number));
    listing("New order", controls.map(control_label), MOST_MOVED)
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Edge {
    Top,
    Bottom,
}

/// Scroll the page, or the box that a control is in. By default one screen down, or to the control.
#[derive(Deserialize, JsonSchema)]
pub struct Scroll {
    #[serde(alias = "ref")]
    index: Option<ControlNumber>,
    to: Option<Edge>,
    /// Pixels down
    by: Option<i32>,
    #[serde(flatten)]
    options: BriefOptions,
}

impl Tool for Scroll {
    const NAME: &str = "browser_scroll";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let motion = match (self.to, self.by) {
            (Some(_), Some(_)) => refuse!("`to` cannot go with `by`"; "pass one of them"),
            (Some(edge), None) => json!(edge),
            (None, Some(pixels)) => json!(pixels),
            (None, None) if self.index.is_some() => json!("into-view"),
            (None, None) => json!("one-screen"),
        };
        let step = json!({ "scroll": motion, "at": self.index.map(|number| number.0) });
        self.options.perform(|tab| {
            let outcome = follow(tab, &step)?;
            let headline = match outcome.step.scroll_position() {
                Some((top, end @ 1..)) => format!("Scrolled to {top} of {end} px."),
                _ => "There is nothing to scroll.".into(),
            };
            Ok((headline, outcome))
        })
    }
}
