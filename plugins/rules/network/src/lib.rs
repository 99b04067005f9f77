//! Requests that get a 5xx or an unexpected 4xx, or no answer; and errors inside a 200.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};
use scout_signals::{REFUSALS, flaw_of, has_typed};

struct Network;

#[derive(serde::Deserialize)]
struct Options {
    #[serde(default)]
    allow4xx: Vec<String>,
}

impl Rule for Network {
    const ORACLE: &str = "network";
    const SETTINGS: &[&str] = &["allow4xx"];
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if step.probe.is_some() && step.varied_input().is_none() {
            return Ok(());
        }
        let options: Options = scout_sdk::options()?;
        for request in step.caused_requests() {
            if is_favicon(request) || request.is_mocked() || may_be_turned_down(step, request) {
                continue;
            }
            let Request { method, route, .. } = request;
            if request.blocked.as_deref() == Some("not-recorded") {
                let message = format!("{method} {route} is not in the recording");
                let why = Expectation::untestable("it is about Scout's recording, and not the app");
                verdict.add(
                    Defect::new(Severity::Warning, message)
                        .about_request(request)
                        .expecting(why),
                );
            }
            if request.failed() && !is_excused(step, request, &options) {
                let message = format!("{method} {route} {}", outcome(request));
                let defect = Defect::new(severity(step, request), message);
                verdict.add(
                    defect
                        .about_request(request)
                        .expecting(expectation(request)),
                );
            }
        }
        Ok(())
    }
}

/// An app may refuse an odd value as it likes. It may also refuse what a walk does twice, or comes
/// back to, though not a link that it has just offered.
fn may_be_turned_down(step: &Step, request: &Request) -> bool {
    let has_broken = matches!(request.true_status(), Some(500..)) && request.own_origin;
    let mut controls = step.control.iter();
    let follows_link = controls.any(|control| control.leads_to.is_some())
        && request.kind == "document"
        && request.status.is_some();
    !has_broken && (step.probe.is_some() || (step.is_roaming() && !follows_link))
}

fn outcome(request: &Request) -> String {
    let failure = request.failure.as_deref().unwrap_or_default();
    match (request.status, request.inner_error()) {
        (Some(status), Some(error)) => format!("returned {status} with an error inside: {error}"),
        (Some(status), None) => format!("returned {status}"),
        (None, _) => format!("failed: {failure}"),
    }
}

/// A read, or a request for what is not there, is as often mended by asking for something else.
fn expectation(failed: &Request) -> Expectation {
    let request = failed.label();
    let is_astray = matches!(failed.status, None | Some(404 | 405 | 410));
    let is_needed = failed.write || failed.kind == "document" || failed.inner_error().is_some();
    if is_astray || !is_needed {
        return Expectation::RequestDoesNotFail { request };
    }
    let without = failed.inner_error().map(str::to_owned);
    Expectation::RequestSucceeds { request, without }
}

fn severity(step: &Step, request: &Request) -> Severity {
    // Without a code, an error may be no more than a refusal of what Scout typed.
    let has_no_code = request.inner_error().is_some() && request.true_status().is_none();
    if request.own_origin && !(has_no_code && gave_input(step)) {
        Severity::Error
    } else {
        Severity::Warning
    }
}

fn is_favicon(request: &Request) -> bool {
    let file = request.route.rsplit('/').next().unwrap_or_default();
    !request.is_api() && (file.starts_with("favicon") || file.starts_with("apple-touch-icon"))
}

/// Whether a request that failed is no defect, or none of this oracle's.
fn is_excused(step: &Step, request: &Request, options: &Options) -> bool {
    let Some(status) = request.true_status() else {
        return false;
    };
    let is_expected = match status {
        // The `upload` oracle reports this one.
        500.. => is_upload(step) && request.write && request.inner_error().is_none(),
        // Scout ran into the limit, and the step is listed as inconclusive.
        429 if !step.settled => true,
        // A HEAD only asks whether something is there, as before resuming an upload.
        404 | 410 if request.method == "HEAD" => true,
        404 if request.kind == "document" && follows_flawed_link(step) => true,
        _ => gave_input(step) && REFUSALS.contains(&status),
    };
    is_expected
        || options
            .allow4xx
            .iter()
            .any(|entry| allows(entry, request, status))
}

/// The `link` oracle has reported such a link.
fn follows_flawed_link(step: &Step) -> bool {
    let flaw = step
        .control
        .as_ref()
        .and_then(|link| flaw_of(link.href()?, &link.name));
    flaw.is_some()
}

fn is_upload(step: &Step) -> bool {
    let has_new_files = step.attachments.iter().any(|files| !files.earlier);
    has_new_files && step.action.verb != "submit"
}

fn gave_input(step: &Step) -> bool {
    is_upload(step) || has_typed(step)
}

/// An entry holds any of a status, a method and a path, and each that it holds must match. A path
/// that ends in `*` is a prefix. A 5xx is allowed only by its number.
fn allows(entry: &str, request: &Request, status: u16) -> bool {
    let paths = [
        request.route.as_str(),
        request.url.split('?').next().unwrap_or_default(),
    ];
    let matches = |word: &str| match word.strip_suffix('*') {
        Some(prefix) => paths.iter().any(|path| path.starts_with(prefix)),
        None => {
            word.parse() == Ok(status)
                || word.eq_ignore_ascii_case(&request.method)
                || paths.contains(&word)
        }
    };
    let mut words = entry.split_whitespace();
    let names_status = words.clone().any(|word| word.parse() == Ok(status));
    !entry.trim().is_empty() && words.all(matches) && (status < 500 || names_status)
}

scout_sdk::export_rule!(Network);
