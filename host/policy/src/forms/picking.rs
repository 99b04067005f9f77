//! Which entry Scout takes from a custom select's list, or from a calendar.

use scout_model::control::{Control, Flag, Role};
use scout_model::page::Page;

use crate::danger;
use crate::settings::Policy;
use crate::vocabulary::IS_NO_ENTRY;

/// What is typed, in turn, into a list that shows nothing until it is searched.
pub const SEARCHES: [&str; 2] = ["a", "e"];

/// `before` is the page with the list closed. Without a `wanted` name, it is the first that fits.
pub fn entry_to_pick<'a>(
    policy: &Policy,
    before: &Page,
    open: &'a Page,
    wanted: Option<&str>,
) -> Option<&'a Control> {
    let is_entry = |control: &&Control| {
        let is_option = matches!(
            control.role,
            Role::Option | Role::Menuitemradio | Role::Menuitem | Role::Treeitem
        );
        (is_option || control.is(Flag::Day))
            && !control.is(Flag::Disabled | Flag::LooksDisabled | Flag::Destructive)
            && control.leads_to.is_none()
            && before.control_by_number(control.number).is_none()
            && danger::may_choose(policy, &control.name, "")
    };
    let entries: Vec<&Control> = open.controls.iter().filter(is_entry).collect();
    if let Some(wanted) = wanted {
        let same = entries.iter().find(|entry| entry.name == wanted);
        let near = || entries.iter().find(|entry| entry.name.contains(wanted));
        return same.or_else(near).copied();
    }
    // A calendar's first days are apt to lie in the past, or in the month before.
    if entries.first()?.is(Flag::Day) {
        return entries.get(entries.len() * 2 / 3).copied();
    }
    entries.into_iter().find(|entry| {
        entry.name.chars().any(char::is_alphanumeric) && !IS_NO_ENTRY.start(&entry.name)
    })
}
