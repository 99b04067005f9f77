//! `audit_upload` tries one upload control with a series of good and bad files.
//!
//! Each kind of file is a *probe*. A *trial* attaches one probe's file on a fresh copy of the page,
//! and submits it if the call names a button. The *reading* of a trial says what the app did with
//! the file, and some readings are findings. Apps word their answers in any way they like, so the
//! valid file is tried first, and each other trial is read by how it differs from that one.

mod demands;
mod findings;
mod probe;
mod reading;
mod tool;
mod trial;

pub use tool::AuditUpload;
