//! Takes one finding's steps again, and says whether its defect still shows.
//!
//! A defect also fails to show when its steps go astray: the button is gone, the form is not sent,
//! the link leads to the sign-in. Each of those is an error here, so that none passes for a fix.

use std::sync::Arc;

use miette::Diagnostic;
use scout_model::action::Action;
use scout_model::control::Flag;
use scout_model::error::{Explanation, Result};
use scout_model::event::Effect;
use scout_model::evidence::Expectation;
use scout_model::finding::{Finding, Nature, Place, consolidate};
use scout_model::id::{FindingId, ScreenId};
use scout_model::page::Page;
use scout_model::probe::{Entry, Probe};
use scout_model::step::{Step, Unsettled};
use scout_model::way::{Itinerary, Way, WayStep};
use scout_plan::graph::{Graph, KnownControl, Screen};
use scout_plan::outcome::Ending;
use scout_plan::run::Run;
use scout_policy::sign_in::{asks_to_sign_in, is_sign_in_route};

use super::conclude::on_screen;
use super::flows::{FlowEnding, run_flow};
use crate::plugins::Extent;
use crate::store::{flows, runs};
use crate::walk::{StepPath, Walk, Walker, plan_context, summarise};

pub struct Repetition {
    pub still_shows: bool,
    /// All that the last step shows now, with the finding itself first if it is among them.
    pub findings: Vec<Finding>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the steps of {id} could not be taken, so it is not known to be fixed: {why}")]
#[diagnostic(forward(why))]
struct NotTaken {
    id: FindingId,
    why: Obstacle,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum Obstacle {
    #[error("an earlier Scout stored them only in words")]
    #[diagnostic(help("run `scout check` again"))]
    OnlyWords,
    #[error("the project no longer has the flow \"{0}\"")]
    #[diagnostic(help("restore its file from version control"))]
    NoFlow(String),
    #[error("the oracle \"{0}\" is switched off, or has nothing to judge by")]
    #[diagnostic(help("use the config, rules and baseline of the check that found it"))]
    NoOracle(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Failed(Explanation),
    #[error("they now lead to {reached}, and not to {wanted}")]
    #[diagnostic(help("if that is meant, `scout check` shows what is left"))]
    Astray { wanted: ScreenId, reached: ScreenId },
    #[error("{0}")]
    #[diagnostic(help("try again, or raise settleTimeoutMs"))]
    Inconclusive(Unsettled),
    #[error("{0} covers the control")]
    #[diagnostic(help("mend that first"))]
    Covered(String),
    #[error("Scout held {0}")]
    #[diagnostic(help("let it out with `allowWrites` or `writes` in the config"))]
    Held(String),
    #[error("the form's button stays disabled, or the browser refuses its values")]
    #[diagnostic(help("if that is meant, `scout check` shows what is left"))]
    NotSubmitted,
    #[error("the last of them no longer sends anything")]
    #[diagnostic(help("if that is meant, `scout check` shows what is left"))]
    NothingSent,
    #[error("the form no longer has the field \"{0}\"")]
    #[diagnostic(help("if that is meant, `scout fuzz` shows what is left"))]
    NoField(String),
    #[error("the last of them no longer makes the request {0}")]
    #[diagnostic(help("if that is meant, `scout fuzz` shows what is left"))]
    NoRequest(String),
}

impl Obstacle {
    fn failed(error: impl Diagnostic) -> Self {
        Self::Failed(Explanation::of(&error))
    }
}

pub async fn repeat(walk: &Arc<Walk>, finding: &Finding) -> Result<Repetition> {
    let not_taken = |why| NotTaken {
        id: finding.id.clone(),
        why,
    };
    let way = finding
        .way
        .itinerary()
        .ok_or_else(|| not_taken(Obstacle::OnlyWords))?;
    let is_judged =
        walk.judge.has_oracle(&finding.oracle) || finding.nature == Nature::PluginFailure;
    if !is_judged
        || (finding.nature == Nature::Change && walk.baseline.is_none() && way.actions.len() > 1)
    {
        return Err(not_taken(Obstacle::NoOracle(finding.oracle.clone())).into());
    }
    let is_it =
        |other: &Finding| (&other.oracle, &other.message) == (&finding.oracle, &finding.message);

    let (found, obstacle) = match (&finding.particulars.flow, way.actions.split_last()) {
        (Some(name), _) => repeat_flow(walk, name).await?,
        (None, None) => (faults_of_rules(walk), None),
        (None, Some((last, earlier))) => {
            let context = Arc::new(walk.app.context_config(Some(&way.context))?);
            let mut walker = Walker::new(walk, &context);
            let retaking = Retaking { walk, finding, way };
            retaking
                .take(&mut walker, earlier, last)
                .await
                .map_err(not_taken)?
        }
    };
    let mut findings = consolidate(walk.known.sort_out(found));
    findings.sort_by_key(|other| !is_it(other));
    let own = findings.first_mut().filter(|other| is_it(other));
    let still_shows = own.map(|own| own.id = finding.id.clone()).is_some();
    match obstacle {
        Some(why) if !still_shows => Err(not_taken(why).into()),
        _ => Ok(Repetition {
            still_shows,
            findings,
        }),
    }
}

async fn repeat_flow(walk: &Arc<Walk>, name: &str) -> Result<(Vec<Finding>, Option<Obstacle>)> {
    let Some(adopted) = flows::find(&walk.app.project, name)? else {
        return Ok((Vec::new(), Some(Obstacle::NoFlow(name.into()))));
    };
    let run = run_flow(walk, name, &adopted.flow).await?;
    let obstacle = match run.ending {
        FlowEnding::Passed => None,
        FlowEnding::Broke(cause) | FlowEnding::Inconclusive(cause) => {
            Some(Obstacle::Failed(Explanation { cause, hint: None }))
        }
    };
    Ok((run.findings, obstacle))
}

fn faults_of_rules(walk: &Walk) -> Vec<Finding> {
    let faults = walk.judge.faults().into_iter();
    faults
        .map(|(defect, place)| defect.into_finding(place, None, Way::Actions(Itinerary::default())))
        .collect()
}

struct Retaking<'a> {
    walk: &'a Arc<Walk>,
    finding: &'a Finding,
    way: &'a Itinerary,
}

impl Retaking<'_> {
    /// What the last step shows, and why its silence would prove nothing, if it would not.
    async fn take(
        &self,
        walker: &mut Walker,
        earlier: &[WayStep],
        last: &WayStep,
    ) -> Result<(Vec<Finding>, Option<Obstacle>), Obstacle> {
        let actions: Vec<Action> = earlier.iter().map(|step| step.action.clone()).collect();
        let path = walker.arrive(&actions).await.map_err(Obstacle::failed)?;
        check_path(&path, last)?;

        let outcome = walker
            .take_again(&path, &last.action, self.way.probe.as_ref())
            .await
            .map_err(Obstacle::failed)?;
        let start = path.position(plan_context(self.walk.config(), walker.context()));
        let mut findings = summarise(&outcome).findings(&start, &last.action);
        let obstacle = match outcome.ending {
            Ending::Taken(step) => {
                findings.extend(self.changes_on(step.page()));
                self.obstacle_in(&step)
            }
            Ending::Failed(why) | Ending::ScriptFailed(why) => Some(Obstacle::Failed(why)),
            Ending::Inconclusive(why) => Some(Obstacle::Inconclusive(why)),
            Ending::SignsOut => Some(Obstacle::NothingSent),
        };
        Ok((findings, obstacle))
    }

    fn obstacle_in(&self, step: &Step) -> Option<Obstacle> {
        let conditions = &self.finding.particulars.conditions;
        let newly_held = step
            .held_writes()
            .into_iter()
            .find(|write| !conditions.held.contains(write));
        if let Some(obstacle) = mishap_of(step) {
            Some(obstacle)
        } else if let Some(probe) = step
            .probe
            .as_ref()
            .filter(|probe| probe.entry().is_some() || probe.fault().is_some())
        {
            // Refusing an odd value in any way mends it, and so does any page that a fault leads to.
            let held = newly_held.filter(|_| step.is_cut_short());
            held.map(Obstacle::Held).or_else(|| missed_by(probe, step))
        } else if let Some(write) = newly_held.filter(|_| step.is_cut_short()) {
            Some(Obstacle::Held(write))
        } else if was_not_submitted(step) {
            Some(Obstacle::NotSubmitted)
        } else if conditions.wrote && !step.wrote() {
            Some(Obstacle::NothingSent)
        } else {
            let wanted = self.finding.screen.clone()?;
            let reached = step.page().screen.clone();
            self.has_gone_astray(step, &wanted)
                .then_some(Obstacle::Astray { wanted, reached })
        }
    }

    /// A mended action may well lead on where the broken one stayed, and a mended link elsewhere.
    /// But a defect of a page says nothing by its absence from another.
    fn has_gone_astray(&self, step: &Step, wanted: &ScreenId) -> bool {
        let page = step.page();
        if let Some(Expectation::ScreenIs { screen }) = &self.finding.particulars.expectation {
            return page.screen.as_str() != screen;
        }
        if page.screen == *wanted {
            return false;
        }
        let started_there = self
            .way
            .actions
            .last()
            .is_some_and(|last| last.on.as_ref() == Some(wanted));
        let is_about_link = matches!(&self.finding.particulars.expectation, Some(Expectation::RequestDoesNotFail { request }) if *request == format!("GET {wanted}"));
        let is_turned_away = asks_to_sign_in(page) && !is_sign_in_route(wanted.as_str());
        is_turned_away || !(started_there || is_about_link || step.wrote())
    }

    /// For a finding that came from comparing two walks, compares its own screen as it is now.
    fn changes_on(&self, page: &Page) -> Vec<Finding> {
        let is_comparison = self.finding.nature == Nature::Change
            && matches!(self.finding.places.first(), Some(Place::Load { .. }));
        let (true, Some(baseline), Some(shown_on)) =
            (is_comparison, &self.walk.baseline, &self.finding.screen)
        else {
            return Vec::new();
        };
        let context = &self.way.context;
        let last_run = runs::last_run(&self.walk.app.project)
            .ok()
            .flatten()
            .unwrap_or_default();
        let lost = match &self.finding.particulars.expectation {
            Some(Expectation::ScreenIs { screen }) => screen.as_str().into(),
            _ => shown_on.clone(),
        };
        let records = [&last_run, baseline].map(|run| run.graph.screen(&page.screen, context));
        let now = screen_as_shown(page, records.into_iter().flatten());
        let run_of = |screen: Option<Screen>| {
            let screens = screen.into_iter().collect();
            Run::from_stored(
                Graph {
                    screens,
                    ..Graph::default()
                },
                Run::default(),
            )
        };
        let now = run_of(now);
        let before = run_of(baseline.graph.screen(&lost, context).cloned());
        let changes = self
            .walk
            .judge
            .review(&now.graph, &before.graph, Extent::Whole)
            .into_iter();
        let findings = changes.map(|(occurrence, sighting)| {
            on_screen(
                self.walk.config(),
                occurrence,
                sighting,
                [&last_run, baseline],
            )
        });
        // The rest of the screen has not been walked, and so cannot be compared.
        findings
            .filter(|other| {
                other.message == self.finding.message
                    || other
                        .sightings
                        .iter()
                        .any(|one| self.finding.sightings.contains(one))
            })
            .collect()
    }
}

/// A stored screen with those of its records' controls that the page has now, as they are now.
fn screen_as_shown<'a>(
    page: &Page,
    records: impl Iterator<Item = &'a Screen> + Clone,
) -> Option<Screen> {
    let mut controls: Vec<KnownControl> = Vec::new();
    for known in records.clone().flat_map(|screen| &screen.controls) {
        let is_listed = controls.iter().any(|other| other.id == known.id);
        if let Some(shown) = page.control_by_id(&known.id).filter(|_| !is_listed) {
            controls.push(KnownControl {
                name: shown.name.clone(),
                bounds: shown.detail.bounds,
                skipped: None,
                ..known.clone()
            });
        }
    }
    Some(Screen {
        controls,
        ..records.last()?.clone()
    })
}

fn check_path(path: &StepPath, last: &WayStep) -> Result<(), Obstacle> {
    if let Some(obstacle) = path.steps.iter().find_map(|step| mishap_of(step)) {
        return Err(obstacle);
    }
    match (&last.on, path.page()) {
        (Some(wanted), Some(page)) if page.screen != *wanted => Err(Obstacle::Astray {
            wanted: wanted.clone(),
            reached: page.screen.clone(),
        }),
        _ => Ok(()),
    }
}

/// A probe proves nothing if its field or its request is no longer there.
fn missed_by(probe: &Probe, step: &Step) -> Option<Obstacle> {
    let has_field = |entry: &Entry| {
        step.activity
            .fields
            .iter()
            .any(|one| one.title() == entry.name)
    };
    if let Some(entry) = probe.field_entries().find(|entry| !has_field(entry)) {
        return Some(Obstacle::NoField(entry.name.clone()));
    }
    let request = &probe.fault()?.request;
    let is_made = step.caused_requests().any(|one| one.label() == *request);
    (!is_made).then(|| Obstacle::NoRequest(request.clone()))
}

fn mishap_of(step: &Step) -> Option<Obstacle> {
    let activity = &step.activity;
    let failed = |cause: &String| {
        Obstacle::Failed(Explanation {
            cause: cause.clone(),
            hint: None,
        })
    };
    (activity.unsettled.clone().map(Obstacle::Inconclusive))
        .or_else(|| {
            activity
                .cover()
                .map(|cover| Obstacle::Covered(cover.into()))
        })
        .or_else(|| activity.setup_failure.as_ref().map(failed))
}

/// Whether the browser refused a form, or its button stayed disabled.
fn was_not_submitted(step: &Step) -> bool {
    let Action::Submit { target, .. } = &step.action else {
        return false;
    };
    let button = step.midway.as_ref().and_then(|page| page.control(target));
    button.is_some_and(|button| button.is(Flag::Disabled))
        || step
            .activity
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Invalid(_)))
}
