//! Pages that are blank or are an error page in disguise, missing values shown as text, and typed
//! text that comes back as markup.

use scout_sdk::Result;
use scout_sdk::layout::{self, Moment, Paragraph};
use scout_sdk::observation::{Page, Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Subject, Verdict};
use scout_signals::{
    MARKUP_ID_START, error_start, is_blank, is_error_title, is_not_found_title, markup_id,
    missing_value,
};

/// A page with more text than this has content of its own, which may be about errors.
const MOST_PARAGRAPHS_OF_A_REPORT: usize = 40;

struct Content;

impl Rule for Content {
    const ORACLE: &str = "content";
    const SUBJECT: Subject = Subject::Page;
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some((input, text)) = step.varied_input() {
            verdict.defects.extend(typed_markup(step, input, text));
            verdict.defects.extend(error_report(step));
        } else if step.probe.is_none() && step.settled && !has_other_cause(step) {
            verdict
                .defects
                .extend(step.new_defects(|page, at| defects(step, page, at)));
            verdict
                .defects
                .extend(step.new_defects(|page, _| stored_markup(page)));
        }
        Ok(())
    }
}

fn typed_markup(step: &Step, input: &str, text: &str) -> Option<Defect> {
    let id = markup_id(input);
    let count = |page: &Page| page.marked.iter().filter(|one| one.test_id == id).count();
    let known = step.before.as_ref().map_or(0, count);
    let look = step.looks.iter().find(|look| count(&look.page) > known)?;
    let screen = &look.page.screen;
    let message = format!("The text of \"{input}\" comes back as markup on {screen}");
    text.contains(&id).then(|| markup_defect(message, &id))
}

/// What a hunt has stored may first be shown on a later screen.
fn stored_markup(page: &Page) -> Vec<Defect> {
    let element = page
        .marked
        .iter()
        .find(|one| one.test_id.starts_with(MARKUP_ID_START));
    let message = || {
        format!(
            "A text that Scout has stored comes back as markup on {}",
            page.screen
        )
    };
    Vec::from_iter(element.map(|one| markup_defect(message(), &one.test_id)))
}

fn markup_defect(message: String, id: &str) -> Defect {
    let selector = format!("[data-testid={}]", scout_sdk::json!(id));
    Defect::new(Severity::Error, message).expecting(Expectation::NothingMatches { selector })
}

/// A page headed "Error" may be a polite refusal of an odd value. A stack trace is not.
fn error_report(step: &Step) -> Option<Defect> {
    let paragraphs = layout::paragraphs(Moment::After);
    let mut first = paragraphs
        .iter()
        .take(2)
        .filter(|one| step.new_text.contains(&one.text));
    let words = first.find_map(|one| error_start(&one.text))?;
    (step.settled && !has_other_cause(step)).then(|| unreported_error(words))
}

fn unreported_error(words: &str) -> Defect {
    let message = format!("The page says \"{words}\", though nothing reported a failure");
    let expectation = Expectation::TextIsAbsent { text: words.into() };
    Defect::new(Severity::Error, message).expecting(expectation)
}

/// Whether what the page shows may follow from a failure that another oracle reports, or from a
/// request that Scout kept back.
fn has_other_cause(step: &Step) -> bool {
    let is_needed = |request: &&Request| {
        request.is_api() || matches!(request.kind.as_str(), "document" | "script")
    };
    let went_wrong = |request: &Request| {
        // A guest's page may well ask who is there.
        let is_about_guest = request.is_api() && matches!(request.true_status(), Some(401 | 403));
        let is_kept_back =
            request.blocked.is_some() && (request.own_origin || request.kind == "script");
        (request.failed() && request.own_origin && !is_about_guest) || is_kept_back
    };
    let has_thrown = step.console.iter().any(|entry| {
        entry.own_origin && matches!(entry.kind.as_str(), "exception" | "rejection" | "crash")
    });
    has_thrown || step.caused_requests().filter(is_needed).any(went_wrong)
}

fn defects(step: &Step, page: &Page, at: Moment) -> Vec<Defect> {
    if !page.is_html {
        return Vec::new();
    }
    let paragraphs = layout::paragraphs(at);
    let error =
        |message, expectation| vec![Defect::new(Severity::Error, message).expecting(expectation)];
    let has_logged = step.console.iter().any(|entry| entry.kind == "error");
    if let Some(text) = page.dev_error().filter(|_| !has_logged) {
        let why =
            Expectation::untestable("only a development server shows it; a build fails on it");
        error(
            format!("The development server shows an error: {text}"),
            why,
        )
    } else if is_blank(page, &paragraphs, at) {
        if may_be_blank(step) {
            Vec::new()
        } else {
            error("The page is blank".into(), Expectation::PageHasText)
        }
    } else if let Some(words) = error_words(step, page, &paragraphs) {
        vec![unreported_error(words)]
    } else {
        missing_values(step, &paragraphs)
    }
}

/// An endpoint may answer a form with nothing at all.
fn may_be_blank(step: &Step) -> bool {
    let documents = step
        .caused_requests()
        .filter(|request| request.kind == "document");
    documents.last().is_some_and(|document| document.write)
}

fn error_words<'a>(step: &Step, page: &'a Page, paragraphs: &[Paragraph]) -> Option<&'a str> {
    if paragraphs.len() > MOST_PARAGRAPHS_OF_A_REPORT {
        return None;
    }
    // A link or a seed may ask for a page about an error by its name.
    let was_asked_for = |title: &str| {
        let name = step
            .control
            .as_ref()
            .map_or("", |control| &control.name)
            .to_lowercase();
        let names_error = |text: &str| {
            ["404", "500", "error", "not-found", "not found"]
                .iter()
                .any(|word| text.contains(word))
        };
        name.contains(&title.to_lowercase())
            || names_error(&name)
            || (step.action.verb == "load" && names_error(&step.action.target))
    };
    let followed_link = step
        .control
        .as_ref()
        .is_some_and(|control| control.leads_to.is_some());
    let mut titles = page.headings.first().into_iter().chain([&page.title]);
    let title = titles.find(|title| {
        (is_error_title(title) || (followed_link && is_not_found_title(title)))
            && !was_asked_for(title)
    });
    let report = || {
        paragraphs
            .iter()
            .take(2)
            .find_map(|paragraph| error_start(&paragraph.text))
    };
    title.map(String::as_str).or_else(report)
}

/// One cause often spoils a whole column, so each kind of value is one defect.
fn missing_values(step: &Step, paragraphs: &[Paragraph]) -> Vec<Defect> {
    // What an agent typed may come back as it is.
    let typed = step.action.value.as_deref().unwrap_or_default();
    let own = paragraphs.iter().filter(|paragraph| !paragraph.quoted);
    let mut defects: Vec<Defect> = Vec::new();
    for Paragraph { text, .. } in own {
        let Some(value) = missing_value(text).filter(|value| !typed.contains(value)) else {
            continue;
        };
        // In a table of measurements, that is a result like any other.
        let severity = if text == "NaN" {
            Severity::Warning
        } else {
            Severity::Error
        };
        let message = format!("The page shows {value} in the place of a value");
        match defects.iter_mut().find(|known| known.message == message) {
            Some(known) if severity == Severity::Error => known.severity = severity,
            Some(_) => {}
            None => {
                let expectation = Expectation::TextIsAbsent { text: value.into() };
                defects.push(Defect::new(severity, message).expecting(expectation));
            }
        }
    }
    defects
}

scout_sdk::export_rule!(Content);
