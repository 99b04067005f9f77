//! Commands about the browser as a whole.

use serde::{Deserialize, Serialize};

use super::command::command;

#[derive(Serialize)]
pub struct GetVersion {}
command!(GetVersion, "Browser.getVersion", Version);

#[derive(Deserialize)]
pub struct Version {
    pub product: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetDownloadBehavior<'a> {
    pub behavior: DownloadBehavior,
    pub browser_context_id: &'a str,
}
command!(SetDownloadBehavior<'_>, "Browser.setDownloadBehavior");

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DownloadBehavior {
    Deny,
}
