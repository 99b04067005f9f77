//! The `page` capability: the tabs of an agent's session.

use std::time::Duration;

use miette::Diagnostic;
use scout_model::action::{Action, Direction, Text};
use scout_model::error::Result;

use super::tabs::{HeldTab, TabHandle};
use crate::plugins::bindings::wit::observation::{Outcome, Page};
use crate::plugins::bindings::wit::page;
use crate::plugins::convert;
use crate::server::call::{Answer, Call, Host};
use crate::step::{Actor, Dialogs, Manner};

const LONGEST_TASK: usize = 120;
const LONGEST_WAIT_MS: u32 = 10_000;
const MOST_CLICKS: u8 = 3;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("`task` has {0} characters")]
#[diagnostic(help("say what you are doing in 1 to {LONGEST_TASK}"))]
struct BadTaskLength(usize);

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
        let tab = self.tab(handle)?;
        let step = tab.driver.perform(&action, &manner).await?;
        tab.remember(&action, &step);
        self.conclude(step)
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
            let outcome = call.conclude(step)?;
            Ok((call.resources.keep(HeldTab::Session(id))?, outcome))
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
            call.act(&handle, Action::Click { target, count }, dialogs)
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

    fn drop(&mut self, handle: TabHandle) -> wasmtime::Result<()> {
        self.data.resources.release(handle)
    }
}
