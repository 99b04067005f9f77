//! Controls that lie on top of each other by accident.

use std::ops::Range;

use scout_sdk::observation::{Control, ControlFlags, Page, Rect, Severity};
use scout_sdk::rule::{Defect, Expectation};

/// A pile of controls is one defect; listing each pair would bury the rest of the report.
const MOST_OVERLAPS: usize = 5;
/// A control of at most this many pixels is there for screen readers alone.
const LARGEST_SPECK: i64 = 16;
const DEEPEST_NESTING: usize = 32;

pub fn defects(page: &Page) -> Vec<Defect> {
    let mut controls: Vec<&Control> = page.controls.iter().filter(|one| is_solid(one)).collect();
    // In this order, all that can overlap a control from below come right after it.
    controls.sort_by_key(|control| (control.layer, control.bounds.y));
    let mut defects = Vec::new();
    for (index, upper) in controls.iter().enumerate() {
        let bottom = rows(upper.bounds).end;
        for lower in &controls[index + 1..] {
            if lower.layer != upper.layer || rows(lower.bounds).start >= bottom {
                break;
            }
            if collide(upper.bounds, lower.bounds) && !belong_together(page, upper, lower) {
                defects.push(overlap(upper, lower));
            }
            if defects.len() == MOST_OVERLAPS {
                return defects;
            }
        }
    }
    defects
}

fn overlap(upper: &Control, lower: &Control) -> Defect {
    let message = format!("The {} overlaps the {}", upper.describe(), lower.describe());
    Defect::new(Severity::Warning, message)
        .concerning(&upper.id)
        .concerning(&lower.id)
        .expecting(Expectation::untestable(crate::DEPENDS_ON_FONTS))
}

fn is_solid(control: &Control) -> bool {
    let exempt = ControlFlags::HIDDEN
        | ControlFlags::TRANSPARENT
        | ControlFlags::MAY_OVERLAP
        | ControlFlags::BEHIND
        | ControlFlags::PLAIN;
    !control.is(exempt) && area(control.bounds) > LARGEST_SPECK
}

/// Whether they share at least a quarter of the smaller one.
fn collide(one: Rect, other: Rect) -> bool {
    let smaller = area(one).min(area(other));
    let larger = area(one).max(area(other));
    let shared_width = shared_length(columns(one), columns(other));
    let shared = shared_width * shared_length(rows(one), rows(other));
    // A much smaller control within a larger one is put there on purpose: the eye in a password
    // field, a star on a card.
    let is_inset = shared * 4 >= smaller * 3 && smaller * 3 <= larger;
    shared * 4 >= smaller && !is_inset
}

fn belong_together(page: &Page, one: &Control, other: &Control) -> bool {
    let leads_away = one.leads_to.as_ref().is_some_and(|to| *to != page.screen);
    // The heading of a sorted column lies under the links that change its order.
    let has_query = |link: &Control| link.href().is_some_and(|href| href.contains('?'));
    let share_target =
        (leads_away || (has_query(one) && has_query(other))) && one.leads_to == other.leads_to;
    let are_sliders = one.role == "slider" && other.role == "slider";
    share_target || are_sliders || holds(page, one, other) || holds(page, other, one)
}

/// Whether `outer` is the label of `inner`, or lies around it in the document.
fn holds(page: &Page, outer: &Control, inner: &Control) -> bool {
    let ancestors = std::iter::successors(inner.parent, |&number| page.control(number)?.parent);
    let mut ancestors = ancestors.take(DEEPEST_NESTING);
    outer.label_for == Some(inner.number) || ancestors.any(|number| number == outer.number)
}

fn area(rect: Rect) -> i64 {
    i64::from(rect.width) * i64::from(rect.height)
}

fn columns(rect: Rect) -> Range<i64> {
    let left = i64::from(rect.x);
    left..left + i64::from(rect.width)
}

fn rows(rect: Rect) -> Range<i64> {
    let top = i64::from(rect.y);
    top..top + i64::from(rect.height)
}

fn shared_length(one: Range<i64>, other: Range<i64>) -> i64 {
    (one.end.min(other.end) - one.start.max(other.start)).max(0)
}
