//! Gathers the evidence for a step's defects, while the tab still shows them.
//!
//! A finding keeps only its shortest way, and so only that showing's evidence. A defect that has
//! already shown by a shorter way gets none. The order in which walkers come upon the showings then
//! makes no difference to the result.

use std::collections::HashMap;
use std::sync::Arc;

use scout_model::control::Control;
use scout_model::evidence::{ActionConditions, Clue, Conditions, Evidence, Expectation, Markup};
use scout_model::finding::{Defect, Nature, Occurrence, Severity, Subject};
use scout_model::network::Request;
use scout_model::probe::Probe;
use scout_model::step::Step;
use scout_model::text::digest;
use scout_model::way::Itinerary;

use super::attempt::{Judged, Task, attempt};
use super::navigator::{Approach, Navigator};
use super::shared::Walk;
use crate::evidence::{Traced, Visitor};
use crate::project::RUN_FOLDER;
use crate::step::{Element, Exhibit};
use crate::store::runs::EVIDENCE;

/// A page with forty unnamed icons would otherwise cost seconds. Errors come first.
const MOST_PICTURES_OF_A_STEP: usize = 12;

/// The evidence from all attempts at one action.
#[derive(Default)]
pub struct Witness {
    gathered: HashMap<Defect, (Evidence, Conditions)>,
}

/// One attempt, and the tab that has just made it.
struct Showing<'a> {
    navigator: &'a mut Navigator,
    task: Task<'a>,
    step: &'a Arc<Step>,
    probe: Option<&'a Probe>,
}

impl Witness {
    /// It may move the tab, and so comes after anything else that needs the attempt's page.
    pub async fn gather(
        &mut self,
        navigator: &mut Navigator,
        task: Task<'_>,
        judged: &Judged,
        probe: Option<&Probe>,
    ) {
        let walk = navigator.tab.walk.clone();
        let step = &judged.step;
        let occurrences = judged.judgement.occurrences.iter();
        let mut wanted: Vec<&Occurrence> = Vec::new();
        for occurrence in occurrences.filter(|one| !self.gathered.contains_key(&one.defect)) {
            let is_new = wanted.iter().all(|other| other.defect != occurrence.defect);
            let is_the_apps = occurrence.defect.nature != Nature::PluginFailure;
            if is_new
                && is_the_apps
                && walk.is_shortest_showing(occurrence, step, &way_of(task, step, probe))
            {
                wanted.push(occurrence);
            }
        }
        wanted.sort_by_key(|occurrence| occurrence.defect.severity != Severity::Error);

        let mut showing = Showing {
            navigator,
            task,
            step,
            probe,
        };
        let mut seen = Vec::new();
        for (index, occurrence) in wanted.iter().enumerate() {
            let wants_picture = walk.config().screenshots && index < MOST_PICTURES_OF_A_STEP;
            seen.push(showing.look(occurrence, wants_picture).await);
        }
        for (occurrence, mut seen) in wanted.into_iter().zip(seen) {
            if seen.element.is_none() && occurrence.subject == Subject::Action {
                seen.element = showing.control_as_it_was().await;
            }
            let evidence = Evidence {
                element: seen.element,
                screenshot: seen.screenshot,
                ..showing.trace(occurrence).await
            };
            let conditions = conditions_of(&task.path.after(step.clone()).steps);
            self.gathered
                .insert(occurrence.defect.clone(), (evidence, conditions));
        }
    }

    /// Gives an occurrence that is believed its evidence, if it has any coming.
    pub fn attest(
        &self,
        walk: &Walk,
        task: Task<'_>,
        step: &Step,
        probe: Option<&Probe>,
        occurrence: &mut Occurrence,
    ) {
        if let Some((evidence, conditions)) = self.gathered.get(&occurrence.defect).cloned() {
            occurrence.particulars.evidence = evidence;
            occurrence.particulars.conditions = conditions;
            walk.note_showing(occurrence, step, &way_of(task, step, probe));
        }
    }
}

impl Showing<'_> {
    /// The element and the picture.
    async fn look(&mut self, occurrence: &Occurrence, wants_picture: bool) -> Evidence {
        let mut evidence = Evidence::default();
        let walk = self.navigator.tab.walk.clone();
        let document = &self.step.page().live.document;
        let is_there = self
            .navigator
            .tab
            .page()
            .is_some_and(|page| page.live.document == *document);
        let Some(driver) = self.navigator.tab.driver().ok().filter(|_| is_there) else {
            return evidence;
        };
        let exhibit = driver.exhibit();
        let elements = elements_of(&exhibit, self.step, occurrence).await;
        if let Some(element) = elements.first() {
            evidence.element = exhibit.markup(element).await;
        }
        if wants_picture && let Ok(picture) = exhibit.photograph(&elements).await {
            let rank = way_of(self.task, self.step, self.probe).rank();
            let Defect {
                oracle, message, ..
            } = &occurrence.defect;
            let name = digest(serde_json::json!([oracle, message, rank]).to_string());
            let file = format!("{EVIDENCE}/{}.jpg", &name[..16]);
            let written = walk.app.project.write_run_file(&file, &picture);
            evidence.screenshot = written.ok().map(|()| format!("{RUN_FOLDER}/{file}"));
        }
        evidence
    }

    /// For a control that went with its page, the tab goes back to that.
    async fn control_as_it_was(&mut self) -> Option<Markup> {
        let target = self.task.action.target()?;
        self.navigator
            .go_to(self.task.path, Approach::Shortcuts)
            .await
            .ok()?;
        let driver = self.navigator.tab.driver().ok()?;
        let exhibit = driver.exhibit();
        let element = exhibit.element_of(driver.page()?.control(target)?)?;
        exhibit.markup(&element).await
    }

    /// The stack, the source line and the request.
    async fn trace(&mut self, occurrence: &Occurrence) -> Evidence {
        let first = self.trace_in(self.step, occurrence).await;
        // Another try must leave nothing more in the app.
        if !first.lacks_caller || !self.step.saved().is_empty() {
            return first.evidence;
        }
        let again = self.trace_across_tasks(&occurrence.defect).await;
        again
            .filter(|again| again.source.is_some())
            .unwrap_or(first.evidence)
    }

    async fn trace_across_tasks(&mut self, defect: &Defect) -> Option<Evidence> {
        let _tracing = self.navigator.tab.driver().ok()?.tab.trace_across_tasks();
        let again = attempt(self.navigator, self.task, self.probe, Approach::Shortcuts)
            .await
            .ok()?;
        let mut occurrences = again.judgement.occurrences.iter();
        let occurrence = occurrences.find(|one| one.defect == *defect)?;
        Some(self.trace_in(&again.step, occurrence).await.evidence)
    }

    async fn trace_in(&self, step: &Arc<Step>, occurrence: &Occurrence) -> Traced {
        let Some(culprit) = occurrence.culprit else {
            return Traced::default();
        };
        let tab = &self.navigator.tab;
        let visitor = Visitor {
            context: tab.context.clone(),
            signed_in: tab.signed_in.clone(),
        };
        let path = self.task.path.after(step.clone());
        tab.walk.tracer.trace(&visitor, &path.steps, culprit).await
    }
}

async fn elements_of(exhibit: &Exhibit<'_>, step: &Step, occurrence: &Occurrence) -> Vec<Element> {
    let controls: Vec<&Control> = match &occurrence.subject {
        Subject::Action => step.control.iter().collect(),
        Subject::Page(ids) => ids
            .iter()
            .filter_map(|id| step.page().control_by_id(id))
            .collect(),
    };
    let clue = match &occurrence.particulars.expectation {
        _ if !controls.is_empty() => None,
        Some(Expectation::TextIsAbsent { text }) => Some(Clue::Text(text.clone())),
        Some(Expectation::NothingMatches { selector } | Expectation::NothingShows { selector }) => {
            Some(Clue::Selector(selector.clone()))
        }
        _ => None,
    };
    match clue {
        Some(clue) => exhibit.find(&clue).await.into_iter().collect(),
        None => controls
            .into_iter()
            .filter_map(|control| exhibit.element_of(control))
            .collect(),
    }
}

/// Only its rank is of use, since it names no control.
fn way_of(task: Task<'_>, step: &Step, probe: Option<&Probe>) -> Itinerary {
    let earlier = task.path.steps.iter().map(|step| &step.action);
    let actions = earlier.chain([&step.action]).map(|action| (action, None));
    Itinerary {
        probe: probe.cloned(),
        ..Itinerary::new(&step.context, actions)
    }
}

fn conditions_of(steps: &[Arc<Step>]) -> Conditions {
    let mut conditions = Conditions {
        wrote: steps.last().is_some_and(|step| step.wrote()),
        ..Conditions::default()
    };
    for step in steps {
        let activity = &step.activity;
        let attachments = activity
            .attachments
            .iter()
            .filter(|attachment| !attachment.earlier);
        let mut files = attachments.flat_map(|attachment| &attachment.files);
        conditions.actions.push(ActionConditions {
            jump_ms: activity.first_jump.map(|_| step.duration_ms()),
            file: files.next().map(|file| file.name.clone()),
        });
        conditions.held.extend(step.held_writes());
        let left_open = activity
            .requests
            .iter()
            .filter(|request| request.kind.is_call() && is_open(request));
        conditions.left_open.extend(left_open.map(Request::label));
    }
    conditions
}

fn is_open(request: &Request) -> bool {
    request.status.is_none()
        && request.failure.is_none()
        && request.held.is_none()
        && !request.detail.cancelled
}
