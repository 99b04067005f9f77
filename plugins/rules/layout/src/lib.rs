//! Controls that overlap, text that is cut off, and pages that scroll sideways.

use scout_sdk::Result;
use scout_sdk::observation::{Control, ControlFlags, Page, Rect, Step};
use scout_sdk::rule::{Rule, Verdict};

struct Layout;

/// A pile of controls is one defect; listing each pair would bury the rest of the report.
const MOST_OVERLAPS: usize = 5;

impl Rule for Layout {
    const ORACLE: &str = "layout";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        step.new_problems(problems)
            .into_iter()
            .for_each(|new| verdict.warning(new));
        Ok(())
    }
}

fn problems(page: &Page) -> Vec<String> {
    let measured =
        page.measurements
            .iter()
            .filter_map(|measurement| match measurement.kind.as_str() {
                "clipped-text" => Some(format!(
                    "The text \"{}\" is cut off with no ellipsis",
                    measurement.subject
                )),
                "sideways-scroll" => Some(format!(
                    "The page scrolls sideways, because of {}",
                    measurement.subject
                )),
                _ => None,
            });
    overlaps(page).into_iter().chain(measured).collect()
}

fn overlaps(page: &Page) -> Vec<String> {
    let exempt = ControlFlags::HIDDEN
        | ControlFlags::TRANSPARENT
        | ControlFlags::MAY_OVERLAP
        | ControlFlags::BEHIND;
    let is_solid =
        |control: &&Control| !control.is(exempt | ControlFlags::PLAIN) && area(control.bounds) > 16;
    let mut controls: Vec<&Control> = page.controls.iter().filter(is_solid).collect();
    controls.sort_by_key(|control| (control.layer, control.bounds.y));
    let mut found = Vec::new();
    for (index, upper) in controls.iter().enumerate() {
        let bottom = upper.bounds.y.saturating_add(upper.bounds.height);
        let beside = controls[index + 1..]
            .iter()
            .take_while(|other| other.layer == upper.layer && other.bounds.y < bottom);
        for lower in beside.filter(|lower| collide(page, upper, lower)) {
            found.push(format!(
                "The {} overlaps the {}",
                upper.describe(),
                lower.describe()
            ));
            if found.len() == MOST_OVERLAPS {
                return found;
            }
        }
    }
    found
}

fn collide(page: &Page, one: &Control, other: &Control) -> bool {
    let (small, large) = if area(one.bounds) <= area(other.bounds) {
        (one, other)
    } else {
        (other, one)
    };
    let shared = shared_area(small.bounds, large.bounds);
    // A much smaller control within a larger one is put there on purpose: the eye in a password field, a star on a card.
    let is_inset =
        shared * 4 >= area(small.bounds) * 3 && area(small.bounds) * 3 <= area(large.bounds);
    let same_target = one.leads_to.is_some()
        && one.leads_to == other.leads_to
        && one.leads_to.as_ref() != Some(&page.screen);
    let are_sliders = one.role == "slider" && other.role == "slider";
    let belong_together =
        || same_target || are_sliders || holds(page, one, other) || holds(page, other, one);
    shared * 4 >= area(small.bounds) && !is_inset && !belong_together()
}

fn holds(page: &Page, outer: &Control, inner: &Control) -> bool {
    let mut ancestors =
        std::iter::successors(inner.parent, |&number| page.control(number)?.parent).take(32);
    outer.label_for == Some(inner.number) || ancestors.any(|number| number == outer.number)
}

fn area(rect: Rect) -> i64 {
    i64::from(rect.width) * i64::from(rect.height)
}

fn shared_area(one: Rect, other: Rect) -> i64 {
    let shared = |start: i32, length: i32, other_start: i32, other_length: i32| {
        let end = (i64::from(start) + i64::from(length))
            .min(i64::from(other_start) + i64::from(other_length));
        (end - i64::from(start.max(other_start))).max(0)
    };
    shared(one.x, one.width, other.x, other.width)
        * shared(one.y, one.height, other.y, other.height)
}

scout_sdk::export_rule!(Layout);
