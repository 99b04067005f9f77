//! The app under test: its browser, the gate on its requests, and signing in to it.

mod context;
mod gate;
mod instance;
mod pool;
mod reset;
mod setup_steps;
mod sign_in;
mod signed_in;
mod state_file;
mod visit;
mod write_log;

pub use self::context::OpenContext;
pub use self::instance::{App, Drawing};
pub use self::reset::reset;
pub use self::setup_steps::{
    SetupError, describe as describe_setup_step, enter_app, names_of, no_such_control, route_to,
};
pub use self::sign_in::SignInError;
pub use self::signed_in::SignedIn;
pub use self::visit::Visit;
