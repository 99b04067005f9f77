//! An agent's sessions: each has its own cookies and tabs, and runs its calls in order.

mod all;
mod error;
mod session;
mod tab;

pub use self::all::Sessions;
pub use self::session::Session;
pub use self::tab::AgentTab;
