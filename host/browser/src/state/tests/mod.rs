//! Feeds a tab the browser's events as JSON, and checks what it makes of them.

mod frames;
mod logs;
mod requests;
mod tab;
