//! The step: act on a control, let the page settle, observe it. A crawl, a proof, an agent's click and an upload all
//! go through [`Driver`].

mod act;
mod app;
pub mod attach;
mod observe;
pub mod parcel;
mod settle;
pub mod sign_in;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use url::Url;

pub use self::act::AppDown;
pub use self::app::App;
use self::observe::Numbers;
use self::settle::Later;
use crate::browser::{Context, Tab};
use crate::model::page::{Control, Page};
use crate::model::step::{Attachment, Effect, Look, Move, Step};
use crate::model::text::{shorten, stable};
use crate::project::config::Clock;

/// By then debounces and transitions are over, and a toast still shows.
pub const FIRST_LOOK_MS: u64 = 1000;
const MOST_NEW_TEXTS: usize = 200;

/// When a step looks at the page, and by which clock.
#[derive(Debug, Clone, Copy)]
pub struct Pace {
    pub first_ms: u64,
    pub last_ms: u64,
    pub real: bool,
    /// Whether the last look is taken even if nothing but `setInterval` timers is due before it.
    pub intervals: bool,
}

/// A tab, with what Scout remembers about it.
pub struct Driver {
    pub app: Arc<App>,
    pub tab: Tab,
    pub pace: Pace,
    persona: String,
    /// The latest look.
    page: Option<Arc<Page>>,
    numbers: Numbers,
    /// Files that were given to the current document.
    attachments: Vec<Attachment>,
    /// The browser reads a file only when the page does, so the copies stay.
    staged: Vec<tempfile::TempDir>,
    /// The app's origins that may have stored something.
    visited: HashSet<String>,
    later: Later,
    /// How much longer the current document gets to settle, for sending the files that it was given.
    upload_time: Duration,
    /// Whether the page has just settled for the first look, and need not do so again.
    is_at_rest: bool,
}

impl Driver {
    pub async fn open(app: &Arc<App>, context: &Arc<Context>, persona: &str) -> Result<Self> {
        Ok(Self::adopt(app, context.new_tab().await?, persona))
    }

    pub fn adopt(app: &Arc<App>, tab: Tab, persona: &str) -> Self {
        Self {
            pace: Pace {
                first_ms: FIRST_LOOK_MS,
                last_ms: FIRST_LOOK_MS,
                real: app.project.config.clock == Clock::Real,
                intervals: true,
            },
            app: app.clone(),
            tab,
            persona: persona.into(),
            page: None,
            numbers: Numbers::default(),
            attachments: Vec::new(),
            staged: Vec::new(),
            visited: HashSet::new(),
            later: Later::Nothing,
            upload_time: Duration::ZERO,
            is_at_rest: false,
        }
    }

    /// The page as it was last seen.
    pub fn page(&self) -> Option<&Arc<Page>> {
        self.page.as_ref()
    }

    pub fn persona(&self) -> &str {
        &self.persona
    }

    /// Starts a step: whatever happens from now on is its doing.
    fn begin(&mut self, action: Move, control: Option<&Control>) -> Step {
        self.tab.take_events();
        self.tab.take_chooser();
        self.is_at_rest = false;
        // A document that has been retired takes no part in the step.
        if self.page.is_some() {
            self.signal("begin", false);
        }
        self.attachments
            .iter_mut()
            .for_each(|attachment| attachment.earlier = true);
        Step {
            context: self.persona.clone(),
            action,
            control: control.cloned(),
            before: self.page.clone(),
            settled: true,
            ..Step::default()
        }
    }

    /// Calls a function in every frame, without waiting. Later commands queue behind it.
    fn signal(&self, name: &str, argument: bool) {
        self.tab
            .frames()
            .iter()
            .for_each(|frame| drop(self.tab.call::<()>(frame, name, json!([argument]))));
    }

    /// Ends a step: settles, and takes the first and the last look.
    async fn finish(&mut self, mut step: Step) -> Result<Step> {
        self.look_at(&mut step, self.pace.first_ms).await?;
        if self.pace.last_ms > self.pace.first_ms {
            self.look_at(&mut step, self.pace.last_ms).await?;
        }
        self.collect(&mut step);
        Ok(step)
    }

    /// Takes the last look again, with the intervals that the step's pace left out.
    pub async fn run_intervals(&mut self, step: &mut Step) -> Result<()> {
        self.pace.intervals = true;
        self.extend(step, self.pace.last_ms).await
    }

    /// Lets the page run on to a later time, and adds a look to the step.
    pub async fn extend(&mut self, step: &mut Step, after_ms: u64) -> Result<()> {
        self.look_at(step, after_ms).await?;
        self.collect(step);
        Ok(())
    }

    async fn look_at(&mut self, step: &mut Step, after_ms: u64) -> Result<()> {
        let has_more =
            self.later == Later::More || (self.later == Later::Intervals && self.pace.intervals);
        let page = match step.looks.last() {
            Some(look) if !has_more || !step.settled => look.page.clone(),
            _ => {
                if !std::mem::take(&mut self.is_at_rest) {
                    self.settle(step, after_ms).await?;
                }
                self.look().await?
            }
        };
        step.looks.push(Look { after_ms, page });
        Ok(())
    }

    /// Moves the tab's events into the step, named and redacted, and works out what changed.
    fn collect(&mut self, step: &mut Step) {
        let (events, site, secrets) = (
            self.tab.take_events(),
            &self.app.site,
            &self.app.project.secrets,
        );
        for mut request in events.requests {
            secrets.redact_url(&mut request.url);
            let Ok(url) = Url::parse(&request.url) else {
                continue;
            };
            (request.url, request.route, request.own_origin) = (
                shorten(&site.relative(&url), 2000),
                site.route(&url),
                site.owns(&url),
            );
            step.requests.push(request);
        }
        step.guarded |= events.guarded;
        step.console
            .extend(events.console.into_iter().map(|mut entry| {
                entry.text = shorten(&stable(&secrets.redacted(&entry.text)), 300);
                entry
            }));
        step.effects
            .extend(events.effects.into_iter().map(|effect| Effect {
                detail: secrets.redacted(&effect.detail),
                ..effect
            }));

        let before = step.before.as_deref();
        let mut seen: HashSet<&str> = before
            .iter()
            .flat_map(|page| &page.texts)
            .map(String::as_str)
            .collect();
        let texts = step
            .looks
            .iter()
            .flat_map(|look| &look.page.texts)
            .chain(&step.passing_text);
        let mut new_text: Vec<String> = texts
            .filter(|text| seen.insert(text))
            .take(MOST_NEW_TEXTS)
            .cloned()
            .collect();
        // Announcements come first, since readers take only the first few.
        new_text.sort_by_cached_key(|text| {
            !step
                .looks
                .iter()
                .flat_map(|look| &look.page.messages)
                .any(|message| message.contains(text))
        });
        step.new_text = new_text;
        if step.effects.is_empty()
            && before.is_some_and(|before| before.fingerprint() != step.page().fingerprint())
        {
            step.effects.push(Effect {
                kind: "value".into(),
                detail: String::new(),
            });
        }
        // The attachments go with their document, but a form that sends them replaces it in the same step.
        step.attachments.clone_from(&self.attachments);
        if before.is_some_and(|page| page.document != step.page().document) {
            self.attachments.clear();
            self.upload_time = Duration::ZERO;
        }
    }
}
