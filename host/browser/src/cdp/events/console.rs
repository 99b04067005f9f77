//! Events about console calls and uncaught exceptions.

use serde::Deserialize;

use crate::cdp::remote_object::{ExceptionDetails, RemoteObject, StackTrace};

#[derive(Debug, PartialEq)]
pub enum ConsoleEvent {
    Called(ConsoleCalled),
    Thrown(ExceptionThrown),
    /// A rejected promise has been handled after all.
    Revoked(ExceptionRevoked),
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ConsoleCalled {
    #[serde(rename = "type")]
    pub level: ConsoleLevel,
    pub args: Vec<RemoteObject>,
    pub stack_trace: StackTrace,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ConsoleLevel {
    Error,
    Assert,
    Warning,
    Debug,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExceptionThrown {
    pub exception_details: Box<ExceptionDetails>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ExceptionRevoked {
    pub exception_id: i64,
}
