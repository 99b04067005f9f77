//! What ties a command's parameters to its name and to its reply.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The parameters of a command.
pub trait Command: Serialize {
    const METHOD: &'static str;
    type Reply: DeserializeOwned;
}

/// Implements [`Command`] for a type, given the method's name and any reply that is read.
macro_rules! command {
    ($parameters:ty, $method:literal) => {
        command!($parameters, $method, serde::de::IgnoredAny);
    };
    ($parameters:ty, $method:literal, $reply:ty) => {
        impl $crate::cdp::commands::command::Command for $parameters {
            const METHOD: &'static str = $method;
            type Reply = $reply;
        }
    };
}

pub(super) use command;
