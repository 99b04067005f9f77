//! The only way to the project's files. Every path is opened through cap-std, so none can lead out
//! of the project.

mod error;
mod listings;
mod private;
mod project_files;
mod replacement;
mod root;
mod upload;

pub use listings::forget_listings;
pub use project_files::{ProjectFiles, Stamp};
pub use upload::Upload;
