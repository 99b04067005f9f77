//! Prepares a new tab, frame or worker while it is still paused.

use crate::cdp::commands::emulation::{
    MediaFeature, SetDeviceMetricsOverride, SetEmulatedMedia, SetFocusEmulationEnabled,
    SetLocaleOverride, SetTimezoneOverride, SetTouchEmulationEnabled, SetUserAgentOverride,
};
use crate::cdp::commands::network::EnableNetwork;
use crate::cdp::commands::page::{
    AddScriptToEvaluateOnNewDocument, EnablePage, SetInterceptFileChooserDialog,
};
use crate::cdp::commands::runtime::{AddBinding, EnableRuntime, Evaluate};
use crate::cdp::commands::target::SetAutoAttach;
use crate::cdp::connection::Connection;
use crate::cdp::events::target::TargetKind;
use crate::cdp::ids::Session;
use crate::device::Device;
use crate::script::bundle::BINDING;

/// The browser would otherwise keep every body for a debugger that never asks.
const WATCH_NETWORK: EnableNetwork = EnableNetwork {
    max_total_buffer_size: 0,
    max_resource_buffer_size: 0,
    max_post_data_size: 1 << 16,
};

const WATCH_WITH_BODIES: EnableNetwork = EnableNetwork {
    max_total_buffer_size: 16 << 20,
    max_resource_buffer_size: 4 << 20,
    ..WATCH_NETWORK
};

/// What the targets of one context are given.
#[derive(Clone)]
pub struct Profile {
    pub device: Device,
    /// Whether each tab has a log.
    pub keeps_logs: bool,
}

/// What every page is given.
pub struct Instruments {
    /// The page script with its settings.
    pub script: String,
    /// What runs in each worker before the app does, if anything has to.
    pub worker_script: Option<String>,
    pub timezone: String,
}

/// One tab, frame or worker.
pub struct Target<'a> {
    pub connection: &'a Connection,
    pub session: &'a Session,
}

impl Instruments {
    /// No reply is awaited, so all of the commands travel together.
    pub fn install(&self, target: &Target, kind: TargetKind, profile: &Profile) {
        let device = &profile.device;
        let Target {
            connection,
            session,
        } = *target;
        // A service worker mostly passes on requests that their page has reported already.
        if kind != TargetKind::ServiceWorker {
            let watch = if profile.keeps_logs {
                &WATCH_WITH_BODIES
            } else {
                &WATCH_NETWORK
            };
            connection.send(session, watch);
            connection.send(session, &SetAutoAttach::PAUSED);
        }
        connection.send(session, &EnableRuntime {});
        match kind {
            TargetKind::Page | TargetKind::Iframe => {
                self.prepare_documents(target);
                show_preferences(target, device);
            }
            _ => self.prepare_worker(target),
        }
        if kind == TargetKind::Page {
            show_screen(target, device);
        }
    }

    pub fn prepare_worker(&self, target: &Target) {
        if let Some(expression) = &self.worker_script {
            let command = Evaluate {
                expression,
                unique_context_id: None,
                await_promise: false,
            };
            target.connection.send(target.session, &command);
        }
    }

    fn prepare_documents(&self, target: &Target) {
        let Target {
            connection,
            session,
        } = *target;
        let source = &self.script;
        let timezone_id = &self.timezone;
        connection.send(session, &EnablePage {});
        connection.send(session, &AddBinding { name: BINDING });
        connection.send(session, &AddScriptToEvaluateOnNewDocument { source });
        connection.send(session, &SetInterceptFileChooserDialog { enabled: true });
        connection.send(session, &SetTimezoneOverride { timezone_id });
        connection.send(session, &SetFocusEmulationEnabled { enabled: true });
    }
}

pub fn show_preferences(target: &Target, device: &Device) {
    let Target {
        connection,
        session,
    } = *target;
    if let Some(locale) = &device.locale {
        connection.send(session, &SetLocaleOverride { locale });
        let languages = SetUserAgentOverride {
            user_agent: "",
            accept_language: locale,
        };
        connection.send(session, &languages);
    }
    if let Some(scheme) = device.color_scheme {
        let features = vec![MediaFeature {
            name: "prefers-color-scheme",
            value: scheme.into(),
        }];
        connection.send(session, &SetEmulatedMedia { features });
    }
}

pub fn show_screen(target: &Target, device: &Device) {
    let Target {
        connection,
        session,
    } = *target;
    let (width, height) = device.viewport;
    let metrics = SetDeviceMetricsOverride {
        width,
        height,
        device_scale_factor: 1.0,
        mobile: device.is_mobile,
    };
    connection.send(session, &metrics);
    if device.is_mobile {
        connection.send(session, &SetTouchEmulationEnabled { enabled: true });
    }
}

/// Only for a tab that had touch: the command also takes away the mouse that the browser was
/// started with, so that `(hover: hover)` matches no more.
pub fn end_touch(target: &Target) {
    let command = SetTouchEmulationEnabled { enabled: false };
    target.connection.send(target.session, &command);
}
