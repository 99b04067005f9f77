//! What a browser holds after signing in.

use std::sync::atomic::{AtomicBool, Ordering};

use scout_browser::Cookie;
use scout_model::id::{ControlId, ScreenId};
use scout_model::page::Page;
use scout_policy::secrets::Secrets;

use crate::step::StorageByOrigin;

/// The default is a guest's, who holds nothing.
#[derive(Default)]
pub struct SignedIn {
    pub(super) cookies: Vec<Cookie>,
    pub(super) storage: StorageByOrigin,
    pub(super) form: Option<SignInForm>,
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
        self.form.as_ref().is_some_and(is_shown)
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
        for stored in self.storage.values() {
            for (name, value) in stored.local.iter().chain(&stored.session) {
                secrets.add_stored(name, value);
            }
        }
    }
}
