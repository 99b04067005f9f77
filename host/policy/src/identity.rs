//! The IDs and families of controls, which ignore data and so stay the same from run to run.
//!
//! An ID is `SCREEN.ROLE:NAME@PLACE`. It starts as plain as it can be: the name without numbers or
//! its row's data, and the landmarks around the control. Controls that would then share an ID, and
//! are not the rows of one list, are told apart by the least that does it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;

use scout_changes::{steady_name, without_tags};
use scout_model::control::{Control, Flag, Role};
use scout_model::edition::Edition;
use scout_model::id::{Family, ScreenId};
use scout_model::page::Page;
use url::Url;

use crate::generated::{is_json_fragment, lasting_class};
use crate::queries::kind_of_link;
use crate::site::screen_id;
use crate::stable::without_numbers;
use crate::vocabulary::ADVANCES;
use crate::words::contains_phrase;

const LONGEST_SLUG: usize = 48;
/// In words: "Continue to payment".
const LONGEST_ADVANCE: usize = 3;

/// Ways to tell controls apart, in the order in which they are tried.
const REFINEMENTS: [fn(&Control, &mut LocalId); 5] = [
    |_, id| id.name = id.with_numbers.clone(),
    |control, id| id.add_place(control.leads_to.as_ref().map(ScreenId::as_str)),
    |_, id| id.add_place(id.query.clone().as_deref()),
    |control, id| id.add_place(control.detail.section.as_deref()),
    |control, id| id.add_place(control.detail.handle.as_deref()),
];

/// An ID without its screen.
#[derive(Clone)]
struct LocalId {
    role: Role,
    name: String,
    place: String,
    /// The whole name, which counts only once it has taken the place of `name`.
    with_numbers: String,
    /// For a link, the [kind](kind_of_link) of its query.
    query: Option<String>,
}

/// Gives each control of a page its ID and family, and marks those that are rows of a list.
pub fn name_controls(page: &mut Page, edition: Edition) {
    if edition > Edition::First {
        mark_advancing(&mut page.controls);
    }
    let local_ids = distinct_local_ids(page, edition);
    // What lies behind a dialog belongs to the screen under it.
    let screen_behind = screen_id(&page.route, None);
    for (control, local_id) in page.controls.iter_mut().zip(local_ids) {
        let query = local_id.query.clone();
        let local_id = local_id.to_string();
        // What a link filters or sorts by is data, and comes and goes with that.
        if query.is_some() {
            control.flags |= Flag::Row;
        }
        let screen = if control.is(Flag::Behind) {
            &screen_behind
        } else {
            &page.screen
        };
        control.id = match &control.test_id {
            Some(test_id) => test_id.as_str().into(),
            None => format!("{screen}.{local_id}").into(),
        };
        if control.name.is_empty() {
            control.short_id = Some(control.test_id.as_ref().unwrap_or(&local_id).clone());
        }
        control.family = family_of(control, local_id, query);
    }
    mark_rows(&mut page.controls);
}

/// A wizard's button sends the form that it is in, whatever its type.
fn mark_advancing(controls: &mut [Control]) {
    for control in controls {
        let is_button = control.role == Role::Button && control.detail.href.is_none();
        let is_short = control.name.split_whitespace().count() <= LONGEST_ADVANCE;
        if is_button && is_short && ADVANCES.start(&control.name) {
            control.flags |= Flag::Advances;
            if control.detail.form.is_some() {
                control.flags |= Flag::Submits;
            }
        }
    }
}

fn distinct_local_ids(page: &Page, edition: Edition) -> Vec<LocalId> {
    let controls = &page.controls;
    let address = Url::parse(&page.url).ok();
    let address = address.filter(|_| edition > Edition::First);
    let local_id = |control: &Control| {
        let mut id = LocalId::of(control, edition);
        id.query = address.as_ref().and_then(|page| query_of(page, control));
        if control.is(Flag::Advances) {
            id.add_wizard_step(page, control);
        }
        id
    };
    let mut ids: Vec<LocalId> = controls.iter().map(local_id).collect();
    for refine in REFINEMENTS {
        for group in groups(ids.iter().map(LocalId::to_string)) {
            let first = group[0];
            let is_like_first = |&index: &usize| {
                are_alike(&controls[first], &controls[index])
                    && ids[first].query == ids[index].query
            };
            if group[1..].iter().all(is_like_first) {
                continue;
            }
            let mut refined: Vec<LocalId> = group.iter().map(|&index| ids[index].clone()).collect();
            for (id, &index) in refined.iter_mut().zip(&group) {
                refine(&controls[index], id);
            }
            if refined
                .iter()
                .any(|id| id.to_string() != refined[0].to_string())
            {
                for (id, index) in refined.into_iter().zip(group) {
                    ids[index] = id;
                }
            }
        }
    }
    ids
}

/// Whether two controls may share an ID: they link to one screen, or are in rows of one list.
fn are_alike(one: &Control, other: &Control) -> bool {
    if one.leads_to.is_some() || other.leads_to.is_some() {
        return one.leads_to == other.leads_to;
    }
    one.detail.list.is_some() && one.detail.list == other.detail.list
}

fn query_of(page: &Url, link: &Control) -> Option<String> {
    let href = link
        .detail
        .href
        .as_ref()
        .filter(|href| href.contains('?'))?;
    link.leads_to.as_ref()?;
    kind_of_link(page, &Url::parse(href).ok()?)
}

fn family_of(control: &Control, local_id: String, query: Option<String>) -> Family {
    let query = query.map(|kind| format!("?{kind}")).unwrap_or_default();
    let family = match (&control.leads_to, &control.test_id) {
        _ if control.is(Flag::Day) => format!("day@{}", control.detail.landmarks),
        (Some(screen), _) if control.is(Flag::Shell) => format!("link→{screen}{query}@shell"),
        (Some(screen), _) => format!("link→{screen}{query}"),
        (None, Some(test_id)) if control.detail.list.is_some() => without_numbers(test_id),
        (None, Some(test_id)) => test_id.clone(),
        (None, None) => local_id,
    };
    family.into()
}

/// A control stands for a row if its list has more of its family, or if it links to a record.
fn mark_rows(controls: &mut [Control]) {
    let kinds = controls
        .iter()
        .map(|control| (&control.family, control.detail.list));
    let repeated: HashSet<usize> = groups(kinds).into_iter().flatten().collect();
    for (index, control) in controls.iter_mut().enumerate() {
        let is_data = repeated.contains(&index) || control.is(Flag::LeadsToRecord);
        if control.detail.list.is_some() && is_data {
            control.flags |= Flag::Row;
        }
    }
}

impl LocalId {
    fn of(control: &Control, edition: Edition) -> Self {
        let detail = &control.detail;
        let mut classes = detail.classes.iter().flat_map(|classes| classes.split(' '));
        let class = match edition {
            Edition::First => classes.next(),
            Edition::Second => classes.find_map(lasting_class),
        };
        let steady = |name: &str| match edition {
            Edition::First => without_tags(name),
            Edition::Second if control.is(Flag::Plain) && is_json_fragment(name) => "data".into(),
            Edition::Second => steady_name(name),
        };
        let names = [
            detail.stem.as_deref(),
            Some(&control.name),
            detail.handle.as_deref(),
            class,
        ];
        let name = names.into_iter().flatten().find(|name| !name.is_empty());
        let mut id = Self {
            role: control.role,
            name: slug(&without_numbers(&steady(name.unwrap_or("unnamed")))),
            place: detail.landmarks.clone(),
            with_numbers: slug(&steady(&control.name)),
            query: None,
        };
        if edition > Edition::First && control.is(Flag::HasTwin) {
            id.add_place(control.leads_to.as_ref().map(ScreenId::as_str));
        }
        id
    }

    /// Each step has a "Next" of its own, which is known by its first field or else by its heading.
    fn add_wizard_step(&mut self, page: &Page, button: &Control) {
        let mut fields = page.form_of(button).filter(|one| one.is(Flag::Field));
        let first_field = fields.find_map(|field| field.detail.handle.as_deref());
        match (first_field, button.detail.section.as_deref()) {
            (Some(field), _) => self.add_place(Some(field)),
            (None, Some(heading)) if contains_phrase(heading, "step") => {
                self.add_place(Some(heading));
                self.place
                    .extend(heading.chars().find(char::is_ascii_digit));
            }
            (None, heading) => self.add_place(heading),
        }
    }

    fn add_place(&mut self, place: Option<&str>) {
        if let Some(place) = place {
            let longer = format!(
                "{}/{}",
                self.place,
                slug(&without_numbers(&without_tags(place)))
            );
            self.place = longer.trim_matches('/').to_owned();
        }
    }
}

impl fmt::Display for LocalId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.role, self.name)?;
        if !self.place.is_empty() {
            write!(out, "@{}", self.place)?;
        }
        Ok(())
    }
}

/// Lower-case words joined by `-`. A name with no words, such as `+`, keeps its symbols.
fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let slug = if words.is_empty() {
        name.split_whitespace().collect()
    } else {
        words.join("-")
    };
    slug.chars().take(LONGEST_SLUG).collect()
}

/// The indices of each key that occurs more than once.
fn groups<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<Vec<usize>> {
    let mut groups: HashMap<K, Vec<usize>> = HashMap::new();
    for (index, key) in keys.enumerate() {
        groups.entry(key).or_default().push(index);
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}
