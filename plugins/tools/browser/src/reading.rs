//! The tools that show a page without acting on it.

use schemars::JsonSchema;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, refuse};
use scout_tool_kit::input::{ControlNumber, TabChoice, Wait};
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use scout_tool_kit::snapshot;
use serde::Deserialize;

/// Read the page: its text, tables by row, and one numbered line per control, through frames and
/// shadow roots. A number is the `index` of other tools.
#[derive(Deserialize, JsonSchema)]
pub struct Snapshot {
    /// Only what has this text, with its row or section
    find: Option<String>,
    /// false: controls only
    text: Option<bool>,
    #[serde(flatten)]
    tab: TabChoice,
    #[serde(flatten)]
    paging: Paging,
    #[serde(flatten)]
    wait: Wait,
}

impl Tool for Snapshot {
    const NAME: &str = "browser_snapshot";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        self.wait.check()?;
        let tab = self.tab.find()?;
        let readiness = self.wait.readiness(&tab);
        let find = self.find.as_deref().filter(|text| !text.trim().is_empty());
        let snapshot = match (self.text.unwrap_or(true), find) {
            (false, None) => snapshot::render(&tab.look()?, self.paging, MOST_BYTES),
            (false, Some(_)) => {
                snapshot::render_text(&tab.look()?, &[], find, self.paging, MOST_BYTES)
            }
            (true, _) => {
                let (page, pieces) = tab.read()?;
                snapshot::render_text(&page, &pieces, find, self.paging, MOST_BYTES)
            }
        };
        Ok(format!("{readiness}{snapshot}").into())
    }
}

/// Take a PNG of the viewport, the full page or one control.
#[derive(Deserialize, JsonSchema)]
pub struct Screenshot {
    #[serde(alias = "ref")]
    index: Option<ControlNumber>,
    #[serde(default, rename = "fullPage")]
    full_page: bool,
    #[serde(flatten)]
    tab: TabChoice,
}

impl Tool for Screenshot {
    const NAME: &str = "browser_screenshot";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let tab = self.tab.find()?;
        Ok(Reply::Png(match (self.index, self.full_page) {
            (Some(_), true) => refuse!("`index` cannot go with `fullPage`"; "pass one of them"),
            (None, true) => tab.screenshot_of_document()?,
            (control, false) => tab.screenshot(control.map(|number| number.0))?,
        }))
    }
}
