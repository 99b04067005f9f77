//! The `browser_*` tools, with which an agent opens, reads and acts on tabs of its own.
//!
//! The doc comments of the input types are the descriptions that agents read.

mod actions;
mod reading;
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
    reading::Screenshot
);
