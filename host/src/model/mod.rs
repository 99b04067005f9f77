//! Plain data, and pure functions over it.

pub mod danger;
pub mod finding;
pub mod identity;
pub mod page;
pub mod recording;
pub mod secrets;
pub mod step;
pub mod text;

/// Makes an error that says what failed, and on a `hint:` line what to do: `refusal!("no tab {id}"; "open one")`.
#[macro_export]
macro_rules! refusal {
    ($cause:literal $(, $argument:expr)*; $($hint:tt)+) => {
        anyhow::anyhow!("{}\nhint: {}", format!($cause $(, $argument)*), format!($($hint)+))
    };
}

/// Returns early with a [`refusal!`].
#[macro_export]
macro_rules! refuse {
    ($($arguments:tt)+) => {
        return Err($crate::refusal!($($arguments)+))
    };
}

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
