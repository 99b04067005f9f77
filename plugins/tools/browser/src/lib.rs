//! An agent's own tabs: opening, reading and acting on them.

mod actions;

use schemars::JsonSchema;
use scout_sdk::host::page::Tab;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::input::{Number, Place, Task, Wait};
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use scout_tool_kit::{findings_json, snapshot};
use serde::Deserialize;

/// Open a tab on the app, signed in if the project has auth. Each session_id has its own cookies and tabs; tab_id defaults to its latest.
#[derive(Deserialize, JsonSchema)]
struct OpenTab {
    /// A path, or a URL on the app's origins
    url: Option<String>,
    /// A context from the config
    context: Option<String>,
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session_id: Option<String>,
    #[serde(flatten)]
    task: Task,
}

impl Tool for OpenTab {
    const NAME: &str = "browser_open_tab";

    fn run(self) -> Result<Reply> {
        self.task.apply()?;
        let (tab, outcome) = Tab::open(self.url.as_deref(), self.context.as_deref())?;
        let page = outcome.step.page();
        let findings = findings_json(outcome.findings.iter().take(20));
        Ok(json!({ "tab_id": tab.id(), "url": page.url, "title": page.title, "findings": findings }).into())
    }
}

/// List the session's tabs.
#[derive(Deserialize, JsonSchema)]
struct ListTabs {
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session_id: Option<String>,
}

impl Tool for ListTabs {
    const NAME: &str = "browser_list_tabs";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let describe = |tab: &Tab| match tab.look() {
            Ok(page) => json!({ "tab_id": tab.id(), "url": page.url, "title": page.title }),
            Err(cause) => json!({ "tab_id": tab.id(), "error": cause }),
        };
        Ok(json!({ "tabs": Tab::all().iter().map(describe).collect::<Vec<_>>() }).into())
    }
}

/// Close a tab.
#[derive(Deserialize, JsonSchema)]
struct CloseTab {
    #[serde(flatten)]
    place: Place,
}

impl Tool for CloseTab {
    const NAME: &str = "browser_close_tab";

    fn run(self) -> Result<Reply> {
        let tab = self.place.tab()?;
        tab.close()?;
        Ok(json!({ "closed": tab.id(), "tabs": Tab::all().iter().map(Tab::id).collect::<Vec<_>>() }).into())
    }
}

/// Read the page: headings, messages and one numbered line per control, through frames and shadow roots. A number is the `index` of other tools.
#[derive(Deserialize, JsonSchema)]
struct Snapshot {
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    paging: Paging,
    #[serde(flatten)]
    wait: Wait,
}

impl Tool for Snapshot {
    const NAME: &str = "browser_snapshot";
    const HINTS: Hints = ListTabs::HINTS;

    fn run(self) -> Result<Reply> {
        self.wait.check()?;
        let tab = self.place.tab()?;
        let readiness = self.wait.readiness(&tab);
        Ok(format!(
            "{readiness}{}",
            snapshot::render(&tab.look()?, self.paging, MOST_BYTES)
        )
        .into())
    }
}

/// Take a PNG of the viewport, or of one control.
#[derive(Deserialize, JsonSchema)]
struct Screenshot {
    #[serde(alias = "ref")]
    index: Option<Number>,
    #[serde(flatten)]
    place: Place,
}

impl Tool for Screenshot {
    const NAME: &str = "browser_screenshot";
    const HINTS: Hints = ListTabs::HINTS;

    fn run(self) -> Result<Reply> {
        Ok(Reply::Png(
            self.place
                .tab()?
                .screenshot(self.index.map(|number| number.0))?,
        ))
    }
}

scout_sdk::export_tools!(
    OpenTab,
    ListTabs,
    CloseTab,
    actions::Navigate,
    Snapshot,
    actions::Click,
    actions::Fill,
    actions::PressKey,
    Screenshot
);
