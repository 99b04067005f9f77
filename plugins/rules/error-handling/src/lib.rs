//! What a page does when a probe has one of its requests fail, come late or come back empty.
//!
//! Any message to the user will do. Without one, the page must at least not claim success, go
//! blank, load for ever or throw.

use scout_sdk::Result;
use scout_sdk::layout::{self, Moment};
use scout_sdk::observation::{Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};
use scout_signals::{
    FAULT_ON_BUSY_PAGE, announced_success, is_blank, tells_of_trouble, without_numbers,
};

struct ErrorHandling;

impl Rule for ErrorHandling {
    const ORACLE: &str = "error-handling";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let Some((label, fault)) = step.fault() else {
            return Ok(());
        };
        let requests = step.caused_requests();
        let struck: Vec<&Request> = requests.filter(|one| one.label() == label).collect();
        if struck.is_empty() || !step.settled || tells_of_trouble(step) {
            return Ok(());
        }
        let happening = match fault {
            "late" => "comes late",
            "altered" => "comes back empty",
            _ => "fails",
        };
        let when = format!("When {label} {happening}");
        let defect = false_success(step, struck[0], &when)
            .or_else(|| blank_page(step, &when))
            .or_else(|| endless_loading(step, &struck, &when))
            .or_else(|| exception(step, &when));
        verdict
            .defects
            .extend(defect.map(|defect| defect.about_request(struck[0])));
        Ok(())
    }
}

fn false_success(step: &Step, struck: &Request, when: &str) -> Option<Defect> {
    // The page may be speaking of another write, which worked.
    let is_all_lost = struck.write && step.writes().all(Request::failed);
    let text = without_numbers(announced_success(step).filter(|_| is_all_lost)?);
    let request = struck.label();
    let message = format!("{when}, the page says \"{text}\"");
    Some(error(
        message,
        Expectation::FailureIsNotHidden { request, text },
    ))
}

fn blank_page(step: &Step, when: &str) -> Option<Defect> {
    let page = step.page();
    let has_gone =
        page.is_html && is_blank(page, &layout::paragraphs(Moment::After), Moment::After);
    has_gone.then(|| {
        error(
            format!("{when}, the page is blank"),
            Expectation::PageHasText,
        )
    })
}

/// A page that tries again may yet give up, and say so.
fn endless_loading(step: &Step, struck: &[&Request], when: &str) -> Option<Defect> {
    if struck.len() > 1 || step.probe.as_deref() == Some(FAULT_ON_BUSY_PAGE) {
        return None;
    }
    let says_so = step
        .waiting_text()
        .map(|text| Expectation::TextIsAbsent { text: text.into() });
    let shows_so = step
        .waiting_selector()
        .map(|selector| Expectation::NothingShows {
            selector: selector.into(),
        });
    Some(error(
        format!("{when}, the page loads for ever"),
        says_so.or(shows_so)?,
    ))
}

fn exception(step: &Step, when: &str) -> Option<Defect> {
    let thrown = step.console.iter().find(|entry| {
        matches!(entry.kind.as_str(), "exception" | "rejection")
            && entry.own_origin
            && !entry.came_while_leaving()
    })?;
    let message = format!("{when}, the page throws {}", thrown.text);
    Some(error(message, Expectation::NothingIsThrown { text: None }))
}

fn error(message: String, expectation: Expectation) -> Defect {
    Defect::new(Severity::Error, message).expecting(expectation)
}

scout_sdk::export_rule!(ErrorHandling);
