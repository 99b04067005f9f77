//! The `page` capability: the tabs of an agent's session.

use std::time::Duration;

use miette::Diagnostic;
use scout_model::action::{Action, Direction, Text};
use scout_model::error::Result;
use scout_model::flow::FlowStep;
use scout_model::mouse::Buttons;
use scout_model::outline::{Group, Piece, TextStyle};
use serde_json::{Value, json};

use super::tabs::{HeldTab, TabHandle};
use crate::flow::{Deed, Follower};
use crate::plugins::bindings::wit::observation::{Outcome, Page};
use crate::plugins::bindings::wit::page;
use crate::plugins::convert;
use crate::server::call::{Answer, Call, Host};
use crate::server::downloads;
use crate::step::{Actor, Dialogs, Manner};

const LONGEST_TASK: usize = 120;
const LONGEST_WAIT_MS: u32 = 10_000;
const MOST_CLICKS: u8 = 3;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("`task` has {0} characters")]
#[diagnostic(help("say what you are doing in 1 to {LONGEST_TASK}"))]
struct BadTaskLength(usize);

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{0}")]
#[diagnostic(help(
    "a step is like {{\"click\": \"Save\"}} or {{\"fill\": \"Name\", \"text\": \"Ada\"}}"
))]
struct BadStep(serde_json::Error);

impl Call {
    async fn act(
        &mut self,
        handle: &TabHandle,
        action: Action,
        dialogs: Dialogs,
    ) -> Result<Outcome> {
        // Broken rules or a broken baseline must refuse the action, not fail it once it is done.
        self.walk()?;
        let manner = Manner {
            dialogs,
            ..Manner::new(Actor::Agent, self.pace())
        };
        let step = self.tab(handle)?.driver.perform(&action, &manner).await?;
        self.conclude(
            handle,
            Deed {
                dialogs,
                ..Deed::new(action, step)
            },
        )
        .await
    }

    async fn follow(&mut self, handle: &TabHandle, step: &FlowStep) -> Result<Vec<Outcome>> {
        let walk = self.walk()?;
        let mut follower = Follower {
            app: &walk.app,
            registry: &walk.registry,
            driver: &mut self.tab(handle)?.driver,
        };
        let mut outcomes = Vec::new();
        for deed in follower.follow(step).await? {
            outcomes.push(self.conclude(handle, deed).await?);
        }
        Ok(outcomes)
    }
}

impl page::Host for Host {
    fn task(&mut self) -> wasmtime::Result<Option<String>> {
        self.outside(|call, _| call.session.as_ref()?.task.clone())
    }

    fn set_task(&mut self, task: String) -> Answer<()> {
        self.serve(|call| {
            let length = task.trim().chars().count();
            if !(1..=LONGEST_TASK).contains(&length) {
                return Err(BadTaskLength(length).into());
            }
            call.session()?.task = Some(task.trim().into());
            Ok(())
        })
    }

    fn describe_step(&mut self, step: String) -> Answer<String> {
        self.serve(|call| {
            Ok(call
                .project()
                .secrets
                .redacted(&parse_step(&step)?.to_string()))
        })
    }

    fn recorded_flow(&mut self) -> Answer<String> {
        self.serve(|call| Ok(json!(call.session()?.recorded_flow()?).to_string()))
    }

    fn progress(&mut self, done: u32, total: u32) -> wasmtime::Result<()> {
        self.outside(|call, _| (call.on_progress)(done, total))
    }
}

fn parse_step(json: &str) -> Result<FlowStep, BadStep> {
    let value: Value = serde_json::from_str(json).map_err(BadStep)?;
    serde_json::from_value(value).map_err(BadStep)
}

impl page::HostTab for Host {
    fn open(
        &mut self,
        url: Option<String>,
        context: Option<String>,
    ) -> Answer<(TabHandle, Outcome)> {
        self.drive(async |call| {
            let app = call.walk()?.app.clone();
            let session = call.session()?;
            let (id, step) = session
                .open_tab(&app, url.as_deref(), context.as_deref())
                .await?;
            let handle = call.resources.keep(HeldTab::Session(id))?;
            let outcome = call
                .conclude(&handle, Deed::new(step.action.clone(), step))
                .await?;
            Ok((handle, outcome))
        })
    }

    fn find(&mut self, id: Option<u32>) -> Answer<TabHandle> {
        self.serve(|call| {
            let (id, _) = call.session()?.tab(id)?;
            call.resources.keep(HeldTab::Session(id))
        })
    }

    fn all(&mut self) -> wasmtime::Result<Vec<TabHandle>> {
        self.outside(|call, _| {
            let mut ids = call
                .session()
                .map(|session| session.tab_ids())
                .unwrap_or_default();
            ids.sort_unstable();
            let keep = |id| call.resources.keep(HeldTab::Session(id)).ok();
            ids.into_iter().filter_map(keep).collect()
        })
    }

    fn id(&mut self, handle: TabHandle) -> wasmtime::Result<u32> {
        Ok(match self.data.resources.get_or_trap(&handle)? {
            HeldTab::Session(id) => *id,
            HeldTab::Scratch { .. } => 0,
        })
    }

    fn look(&mut self, handle: TabHandle) -> Answer<Page> {
        self.drive(async |call| {
            let page = call.tab(&handle)?.driver.look().await?;
            Ok(convert::page(&page))
        })
    }

    fn navigate(&mut self, handle: TabHandle, url: String) -> Answer<Outcome> {
        self.drive(async |call| call.act(&handle, Action::load(url), Dialogs::Dismiss).await)
    }

    fn travel(&mut self, handle: TabHandle, direction: page::Direction) -> Answer<Outcome> {
        let direction = match direction {
            page::Direction::Back => Direction::Back,
            page::Direction::Forward => Direction::Forward,
            page::Direction::Reload => Direction::Reload,
        };
        let action = Action::History { direction };
        self.drive(async |call| call.act(&handle, action, Dialogs::Dismiss).await)
    }

    fn click(
        &mut self,
        handle: TabHandle,
        control: u32,
        clicks: u8,
        accept_dialog: bool,
    ) -> Answer<Outcome> {
        let count = clicks.clamp(1, MOST_CLICKS);
        let dialogs = if accept_dialog {
            Dialogs::Accept
        } else {
            Dialogs::Dismiss
        };
        self.drive(async |call| {
            let (_, target) = call.tab(&handle)?.driver.find(control).await?;
            let buttons = Buttons::default();
            call.act(
                &handle,
                Action::Click {
                    target,
                    count,
                    buttons,
                },
                dialogs,
            )
            .await
        })
    }

    fn fill(
        &mut self,
        handle: TabHandle,
        control: u32,
        text: String,
        enter: bool,
    ) -> Answer<Outcome> {
        self.drive(async |call| {
            let (field, target) = call.tab(&handle)?.driver.find(control).await?;
            let action = if enter {
                let text = Text::Given(text);
                Action::Fill { target, text }
            } else {
                Action::enter(&field, target, &text)
            };
            call.act(&handle, action, Dialogs::Dismiss).await
        })
    }

    fn submit(&mut self, handle: TabHandle, control: u32) -> Answer<Outcome> {
        self.drive(async |call| {
            let (_, target) = call.tab(&handle)?.driver.find(control).await?;
            call.act(&handle, Action::submit(target), Dialogs::Dismiss)
                .await
        })
    }

    fn press(&mut self, handle: TabHandle, key: String) -> Answer<Outcome> {
        self.drive(async |call| {
            call.act(&handle, Action::Press { key }, Dialogs::Dismiss)
                .await
        })
    }

    fn wait_for(
        &mut self,
        handle: TabHandle,
        selector: String,
        timeout_ms: u32,
    ) -> Answer<page::Readiness> {
        let timeout = Duration::from_millis(timeout_ms.min(LONGEST_WAIT_MS).into());
        self.drive(async |call| {
            let readiness = call
                .tab(&handle)?
                .driver
                .wait_for(&selector, timeout)
                .await?;
            Ok(page::Readiness {
                met: readiness.met,
                frames: readiness.frames,
            })
        })
    }

    fn screenshot(&mut self, handle: TabHandle, control: Option<u32>) -> Answer<Vec<u8>> {
        self.drive(async |call| Ok(call.tab(&handle)?.driver.screenshot(control).await?))
    }

    fn fork(&mut self, handle: TabHandle) -> Answer<TabHandle> {
        self.drive(async |call| {
            if let HeldTab::Scratch { origin, .. } = call.resources.get(&handle)?
                && let Some(origin) = origin.clone()
            {
                return call.tab_at(origin).await;
            }
            call.check_room_for_scratch_tab()?;
            let pace = call.pace();
            let tab = Box::new(call.tab(&handle)?.fork(pace).await?);
            call.resources.keep(HeldTab::Scratch { tab, origin: None })
        })
    }

    fn close(&mut self, handle: TabHandle) -> Answer<()> {
        self.serve(|call| {
            // A tab that has gone already is refused, as it is everywhere else.
            call.tab(&handle)?;
            if let HeldTab::Session(id) = *call.resources.get(&handle)? {
                call.session()?.close_tab(id);
            }
            Ok(())
        })
    }

    fn read(&mut self, handle: TabHandle) -> Answer<(Page, Vec<page::Piece>)> {
        self.drive(async |call| {
            let page = call.tab(&handle)?.driver.read().await?;
            Ok((
                convert::page(&page),
                page.live.outline.iter().map(piece).collect(),
            ))
        })
    }

    fn follow(&mut self, handle: TabHandle, step: String) -> Answer<Vec<Outcome>> {
        self.drive(async |call| call.follow(&handle, &parse_step(&step)?).await)
    }

    fn screenshot_of_document(&mut self, handle: TabHandle) -> Answer<Vec<u8>> {
        self.drive(async |call| {
            Ok(call
                .tab(&handle)?
                .driver
                .tab
                .screenshot_of_document()
                .await?)
        })
    }

    fn requests(&mut self, handle: TabHandle) -> wasmtime::Result<Vec<page::Exchange>> {
        Ok(self
            .serve(|call| call.logged_requests(&handle))?
            .unwrap_or_default())
    }

    fn messages(
        &mut self,
        handle: TabHandle,
        request: u32,
    ) -> Answer<(page::Message, page::Message)> {
        self.serve(|call| call.logged_messages(&handle, request))
    }

    fn console(&mut self, handle: TabHandle) -> Answer<Vec<page::ConsoleLine>> {
        self.drive(async |call| call.logged_lines(&handle).await)
    }

    fn downloads(&mut self, handle: TabHandle) -> Answer<Vec<String>> {
        self.drive(async |call| {
            let project = call.loaded.project.clone();
            let tab = call.tab(&handle)?;
            downloads::save(&project, tab, Duration::ZERO).await;
            Ok(tab.downloads.clone())
        })
    }

    fn drop(&mut self, handle: TabHandle) -> wasmtime::Result<()> {
        self.data.resources.release(handle)
    }
}

fn piece(piece: &Piece) -> page::Piece {
    match piece {
        Piece::Passage {
            text,
            style,
            within,
        } => page::Piece::Passage(page::Passage {
            text: text.clone(),
            within: *within,
            style: match style {
                TextStyle::Plain => page::TextStyle::Plain,
                TextStyle::Heading => page::TextStyle::Heading,
                TextStyle::Message => page::TextStyle::Message,
            },
        }),
        Piece::Control { number } => page::Piece::Control(*number),
        Piece::Open { group } => page::Piece::Open(match group {
            Group::Table => page::Group::Table,
            Group::Row => page::Group::Row,
            Group::Cell => page::Group::Cell,
            Group::Item => page::Group::Item,
        }),
        Piece::Close => page::Piece::Close,
    }
}
