//! The `walker` capability.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use wasmtime::component::Resource;

use super::call::{Answer, Call, Host};
use super::page::TabHandle;
use crate::graph::run::Run;
use crate::model::finding::consolidate;
use crate::model::step::{Move, Verb};
use crate::sandbox::bindings::wit::observation::{self, Outcome, Page};
use crate::sandbox::bindings::wit::walker::{self, CheckState};
use crate::sandbox::convert;
use crate::walk::{Progress, Spot, Walker, moves_for};
use crate::{check, refusal, refuse};

const LONGEST_WAY: usize = 200;
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

type WalkHandle = Resource<walker::Walk>;

pub struct Walk {
    walker: Walker,
    spot: Spot,
}

/// A check that goes on between calls.
#[derive(Clone)]
pub struct RunningCheck {
    progress: Arc<Progress>,
    stop: CancellationToken,
    result: watch::Receiver<Option<Result<Arc<Run>, String>>>,
}

impl RunningCheck {
    fn start(call: &Call, depth: Option<u32>, max_steps: Option<u32>) -> Result<Self> {
        let mut project = call.toolbox.locator.open()?;
        project.config.depth = depth.unwrap_or(project.config.depth);
        project.config.max_steps = max_steps.unwrap_or(project.config.max_steps);
        // No tool changes what is committed, and a recording is.
        if project.config.network == crate::project::config::Network::Record {
            project.config.network = crate::project::config::Network::Live;
        }
        let (sender, result) = watch::channel(None);
        let check = Self {
            progress: Arc::default(),
            stop: CancellationToken::new(),
            result,
        };
        let Self { progress, stop, .. } = check.clone();
        tokio::task::spawn_blocking(move || {
            let report = Handle::current().block_on(check::run(
                Arc::new(project),
                check::Purpose::Compare,
                &progress,
                &stop,
            ));
            sender.send_replace(Some(
                report
                    .map(|report| Arc::new(report.run))
                    .map_err(|error| error.to_string()),
            ));
        });
        Ok(check)
    }

    pub fn is_over(&self) -> bool {
        self.result.borrow().is_some()
    }

    pub async fn stop(mut self) {
        self.stop.cancel();
        _ = self.result.wait_for(Option::is_some).await;
    }
}

impl walker::Host for Host {
    fn check(
        &mut self,
        depth: Option<u32>,
        max_steps: Option<u32>,
        wait_ms: u32,
    ) -> Answer<CheckState> {
        self.drive(async |call| {
            let toolbox = call.toolbox.clone();
            let mut check = match &mut *toolbox.check.lock() {
                Some(running) if !running.stop.is_cancelled() => running.clone(),
                slot => slot.insert(RunningCheck::start(call, depth, max_steps)?).clone(),
            };
            // Cancelling the call drops this future, and that stops the check.
            let stop_if_cancelled = check.stop.clone().drop_guard();
            let deadline = Instant::now() + Duration::from_millis(wait_ms.into());
            let mut reported = None;
            while !check.is_over() && Instant::now() < deadline {
                if let Ok(Err(_)) = tokio::time::timeout(PROGRESS_EVERY, check.result.changed()).await {
                    refuse!("the check failed inside Scout"; "this is a bug in Scout; `scout check -v` shows more");
                }
                let done = check.progress.done.load(Ordering::Relaxed);
                if reported.replace(done) != Some(done) {
                    (call.on_progress)(done, check.progress.planned.load(Ordering::Relaxed));
                }
            }
            stop_if_cancelled.disarm();
            let Some(result) = check.result.borrow().clone() else {
                let (screens, steps) =
                    (check.progress.screens.load(Ordering::Relaxed), check.progress.done.load(Ordering::Relaxed));
                return Ok(CheckState {
                    finished: false,
                    screens,
                    edges: 0,
                    steps,
                    findings: Vec::new(),
                    notes: Vec::new(),
                });
            };
            toolbox.check.lock().take();
            let run = result.map_err(|cause| anyhow!(cause))?;
            let notes = run
                .partial
                .iter()
                .map(|why| format!("The run is partial: {why}"))
                .chain(run.notes.iter().take(10).cloned())
                .collect();
            let findings = run.findings.iter().cloned().map(convert::finding).collect();
            Ok(CheckState {
                finished: true,
                screens: run.graph.screen_ids().len() as u32,
                edges: run.graph.edges.len() as u32,
                steps: run.steps,
                findings,
                notes,
            })
        })
    }
}

impl walker::HostWalk for Host {
    fn start(
        &mut self,
        context: Option<String>,
        way: Vec<observation::Move>,
    ) -> Answer<WalkHandle> {
        self.drive(async |call| {
            let app = call.course()?.app.clone();
            let mut way = way.into_iter().map(own_move).collect::<Result<Vec<_>>>()?;
            if way.len() > LONGEST_WAY {
                refuse!("the way has {} actions", way.len(); "use at most {LONGEST_WAY}");
            }
            if way.first().is_none_or(|first| first.verb != Verb::Load) {
                way.insert(0, Move::new(Verb::Load, app.site.entry.as_str()));
            }
            let mut walker = call.new_walker(&Arc::new(app.persona(context.as_deref())?))?;
            let spot = walker.arrive(&way).await?;
            call.resources.keep(Walk { walker, spot })
        })
    }

    fn page(&mut self, walk: WalkHandle) -> wasmtime::Result<Page> {
        self.outside(|call, _| {
            Ok(convert::page(
                call.resources.get::<Walk>(&walk)?.spot.page(),
            ))
        })?
    }

    fn moves(&mut self, walk: WalkHandle, control: u32) -> Answer<Vec<observation::Move>> {
        self.serve(|call| {
            let Walk { spot, .. } = call.resources.get(&walk)?;
            let control = spot.page().control(control).ok_or(anyhow!("not-found"))?;
            let moves = moves_for(
                control,
                spot.page(),
                &call.current.project.config,
                &spot.persona,
            )
            .map_err(|reason| anyhow!(reason.name()))?;
            Ok(moves.iter().map(convert::action).collect())
        })
    }

    fn take(&mut self, walk: WalkHandle, action: observation::Move) -> Answer<Outcome> {
        self.drive(async |call| {
            let (course, action) = (call.course()?, own_move(action)?);
            let Walk { walker, spot } = call.resources.get(&walk)?;
            let taken = walker.take(spot, &action).await?;
            let findings = consolidate(taken.findings(&course.app.project.config, spot, &action))
                .into_iter()
                .map(convert::finding)
                .collect();
            match (taken.step, taken.failure) {
                (Some(step), _) => Ok(Outcome { step: convert::step(&step, 0, false), findings }),
                (None, Some(failure)) => Err(anyhow!("{action} failed: {failure}")),
                (None, None) => refuse!("{action} signs the user out"; "add its name to `destructive` in the config"),
            }
        })
    }

    fn tab(&mut self, walk: WalkHandle) -> Answer<TabHandle> {
        self.drive(async |call| {
            let Spot { persona, way, .. } = call.resources.get::<Walk>(&walk)?.spot.clone();
            call.replayed_tab(persona, way).await
        })
    }

    fn drop(&mut self, walk: WalkHandle) -> wasmtime::Result<()> {
        self.data.resources.release(&walk)
    }
}

fn own_move(
    observation::Move {
        verb,
        target,
        value,
    }: observation::Move,
) -> Result<Move> {
    let verb = Verb::parse(&verb).filter(|verb| *verb != Verb::History);
    Ok(Move {
        verb: verb.ok_or_else(
            || refusal!("that is not an action that a walk can take"; "use one that `moves` or the map gave"),
        )?,
        target,
        value,
    })
}
