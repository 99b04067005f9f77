//! Finds clicks that cannot land, and buttons that do nothing at all.

use scout_sdk::Result;
use scout_sdk::observation::{Control, ControlFlags, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};

/// A click may rightly do nothing on a field, on a choice that is already made, or on an element
/// that counts as a control only because it has a click handler.
const MAY_DO_NOTHING: ControlFlags = ControlFlags::FIELD
    .union(ControlFlags::SELECTED)
    .union(ControlFlags::PRESSED)
    .union(ControlFlags::CHECKED)
    .union(ControlFlags::PLAIN);

struct DeadControl;

impl Rule for DeadControl {
    const ORACLE: &str = "dead-control";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        // A control may rightly do nothing the second time, and what a walk has opened may cover it.
        if step.is_roaming() {
            return Ok(());
        }
        if let Some(cover) = step.effects_of("covered").next() {
            // An open popover hides the rest of the page from screen readers, and covers it on
            // purpose.
            let may_be_covered =
                |control: &Control| control.is_aria_hidden() || control.looks_disabled();
            if !step.control.as_ref().is_some_and(may_be_covered) {
                // The message omits the control, so a banner over forty controls is one finding.
                let message = format!("A click cannot land: {cover} covers the control");
                verdict.add(
                    Defect::new(Severity::Error, message).expecting(Expectation::ControlTakesClick),
                );
            }
            return Ok(());
        }
        if let Some(control) = &step.control
            && step.action.verb == "click"
            && should_react(control, step)
            && was_fully_observed(step)
            && !shows_a_reaction(step)
        {
            let message = format!("The {} does nothing", control.describe());
            verdict
                .add(Defect::new(Severity::Warning, message).expecting(Expectation::ControlReacts));
        }
        Ok(())
    }
}

fn should_react(control: &Control, step: &Step) -> bool {
    let is_button = matches!(
        control.role.as_str(),
        "button" | "link" | "tab" | "menuitem"
    );
    let leads_here = control.leads_to.as_ref() == Some(&step.page().screen);
    is_button
        && !leads_here
        && !control.is(MAY_DO_NOTHING)
        && !control.looks_disabled()
        && !leads_to_the_top(control)
}

/// "Back to top" has nothing to do on a page that fits the window.
fn leads_to_the_top(control: &Control) -> bool {
    let mut words = control.name.split_whitespace();
    words
        .next_back()
        .is_some_and(|word| word.eq_ignore_ascii_case("top"))
}

/// Scout may have missed a reaction if the page was still busy, or if its own page script failed.
fn was_fully_observed(step: &Step) -> bool {
    let script_failed = step
        .extras
        .iter()
        .any(|extra| extra.name == "script-failure");
    step.settled && !script_failed
}

/// Console output counts too, because a handler that throws is the `script` oracle's finding.
fn shows_a_reaction(step: &Step) -> bool {
    !step.effects.is_empty() || step.caused_requests().next().is_some() || !step.console.is_empty()
}

scout_sdk::export_rule!(DeadControl);
