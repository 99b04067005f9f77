//! Commands that make a page see the same surroundings on every machine.

use serde::Serialize;

use super::command::command;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetTimezoneOverride<'a> {
    pub timezone_id: &'a str,
}
command!(SetTimezoneOverride<'_>, "Emulation.setTimezoneOverride");

#[derive(Serialize)]
pub struct SetFocusEmulationEnabled {
    pub enabled: bool,
}
command!(
    SetFocusEmulationEnabled,
    "Emulation.setFocusEmulationEnabled"
);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetDeviceMetricsOverride {
    pub width: u32,
    pub height: u32,
    pub device_scale_factor: f64,
    pub mobile: bool,
}
command!(
    SetDeviceMetricsOverride,
    "Emulation.setDeviceMetricsOverride"
);

#[derive(Serialize)]
pub struct SetTouchEmulationEnabled {
    pub enabled: bool,
}
command!(
    SetTouchEmulationEnabled,
    "Emulation.setTouchEmulationEnabled"
);

#[derive(Serialize)]
pub struct SetLocaleOverride<'a> {
    pub locale: &'a str,
}
command!(SetLocaleOverride<'_>, "Emulation.setLocaleOverride");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetUserAgentOverride<'a> {
    /// An empty one leaves the browser's own.
    pub user_agent: &'a str,
    pub accept_language: &'a str,
}
command!(SetUserAgentOverride<'_>, "Emulation.setUserAgentOverride");

#[derive(Serialize)]
pub struct SetEmulatedMedia {
    pub features: Vec<MediaFeature>,
}
command!(SetEmulatedMedia, "Emulation.setEmulatedMedia");

#[derive(Serialize)]
pub struct MediaFeature {
    pub name: &'static str,
    pub value: &'static str,
}
