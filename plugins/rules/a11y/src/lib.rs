//! Controls and images with no name, pages with no language or title, and what axe-core finds.

use scout_sdk::Result;
use scout_sdk::layout::{self, Image, Moment};
use scout_sdk::observation::{Control, ControlFlags, Page, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Subject, Verdict};

struct A11y;

/// The axe rules that say what this plugin says already.
const OWN_CHECKS: [&str; 13] = [
    "aria-command-name",
    "aria-input-field-name",
    "aria-toggle-field-name",
    "button-name",
    "document-title",
    "html-has-lang",
    "image-alt",
    "input-button-name",
    "input-image-alt",
    "label",
    "link-name",
    "select-name",
    "summary-name",
];

impl Rule for A11y {
    const ORACLE: &str = "a11y";
    const SWITCH: Option<&str> = Some("a11y");
    const SUBJECT: Subject = Subject::Page;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        // The map has judged these pages, without the odd values of a hunt.
        if step.is_roaming() {
            return Ok(());
        }
        verdict.defects.extend(step.new_defects(defects));
        for violation in &step.axe {
            if !OWN_CHECKS.contains(&violation.rule.as_str()) {
                let message = format!("{} (axe: {})", violation.help, violation.rule);
                let why = "only axe-core can judge it; @axe-core/playwright runs that in a test";
                verdict.add(warning(message, Expectation::untestable(why)));
            }
        }
        Ok(())
    }
}

fn defects(page: &Page, at: Moment) -> Vec<Defect> {
    if !page.is_html {
        return Vec::new();
    }
    let mut defects: Vec<Defect> = page.controls.iter().filter_map(unnamed_control).collect();
    let images = layout::images(at);
    let unnamed_images = images.iter().filter_map(unnamed_image);
    defects.extend(unnamed_images.take(scout_measure::MOST_MEASUREMENTS));
    if page.lang.is_empty() {
        let selector = r#"html:not([lang]), html[lang=""]"#.into();
        defects.push(warning(
            "The page has no lang attribute",
            Expectation::NothingMatches { selector },
        ));
    }
    if page.title.is_empty() {
        defects.push(warning("The page has no title", Expectation::PageHasTitle));
    }
    defects
}

fn unnamed_control(control: &Control) -> Option<Defect> {
    if !control.name.is_empty() || !needs_name(control) {
        return None;
    }
    // Without its screen, a control of the shared header is one finding.
    let message = format!("A {} has no name: {}", control.role, control.short_id());
    Some(warning(message, Expectation::ControlHasName).concerning(&control.id))
}

fn needs_name(control: &Control) -> bool {
    !control.is(ControlFlags::HIDDEN | ControlFlags::PLAIN | ControlFlags::BEHIND)
        && control.role != "label"
        && !control.is_aria_hidden()
}

fn unnamed_image(image: &Image) -> Option<Defect> {
    let file = scout_measure::unnamed_image(&scout_measure::Image {
        file: image.file.as_deref(),
        width: image.width,
        height: image.height,
        role: image.role.as_deref(),
        naming_attributes: &image.naming_attributes,
    })?;
    let source = match &image.file {
        Some(name) => format!("[src*={}]", scout_sdk::json!(name)),
        None => String::new(),
    };
    let selector = format!(
        "img{source}:not([alt], [aria-label], [aria-labelledby], [title], [role], [aria-hidden])"
    );
    Some(warning(
        format!("An image has no alt text: {file}"),
        Expectation::NothingMatches { selector },
    ))
}

fn warning(message: impl Into<String>, expectation: Expectation) -> Defect {
    Defect::new(Severity::Warning, message).expecting(expectation)
}

scout_sdk::export_rule!(A11y);
