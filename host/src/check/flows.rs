//! Runs flows from a clean start, and judges each of their steps.
//!
//! A flow's actions were chosen by whoever wrote it, so they pass the fence as an agent's do. Only
//! errors count: a flow may well click what does nothing, and the crawl has the pages' warnings.

use std::sync::Arc;

use miette::IntoDiagnostic;
use scout_browser::BrowserError;
use scout_model::action::Action;
use scout_model::error::{Explanation, Result};
use scout_model::finding::{Finding, Severity};
use scout_model::flow::{Flow, FlowStep};
use scout_model::network::{HoldReason, Request};
use scout_model::step::Step;
use scout_model::way::{Itinerary, WayStep};
use scout_plan::outcome::Attempt;
use scout_plan::run::{Inconclusive, Run};
use scout_plan::stored_finding;
use serde::{Deserialize, Serialize};

use crate::app::Visit;
use crate::evidence::Visitor;
use crate::flow::{FlowError, Follower};
use crate::step::StepError;
use crate::store::flows::{self, Adopted};
use crate::walk::Walk;

pub struct FlowRun {
    pub ending: FlowEnding,
    pub findings: Vec<Finding>,
}

#[derive(PartialEq)]
pub enum FlowEnding {
    Passed,
    /// Each says at which step, and why.
    Broke(String),
    Inconclusive(String),
}

/// What the project's flows add to a run. The default is that of a project with none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FlowResults {
    #[serde(with = "stored_finding")]
    findings: Vec<Finding>,
    flaky: Vec<String>,
    inconclusive: Vec<Inconclusive>,
    passed: Vec<String>,
}

impl FlowResults {
    pub fn add_to(self, run: &mut Run) {
        run.findings.extend(self.findings);
        run.flaky.extend(self.flaky);
        run.inconclusive.extend(self.inconclusive);
        if !self.passed.is_empty() {
            run.notes
                .push(format!("Flows that passed: {}", self.passed.join(", ")));
        }
    }
}

/// What a flow shows counts once it has shown again.
pub async fn run_adopted(walk: &Arc<Walk>) -> Result<FlowResults> {
    let mut results = FlowResults::default();
    for Adopted { name, flow, .. } in flows::all(&walk.app.project)? {
        let mut run = run_flow(walk, &name, &flow).await?;
        if !run.findings.is_empty() {
            let again = run_flow(walk, &name, &flow).await?;
            // A flow that wrote may meet its own data the second time, and break earlier.
            let can_tell = again.ending == run.ending || again.ending == FlowEnding::Passed;
            let is_confirmed = |finding: &Finding| {
                !can_tell || again.findings.iter().any(|other| other.id == finding.id)
            };
            for finding in run
                .findings
                .extract_if(.., |finding| !is_confirmed(finding))
            {
                results
                    .flaky
                    .push(format!("flow {name}: {}", finding.message));
            }
        }
        results.findings.extend(run.findings);
        match run.ending {
            FlowEnding::Passed => results.passed.push(name),
            FlowEnding::Broke(_) => {}
            FlowEnding::Inconclusive(why) => {
                let at = format!("flow {name}");
                results.inconclusive.push(Inconclusive { at, why });
            }
        }
    }
    Ok(results)
}

/// An error says nothing about the flow: the app is down, say, or a variable is not set.
pub async fn run_flow(walk: &Arc<Walk>, name: &str, flow: &Flow) -> Result<FlowRun> {
    let app = &walk.app;
    walk.reset_if_due().await?;
    let (start, taken) = match flow.steps.first() {
        Some(FlowStep::Goto { goto }) => (goto.as_str(), 1),
        _ => (app.setup.site.entry.as_str(), 0),
    };
    let url = app.setup.addresses.resolve(start)?;
    let context = app.context_config(flow.context.as_deref())?;
    let (visit, mut driver, load) = Visit::begin(app, context, url.as_str()).await?;

    let mut steps = vec![Arc::new(load)];
    let mut ending = FlowEnding::Passed;
    let mut follower = Follower {
        app,
        registry: &walk.registry,
        driver: &mut driver,
    };
    for (number, step) in (1..).zip(&flow.steps).skip(taken) {
        match follower.follow(step).await {
            Ok(deeds) => steps.extend(deeds.into_iter().map(|deed| Arc::new(deed.step))),
            Err(error) => {
                let why = Explanation::of(&error);
                let cause = app
                    .project
                    .secrets
                    .redacted(&format!("step {number} ({step}): {}", cause_of(&error)));
                if !is_apps_doing(&error) {
                    let cause = format!("the flow \"{name}\" cannot be run, at {cause}");
                    return Err(Explanation { cause, ..why }.into());
                }
                ending = FlowEnding::Broke(cause);
                break;
            }
        }
    }
    if steps.iter().any(|step| step.wrote()) {
        walk.note_unjudged_writes();
    }
    if let Some(doubt) = steps.iter().find_map(|step| doubt_about(step)) {
        ending = match ending {
            FlowEnding::Broke(cause) => {
                FlowEnding::Inconclusive(format!("{doubt}, and then it broke at {cause}"))
            }
            _ => FlowEnding::Inconclusive(doubt),
        };
    }
    if let (FlowEnding::Broke(cause), Some(last)) = (&ending, steps.last()) {
        steps.push(Arc::new(broken_after(last, name, cause)));
    }
    let findings = findings_in(walk, &visit, name, steps).await?;
    Ok(FlowRun { ending, findings })
}

fn is_apps_doing(error: &FlowError) -> bool {
    match error {
        FlowError::Missing(_)
        | FlowError::NoSuchOption { .. }
        | FlowError::Covered { .. }
        | FlowError::TookNoFile(_) => true,
        FlowError::NoFixture(_) | FlowError::Variable(_) | FlowError::File(_) => false,
        FlowError::Step(StepError::Browser(error)) => matches!(
            error,
            BrowserError::Crashed
                | BrowserError::Hung
                | BrowserError::Gone
                | BrowserError::Refused(_)
        ),
        FlowError::Step(error) => !matches!(
            error,
            StepError::AppDown { .. }
                | StepError::Untrusted { .. }
                | StepError::NotAUrl { .. }
                | StepError::OutsideApp { .. }
                | StepError::BadMock(_)
                | StepError::BadViewport { .. }
                | StepError::Other(_)
        ),
    }
}

/// A control's number differs from run to run, and a finding's message must not.
fn cause_of(error: &FlowError) -> String {
    match error {
        FlowError::Covered { cover, .. } => format!("{cover} covers it"),
        FlowError::Step(StepError::Disabled { .. }) => "it is disabled".into(),
        FlowError::Step(StepError::Stale(_) | StepError::HiddenFromClick(_)) => {
            "it is not on the page".into()
        }
        _ => error.to_string(),
    }
}

/// Why what follows a step says nothing about the app, if it does not.
fn doubt_about(step: &Step) -> Option<String> {
    if let Some(why) = &step.activity.unsettled {
        return Some(why.to_string());
    }
    let is_unrecorded = |request: &&Request| request.held == Some(HoldReason::NotRecorded);
    if let Some(request) = step.caused_requests().find(is_unrecorded) {
        return Some(format!("{} is not in the recording", request.label()));
    }
    let held = step.held_writes().pop_first()?;
    Some(format!(
        "Scout held {held}, which `writes` in the config can let out"
    ))
}

/// A step in which nothing happens, and which tells the rules that the flow broke.
fn broken_after(last: &Step, name: &str, cause: &str) -> Step {
    let looks = vec1::vec1![last.looks.last().clone()];
    let mut step = Step::quiet(
        &last.context,
        Action::load(last.page().screen.as_str()),
        looks,
    );
    step.before = Some(last.page().clone());
    step.activity.flow_failure = Some(format!("The flow \"{name}\" broke at {cause}"));
    step
}

async fn findings_in(
    walk: &Arc<Walk>,
    visit: &Visit,
    name: &str,
    steps: Vec<Arc<Step>>,
) -> Result<Vec<Finding>> {
    let visitor = Visitor {
        context: visit.config.clone(),
        signed_in: walk.app.signed_in(&visit.config, None).await?,
    };
    let mut way = Itinerary {
        context: visit.config.name.clone(),
        ..Itinerary::default()
    };
    let mut findings: Vec<Finding> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        if step.is_cut_short() {
            break;
        }
        if step.activity.flow_failure.is_none() {
            way.actions
                .push(WayStep::new(&step.action, step.before.as_deref()));
        }
        let path = &steps[..=index];
        let (judge, judged) = (walk.judge.clone(), path.to_vec());
        let judgement = tokio::task::spawn_blocking(move || judge.judge(&judged));
        let attempt = Attempt {
            from: step.before.as_ref().map(|before| &before.screen),
            ..Attempt::of(step)
        };
        for mut occurrence in judgement.await.into_diagnostic()?.occurrences {
            if occurrence.defect.severity != Severity::Error && step.activity.flow_failure.is_none()
            {
                continue;
            }
            if let Some(culprit) = occurrence.culprit {
                occurrence.particulars.evidence =
                    walk.tracer.trace(&visitor, path, culprit).await.evidence;
            }
            occurrence.particulars.flow = Some(name.into());
            findings.push(attempt.finding(occurrence, way.clone()));
        }
    }
    Ok(findings)
}
