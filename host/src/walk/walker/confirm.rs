//! Makes sure of what an action showed: again from a clean start, on the real clock, and under misuse.

use std::sync::Arc;

use anyhow::{Error, Result};

use super::{LONGEST_REAL_WAIT_MS, Walker};
use crate::browser::{Fault, fault_of};
use crate::model::finding::{Defect, Severity};
use crate::model::page::Page;
use crate::model::step::{ConsoleEntry, Look, Move, Probe, Request, Step, Verb};
use crate::sandbox::judge::Judgement;
use crate::step::{AppDown, Pace};
use crate::walk::{Spot, Taken};

type Judged = (Arc<Step>, Judgement);

impl Walker {
    pub(super) async fn take_and_confirm(&mut self, spot: &Spot, action: &Move) -> Result<Taken> {
        self.may_hurry = true;
        let first = self.attempt(spot, action, None).await;
        self.may_hurry = false;
        let mut taken = Taken::default();
        let first = match first {
            // Where the app's own Back leads depends on the whole way.
            Ok((step, _))
                if step
                    .effects
                    .iter()
                    .any(|effect| effect.kind == "navigation" && effect.detail == "history") =>
            {
                self.attempt_afresh(spot, action).await
            }
            Err(error) if error.is::<AppDown>() && !spot.is_placed() => return Err(error),
            Err(error) => {
                let cause = error.to_string().lines().next().map(str::to_owned);
                taken.flaky = cause.filter(|_| fault_of(&error) != Some(&Fault::BrowserGone));
                self.attempt_afresh(spot, action).await
            }
            first => first,
        };
        let first = match first {
            Ok(first) => first,
            Err(error) => return self.give_up(spot, action, error).await,
        };
        let (step, judgement) = self.confirm(spot, action, first, &mut taken.flaky).await?;
        self.course
            .confirmed
            .lock()
            .extend(judgement.defects.iter().cloned());
        taken
            .defects
            .extend(judgement.defects.into_iter().map(|defect| (defect, None)));
        taken.triggered = judgement.triggered;
        for probe in self.probes(&step) {
            let mut found = self.probe(spot, action, probe).await;
            found.retain(|defect| taken.defects.iter().all(|(known, _)| known != defect));
            taken
                .defects
                .extend(found.into_iter().map(|defect| (defect, Some(probe))));
        }
        Ok(Taken {
            step: Some(step),
            ..taken
        })
    }

    /// Gives the step that is to be believed. An error that did not show again is noted in `flaky`.
    async fn confirm(
        &mut self,
        spot: &Spot,
        action: &Move,
        mut seen: Judged,
        flaky: &mut Option<String>,
    ) -> Result<Judged> {
        let doubt = self.unconfirmed(&seen.1.defects);
        if doubt.is_empty() {
            return Ok(seen);
        }
        // A failure to get there says nothing about the findings, so it gets another try.
        let again = match self.attempt_afresh(spot, action).await {
            Err(_) => self.attempt_afresh(spot, action).await,
            again => again,
        };
        // A write that took a unique name, or used up its control, cannot be made twice. Its one showing has to do.
        let has_written = seen.0.wrote() && !seen.0.requests.iter().any(is_refused_write);
        match again {
            Err(error) if self.ends_the_walk(&error) => return Err(error),
            Err(_) if has_written => return Ok(seen),
            Ok((step, _)) if has_written && step.requests.iter().any(is_refused_write) => {
                return Ok(seen);
            }
            Err(_) => seen.1.defects.retain(|defect| !doubt.contains(defect)),
            Ok(again) => seen = again,
        }
        let gone = doubt
            .iter()
            .find(|defect| defect.severity == Severity::Error && !seen.1.defects.contains(defect));
        *flaky = gone.map(|defect| defect.message.clone()).or(flaky.take());

        let doubt = self.unconfirmed(&seen.1.defects);
        if seen.0.jumped && !doubt.is_empty() {
            self.forget_position();
            // Where the real clock does not bear the findings out, what it shows is the truth.
            if let Ok(Some(real)) = self
                .refute_in_real_time(spot, action, &seen.0, &doubt)
                .await
            {
                seen = real;
            }
            self.forget_position();
        }
        Ok(seen)
    }

    /// The defects that a probe shows, and that have shown from a clean start.
    async fn probe(&mut self, spot: &Spot, action: &Move, probe: Probe) -> Vec<Defect> {
        self.may_hurry = true;
        let Ok((_, Judgement { mut defects, .. })) = self.attempt(spot, action, Some(probe)).await
        else {
            return Vec::new();
        };
        if !self.unconfirmed(&defects).is_empty() {
            self.may_hurry = false;
            self.forget_position();
            let again = self
                .attempt(spot, action, Some(probe))
                .await
                .into_iter()
                .flat_map(|(_, again)| again.defects);
            self.course
                .confirmed
                .lock()
                .extend(again.filter(|defect| defects.contains(defect)));
            defects.retain(|defect| self.course.confirmed.lock().contains(defect));
        }
        defects
    }

    async fn attempt_afresh(&mut self, spot: &Spot, action: &Move) -> Result<Judged> {
        self.forget_position();
        self.attempt(spot, action, None).await
    }

    /// Whether the app, the browser or the sign-in is lost, and not only a page.
    fn ends_the_walk(&self, error: &Error) -> bool {
        match fault_of(error) {
            Some(Fault::Crashed | Fault::Hung) => false,
            Some(Fault::BrowserGone) => true,
            _ => {
                error.is::<AppDown>()
                    || error.to_string().starts_with("sign-in")
                    || self.driver.is_none()
            }
        }
    }

    fn unconfirmed(&self, defects: &[Defect]) -> Vec<Defect> {
        let confirmed = self.course.confirmed.lock();
        defects
            .iter()
            .filter(|defect| !confirmed.contains(defect))
            .cloned()
            .collect()
    }

    /// An action has failed twice. A page that crashes or hangs is judged for it; an app or a browser that is gone ends the walk.
    async fn give_up(&mut self, spot: &Spot, action: &Move, error: Error) -> Result<Taken> {
        self.forget_position();
        let text = match fault_of(&error) {
            Some(Fault::Crashed) => "crashed",
            Some(Fault::Hung) => "stopped responding",
            _ if self.ends_the_walk(&error) => return Err(error),
            _ if !spot.is_placed()
                && self
                    .course
                    .app
                    .resolve(&action.target)
                    .is_ok_and(|url| url == self.course.app.site.entry) =>
            {
                return Err(error);
            }
            _ => {
                return Ok(Taken {
                    failure: Some(error.to_string()),
                    ..Taken::default()
                });
            }
        };
        let page = spot.is_placed().then(|| spot.page().clone());
        let stand_in = Page {
            screen: action.target.clone(),
            ..Page::default()
        };
        let step = Step {
            context: self.persona.name.clone(),
            action: action.clone(),
            looks: vec![Look {
                after_ms: 0,
                page: page.clone().unwrap_or(Arc::new(stand_in)),
            }],
            before: page,
            console: vec![ConsoleEntry {
                kind: "crash",
                text: text.into(),
                own_origin: true,
                order: 0,
            }],
            ..Step::default()
        };
        let defects = self
            .judge(spot, &step)
            .await?
            .defects
            .into_iter()
            .map(|defect| (defect, None))
            .collect();
        Ok(Taken {
            failure: Some(format!("the page {text}")),
            defects,
            ..Taken::default()
        })
    }

    fn probes(&self, step: &Step) -> Vec<Probe> {
        let clicked = matches!(step.action.verb, Verb::Click | Verb::Submit)
            && step
                .control
                .as_ref()
                .is_some_and(|control| control.role == "button");
        let posted = step.caused_requests().any(|request| {
            request.method == "POST"
                && request.write
                && request.is_api()
                && request.own_origin
                && request.blocked.is_none()
        });
        let attached = step
            .attachments
            .iter()
            .find(|attachment| !attachment.earlier && step.action.verb != Verb::Submit);
        let wanted = [
            (
                Probe::DoubleClick,
                clicked && posted && attached.is_none() && !step.guarded,
            ),
            (
                Probe::WrongType,
                attached.is_some_and(|given| given.input.accept.is_some()),
            ),
        ];
        wanted
            .into_iter()
            .filter(|(_, applies)| *applies && self.course.app.project.config.probes)
            .map(|(probe, _)| probe)
            .collect()
    }

    /// Takes the action again on the real clock, for no longer than it takes to see all of `doubt`. If that never
    /// happens, gives what did.
    async fn refute_in_real_time(
        &mut self,
        spot: &Spot,
        action: &Move,
        fast: &Step,
        doubt: &[Defect],
    ) -> Result<Option<Judged>> {
        if fast
            .looks
            .iter()
            .any(|look| look.after_ms > LONGEST_REAL_WAIT_MS.max(self.pace().last_ms))
        {
            return Ok(None);
        }
        self.restore(spot).await?;
        let mut step = self
            .perform(
                action,
                None,
                Pace {
                    first_ms: 0,
                    last_ms: 0,
                    real: true,
                    intervals: true,
                },
            )
            .await?;
        let mut times = fast.looks.iter().map(|look| look.after_ms);
        loop {
            self.annotate(&mut step).await;
            let judgement = self.judge(spot, &step).await?;
            if doubt
                .iter()
                .all(|defect| judgement.defects.contains(defect))
            {
                return Ok(None);
            }
            let Some(next) = times.next() else {
                return Ok(Some((Arc::new(step), judgement)));
            };
            step.looks.retain(|look| look.after_ms > 0);
            self.tab()?.extend(&mut step, next).await?;
        }
    }
}

fn is_refused_write(request: &Request) -> bool {
    request.write && matches!(request.status, Some(400..500))
}
