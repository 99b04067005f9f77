//! Hands files to a page: to an input, a chooser, a drop zone or a paste.

mod file;
mod fixture;
mod slot;
mod transfer;
mod uploader;

pub use self::file::UploadFile;
pub use self::fixture::{FIXTURE_SEED, FixtureSource};
pub use self::slot::Slot;
pub use self::uploader::Uploader;
