//! Links that cannot work: by their address, or because they point at no part of their page.

use scout_sdk::observation::{Control, ControlFlags, Page, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};
use scout_sdk::{Result, json};
use scout_signals::flaw_of;

struct Link;

impl Rule for Link {
    const ORACLE: &str = "link";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        // A walk meets links that were made from the odd values of its hunt.
        if step.is_roaming() {
            return Ok(());
        }
        // A page that is still loading its data may not have filled in its links yet.
        let lacks_data = step
            .caused_requests()
            .any(|request| request.is_api() && (request.failed() || request.blocked.is_some()));
        if !step.settled || lacks_data {
            return Ok(());
        }
        verdict
            .defects
            .extend(step.new_defects(|page, _| flawed_links(page)));
        if let Some(link) = &step.control
            && let Some(anchor) = missing_anchor(step, link)
        {
            let message = format!(
                "The {} points at #{anchor}, which is not on the page",
                link.describe()
            );
            // The browser makes the element that a fragment names its `:target`.
            let selector = format!(
                "html:not(:has(:target)) a[href$={}]",
                json!(format!("#{anchor}"))
            );
            let expectation = Expectation::NothingMatches { selector };
            verdict.add(Defect::new(Severity::Warning, message).expecting(expectation));
        }
        Ok(())
    }
}

/// The rows of a list share their cause, and so are one defect that names the first.
fn flawed_links(page: &Page) -> Vec<Defect> {
    let mut found: Vec<(&str, Defect)> = Vec::new();
    let unusable = ControlFlags::DISABLED | ControlFlags::BEHIND;
    for link in page
        .controls
        .iter()
        .filter(|link| !link.is(unusable) && !link.looks_disabled())
    {
        let Some((href, flaw)) = link
            .href()
            .and_then(|href| Some((href, flaw_of(href, &link.name)?)))
        else {
            continue;
        };
        if found.iter().all(|(known, _)| *known != href) {
            let message = format!("The {} {flaw}", link.describe());
            let defect = Defect::new(Severity::Error, message).concerning(&link.id);
            found.push((href, defect.expecting(Expectation::LinkLeadsElsewhere)));
        }
    }
    found.into_iter().map(|(_, defect)| defect).collect()
}

/// The fragment of a link whose click changed the address, and nothing else. A script may take a
/// fragment for a route, so only the click can tell.
fn missing_anchor<'a>(step: &Step, link: &'a Control) -> Option<&'a str> {
    let href = link
        .href()
        .filter(|href| step.action.verb == "click" && *href == step.page().url)?;
    let (_, anchor) = href.split_once('#')?;
    let is_route = anchor.starts_with(['/', '!']) || anchor.contains('=');
    let has_reacted = step
        .effects
        .iter()
        .any(|effect| !matches!(&*effect.kind, "value" | "navigation"))
        || step.caused_requests().next().is_some()
        || !step.new_text.is_empty();
    let has_moved = step
        .before
        .as_ref()
        .is_some_and(|before| before.url != href);
    (has_moved && !is_route && !has_reacted).then_some(anchor)
}

scout_sdk::export_rule!(Link);
