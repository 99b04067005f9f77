//! Tells a form that shows a record from one that waits for a new one, by what it loaded with.

use scout_model::form::{Field, FieldKind};
use url::Url;

use crate::stable::is_identifier;
use crate::vocabulary::{ADDS, CREATES, EDITS};

/// Whether a form came with a record's text in it, and not with mere defaults.
pub fn holds_record(fields: &[Field], page: Option<&Url>) -> bool {
    let has_text = texts(fields).any(|field| !field.loaded_value.is_empty());
    let is_override = |field: &Field| field.name == "_method" && EDITS.are_in(&field.value);
    is_mostly_filled(fields)
        || (has_text && (fields.iter().any(is_override) || page.is_some_and(is_about_record)))
}

pub fn is_mostly_filled(fields: &[Field]) -> bool {
    let filled = texts(fields).filter(|field| !field.loaded_value.is_empty());
    filled.count() * 2 > texts(fields).count()
}

/// The fields in which a person writes.
fn texts(fields: &[Field]) -> impl Iterator<Item = &Field> {
    use FieldKind::{Editor, Email, Tel, Text, Textarea, Url};
    let usable = fields
        .iter()
        .filter(|field| field.editable && field.visible);
    usable.filter(|field| matches!(field.kind, Text | Email | Textarea | Url | Tel | Editor))
}

/// `/customers/1` and `/customers/ann/edit` are, and `/customers/1/orders/new` is not.
fn is_about_record(page: &Url) -> bool {
    let path = format!("{}/{}", page.path(), page.fragment().unwrap_or_default());
    let has = |is_wanted: fn(&str) -> bool| path.split('/').any(is_wanted);
    let is_for_adding = has(|segment| ADDS.are_all_of(segment) || CREATES.are_all_of(segment));
    !is_for_adding && (has(is_identifier) || has(|segment| EDITS.are_all_of(segment)))
}
