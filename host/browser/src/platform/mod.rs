//! All that depends on the operating system. Another system needs a module like `unix`, which
//! exports the same names.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use self::unix::{
    BROWSERS, Pipes, ProcessTree, SHELLS, environment, private_folder, required_flags,
    shared_folder, spawn_with_pipes,
};
