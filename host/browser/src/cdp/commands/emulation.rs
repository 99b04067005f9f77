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
