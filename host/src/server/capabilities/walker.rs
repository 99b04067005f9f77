//! The `walker` capability: driving the app as a check does, under the same rules.

use std::sync::Arc;
use std::time::Duration;

use miette::Diagnostic;
use scout_model::action::{Action, ActionKey};
use scout_model::error::{Explanation, Result};
use scout_model::finding::consolidate;
use scout_model::page::Page;
use scout_model::step::Unsettled;
use scout_plan::outcome::Ending;
use scout_plan::run::Run;
use scout_policy::actions::{SkipReason, actions_for};
use wasmtime::component::Resource;

use super::tabs::{HeldWalker, TabHandle, WayInContext};
use crate::check::{self, FlowEnding};
use crate::plugins::bindings::wit::{observation, walker};
use crate::plugins::convert;
use crate::report::writes;
use crate::server::call::{Answer, Host};
use crate::server::checks::{CheckState, Request};
use crate::store::{flows, recent};
use crate::walk::{ProgressCounts, plan_context, summarise};

const LONGEST_WAY: usize = 200;
const MOST_NOTES: usize = 10;

type WalkHandle = Resource<walker::Walk>;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum WalkerError {
    #[error("that is not an action that a walk can take")]
    #[diagnostic(help("use one that `moves` or the map gave"))]
    UnknownAction,

    #[error("the way has {0} actions")]
    #[diagnostic(help("use at most {LONGEST_WAY}"))]
    WayTooLong(usize),

    /// The WIT gives a plugin the reason's name alone.
    #[error("{0}")]
    Skipped(SkipReason),

    #[error("{action} failed: {why}")]
    #[diagnostic(forward(why))]
    Failed {
        action: Box<Action>,
        why: Explanation,
    },

    #[error("{action} is inconclusive: {why}")]
    #[diagnostic(help("try again later"))]
    Inconclusive { action: Action, why: Unsettled },

    #[error("{0} signs the user out")]
    #[diagnostic(help("add its name to `destructive` in the config"))]
    SignsOut(Action),

    #[error("the flow is inconclusive: {0}")]
    FlowInconclusive(String),
}

impl Host {
    fn join(&mut self, request: Request, wait_ms: u32) -> Answer<walker::CheckState> {
        let patience = Duration::from_millis(wait_ms.into());
        self.drive(async |call| {
            let state = call.checks.join(request, patience, &call.on_progress);
            Ok(match state.await? {
                CheckState::Running(counts) => running_state(counts),
                CheckState::Finished(run) => finished_state(&run),
            })
        })
    }
}

impl walker::Host for Host {
    fn check(
        &mut self,
        depth: Option<u32>,
        max_steps: Option<u32>,
        wait_ms: u32,
    ) -> Answer<walker::CheckState> {
        let affected_since = None;
        self.join(
            Request::Check {
                depth,
                max_steps,
                affected_since,
            },
            wait_ms,
        )
    }

    fn check_affected(
        &mut self,
        since: String,
        depth: Option<u32>,
        max_steps: Option<u32>,
        wait_ms: u32,
    ) -> Answer<walker::CheckState> {
        let affected_since = Some(since);
        self.join(
            Request::Check {
                depth,
                max_steps,
                affected_since,
            },
            wait_ms,
        )
    }

    fn fuzz(
        &mut self,
        seconds: Option<u32>,
        seed: Option<u32>,
        wait_ms: u32,
    ) -> Answer<walker::CheckState> {
        self.join(Request::Hunt { seconds, seed }, wait_ms)
    }

    fn repeat(&mut self, finding: String) -> Answer<walker::Repetition> {
        self.drive(async |call| {
            let finding = recent::find(call.project(), &finding)?;
            let repetition = check::repeat(&call.walk()?, &finding).await?;
            Ok(walker::Repetition {
                fixed: !repetition.still_shows,
                findings: repetition.findings.iter().map(convert::finding).collect(),
            })
        })
    }

    fn try_flow(&mut self, name: String, flow: String) -> Answer<walker::FlowTrial> {
        self.drive(async |call| {
            let run = check::run_flow(&call.walk()?, &name, &flows::parse(&flow)?).await?;
            let failure = match run.ending {
                FlowEnding::Passed => None,
                FlowEnding::Broke(cause) => Some(cause),
                FlowEnding::Inconclusive(why) => {
                    return Err(WalkerError::FlowInconclusive(why).into());
                }
            };
            let findings = consolidate(run.findings)
                .iter()
                .map(convert::finding)
                .collect();
            Ok(walker::FlowTrial { failure, findings })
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
            let app = call.walk()?.app.clone();
            let mut way = way
                .into_iter()
                .map(action_of)
                .collect::<Result<Vec<_>, _>>()?;
            if way.len() > LONGEST_WAY {
                return Err(WalkerError::WayTooLong(way.len()).into());
            }
            if !matches!(way.first(), Some(Action::Load { .. })) {
                way.insert(0, Action::load(app.setup.site.entry.as_str()));
            }
            let context = Arc::new(app.context_config(context.as_deref())?);
            let held = call.walker_at(&WayInContext { context, way }).await?;
            call.resources.keep(held)
        })
    }

    fn page(&mut self, walk: WalkHandle) -> wasmtime::Result<observation::Page> {
        self.outside(|call, _| Ok(convert::page(page_of(call.resources.get_or_trap(&walk)?))))?
    }

    fn moves(&mut self, walk: WalkHandle, control: u32) -> Answer<Vec<observation::Move>> {
        self.serve(|call| {
            let shared = call.walk()?;
            let held = call.resources.get(&walk)?;
            let page = page_of(held);
            let visitor = plan_context(shared.config(), held.walker.context()).visitor;
            let actions = page
                .control_by_number(control)
                .ok_or(SkipReason::NotFound)
                .and_then(|control| actions_for(&shared.app.setup.policy, visitor, page, control))
                .map_err(WalkerError::Skipped)?;
            Ok(actions
                .iter()
                .map(|action| convert::action(&action.key()))
                .collect())
        })
    }

    fn take(
        &mut self,
        walk: WalkHandle,
        action: observation::Move,
    ) -> Answer<observation::Outcome> {
        self.drive(async |call| {
            let shared = call.walk()?;
            let action = action_of(action)?;
            let HeldWalker { walker, path } = call.resources.get(&walk)?;
            let outcome = walker.take(path, &action).await?;

            let start = path.position(plan_context(shared.config(), walker.context()));
            let findings = shared
                .known
                .sort_out(summarise(&outcome).findings(&start, &action));
            if !findings.is_empty() {
                let setup_controls = shared.app.setup.setup_controls.lock().clone();
                recent::add(&shared.app.project, &findings, setup_controls)?;
            }
            match outcome.ending {
                Ending::Taken(step) => Ok(observation::Outcome {
                    step: convert::step(&step),
                    findings: findings.iter().map(convert::finding).collect(),
                }),
                Ending::Failed(why) | Ending::ScriptFailed(why) => Err(WalkerError::Failed {
                    action: Box::new(action),
                    why,
                }
                .into()),
                Ending::Inconclusive(why) => Err(WalkerError::Inconclusive { action, why }.into()),
                Ending::SignsOut => Err(WalkerError::SignsOut(action).into()),
            }
        })
    }

    fn tab(&mut self, walk: WalkHandle) -> Answer<TabHandle> {
        self.drive(async |call| {
            let held = call.resources.get(&walk)?;
            let origin = WayInContext {
                context: held.walker.context().clone(),
                way: held.path.way(),
            };
            call.tab_at(origin).await
        })
    }

    fn drop(&mut self, walk: WalkHandle) -> wasmtime::Result<()> {
        self.data.resources.release(walk)
    }
}

fn page_of(held: &HeldWalker) -> &Page {
    held.path.page().expect("a walk starts with a load")
}

fn action_of(given: observation::Move) -> Result<Action, WalkerError> {
    let key = ActionKey {
        verb: given.verb.parse().map_err(|_| WalkerError::UnknownAction)?,
        target: given.target,
        value: given.value,
    };
    key.to_action().ok_or(WalkerError::UnknownAction)
}

fn running_state(counts: ProgressCounts) -> walker::CheckState {
    walker::CheckState {
        finished: false,
        screens: counts.screens,
        edges: 0,
        steps: counts.done,
        findings: Vec::new(),
        notes: Vec::new(),
    }
}

fn finished_state(run: &Run) -> walker::CheckState {
    let partial = run
        .partial
        .iter()
        .map(|why| format!("The run is partial: {why}"));
    walker::CheckState {
        finished: true,
        screens: run.graph.screen_ids().len() as u32,
        edges: run.graph.edges.len() as u32,
        steps: run.steps,
        findings: run.findings.iter().map(convert::finding).collect(),
        notes: partial
            .chain(run.hunt.iter().map(ToString::to_string))
            .chain(run.affected.iter().map(ToString::to_string))
            .chain(
                run.inconclusive
                    .iter()
                    .take(MOST_NOTES)
                    .map(|step| format!("Inconclusive: {}: {}", step.at, step.why)),
            )
            .chain(
                run.flaky
                    .iter()
                    .take(MOST_NOTES)
                    .map(|action| format!("Flaky, and so not counted: {action}")),
            )
            .chain(writes::remarks(&run.writes))
            .chain(run.notes.iter().take(MOST_NOTES).cloned())
            .collect(),
    }
}
