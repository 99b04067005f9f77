//! The tools that open, list and close a session's tabs.

use schemars::JsonSchema;
use scout_sdk::host::page::Tab;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json};
use scout_tool_kit::finding::findings_json;
use scout_tool_kit::input::{TabChoice, Task};
use scout_tool_kit::script_failures::ScriptFailures;
use serde::Deserialize;

const MOST_FINDINGS: usize = 20;

/// Open a tab on the app, signed in if the project has auth. Each session_id has its own cookies
/// and tabs; tab_id defaults to its latest.
#[derive(Deserialize, JsonSchema)]
pub struct OpenTab {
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
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        self.task.apply()?;
        let (tab, outcome) = Tab::open(self.url.as_deref(), self.context.as_deref())?;
        let page = outcome.step.page();
        let mut result = json!({
            "tab_id": tab.id(),
            "url": page.url,
            "title": page.title,
            "findings": findings_json(outcome.findings.iter().take(MOST_FINDINGS)),
        });
        ScriptFailures::of([&outcome.step]).add_to(&mut result);
        Ok(result.into())
    }
}

/// List the session's tabs.
#[derive(Deserialize, JsonSchema)]
pub struct ListTabs {
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session_id: Option<String>,
}

impl Tool for ListTabs {
    const NAME: &str = "browser_list_tabs";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let tabs: Vec<Value> = Tab::all().iter().map(tab_json).collect();
        Ok(json!({ "tabs": tabs }).into())
    }
}

fn tab_json(tab: &Tab) -> Value {
    match tab.look() {
        Ok(page) => json!({ "tab_id": tab.id(), "url": page.url, "title": page.title }),
        Err(cause) => json!({ "tab_id": tab.id(), "error": cause }),
    }
}

/// Close a tab.
#[derive(Deserialize, JsonSchema)]
pub struct CloseTab {
    #[serde(flatten)]
    tab: TabChoice,
}

impl Tool for CloseTab {
    const NAME: &str = "browser_close_tab";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let tab = self.tab.find()?;
        tab.close()?;
        let still_open: Vec<u32> = Tab::all().iter().map(Tab::id).collect();
        Ok(json!({ "closed": tab.id(), "tabs": still_open }).into())
    }
}
