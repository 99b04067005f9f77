//! A scratch project, a site for it, and ways to run Scout on them.

mod assertions;
mod client;
mod command;
mod paths;
pub mod process;
mod project;
mod site;
mod transcript;
mod yardstick;

pub use assertions::{NONE, findings, has, lacks, list, placed_findings, strings};
pub use client::Client;
pub use command::{Ran, parse, run};
pub use paths::{app_file, cases, copy_folder, files_under, node_tool, python_tool};
pub use paths::{repository, scout_binary};
pub use project::{Help, Project};
pub use serde_json::{Value, json};
pub use site::{ClosedPort, Received, answer, page, status};
pub use transcript::{Transcript, snapshot};
pub use yardstick::yardstick;
