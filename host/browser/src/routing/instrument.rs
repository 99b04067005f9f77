//! Prepares a new tab, frame or worker while it is still paused.

use crate::cdp::commands::emulation::{
    SetDeviceMetricsOverride, SetFocusEmulationEnabled, SetTimezoneOverride,
};
use crate::cdp::commands::network::EnableNetwork;
use crate::cdp::commands::page::{
    AddScriptToEvaluateOnNewDocument, EnablePage, SetInterceptFileChooserDialog,
};
use crate::cdp::commands::runtime::{AddBinding, EnableRuntime};
use crate::cdp::commands::target::SetAutoAttach;
use crate::cdp::connection::Connection;
use crate::cdp::events::target::TargetKind;
use crate::cdp::ids::Session;
use crate::script::bundle::BINDING;

/// The browser would otherwise keep every body for a debugger that never asks.
const WATCH_NETWORK: EnableNetwork = EnableNetwork {
    max_total_buffer_size: 0,
    max_resource_buffer_size: 0,
    max_post_data_size: 1 << 16,
};

/// What every page is given.
pub struct Instruments {
    /// The page script with its settings.
    pub script: String,
    pub timezone: String,
    pub viewport: (u32, u32),
}

impl Instruments {
    /// No reply is awaited, so all of the commands travel together.
    pub fn install(&self, connection: &Connection, session: &Session, kind: TargetKind) {
        connection.send(session, &WATCH_NETWORK);
        connection.send(session, &EnableRuntime {});
        connection.send(session, &SetAutoAttach::PAUSED);
        if kind != TargetKind::Worker {
            self.prepare_documents(connection, session);
        }
        if kind == TargetKind::Page {
            let (width, height) = self.viewport;
            let metrics = SetDeviceMetricsOverride {
                width,
                height,
                device_scale_factor: 1.0,
                mobile: false,
            };
            connection.send(session, &metrics);
        }
    }

    fn prepare_documents(&self, connection: &Connection, session: &Session) {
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
