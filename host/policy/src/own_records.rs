//! Which controls Scout keeps off, given what it has added itself.

use scout_model::control::Control;
use scout_model::page::Page;
use url::Url;

use crate::danger::{is_destructive, only_deletes};
use crate::settings::Policy;
use crate::writes::Additions;

/// Whether a control is destructive, other than by deleting a record that Scout added. If it turns
/// out to delete another, the fence still holds that.
pub fn endangers_app(policy: &Policy, page: &Page, control: &Control, own: &Additions) -> bool {
    let is_own = |address: &String| Url::parse(address).is_ok_and(|url| own.cover_address(&url));
    let deletes_own = || {
        let mut addresses = control.detail.href.iter().chain([&page.url]);
        addresses.all(is_own) && only_deletes(policy, page, control)
    };
    is_destructive(policy, page, control) && (policy.keeps_own_records || !deletes_own())
}
