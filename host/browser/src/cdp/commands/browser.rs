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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub download_path: Option<&'a str>,
}
command!(SetDownloadBehavior<'_>, "Browser.setDownloadBehavior");

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DownloadBehavior {
    Deny,
    /// The file is named by the download's GUID.
    AllowAndName,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CancelDownload<'a> {
    pub guid: &'a str,
    pub browser_context_id: &'a str,
}
command!(CancelDownload<'_>, "Browser.cancelDownload");
