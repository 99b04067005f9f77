//! A tool for agents. What it calls in `scout_sdk::host` decides which grants it needs.

use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};

/// Count the words in a text.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Input {
    /// The text to count
    text: String,
}

impl Tool for Input {
    const NAME: &str = "my-plugin";
    const HINTS: Hints = Hints::READ_ONLY;

    fn run(self) -> Result<Reply> {
        if self.text.trim().is_empty() {
            refuse!("`text` is empty"; "pass some words");
        }
        Ok(json!({ "words": self.text.split_whitespace().count() }).into())
    }
}

scout_sdk::export_tools!(Input);
