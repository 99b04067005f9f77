//! What Scout learns from an app that refuses a form, for its next try.
//!
//! # Example
//!
//! A form comes back with "Use at least 12 characters" under Title, "Enter a valid code" under the
//! optional Coupon, and "This is required" under a checkbox. The next try types a longer title,
//! leaves the coupon blank and ticks the box.

use std::collections::BTreeMap;

use scout_model::action::Action;
use scout_model::form::{Entered, Field, FieldKind};
use scout_model::network::ResourceKind;
use scout_model::step::Step;

use super::guesses::guesses;
use super::unique::SAYS_TAKEN;
use super::values::given_value;
use crate::settings::Policy;
use crate::vocabulary::{DEMANDS, SAYS_REQUIRED};
use crate::words::contains_phrase;

/// A longer text is the page's content.
const LONGEST_COMPLAINT: usize = 200;

/// For one form, by the titles of its fields. The default is that nothing was refused.
#[derive(Debug, Clone, Default)]
pub struct Corrections {
    latest: BTreeMap<String, Correction>,
    /// Each field's title with a correction that it has had.
    tried: Vec<(String, Correction)>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Correction {
    /// Scout left it alone, and the app wants it filled.
    Fill,
    Type(String),
    LeaveBlank,
}

/// What an app says is wrong with a field.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Complaint<'a> {
    pub field: &'a Field,
    pub text: &'a str,
}

impl Corrections {
    pub(super) fn of(&self, field: &Field) -> Option<&Correction> {
        self.latest.get(field.title())
    }

    /// Says whether the step has taught anything that is worth another try.
    pub fn learn(&mut self, policy: &Policy, step: &Step) -> bool {
        let known = self.tried.len();
        for complaint in complaints(step) {
            let title = complaint.field.title();
            let mut entries = step.action.entries().iter();
            let entered = entries.find(|entry| entry.field == title);
            let untried = options_for(policy, complaint, entered.map(|entry| &entry.value))
                .into_iter()
                .map(|correction| (title.to_owned(), correction))
                .find(|option| !self.tried[..known].contains(option));
            if let Some(option) = untried {
                self.tried.push(option.clone());
                self.latest.insert(option.0, option.1);
            }
        }
        self.tried.len() > known
    }
}

/// What the app said about the fields of a form that it did not take.
pub fn complaints(step: &Step) -> Vec<Complaint<'_>> {
    if !matches!(step.action, Action::Submit { .. }) || step.is_cut_short() {
        return Vec::new();
    }
    // Only a page that comes straight back as the answer to its form can be a refusal in a 200.
    let was_taken = step.caused_requests().any(|request| {
        let is_page = request.kind == ResourceKind::Document && request.status == Some(200);
        request.write && request.has_succeeded() && !is_page
    });
    let complaint_about = |field| complaint_about(step, field);
    let fields = step.activity.fields_afterwards.iter();
    fields
        .filter(|field| !matches!(field.kind, FieldKind::Hidden | FieldKind::Button))
        .filter(|_| !was_taken)
        .filter_map(complaint_about)
        .collect()
}

/// A message stands beside its field, or names it.
fn complaint_about<'a>(step: &'a Step, field: &'a Field) -> Option<Complaint<'a>> {
    let is_about_field = |text: &&String| {
        text.len() <= LONGEST_COMPLAINT
            && DEMANDS.are_in(text)
            && contains_phrase(text, field.title())
    };
    let elsewhere = step.new_text.iter().find(is_about_field);
    let beside = Some(&field.complaint).filter(|text| {
        step.new_text
            .iter()
            .any(|new| new.contains(*text) || text.contains(new))
    });
    let is_marked = || Some(&field.complaint).filter(|text| *text == "invalid");
    let text = beside
        .filter(|text| !text.is_empty())
        .or(elsewhere)
        .or_else(is_marked)?;
    Some(Complaint { field, text })
}

/// The best comes first.
fn options_for(
    policy: &Policy,
    complaint: Complaint,
    entered: Option<&Entered>,
) -> Vec<Correction> {
    let Complaint { field, text } = complaint;
    if SAYS_TAKEN.are_in(text) || given_value(policy, field).is_some() {
        return Vec::new();
    }
    let mut options = match entered {
        None => return vec![Correction::Fill],
        Some(Entered::Text(typed)) => {
            let others = guesses(typed, text).into_iter();
            let others = others.filter(|guess| guess != typed);
            others.map(Correction::Type).collect()
        }
        Some(_) => Vec::new(),
    };
    if !field.required && !field.aria_required && !SAYS_REQUIRED.are_in(text) {
        options.push(Correction::LeaveBlank);
    }
    // A field with no type of its own that takes no word most often wants a record's number.
    if matches!(entered, Some(Entered::Text(_))) && field.kind == FieldKind::Text {
        options.push(Correction::Type("1".into()));
    }
    options
}
