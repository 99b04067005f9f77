//! Follows a defect's exception or request back to the project's own code.
//!
//! The browser names a place in a script as it was served. [`scripts`] fetches that script and its
//! source map, which give a place in a source under some tool's name for it. [`files`] finds the
//! project's file that has that name and that line. Each part may fail, which costs only what it
//! would have added.

mod files;
mod functions;
mod reader;
mod scripts;
mod tracer;

pub use self::files::SourceFiles;
pub use self::functions::{Source, Span, Unbundled};
pub use self::reader::Visitor;
pub use self::tracer::{Traced, Tracer};
