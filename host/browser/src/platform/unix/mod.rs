//! Linux, and the systems that are like it.

mod discovery;
mod folders;
mod process;

pub use self::discovery::{BROWSERS, SHELLS, shared_folder};
pub use self::folders::private_folder;
pub use self::process::{Pipes, ProcessTree, environment, required_flags, spawn_with_pipes};
