//! What a browser holds after signing in.

use std::sync::atomic::{AtomicBool, Ordering};

use scout_browser::Cookie;
use scout_model::id::{ControlId, ScreenId};
use scout_model::page::Page;
use scout_policy::secrets::Secrets;
use scout_policy::sign_in::{asks_to_sign_in, is_sign_in_route};
use serde_json::Value;

use crate::step::{DatabasesByOrigin, StorageByOrigin};

/// The default is a guest's, who holds nothing.
#[derive(Default)]
pub struct SignedIn {
    pub(super) cookies: Vec<Cookie>,
    pub(super) storage: StorageByOrigin,
    pub(super) databases: DatabasesByOrigin,
    /// Nothing for a sign-in that was not made by filling a form.
    pub(super) form: Option<SignInForm>,
    /// The route of the entry, for a sign-in that came from a file and may have lapsed.
    pub(super) entry_of_file: Option<String>,
    pub(super) is_single_use: AtomicBool,
}

/// The last field that a sign-in filled, and the screen on which it did.
pub struct SignInForm {
    pub screen: ScreenId,
    pub field: ControlId,
}

impl SignedIn {
    /// Whether the page asks to sign in.
    pub fn is_asked_for(&self, page: &Page) -> bool {
        let is_shown = |form: &SignInForm| {
            form.screen == page.screen && page.control_by_id(&form.field).is_some()
        };
        let has_lapsed = |entry: &String| asks_to_sign_in(page) && !is_sign_in_route(entry);
        self.form.as_ref().is_some_and(is_shown)
            || self.entry_of_file.as_ref().is_some_and(has_lapsed)
    }

    /// For an app that swaps its token on each load: from now on, no sign-in of this context is
    /// handed out twice.
    pub fn use_once(&self) {
        self.is_single_use.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_single_use(&self) -> bool {
        self.is_single_use.load(Ordering::Relaxed)
    }

    /// Keeps its credentials out of every output from now on.
    pub(super) fn add_to(&self, secrets: &Secrets) {
        let cookies: Vec<(&str, &str)> = self
            .cookies
            .iter()
            .map(|cookie| (cookie.name.as_str(), cookie.value.as_str()))
            .collect();
        secrets.add_cookies(&cookies);
        for database in self.databases.values().flat_map(|databases| &databases.0) {
            for (name, value) in named_texts(database) {
                secrets.add_stored(name, value);
            }
        }
        for stored in self.storage.values() {
            for (name, value) in stored.local.iter().chain(&stored.session) {
                secrets.add_stored(name, value);
            }
        }
    }
}

/// Each text in a database with the name of its field, be that plain or encoded as `{k, v}`.
fn named_texts(value: &Value) -> Vec<(&str, &str)> {
    match value {
        Value::Array(items) => items.iter().flat_map(named_texts).collect(),
        Value::Object(fields) => {
            let encoded = value["k"].as_str().zip(value["v"].as_str());
            let plain = fields
                .iter()
                .filter_map(|(name, field)| Some((name.as_str(), field.as_str()?)));
            let plain = plain.filter(|_| encoded.is_none());
            encoded
                .into_iter()
                .chain(plain)
                .chain(fields.values().flat_map(named_texts))
                .collect()
        }
        _ => Vec::new(),
    }
}
