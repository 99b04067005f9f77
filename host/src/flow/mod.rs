//! Steps by name: `follow` takes one in a tab, and `recorder` makes one of each action of an agent's.

mod files;
mod follow;
mod recorder;
mod variables;

pub use self::files::make_file;
pub use self::follow::{Deed, FlowError, Follower};
pub use self::recorder::Recorder;
