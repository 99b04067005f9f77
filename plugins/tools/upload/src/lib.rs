//! The tools that attach files to a page and say what the app did with them.
//!
//! The doc comments of the input types are the descriptions that agents read.

mod audit;
mod delivery;
mod scout_upload;
mod upload_file;
mod upload_report;
mod wish;
mod writes;

scout_sdk::export_tools!(
    scout_upload::ScoutUpload,
    upload_file::UploadFile,
    audit::AuditUpload
);
