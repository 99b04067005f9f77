//! Reads a sign-in from a file that Playwright's `storageState` wrote.

use miette::Diagnostic;
use scout_browser::{Cookie, Databases, WebStorage};
use scout_model::error::Result;
use scout_policy::site::Site;
use serde::Deserialize;

use super::signed_in::SignedIn;
use crate::project::{Project, decode};

const LARGEST: u64 = 16 << 20;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum StateFileError {
    #[error("the storageState file {path} does not exist")]
    #[diagnostic(help("create it with Playwright, or sign in with `steps`"))]
    Missing { path: String },

    #[error("{path}:{line} is not a Playwright state file")]
    #[diagnostic(help("write it again with context.storageState()"))]
    Malformed { path: String, line: usize },
}

#[derive(Deserialize)]
struct StateFile {
    cookies: Vec<Cookie>,
    #[serde(default)]
    origins: Vec<OriginState>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OriginState {
    #[serde(default)]
    origin: String,
    #[serde(default)]
    local_storage: Vec<StoredItem>,
    #[serde(default, rename = "indexedDB")]
    databases: Databases,
}

#[derive(Deserialize)]
struct StoredItem {
    name: String,
    value: String,
}

pub fn read(project: &Project, site: &Site, path: &str) -> Result<SignedIn> {
    let bytes = project.read_shared(path, LARGEST)?;
    let bytes = bytes.ok_or_else(|| StateFileError::Missing { path: path.into() })?;
    let text = decode(&bytes).unwrap_or_default();
    let file: StateFile =
        serde_json::from_str(&text).map_err(|error| StateFileError::Malformed {
            path: path.into(),
            line: error.line(),
        })?;

    let mut state = SignedIn {
        cookies: file.cookies,
        entry_of_file: Some(site.page_route(&site.entry)),
        ..SignedIn::default()
    };
    for stored in file
        .origins
        .into_iter()
        .filter(|stored| site.owns_text(&stored.origin))
    {
        let items = stored.local_storage.into_iter();
        let storage = WebStorage {
            local: items.map(|item| (item.name, item.value)).collect(),
            session: Vec::new(),
        };
        if !stored.databases.0.is_empty() {
            state
                .databases
                .insert(stored.origin.clone(), stored.databases);
        }
        state.storage.insert(stored.origin, storage);
    }
    Ok(state)
}
