//! Writes a finding or a flow out as a Playwright test.
//!
//! The test takes the finding's way, and asserts what its rule [expects](Expectation). It has no
//! type annotations and needs none, so the same text serves as TypeScript and as JavaScript.

mod actions;
mod assertions;
mod context;
mod flow;
mod javascript;
mod locators;
mod waiting;

use scout_model::error::Result;
use scout_model::evidence::Expectation;
use scout_model::finding::Finding;
use scout_model::id::FindingId;
use scout_model::probe::Probe;
use scout_model::text::{one_line, shorten};
use scout_model::way::WayStep;

use self::actions::{Actions, staging};
use self::assertions::assertion_for;
use self::context::ContextCode;
use self::javascript::{indented, quoted};
use crate::plugins::Registry;
use crate::project::Project;
use crate::store::{flows, recent};

const LONGEST_SHOWN_NAME: usize = 80;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("no recent check has a finding {0}, and no adopted flow has that name")]
#[diagnostic(help(
    "`scout check` prints each finding's ID, and `scout flow adopt ID` adopts a proposed flow"
))]
struct NoSuchFlow(String);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{id} cannot be exported, because {why}")]
#[diagnostic(help("`scout repro {id}` still tells whether it is fixed"))]
struct Refused {
    id: FindingId,
    why: Refusal,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0}")]
    ByRule(String),
    #[error("the oracle \"{0}\" does not say what a test could assert in its place")]
    NoExpectation(String),
    #[error("its run has no steps for it that a test could take")]
    NoSteps,
    #[error("the config no longer has the context \"{0}\"")]
    NoContext(String),
    #[error("a test cannot be told how to take this step: {0}")]
    Step(String),
    #[error("Scout could not read its element")]
    NoElement,
}

/// Blocks while fixture plugins run.
pub fn playwright_test(project: &Project, registry: &Registry, id: &str) -> Result<String> {
    let finding = match recent::find(project, id) {
        Ok(finding) => finding,
        Err(no_finding) => {
            return match flows::find(project, id)? {
                Some(adopted) => flow::write(project, registry, &adopted),
                None if id.chars().all(|digit| digit.is_ascii_hexdigit()) => Err(no_finding),
                None => Err(NoSuchFlow(shorten(id, LONGEST_SHOWN_NAME)).into()),
            };
        }
    };
    // A flow that broke is its own test.
    if let (Some(name), None) = (&finding.particulars.flow, &finding.particulars.expectation)
        && let Some(adopted) = flows::find(project, name)?
    {
        return flow::write(project, registry, &adopted);
    }
    let test = write(project, registry, &finding);
    Ok(test.map_err(|why| Refused {
        id: finding.id,
        why,
    })?)
}

fn write(project: &Project, registry: &Registry, finding: &Finding) -> Result<String, Refusal> {
    let way = finding.way.itinerary().ok_or(Refusal::NoSteps)?;
    let (last, _) = way.actions.split_last().ok_or(Refusal::NoSteps)?;
    let particulars = &finding.particulars;
    let expectation = match &particulars.expectation {
        Some(Expectation::Untestable { why }) => return Err(Refusal::ByRule(one_line(why))),
        Some(expectation) => expectation,
        None => return Err(Refusal::NoExpectation(finding.oracle.clone())),
    };
    let context = ContextCode::new(project, &way.context)?;
    let conditions = &particulars.conditions;
    let actions = Actions {
        registry,
        conditions,
    };
    let assertion = assertion_for(expectation, last, &particulars.evidence)?;

    let mut steps = Vec::new();
    for (index, step) in way.actions.iter().enumerate() {
        let is_last = index + 1 == way.actions.len();
        let mut lines = actions.lines(index, step)?;
        if is_last {
            if let Some(instead) = &assertion.instead {
                lines.pop();
                lines.extend(instead.clone());
            }
            lines.splice(..0, assertion.before.clone());
            lines.splice(..0, way.probe.as_ref().and_then(Probe::fault).map(staging));
        }
        let look_ms = assertion.look_ms.filter(|_| is_last);
        let jump_ms = conditions
            .actions
            .get(index)
            .and_then(|action| action.jump_ms);
        lines.extend(waiting::after_action(
            jump_ms.map(|ms| look_ms.unwrap_or(ms)),
        ));
        if index == 0 {
            lines.extend(context.setup());
        }
        if is_last {
            lines.extend(assertion.after.clone());
            lines.insert(0, String::new());
        }
        steps.extend(lines);
    }
    let parts = [
        waiting::preamble(conditions),
        context.preparation(conditions),
        context.sign_in(),
        steps,
    ];
    let parts = parts.iter().map(|lines| lines.join("\n").trim().to_owned());
    let body: Vec<String> = parts.filter(|part| !part.is_empty()).collect();

    let title = format!("{}: {}", subject_of(finding, last), assertion.claim);
    Ok(format!(
        "// Scout finding {}: {}\nimport {{ expect, test }} from '@playwright/test';\n\n{}\n\n\
         test({}, async ({{ page }}) => {{\n{}\n}});\n",
        finding.id,
        one_line(&finding.message).replace(['\u{2028}', '\u{2029}'], " "),
        context.options(),
        quoted(&title),
        indented(&body.join("\n\n")),
    ))
}

/// `"Place order" on /cart`, or the screen that is loaded.
fn subject_of(finding: &Finding, last: &WayStep) -> String {
    match (&last.control, &last.on) {
        (Some(control), Some(screen)) => format!("{} on {screen}", control.words()),
        _ => finding.screen.clone().unwrap_or_default().to_string(),
    }
}
