//! Controls and images with no name, pages with no language or title, and what axe-core finds.

use scout_sdk::Result;
use scout_sdk::observation::{Control, ControlFlags, Page, Step};
use scout_sdk::rule::{Rule, Verdict};

struct A11y;

/// The axe rules that say what this plugin says already.
const OWN_CHECKS: &str = "button-name link-name label select-name input-button-name input-image-alt image-alt \
    html-has-lang document-title aria-command-name aria-input-field-name aria-toggle-field-name summary-name";

impl Rule for A11y {
    const ORACLE: &str = "a11y";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        step.new_problems(problems)
            .into_iter()
            .for_each(|new| verdict.warning(new));
        for violation in step
            .axe
            .iter()
            .filter(|violation| !OWN_CHECKS.split(' ').any(|own| own == violation.rule))
        {
            verdict.warning(format!("{} (axe: {})", violation.help, violation.rule));
        }
        Ok(())
    }
}

fn problems(page: &Page) -> Vec<String> {
    if !page.is_html {
        return Vec::new();
    }
    let unnamed = page
        .controls
        .iter()
        .filter(|control| control.name.is_empty() && needs_name(control))
        .map(|control| {
            // Without its screen, a control of the shared header is one finding.
            let start = control
                .id
                .rfind(&format!(".{}:", control.role))
                .map_or(0, |dot| dot + 1);
            format!("A {} has no name: {}", control.role, &control.id[start..])
        });
    let images = page
        .measurements
        .iter()
        .filter(|measurement| measurement.kind == "unnamed-image");
    let document = [
        (&page.lang, "The page has no lang attribute"),
        (&page.title, "The page has no title"),
    ];
    (unnamed.chain(images.map(|image| format!("An image has no alt text: {}", image.subject))))
        .chain(
            document
                .into_iter()
                .filter(|(value, _)| value.is_empty())
                .map(|(_, problem)| problem.into()),
        )
        .collect()
}

fn needs_name(control: &Control) -> bool {
    !control.is(ControlFlags::HIDDEN | ControlFlags::PLAIN | ControlFlags::BEHIND)
        && control.role != "label"
        && !control.is_aria_hidden()
}

scout_sdk::export_rule!(A11y);
