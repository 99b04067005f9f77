//! The tools that show a page without acting on it.

use schemars::JsonSchema;
use scout_sdk::Result;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_tool_kit::input::{ControlNumber, TabChoice, Wait};
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use scout_tool_kit::snapshot;
use serde::Deserialize;

/// Read the page: headings, messages and one numbered line per control, through frames and shadow
/// roots. A number is the `index` of other tools.
#[derive(Deserialize, JsonSchema)]
pub struct Snapshot {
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
        let snapshot = snapshot::render(&tab.look()?, self.paging, MOST_BYTES);
        Ok(format!("{readiness}{snapshot}").into())
    }
}

/// Take a PNG of the viewport, or of one control.
#[derive(Deserialize, JsonSchema)]
pub struct Screenshot {
    #[serde(alias = "ref")]
    index: Option<ControlNumber>,
    #[serde(flatten)]
    tab: TabChoice,
}

impl Tool for Screenshot {
    const NAME: &str = "browser_screenshot";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let tab = self.tab.find()?;
        let control = self.index.map(|number| number.0);
        Ok(Reply::Png(tab.screenshot(control)?))
    }
}
