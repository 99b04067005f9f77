//! The `browser_*` tools, with which an agent opens, reads and acts on tabs of its own.
//!
//! The doc comments of the input types are the descriptions that agents read.

mod actions;
mod logs;
mod mouse;
mod reading;
mod run;
mod staging;
mod tabs;

scout_sdk::export_tools!(
    tabs::OpenTab,
    tabs::ListTabs,
    tabs::CloseTab,
    actions::Navigate,
    reading::Snapshot,
    actions::Click,
    actions::Fill,
    actions::PressKey,
    mouse::Hover,
    mouse::Drag,
    mouse::Scroll,
    run::Run,
    reading::Screenshot,
    logs::Network,
    logs::Console,
    staging::Emulate,
    staging::Mock
);
