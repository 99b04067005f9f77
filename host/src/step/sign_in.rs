//! Signs in once for each context, and gives tabs a clean start in that state.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{App, AppDown, Driver, Pace};
use crate::browser::Cookie;
use crate::browser::wire::BLANK_PATH;
use crate::model::page::{Control, Flags, Page};
use crate::model::secrets::is_secret_name;
use crate::model::step::{Move, Step, Verb};
use crate::project::config::{Auth, Persona, SetupStep};
use crate::project::store;
use crate::{refusal, refuse};

/// Shorter cookies and stored values are settings, not credentials.
const SHORTEST_TOKEN: usize = 16;

/// What a browser holds after signing in. For a context without `auth`, nothing.
#[derive(Default)]
pub struct SignedIn {
    pub cookies: Vec<Cookie>,
    /// By origin.
    pub storage: BTreeMap<String, Stored>,
    /// The ID of the last field that the sign-in filled, and the screen on which it did.
    form: Option<(String, String)>,
    is_single_use: AtomicBool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stored {
    local: Vec<(String, String)>,
    session: Vec<(String, String)>,
}

impl SignedIn {
    /// For an app that swaps its token on each load: from now on, no sign-in of this context is handed out twice.
    pub fn use_once(&self) {
        self.is_single_use.store(true, Ordering::Relaxed);
    }

    /// Whether the page asks to sign in.
    pub fn is_asked_for(&self, page: &Page) -> bool {
        self.form.as_ref().is_some_and(|(field, screen)| {
            *screen == page.screen && page.control_by_id(field).is_some()
        })
    }
}

impl App {
    /// Signs in if that has not happened yet, or if the latest sign-in is `expired`.
    pub async fn signed_in(
        self: &Arc<Self>,
        persona: &Persona,
        expired: Option<&Arc<SignedIn>>,
    ) -> Result<Arc<SignedIn>> {
        let Some(auth) = persona.auth() else {
            return Ok(Arc::default());
        };
        let mut known = self.sign_ins.lock().await;
        let latest = known.get(&persona.name);
        let is_single_use = latest.is_some_and(|state| state.is_single_use.load(Ordering::Relaxed));
        if let Some(state) = latest.filter(|state| {
            !is_single_use && expired.is_none_or(|expired| !Arc::ptr_eq(state, expired))
        }) {
            return Ok(state.clone());
        }
        let state = match &auth.storage_state {
            Some(path) => self.read_state(path)?,
            None => self.sign_in(&persona.name, auth).await?,
        };
        state.is_single_use.store(is_single_use, Ordering::Relaxed);
        let stored = state
            .storage
            .values()
            .flat_map(|stored| stored.local.iter().chain(&stored.session))
            .map(|(name, value)| (name, value));
        for (name, value) in state
            .cookies
            .iter()
            .map(|cookie| (&cookie.name, &cookie.value))
            .chain(stored)
        {
            if value.len() >= SHORTEST_TOKEN || (is_secret_name(name) && value.len() >= 8) {
                self.project.secrets.add(value);
            }
        }
        Ok(known
            .entry(persona.name.clone())
            .insert_entry(Arc::new(state))
            .get()
            .clone())
    }

    /// Reads a file that Playwright's `storageState` wrote.
    fn read_state(&self, path: &str) -> Result<SignedIn> {
        #[derive(Deserialize)]
        struct StateFile {
            cookies: Vec<Cookie>,
            #[serde(default)]
            origins: Vec<serde_json::Value>,
        }
        let bytes = self.project.fence.read(path, 16 << 20)?.ok_or_else(|| refusal!("the storageState file {path} does not exist"; "create it with Playwright, or sign in with `steps`"))?;
        let file: StateFile = serde_json::from_str(&store::decode(&bytes).unwrap_or_default())
            .map_err(|error| refusal!("{path}:{} is not a Playwright state file", error.line(); "write it again with context.storageState()"))?;
        let text =
            |value: &serde_json::Value, key| value[key].as_str().unwrap_or_default().to_owned();
        let storage = file.origins.iter().map(|origin| {
            let items = origin["localStorage"].as_array().into_iter().flatten();
            (
                text(origin, "origin"),
                Stored {
                    local: items
                        .map(|item| (text(item, "name"), text(item, "value")))
                        .collect(),
                    session: Vec::new(),
                },
            )
        });
        Ok(SignedIn {
            cookies: file.cookies,
            storage: storage
                .filter(|(origin, _)| self.site.owns_text(origin))
                .collect(),
            ..SignedIn::default()
        })
    }

    async fn sign_in(self: &Arc<Self>, persona: &str, auth: &Auth) -> Result<SignedIn> {
        let context = self.new_context(persona).await?;
        context.set_signing_in(true);
        let mut driver = Driver::open(self, &context, persona).await?;
        driver.pace = Pace {
            last_ms: self.project.config.fast_forward_ms.into(),
            ..driver.pace
        };
        if !matches!(auth.steps.first(), Some(SetupStep::Goto(_))) {
            driver.load(self.site.entry.as_str()).await?;
        }
        let mut state = SignedIn::default();
        let failed = |error: anyhow::Error| {
            if error.is::<AppDown>() {
                error
            } else {
                anyhow!("sign-in failed at {error}")
            }
        };
        for (index, step) in auth.steps.iter().enumerate() {
            let done = driver.follow(index, step).await.map_err(failed)?;
            if let (Verb::Type, Some(before)) = (done.action.verb, &done.before) {
                state.form = Some((done.action.target.clone(), before.screen.clone()));
            }
        }
        // The path to wait for may be a prefix of the sign-in page's own, so the form has to be gone as well.
        let has_arrived = driver.has_reached(auth.wait_for.as_deref()).await?;
        let page = driver.look().await?;
        if !has_arrived || state.is_asked_for(&page) {
            let wanted = auth
                .wait_for
                .as_ref()
                .map(|wanted| format!(", waiting for \"{wanted}\""))
                .unwrap_or_default();
            let said = page
                .messages
                .first()
                .map(|message| format!("; the page says \"{message}\""))
                .unwrap_or_default();
            refuse!("sign-in failed after step {} ({}): the browser is on {}{wanted}{said}", auth.steps.len(), auth.steps.last().map(label).unwrap_or_default(), page.screen;
                "check the credentials and `auth.waitFor`; --headed shows what happens");
        }
        state.cookies = context.cookies().await?;
        state.storage = driver.stored().await?;
        Ok(state)
    }
}

impl Driver {
    /// Stops the app, forgets all that it stored, and puts `state` in its place.
    pub async fn start_over(&mut self, state: &SignedIn, next: &str) -> Result<()> {
        let next = self.app.resolve(next)?;
        // Changing only the fragment loads nothing, and an open database cannot be cleared.
        let must_leave = next.fragment().is_some() || self.tab.uses_deep_storage();
        self.replace_storage(&state.storage).await?;
        if must_leave {
            self.open_blank(&next.origin().ascii_serialization())
                .await?;
            self.tab.clear_deep_storage().await?;
        }
        self.tab.take_popups();
        self.staged.clear();
        self.attachments.clear();
        self.upload_time = Duration::ZERO;
        self.tab.context.start_over(&state.cookies).await
    }

    /// Replaces the local and session storage of each origin that this tab has been to or that `storage` names.
    pub async fn replace_storage(&mut self, storage: &BTreeMap<String, Stored>) -> Result<()> {
        let current = self
            .tab
            .main_frame()
            .map(|frame| frame.origin)
            .unwrap_or_default();
        let mut origins: Vec<String> = self
            .visited
            .drain()
            .chain(storage.keys().cloned())
            .collect();
        origins.sort_by_key(|origin| (*origin != current, origin.clone()));
        origins.dedup();
        for origin in origins {
            if origin != current {
                self.open_blank(&origin).await?;
            }
            self.tab
                .call::<()>(
                    &self.tab.main_frame()?,
                    "retire",
                    json!([storage.get(&origin).cloned().unwrap_or_default()]),
                )
                .await?;
        }
        self.page = None;
        Ok(())
    }

    /// What the current page's origin has stored.
    pub async fn stored(&self) -> Result<BTreeMap<String, Stored>> {
        let frame = self.tab.main_frame()?;
        let stored: Stored = self.tab.call(&frame, "readStorage", json!([])).await?;
        Ok((!stored.local.is_empty() || !stored.session.is_empty())
            .then_some((frame.origin, stored))
            .into_iter()
            .collect())
    }

    async fn open_blank(&mut self, origin: &str) -> Result<()> {
        self.tab.navigate(&format!("{origin}{BLANK_PATH}")).await?;
        self.settle(&mut Step::default(), 0).await
    }

    /// Loads a page and follows the context's set-up. All of it is one step, whose `setup_failure` says what went wrong.
    pub async fn enter_app(&mut self, target: &str, persona: &Persona) -> Result<Step> {
        let mut step = self.load(target).await?;
        self.tab.forget_history();
        for (index, setup) in persona.setup.iter().enumerate() {
            match self.follow(index, setup).await {
                Ok(done) => {
                    step.requests.extend(done.requests);
                    step.console.extend(done.console);
                    (step.looks, step.jumped) = (done.looks, step.jumped || done.jumped);
                }
                Err(error) => {
                    step.setup_failure = error.to_string().lines().next().map(str::to_owned);
                    break;
                }
            }
        }
        Ok(step)
    }

    /// An error names the step, and never the text that it types.
    async fn follow(&mut self, index: usize, step: &SetupStep) -> Result<Step> {
        let done = match step {
            SetupStep::Goto(target) => self.load(target).await,
            SetupStep::Route(path) => {
                self.run_script(&format!(
                    "history.pushState(null, '', {}); dispatchEvent(new PopStateEvent('popstate'))",
                    json!(path)
                ))
                .await
            }
            SetupStep::Eval(code) => self.run_script(code).await,
            SetupStep::Press(key) => self.press(key).await,
            SetupStep::Click(name) => match self.named(name, |control| !control.is(Flags::TEXT)).await {
                Ok(control) => self.click(control.number, 1, true).await.and_then(|done| {
                    match done.effects.iter().find(|effect| effect.kind == "covered") {
                        Some(cover) => {
                            Err(refusal!("{} covers it", cover.detail; "add a step that dismisses that first"))
                        }
                        None => Ok(done),
                    }
                }),
                Err(error) => Err(error),
            },
            SetupStep::Fill { field, text } => match self.named(field, |control| control.is(Flags::FIELD)).await {
                Ok(control) => {
                    if control.is(Flags::PASSWORD) || is_secret_name(field) {
                        self.app.project.secrets.add(text);
                    }
                    self.fill(control.number, text, false).await
                }
                Err(error) => Err(error),
            },
        };
        done.map_err(|error| {
            if error.is::<AppDown>() {
                error
            } else {
                anyhow!(
                    "step {} ({}): {}",
                    index + 1,
                    label(step),
                    self.app.project.secrets.redacted(&error.to_string())
                )
            }
        })
    }

    async fn run_script(&mut self, code: &str) -> Result<Step> {
        let step = self.begin(Move::new(Verb::Load, "script"), None);
        match self.tab.run_script(code).await {
            Err(error)
                if crate::browser::fault_of(&error) != Some(&crate::browser::Fault::Gone) =>
            {
                Err(error)
            }
            _ => self.finish(step).await,
        }
    }

    /// The control that a person would take `wanted` to mean: by label, placeholder or text.
    async fn named(&mut self, wanted: &str, fits: fn(&Control) -> bool) -> Result<Control> {
        let (page, lower) = (self.look().await?, wanted.to_lowercase());
        let closeness = |control: &Control| {
            let detail = &control.detail;
            let names = [
                Some(&control.name),
                detail.placeholder.as_ref(),
                control.test_id.as_ref(),
                detail.handle.as_ref(),
            ];
            let rank = |name: &String| match name.to_lowercase() {
                name if name.trim_end_matches([':', '*', ' ']) == lower.trim_start_matches('#') => {
                    Some(0)
                }
                name => name.contains(&lower).then_some(1),
            };
            Some((
                names.into_iter().flatten().filter_map(rank).min()?,
                control.is(Flags::BEHIND),
                !control.is(Flags::SUBMITS),
            ))
        };
        let candidates = || {
            page.controls
                .iter()
                .filter(|control| fits(control) && !control.is(Flags::HIDDEN))
        };
        candidates().filter_map(|control| Some((closeness(control)?, control))).min_by_key(|(rank, _)| *rank).map(|(_, control)| control.clone()).ok_or_else(|| {
            let names: Vec<String> = candidates().take(12).map(|control| format!("\"{}\"", control.name)).collect();
            refusal!("{} has no such control", page.screen; "it has {}", if names.is_empty() { "none".into() } else { names.join(", ") })
        })
    }

    /// `wanted` is a path, a URL, a text or a selector.
    async fn has_reached(&mut self, wanted: Option<&str>) -> Result<bool> {
        let (Some(wanted), page) = (wanted, self.look().await?) else {
            return Ok(true);
        };
        let path = self.app.site.relative(&url::Url::parse(&page.url)?);
        let matches_glob = || {
            globset::Glob::new(wanted).is_ok_and(|glob| {
                [&path, &page.url]
                    .iter()
                    .any(|url| glob.compile_matcher().is_match(url))
            })
        };
        if wanted.starts_with(['/', '*']) || wanted.starts_with("http") {
            return Ok(path.starts_with(wanted)
                || page.url.starts_with(wanted)
                || path.contains(&format!("#{wanted}"))
                || matches_glob());
        }
        let is_shown = page.texts.iter().any(|text| text.contains(wanted));
        Ok(is_shown
            || self
                .wait_for(wanted, Duration::ZERO)
                .await
                .is_ok_and(|readiness| readiness.met))
    }
}

fn label(step: &SetupStep) -> String {
    match step {
        SetupStep::Goto(target) | SetupStep::Route(target) => {
            format!("go to {}", target.split('?').next().unwrap_or_default())
        }
        SetupStep::Fill { field, .. } => format!("fill \"{field}\""),
        SetupStep::Click(name) => format!("click \"{name}\""),
        SetupStep::Press(key) => format!("press {key}"),
        SetupStep::Eval(_) => "eval".into(),
    }
}
