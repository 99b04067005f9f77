//! A tool that needs the grant `graph`.

use scout_sdk::host::graph::AppMap;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json};

/// Count the screens under a path.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct CountScreens {
    /// Such as /admin
    prefix: String,
}

impl Tool for CountScreens {
    const NAME: &str = "count_screens";
    const HINTS: Hints = Hints::READ_ONLY;

    fn run(self) -> Result<Reply> {
        let mut screens = AppMap::open(None)?.screens(None);
        screens.retain(|screen| screen.id.starts_with(&self.prefix));
        Ok(json!({ "count": screens.len() }).into())
    }
}

scout_sdk::export_tools!(CountScreens);
