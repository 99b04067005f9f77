//! Clicks that cannot land, and buttons that do nothing at all.

use scout_sdk::Result;
use scout_sdk::observation::{Control, ControlFlags, Step};
use scout_sdk::rule::{Rule, Verdict};

struct DeadControl;

impl Rule for DeadControl {
    const ORACLE: &str = "dead-control";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some(cover) = step.effects_of("covered").next() {
            // An open popover hides the rest of the page from screen readers, and covers it on purpose.
            if !step.control.as_ref().is_some_and(Control::is_aria_hidden) {
                // The control is left out, so that a banner over forty controls is one finding.
                verdict.error(format!("A click cannot land: {cover} covers the control"));
            }
            return Ok(());
        }
        let Some(control) = step
            .control
            .as_ref()
            .filter(|_| step.action.verb == "click" && step.settled)
        else {
            return Ok(());
        };
        let is_exempt = control
            .is(ControlFlags::FIELD | ControlFlags::SELECTED | ControlFlags::PLAIN)
            || control.is(ControlFlags::PRESSED | ControlFlags::CHECKED)
            || control.leads_to.as_ref() == Some(&step.page().screen);
        let is_button = matches!(
            control.role.as_str(),
            "button" | "link" | "tab" | "menuitem"
        );
        let did_something = !step.effects.is_empty() || step.caused_requests().next().is_some();
        // A handler that throws is the `script` oracle's finding.
        if is_button && !is_exempt && !did_something && step.console.is_empty() {
            verdict.warning(format!("The {} does nothing", control.describe()));
        }
        Ok(())
    }
}

scout_sdk::export_rule!(DeadControl);
