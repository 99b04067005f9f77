//! The one danger check: tells from its words whether a control, an option or an address would
//! destroy, pay, send or sign out.
//!
//! Scout keeps off what fails it. Any write of what passes it is still decided on the wire, so the
//! check can afford to be kind: "Clear filters" and a link to `/purchase-orders` pass.

use percent_encoding::percent_decode_str;
use scout_model::control::{Control, Flag, Role};
use scout_model::page::Page;
use url::Url;

use crate::settings::Policy;
use crate::stable::is_identifier;
use crate::vocabulary::{
    ADDS, CLEARS, CREATES, DECLINES, DESTROYS, HARMS_ON_THE_WIRE, MAY_DESTROY, NAMES_OF_THINGS,
    PARTS_OF_A_VIEW, PAYS_OR_SENDS, SEARCHES, SIGNS_OUT, WARNS,
};
use crate::words::contains_phrase;

/// Whether a control of a page looks destructive.
pub fn is_destructive(policy: &Policy, page: &Page, control: &Control) -> bool {
    if is_listed_as_safe(policy, control) {
        return false;
    }
    if lists_control(&policy.destructive, control) {
        return true;
    }
    match control.role {
        // A drop zone's name takes in the Remove buttons of the files that it lists.
        Role::File | Role::Dropzone => false,
        _ if control.is(Flag::Text) => is_enter_harmful(policy, page, control),
        _ if only_shows(control) => is_following_harmful(policy, control),
        _ => is_pressing_harmful(policy, page, control),
    }
}

/// Whether all that a destructive control could be for is to delete the record that its page
/// shows, or that it links to.
pub fn only_deletes(policy: &Policy, page: &Page, control: &Control) -> bool {
    let is_in_question =
        confirms(control) && page.overlay.as_deref().is_some_and(names_destruction);
    let does_more = SIGNS_OUT.are_in(&control.name) || PAYS_OR_SENDS.are_in(&control.name);
    (names_destruction(&control.name) || is_in_question)
        && !does_more
        && !control.is(Flag::Shell | Flag::Row | Flag::Behind)
        && !lists_control(&policy.destructive, control)
}

/// Whether Scout may choose an option, a radio button or a checkbox with this label and value.
pub fn may_choose(policy: &Policy, label: &str, value: &str) -> bool {
    policy.walks_destructive() || !is_harmful_choice(policy, label, value)
}

pub(crate) fn is_harmful_choice(policy: &Policy, label: &str, value: &str) -> bool {
    names_harm(policy, label) || names_harm(policy, value)
}

pub(crate) fn is_listed_as_safe(policy: &Policy, control: &Control) -> bool {
    lists_control(&policy.safe, control)
}

/// Whether a control is a link or a tab, and asks for nothing but something else to be shown.
pub(crate) fn only_shows(control: &Control) -> bool {
    let is_link = control.detail.href.is_some() && control.detail.sends_to.is_none();
    is_link || control.role == Role::Tab
}

/// Whether a button's name, an option or the verb of a write has a word for harm anywhere in it.
pub(crate) fn names_harm(policy: &Policy, text: &str) -> bool {
    if lists_text(&policy.safe, text) {
        return false;
    }
    names_destruction(text)
        || SIGNS_OUT.are_in(text)
        || (PAYS_OR_SENDS.are_in(text) && !NAMES_OF_THINGS.are_in(text))
        || lists_text(&policy.destructive, text)
}

pub(crate) fn names_destruction(text: &str) -> bool {
    DESTROYS.are_in(text)
        || MAY_DESTROY.are_in(text)
        || (CLEARS.are_in(text) && !PARTS_OF_A_VIEW.are_in(text))
        || text.contains('🗑')
}

/// Whether a GET of this URL looks as if it did harm. Its host says nothing about that.
pub(crate) fn is_harmful_address(policy: &Policy, url: &Url) -> bool {
    let path = format!("{}/{}", url.path(), url.fragment().unwrap_or_default());
    let decode = |segment| percent_decode_str(segment).decode_utf8_lossy();
    let mut parts: Vec<_> = path.split('/').map(decode).collect();
    parts.extend(url.query_pairs().flat_map(|(name, value)| [name, value]));

    // `/trash` shows the bin, and `/posts/3/trash` puts a post into it.
    let names_record = parts.iter().any(|part| is_identifier(part));
    let harms_record = |part: &str| MAY_DESTROY.are_all_of(part) || ["del", "rm"].contains(&part);
    parts
        .iter()
        .any(|part| commands_harm(policy, part) || (names_record && harms_record(part)))
}

/// Whether a link's name or a part of an address is an order to do harm, and not merely about it.
pub(crate) fn commands_harm(policy: &Policy, text: &str) -> bool {
    if lists_text(&policy.safe, text) {
        return false;
    }
    DESTROYS.command(text)
        || (CLEARS.command(text) && !PARTS_OF_A_VIEW.are_in(text))
        || SIGNS_OUT.command(text)
        || PAYS_OR_SENDS.are_all_of(text)
        || text.contains('🗑')
        || lists_text(&policy.destructive, text)
}

/// Whether a control hints at harm too faintly for Scout to keep off it. Its writes are held.
pub(crate) fn hints_at_harm(policy: &Policy, control: &Control) -> bool {
    let invites_files = contains_phrase(&control.name, "drop")
        && ["here", "upload", "browse"]
            .iter()
            .any(|word| contains_phrase(&control.name, word));
    let takes_content = control.is(Flag::Text)
        || matches!(control.role, Role::File | Role::Dropzone)
        || invites_files;
    let is_way_out = DECLINES.are_all_of(&control.name);
    let mut pictures = control.detail.icon.iter();
    pictures.any(|icon| names_harm(policy, icon))
        || (!takes_content && !is_way_out && HARMS_ON_THE_WIRE.start(&control.name))
}

fn is_following_harmful(policy: &Policy, link: &Control) -> bool {
    let detail = &link.detail;
    let address = detail
        .href
        .as_deref()
        .and_then(|href| Url::parse(href).ok());
    let mut names = link.test_id.iter().chain([&link.name]);
    let mut pictures = detail.classes.iter().chain(&detail.icon);
    names.any(|name| commands_harm(policy, name))
        || pictures.any(|picture| names_harm(policy, picture))
        || address.is_some_and(|url| is_harmful_address(policy, &url))
}

fn is_pressing_harmful(policy: &Policy, page: &Page, control: &Control) -> bool {
    let detail = &control.detail;
    let mut names = (control.test_id.iter())
        .chain(&detail.classes)
        .chain([&control.name]);
    let mut targets = detail.href.iter().chain(&detail.sends_to);
    names.any(|name| names_harm(policy, name))
        || targets.any(|target| names_harmful_target(policy, target))
        || (confirms(control) && is_dialog_harmful(policy, page, control))
}

/// Typing into "Send to" sends nothing. But in a field with no button of its own, Scout presses
/// Enter too.
fn is_enter_harmful(policy: &Policy, page: &Page, field: &Control) -> bool {
    let has_button = page.form_of(field).any(|member| member.is(Flag::Submits));
    if has_button || field.role == Role::Searchbox || SEARCHES.are_in(&field.name) {
        return false;
    }
    let detail = &field.detail;
    let mut prompts = detail.placeholder.iter().chain([&field.name]);
    let mut targets = detail.sends_to.iter();
    prompts.any(|prompt| names_harm(policy, prompt))
        || targets.any(|target| names_harmful_target(policy, target))
        || (!field.is(Flag::Behind) && is_dialog_harmful(policy, page, field))
}

/// `target` is a method, an address, or both: `delete /posts/1`.
fn names_harmful_target(policy: &Policy, target: &str) -> bool {
    let mut parts = target.split([' ', '/']);
    parts.any(|part| commands_harm(policy, part))
}

/// A form that adds something may well mention deleting, so there only the title counts.
fn is_dialog_harmful(policy: &Policy, page: &Page, control: &Control) -> bool {
    let Some(title) = &page.overlay else {
        return false;
    };
    if names_harm(policy, title) {
        return true;
    }
    let prose = &page.live.dialog_prose;
    let adds = |text: &str| ADDS.start(text) || CREATES.start(text);
    let speaks_of_harm = WARNS.are_in(title) || WARNS.are_in(prose) || names_harm(policy, prose);
    speaks_of_harm && !adds(&control.name) && !adds(title)
}

/// Whether the control would say yes to the dialog that it is in.
fn confirms(control: &Control) -> bool {
    let has_words = control.name.chars().any(char::is_alphabetic);
    control.role == Role::Button
        && !control.is(Flag::Behind)
        && has_words
        && !DECLINES.are_in(&control.name)
}

fn lists_control(list: &[String], control: &Control) -> bool {
    let mut names = control.test_id.iter().chain([&control.name]);
    // An ID has its screen's words in it too, so it must match whole.
    list.iter().any(|entry| entry == control.id.as_str())
        || names.any(|name| lists_text(list, name))
}

fn lists_text(list: &[String], text: &str) -> bool {
    list.iter().any(|entry| contains_phrase(text, entry))
}
