//! Commands that prepare, navigate and photograph a page.

use serde::{Deserialize, Serialize};

use super::command::command;

#[derive(Serialize)]
pub struct EnablePage {}
command!(EnablePage, "Page.enable");

#[derive(Serialize)]
pub struct AddScriptToEvaluateOnNewDocument<'a> {
    pub source: &'a str,
}
command!(
    AddScriptToEvaluateOnNewDocument<'_>,
    "Page.addScriptToEvaluateOnNewDocument"
);

#[derive(Serialize)]
pub struct SetInterceptFileChooserDialog {
    pub enabled: bool,
}
command!(
    SetInterceptFileChooserDialog,
    "Page.setInterceptFileChooserDialog"
);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HandleJavaScriptDialog<'a> {
    pub accept: bool,
    pub prompt_text: &'a str,
}
command!(HandleJavaScriptDialog<'_>, "Page.handleJavaScriptDialog");

#[derive(Serialize)]
pub struct Navigate<'a> {
    pub url: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub referrer: Option<&'a str>,
}
command!(Navigate<'_>, "Page.navigate", Navigated);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Navigated {
    pub error_text: Option<String>,
}

#[derive(Serialize)]
pub struct Reload {}
command!(Reload, "Page.reload");

#[derive(Serialize)]
pub struct StopLoading {}
command!(StopLoading, "Page.stopLoading");

#[derive(Serialize)]
pub struct GetNavigationHistory {}
command!(GetNavigationHistory, "Page.getNavigationHistory", History);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    pub current_index: i64,
    pub entries: Vec<HistoryEntry>,
}

#[derive(Deserialize)]
pub struct HistoryEntry {
    pub id: i64,
    pub url: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NavigateToHistoryEntry {
    pub entry_id: i64,
}
command!(NavigateToHistoryEntry, "Page.navigateToHistoryEntry");

#[derive(Serialize)]
pub struct ResetNavigationHistory {}
command!(ResetNavigationHistory, "Page.resetNavigationHistory");

#[derive(Serialize)]
pub struct GetLayoutMetrics {}
command!(GetLayoutMetrics, "Page.getLayoutMetrics", LayoutMetrics);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayoutMetrics {
    pub css_visual_viewport: VisualViewport,
    pub css_content_size: ContentSize,
}

#[derive(Deserialize)]
pub struct ContentSize {
    pub width: f64,
    pub height: f64,
}

/// How far the page is scrolled.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct VisualViewport {
    pub page_x: f64,
    pub page_y: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CaptureScreenshot {
    pub capture_beyond_viewport: bool,
    pub format: ImageFormat,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clip: Option<Clip>,
}
command!(CaptureScreenshot, "Page.captureScreenshot", Screenshot);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ImageFormat {
    Png,
    Jpeg,
}

/// A part of a page, measured from the corner of its document.
#[derive(Serialize)]
pub struct Clip {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub scale: f64,
}

#[derive(Deserialize)]
pub struct Screenshot {
    /// In base64.
    pub data: String,
}
