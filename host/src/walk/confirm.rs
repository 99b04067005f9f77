//! Makes sure of what an action showed, before any of it counts.
//!
//! A first attempt is made in a hurry: the tab may have come by a shortcut, and timers are fired
//! early. Either can make a sound app look broken, so a defect that is new to this walk has two
//! hurdles to pass:
//!
//! 1. It must show again from a clean start, by the whole way. If it does not, it is dropped, and
//!    an error is listed as flaky.
//! 2. If the page's clock jumped, it must show on the real clock too. If it does not, what the real
//!    clock showed is believed.
//!
//! A defect that has passed is known to all walkers, and costs nothing where it shows again. Only an
//! error that comes after a jump has to pass the second hurdle on each screen.
//!
//! # Example
//!
//! "Save" sends a POST, and starts a timer that throws "Timed out" after 2 s unless a worker has
//! answered. The first attempt shows two errors: the POST returned 500, and the exception.
//!
//! - From a clean start, both show again.
//! - That step jumped the clock by 2 s, so it is taken once more in real time. The 500 shows at
//!   once. Scout waits on for the exception, up to the time of the last look, and it never comes:
//!   on the real clock the worker answers first.
//!
//! So the outcome is the real-time step with the 500 alone. Had the POST succeeded and then been
//! refused with 409 the second time, because its name was now taken, there could have been no
//! second showing, and the first would have been believed.

use std::sync::Arc;

use scout_browser::{BrowserError, ClockMode};
use scout_model::action::Action;
use scout_model::error::Explanation;
use scout_model::event::{ConsoleEntry, ConsoleKind, Effect};
use scout_model::finding::{Defect, Occurrence, Severity, Subject};
use scout_model::network::Request;
use scout_model::page::Page;
use scout_model::probe::{Phase, Probe, Variation};
use scout_model::step::{Look, Step, Unsettled};
use scout_plan::outcome::{ConfirmedDefect, Ending, Outcome};
use vec1::Vec1;

use super::attempt::{Judged, LONGEST_REAL_WAIT_MS, Task, annotate_and_judge, attempt, judge};
use super::error::{Result, WalkError};
use super::navigator::{Approach, Navigator};
use super::shared::Walk;
use super::witness::Witness;
use crate::step::{Pace, Polls};

/// Why an action is taken.
#[derive(Clone, Copy)]
pub enum Errand<'a> {
    /// To map the app. The probes of a check follow.
    Mapping,
    /// To see what comes of it under a probe.
    Trial(&'a Probe),
    /// To see again what it showed at the end of a walk, all of which may matter.
    Sequence,
}

/// Takes an action and confirms its defects. An error means that the walk cannot go on.
pub async fn take_and_confirm(
    navigator: &mut Navigator,
    task: Task<'_>,
    errand: Errand<'_>,
) -> Result<Outcome<Arc<Step>>> {
    let (probe, approach) = match errand {
        Errand::Mapping => (None, Approach::Shortcuts),
        Errand::Trial(probe) => (Some(probe), Approach::Shortcuts),
        Errand::Sequence => (None, Approach::WholeWay),
    };
    let mut trial = Trial::new(navigator, task, probe);
    let first = match trial.first_showing(approach).await {
        Ok(first) => first,
        Err(error) => return trial.give_up(error).await,
    };
    trial.gather(&first, probe).await;
    let believed = trial.confirm(first).await?;
    trial.gather(&believed, probe).await;
    trial.walk.confirm(&believed.judgement.occurrences);

    let mut defects = trial.attested(&believed, probe);
    if let Errand::Mapping = errand {
        defects.extend(trial.take_probes(&believed).await?);
    }
    Ok(Outcome {
        ending: Ending::Taken(believed.step),
        defects,
        triggered: believed.judgement.triggered,
        flaky: trial.flaky,
        glimpsed: Vec::new(),
    })
}

/// Takes an action whose defects were confirmed in an earlier walk, and believes what it shows.
pub async fn take_once(
    navigator: &mut Navigator,
    task: Task<'_>,
    probe: Option<&Probe>,
) -> Result<Outcome<Arc<Step>>> {
    let mut trial = Trial::new(navigator, task, probe);
    let judged = match attempt(trial.navigator, task, probe, Approach::Shortcuts).await {
        Ok(judged) => judged,
        Err(error) => return trial.give_up(error).await,
    };
    trial.gather(&judged, probe).await;
    Ok(Outcome {
        defects: trial.attested(&judged, probe),
        ..Outcome::new(Ending::Taken(judged.step))
    })
}

/// All attempts at one action.
struct Trial<'a> {
    walk: Arc<Walk>,
    navigator: &'a mut Navigator,
    task: Task<'a>,
    /// That under which the action itself is taken.
    probe: Option<&'a Probe>,
    /// What went wrong one time, and not the next.
    flaky: Option<String>,
    witness: Witness,
}

impl<'a> Trial<'a> {
    fn new(navigator: &'a mut Navigator, task: Task<'a>, probe: Option<&'a Probe>) -> Self {
        Self {
            walk: navigator.tab.walk.clone(),
            navigator,
            task,
            probe,
            flaky: None,
            witness: Witness::default(),
        }
    }

    async fn gather(&mut self, judged: &Judged, probe: Option<&Probe>) {
        self.witness
            .gather(self.navigator, self.task, judged, probe)
            .await;
    }

    /// The defects of an attempt that is believed, with their evidence.
    fn attested(&self, judged: &Judged, probe: Option<&Probe>) -> Vec<ConfirmedDefect> {
        let mut occurrences = judged.judgement.occurrences.clone();
        for occurrence in &mut occurrences {
            self.witness
                .attest(&self.walk, self.task, &judged.step, probe, occurrence);
        }
        confirmed(occurrences, probe)
    }

    /// The action's first step that can be judged. An action that fails gets a second try.
    async fn first_showing(&mut self, approach: Approach) -> Result<Judged> {
        match attempt(self.navigator, self.task, self.probe, approach).await {
            // Where the app's own Back leads depends on the whole way.
            Ok(first) if first.step.activity.effects.contains(&Effect::HistoryMove) => {}
            Ok(first) => return Ok(first),
            Err(error) if error.is_app_down() && self.task.path.page().is_none() => {
                return Err(error);
            }
            Err(error @ (WalkError::Reset(_) | WalkError::RateLimited(_))) => return Err(error),
            Err(error) if error.is_lost_browser() => {}
            Err(error) => self.flaky = Some(error.to_string()),
        }
        self.attempt_afresh().await
    }

    /// Gives the step that is to be believed.
    async fn confirm(&mut self, first: Judged) -> Result<Judged> {
        let doubts = self.unconfirmed(&first);
        if doubts.is_empty() {
            return Ok(self.check_on_real_clock(first).await);
        }
        // A failure to get there says nothing about the defects, so it gets another try.
        let again = match self.attempt_afresh().await {
            Err(_) => self.attempt_afresh().await,
            again => again,
        };
        // A write that took a unique name, or used up its control, cannot be made twice. Its one
        // showing has to do.
        let has_written = first.step.wrote() && !has_refused_write(&first.step);
        let believed = match again {
            Err(error) if self.ends_the_walk(&error) => return Err(error),
            Err(_) if has_written => return Ok(first),
            Ok(again) if has_written && has_refused_write(&again.step) => return Ok(first),
            Ok(again) => again,
            Err(_) => without(first, &doubts),
        };
        let is_lost_error =
            |doubt: &&Defect| doubt.severity == Severity::Error && !believed.shows(doubt);
        if let Some(lost) = doubts.iter().find(is_lost_error) {
            self.flaky = Some(lost.message.clone());
        }
        Ok(self.check_on_real_clock(believed).await)
    }

    async fn check_on_real_clock(&mut self, fast: Judged) -> Judged {
        let doubts = self.doubts_about_time(&fast);
        let longest_ms = LONGEST_REAL_WAIT_MS.max(self.navigator.tab.pace().last_look_ms);
        // A step that goes on after a reload cannot be taken look by look.
        let reloads = self.probe.is_some_and(|one| one.has(&Variation::Reload));
        let can_be_waited_out = fast.step.duration_ms() <= longest_ms && !reloads;
        if doubts.is_empty() || !can_be_waited_out {
            return fast;
        }
        let refutation = self.refute_in_real_time(&fast.step, &doubts).await;
        self.navigator.forget_position();
        let Ok(Some(real)) = refutation else {
            self.walk
                .note_shown_in_real_time(&doubts, &fast.step.page().screen);
            return fast;
        };
        // What only a jump of the clock brought about is Scout's doing, wherever it was glimpsed.
        self.walk
            .refute(doubts.into_iter().filter(|doubt| !real.shows(doubt)));
        real
    }

    /// The defects that a jump of the clock could be behind. A message that is real on one screen
    /// may still come from a timer that was fired early on another.
    fn doubts_about_time(&self, judged: &Judged) -> Vec<Defect> {
        let activity = &judged.step.activity;
        let Some(jump) = activity.first_jump else {
            return Vec::new();
        };
        let has_late_error = activity
            .console
            .iter()
            .any(|entry| entry.order > jump && entry.kind != ConsoleKind::Warning);
        let screen = &judged.step.page().screen;
        let is_doubtful = |defect: &&Defect| {
            let is_new_here = defect.severity == Severity::Error
                && !self.walk.has_shown_in_real_time(defect, screen);
            !self.walk.is_confirmed(defect) || (has_late_error && is_new_here)
        };
        judged.defects().filter(is_doubtful).cloned().collect()
    }

    /// Takes the action on the real clock, for no longer than it takes to see all of `doubts`. If
    /// that never happens, gives what did.
    async fn refute_in_real_time(
        &mut self,
        fast: &Step,
        doubts: &[Defect],
    ) -> Result<Option<Judged>> {
        self.navigator
            .go_to(self.task.path, Approach::WholeWay)
            .await?;
        let tab = &mut self.navigator.tab;
        let pace = Pace {
            first_look_ms: 0,
            last_look_ms: 0,
            clock: ClockMode::Real,
            polls: Polls::Run,
        };
        let mut step = tab.perform(self.task.action, self.probe, pace).await?;
        let mut times = fast.looks.iter().map(|look| look.after_ms);
        loop {
            let judged = annotate_and_judge(tab, self.task.path, step).await?;
            if doubts.iter().all(|doubt| judged.shows(doubt)) {
                return Ok(None);
            }
            let Some(after_ms) = times.next() else {
                return Ok(Some(judged));
            };
            step = tab
                .extend(Arc::unwrap_or_clone(judged.step), after_ms, pace)
                .await?;
        }
    }

    /// The defects that only the probes of a check bring out.
    async fn take_probes(&mut self, plain: &Judged) -> Result<Vec<ConfirmedDefect>> {
        let (walk, step) = (self.walk.clone(), plain.step.clone());
        if !walk.app.setup.policy.probes || step.is_cut_short() || step.activity.unsettled.is_some()
        {
            return Ok(Vec::new());
        }
        let asking = move || {
            walk.prober
                .propose(&walk.app.setup.policy, Phase::Check, &step)
        };
        let proposals = tokio::task::spawn_blocking(asking).await?;
        let failures = proposals.failures.into_iter();
        let failures = failures.map(|defect| Occurrence::bare(defect, Subject::Action));
        let mut defects = confirmed(failures.collect(), None);
        for (probe, _) in &proposals.probes {
            if let Some(mut probed) = self.probe(probe).await {
                let occurrences = &mut probed.judgement.occurrences;
                occurrences.retain(|new| !plain.shows(&new.defect));
                defects.extend(self.attested(&probed, Some(probe)));
            }
        }
        Ok(defects)
    }

    /// A probe's step, with only the defects that have shown from a clean start.
    async fn probe(&mut self, probe: &Probe) -> Option<Judged> {
        let probe = Some(probe);
        let first = attempt(self.navigator, self.task, probe, Approach::Shortcuts)
            .await
            .ok()?;
        self.gather(&first, probe).await;
        if !self.unconfirmed(&first).is_empty()
            && let Ok(again) = attempt(self.navigator, self.task, probe, Approach::WholeWay).await
        {
            let occurrences = again.judgement.occurrences.iter();
            self.walk
                .confirm(occurrences.filter(|one| first.shows(&one.defect)));
        }
        let doubts = self.unconfirmed(&first);
        Some(without(first, &doubts))
    }

    /// For an action that has failed twice. A page that crashes or hangs is judged for that. An app
    /// or a browser that is gone ends the walk, and so does an entry that cannot be loaded.
    async fn give_up(self, error: WalkError) -> Result<Outcome<Arc<Step>>> {
        self.navigator.forget_position();
        tracing::info!("{} was not walked: {error}", self.task.action);
        if let WalkError::RateLimited(request) = error {
            return Ok(Outcome::new(Ending::Inconclusive(Unsettled::RateLimited(
                request,
            ))));
        }
        let ending = match error.in_browser() {
            Some(BrowserError::Crashed) => return self.judge_dead_page("crashed").await,
            Some(BrowserError::Hung) => return self.judge_dead_page("stopped responding").await,
            _ if self.ends_the_walk(&error) || self.loads_entry() => return Err(error),
            Some(BrowserError::ScriptFailed { .. }) => {
                Ending::ScriptFailed(Explanation::of(&error))
            }
            _ => Ending::Failed(Explanation::of(&error)),
        };
        Ok(Outcome::new(ending))
    }

    async fn judge_dead_page(self, what_it_did: &str) -> Result<Outcome<Arc<Step>>> {
        let before = self.task.path.page().cloned();
        let never_loaded = || Page {
            screen: self.task.action.key().target.into(),
            ..Page::default()
        };
        let look = Look {
            after_ms: 0,
            page: before.clone().unwrap_or_else(|| Arc::new(never_loaded())),
        };
        let context = &self.navigator.tab.context.name;
        let mut step = Step::quiet(context, self.task.action.clone(), Vec1::new(look));
        step.before = before;
        step.activity.unsettled = Some(Unsettled::Restless);
        step.activity.console.push(ConsoleEntry {
            kind: ConsoleKind::Crash,
            text: what_it_did.into(),
            own_origin: true,
            order: 0,
            while_leaving: false,
            stack: Vec::new(),
        });
        let judged = judge(&self.walk, self.task.path, step).await?;
        let why = Explanation {
            cause: format!("the page {what_it_did}"),
            hint: None,
        };
        Ok(Outcome {
            defects: confirmed(judged.judgement.occurrences, None),
            ..Outcome::new(Ending::Failed(why))
        })
    }

    async fn attempt_afresh(&mut self) -> Result<Judged> {
        attempt(self.navigator, self.task, self.probe, Approach::WholeWay).await
    }

    fn unconfirmed(&self, judged: &Judged) -> Vec<Defect> {
        judged
            .defects()
            .filter(|defect| !self.walk.is_confirmed(defect))
            .cloned()
            .collect()
    }

    /// Whether the app, the browser or the sign-in is lost, and not only a page.
    fn ends_the_walk(&self, error: &WalkError) -> bool {
        let is_lost = error.is_lost_browser()
            || error.is_app_down()
            || matches!(error, WalkError::SignIn(_) | WalkError::Reset(_))
            || !self.navigator.tab.is_open();
        is_lost && !error.is_dead_page()
    }

    fn loads_entry(&self) -> bool {
        let setup = &self.walk.app.setup;
        let is_entry = |address| {
            setup
                .addresses
                .resolve(address)
                .is_ok_and(|url| url == setup.site.entry)
        };
        let is_first_load = self.task.path.page().is_none() && self.probe.is_none();
        is_first_load && matches!(self.task.action, Action::Load { url } if is_entry(url))
    }
}

fn has_refused_write(step: &Step) -> bool {
    step.activity.requests.iter().any(Request::is_refused_write)
}

fn without(mut judged: Judged, defects: &[Defect]) -> Judged {
    judged
        .judgement
        .occurrences
        .retain(|one| !defects.contains(&one.defect));
    judged
}

fn confirmed(occurrences: Vec<Occurrence>, probe: Option<&Probe>) -> Vec<ConfirmedDefect> {
    let confirmed = |occurrence| ConfirmedDefect {
        occurrence,
        probe: probe.cloned(),
    };
    occurrences.into_iter().map(confirmed).collect()
}
