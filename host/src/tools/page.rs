//! The `page` capability.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use wasmtime::component::Resource;

use super::action_log;
use super::call::{Answer, Call, Host};
use crate::model::finding::consolidate;
use crate::model::step::{Move, Step};
use crate::project::config::Persona;
use crate::refuse;
use crate::sandbox::bindings::wit::observation::{Outcome, Page};
use crate::sandbox::bindings::wit::page::{self, Direction, Readiness};
use crate::sandbox::convert;
use crate::sessions::Tab;
use crate::step::Driver;
use crate::walk::Walker;

const LONGEST_TASK: usize = 120;
const LONGEST_WAIT_MS: u32 = 10_000;
const MOST_SCRATCH_TABS: usize = 8;

pub type TabHandle = Resource<page::Tab>;

pub enum Held {
    Session(u32),
    /// Its forks replay the way, where there is one.
    Scratch(Box<Tab>, Option<(Arc<Persona>, Vec<Move>)>),
}

impl Call {
    pub fn tab(&mut self, handle: &TabHandle) -> Result<&mut Tab> {
        if let Held::Session(id) = *self.resources.get(handle)? {
            return self.session()?.tab(Some(id));
        }
        let Held::Scratch(tab, _) = self.resources.get(handle)? else {
            unreachable!("a session's tab has been returned")
        };
        Ok(tab)
    }

    /// Judges and logs a step that was taken in a tab.
    pub fn conclude(&mut self, handle: &TabHandle, step: Step) -> Result<Outcome> {
        self.tab(handle)
            .into_iter()
            .for_each(|tab| tab.remember(&step));
        let step = Arc::new(step);
        let place = step
            .before
            .as_ref()
            .map_or(format!("load {}", step.page().screen), |before| {
                format!("{} → {}", before.screen, step.action)
            });
        let mut defects = self
            .course()?
            .judge
            .judge(std::slice::from_ref(&step))
            .defects;
        defects.truncate(100);
        let findings = consolidate(
            defects
                .into_iter()
                .map(|defect| defect.at(place.clone(), vec![step.action.to_string()])),
        );
        if let Some(session) = &self.session {
            action_log::append(
                &self.current.project,
                session,
                &self.tool,
                &step,
                findings.len(),
            );
        }
        Ok(Outcome {
            step: convert::step(&step, 0, false),
            findings: findings.into_iter().map(convert::finding).collect(),
        })
    }

    fn check_room(&self) -> Result<()> {
        let scratch = self
            .resources
            .all::<Held>()
            .filter(|held| matches!(held, Held::Scratch(..)))
            .count();
        if scratch + self.resources.all::<super::walker::Walk>().count() >= MOST_SCRATCH_TABS {
            refuse!("the plugin holds {MOST_SCRATCH_TABS} scratch tabs and walks"; "drop those that are no longer needed");
        }
        Ok(())
    }

    pub fn new_walker(&mut self, persona: &Arc<Persona>) -> Result<Walker> {
        self.check_room()?;
        Ok(Walker::new(&self.course()?, persona))
    }

    /// A scratch tab at the end of a way.
    pub async fn replayed_tab(
        &mut self,
        persona: Arc<Persona>,
        way: Vec<Move>,
    ) -> Result<TabHandle> {
        let mut walker = self.new_walker(&persona)?;
        walker.arrive(&way).await?;
        let mut driver = walker.into_driver().ok_or(crate::browser::Fault::Gone)?;
        driver.pace.last_ms = driver.pace.first_ms;
        self.resources.keep(Held::Scratch(
            Box::new(Tab::new(0, driver)),
            Some((persona, way)),
        ))
    }
}

impl Host {
    fn act(
        &mut self,
        handle: &TabHandle,
        action: impl AsyncFnOnce(&mut Driver) -> Result<Step>,
    ) -> Answer<Outcome> {
        self.drive(async |call| {
            // Broken rules or a broken baseline must refuse the action, not fail it once it is done.
            call.course()?;
            let step = action(&mut call.tab(handle)?.driver).await?;
            call.conclude(handle, step)
        })
    }
}

impl page::Host for Host {
    fn task(&mut self) -> wasmtime::Result<Option<String>> {
        self.outside(|call, _| {
            call.session
                .as_ref()
                .and_then(|session| session.task.clone())
        })
    }

    fn set_task(&mut self, task: String) -> Answer<()> {
        self.serve(|call| {
            let length = task.trim().chars().count();
            if !(1..=LONGEST_TASK).contains(&length) {
                refuse!("`task` has {length} characters"; "say what you are doing in 1 to {LONGEST_TASK}");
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
            let app = call.course()?.app.clone();
            let (id, step) = call
                .session()?
                .open_tab(&app, url.as_deref(), context.as_deref())
                .await?;
            let handle = call.resources.keep(Held::Session(id))?;
            call.conclude(&handle, step)
                .map(|outcome| (handle, outcome))
        })
    }

    fn find(&mut self, id: Option<u32>) -> Answer<TabHandle> {
        self.serve(|call| {
            let id = call.session()?.tab(id)?.id;
            call.resources.keep(Held::Session(id))
        })
    }

    fn all(&mut self) -> wasmtime::Result<Vec<TabHandle>> {
        self.outside(|call, _| {
            let mut ids = call
                .session()
                .map(|session| session.tab_ids())
                .unwrap_or_default();
            ids.sort_unstable();
            ids.into_iter()
                .filter_map(|id| call.resources.keep(Held::Session(id)).ok())
                .collect()
        })
    }

    fn id(&mut self, handle: TabHandle) -> wasmtime::Result<u32> {
        Ok(
            if let Held::Session(id) = self.data.resources.get(&handle)? {
                *id
            } else {
                0
            },
        )
    }

    fn look(&mut self, handle: TabHandle) -> Answer<Page> {
        self.drive(async |call| Ok(convert::page(&*call.tab(&handle)?.driver.look().await?)))
    }

    fn navigate(&mut self, handle: TabHandle, url: String) -> Answer<Outcome> {
        self.act(&handle, async |driver| driver.load(&url).await)
    }

    fn travel(&mut self, handle: TabHandle, direction: Direction) -> Answer<Outcome> {
        let by = match direction {
            Direction::Back => -1,
            Direction::Reload => 0,
            Direction::Forward => 1,
        };
        self.act(&handle, async |driver| driver.travel(by).await)
    }

    fn click(
        &mut self,
        handle: TabHandle,
        control: u32,
        clicks: u8,
        accept_dialog: bool,
    ) -> Answer<Outcome> {
        self.act(&handle, async |driver| {
            driver.click(control, clicks, accept_dialog).await
        })
    }

    fn fill(
        &mut self,
        handle: TabHandle,
        control: u32,
        text: String,
        enter: bool,
    ) -> Answer<Outcome> {
        self.act(&handle, async |driver| {
            driver.fill(control, &text, enter).await
        })
    }

    fn submit(&mut self, handle: TabHandle, control: u32) -> Answer<Outcome> {
        self.act(&handle, async |driver| driver.submit(control).await)
    }

    fn press(&mut self, handle: TabHandle, key: String) -> Answer<Outcome> {
        self.act(&handle, async |driver| driver.press(&key).await)
    }

    fn wait_for(
        &mut self,
        handle: TabHandle,
        selector: String,
        timeout_ms: u32,
    ) -> Answer<Readiness> {
        self.drive(async |call| {
            let found = call
                .tab(&handle)?
                .driver
                .wait_for(
                    &selector,
                    Duration::from_millis(timeout_ms.min(LONGEST_WAIT_MS).into()),
                )
                .await?;
            Ok(Readiness {
                met: found.met,
                frames: found.frames,
            })
        })
    }

    fn screenshot(&mut self, handle: TabHandle, control: Option<u32>) -> Answer<Vec<u8>> {
        self.drive(async |call| call.tab(&handle)?.driver.screenshot(control).await)
    }

    fn fork(&mut self, handle: TabHandle) -> Answer<TabHandle> {
        self.drive(async |call| {
            if let Held::Scratch(_, Some((persona, way))) = call.resources.get(&handle)? {
                let (persona, way) = (persona.clone(), way.clone());
                return call.replayed_tab(persona, way).await;
            }
            call.check_room()?;
            let registry = call.current.registry.clone();
            let fork = call.tab(&handle)?.fork(&registry).await?;
            call.resources.keep(Held::Scratch(Box::new(fork), None))
        })
    }

    fn close(&mut self, handle: TabHandle) -> Answer<()> {
        self.serve(|call| {
            let id = call.tab(&handle)?.id;
            call.session().map(|session| session.close_tab(id))
        })
    }

    fn drop(&mut self, handle: TabHandle) -> wasmtime::Result<()> {
        self.data.resources.release(&handle)
    }
}
