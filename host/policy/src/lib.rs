//! What Scout may do to an app, what it calls things, and what it keeps secret.
//!
//! Every choice of what to click, type, avoid or let out is made here, by functions that
//! need no browser.
//!
//! | Question | Module |
//! | --- | --- |
//! | Would this control delete, pay, send or sign out? | [`danger`], [`own_records`] |
//! | What does a check do with this control? | [`actions`] |
//! | What goes into this form? | [`forms`] |
//! | Which file goes into this input? | [`fixtures`] |
//! | What does this query say about its link? | [`queries`] |
//! | May this request leave the browser? | [`fence`], [`writes`] |
//! | What is this screen, request or control called? | [`site`], [`identity`], [`stable`] |
//! | Which control does this step mean? | [`references`] |
//! | Has an agent made up the answer to this request? | [`mocks`] |
//! | Does this page ask to sign in? | [`sign_in`] |
//! | What must no output show? | [`secrets`], [`redaction`] |
//! | Is this request the app's, and will it ever be answered? | [`dev_tools`], [`long_polls`] |
//! | Does this answer report a failure in its body? | [`inner_errors`] |
//! | What did the backend answer last time? | [`recording`] |

pub mod actions;
pub mod danger;
pub mod dev_tools;
pub mod fence;
pub mod fixtures;
pub mod forms;
mod generated;
pub mod identity;
pub mod inner_errors;
pub mod long_polls;
pub mod mocks;
pub mod own_records;
pub mod queries;
pub mod recording;
pub mod redaction;
pub mod references;
pub mod secrets;
mod settings;
pub mod sign_in;
pub mod site;
pub mod source_names;
pub mod stable;
mod vocabulary;
mod words;
pub mod writes;

pub use self::settings::{NetworkMode, Policy, Writes};
