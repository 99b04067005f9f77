//! The step: act on a control, let the page settle, and observe it.
//!
//! A crawl, a proof, an agent's click and an upload all go through [`Driver`], which puts four
//! parts together:
//!
//! - `observe` joins the scans of a tab's frames into one page, with named controls;
//! - `settle` waits for what an action caused;
//! - `act` clicks, types and fills forms;
//! - `upload` hands files over.

mod access;
mod act;
mod addresses;
mod draft;
mod driver;
mod error;
mod exhibit;
mod exploration;
mod inspect;
mod live;
mod manner;
mod observe;
mod patience;
mod pointer;
mod rehearsal;
mod settle;
mod setup;
mod storage;
mod upload;

pub use self::driver::Driver;
pub use self::error::StepError;
pub use self::exhibit::Exhibit;
pub use self::exploration::Exploration;
pub use self::manner::{Actor, Dialogs, Manner, Pace, Polls};
pub use self::observe::Element;
pub use self::rehearsal::{PlainLink, Rehearsal};
pub use self::setup::StepSetup;
pub use self::storage::{DatabasesByOrigin, StorageByOrigin};
pub use self::upload::{FIXTURE_SEED, FixtureSource, Slot, UploadFile};
