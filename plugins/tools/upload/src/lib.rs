//! Attaches files and says what the app did with them.

mod attach;
mod audit;
mod probe;
mod route;
mod stage;
mod verdict;

scout_sdk::export_tools!(attach::ScoutUpload, stage::UploadFile, audit::AuditUpload);
