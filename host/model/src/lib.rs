//! The data that Scout's layers pass to each other. It decides nothing, and does no I/O.

pub mod action;
pub mod control;
pub mod edition;
pub mod error;
pub mod event;
pub mod evidence;
pub mod finding;
pub mod flow;
pub mod form;
pub mod id;
pub mod layout;
pub mod mouse;
pub mod network;
pub mod outline;
pub mod page;
pub mod probe;
pub mod staging;
pub mod step;
pub mod text;
pub mod upload;
pub mod way;
pub mod write;

/// Whether a value is its type's default, for serde's `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
