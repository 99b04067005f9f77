//! The actions: loading, clicking, typing, choosing and submitting.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde_json::json;

use super::observe::stale;
use super::{Driver, FIRST_LOOK_MS};
use crate::browser::{Fault, Frame, fault_of};
use crate::model::page::{Control, Flags};
use crate::model::secrets::REDACTED;
use crate::model::step::{Effect, Move, Probe, Step, Verb};
use crate::model::text::shorten;
use crate::sandbox::Registry;
use crate::{refusal, refuse};

/// The time between the two halves of a person's double click.
const DOUBLE_CLICK_GAP_MS: u64 = 100;

#[derive(Deserialize)]
#[serde(untagged)]
enum Aim {
    At { x: f64, y: f64 },
    Covered { covered: String },
}

#[derive(Deserialize)]
struct FormField {
    number: u32,
    action: String,
    text: String,
}

#[derive(Deserialize)]
pub struct Readiness {
    pub met: bool,
    pub frames: u32,
}

impl Driver {
    /// Takes a stored action as a check does, with fixed values and fitting fixtures.
    pub async fn perform(
        &mut self,
        action: &Move,
        probe: Option<Probe>,
        registry: &Arc<Registry>,
    ) -> Result<Step> {
        match action.verb {
            Verb::Load => return self.load(&action.target).await,
            Verb::Press => {
                return self
                    .press(action.value.as_deref().unwrap_or_default())
                    .await;
            }
            _ => {}
        }
        let control = self
            .page
            .as_ref()
            .and_then(|page| page.control_by_id(&action.target))
            .cloned();
        let control = control.ok_or_else(
            || refusal!("{} is not on the page", action.target; "the app has changed; run the check again"),
        )?;
        let mut step = Step {
            probe,
            ..self.begin(action.clone(), Some(&control))
        };
        let (frame, local) = self.locate(control.number)?;
        match action.verb {
            Verb::Select => {
                self.enter(&frame, local, action.value.as_deref().unwrap_or_default())
                    .await?
            }
            Verb::Slide => {
                self.tab.call::<()>(&frame, "focus", json!([local])).await?;
                self.tab.press(&frame, "ArrowRight").await?;
            }
            Verb::Fill | Verb::Type => {
                let text = match &action.value {
                    Some(text) => text.clone(),
                    None => {
                        self.tab
                            .call(
                                &frame,
                                "valueFor",
                                json!([local, self.app.project.config.fill_text]),
                            )
                            .await?
                    }
                };
                self.enter(&frame, local, &text).await?;
                if action.verb == Verb::Fill {
                    self.pause(&mut step).await?;
                    self.press_enter(&step, &control).await?;
                }
            }
            Verb::Upload => self.upload_fixture(&mut step, &control, registry).await?,
            Verb::Complete => self.fill_form(&mut step, &control, Some(registry)).await?,
            Verb::Submit => self.send_form(&mut step, &control, Some(registry)).await?,
            _ => {
                self.click_control(&mut step, &control, 1).await?;
                self.answer_with_fixture(&mut step, &control, registry)
                    .await?;
            }
        }
        if probe == Some(Probe::WrongType) {
            self.submit_unsent(&mut step, &control).await?;
        }
        self.finish(step).await
    }

    /// `target` is a path or a URL of the app's.
    pub async fn load(&mut self, target: &str) -> Result<Step> {
        let url = self.app.resolve(target)?;
        let step = self.begin(
            Move::new(Verb::Load, self.app.stored_form(url.as_str())),
            None,
        );
        if let Some(cause) = self.tab.navigate(url.as_str()).await? {
            let mut url = url.to_string();
            self.app.project.secrets.redact_url(&mut url);
            let blocked = self.tab.with_events(|events| {
                events
                    .requests
                    .iter()
                    .find(|request| request.blocked.is_some())
                    .cloned()
            });
            match blocked {
                Some(request) if request.blocked == Some("origin") => {
                    let origin = url::Url::parse(&request.url)?
                        .origin()
                        .ascii_serialization();
                    refuse!("{url} redirects to {origin}, which is outside the app"; "if that is part of the app or its sign-in, add it to `origins` or pass --allow-origin");
                }
                Some(_) => refuse!("{url} matches `block` in the config"; "load another page"),
                None if cause == "net::ERR_ABORTED" => {
                    refuse!("{url} gave no page: it is a download, or has no content"; "load a page of the app")
                }
                None => {
                    return Err(anyhow!(AppDown(format!(
                        "the app does not answer at {url} ({cause})\nhint: start it, or check `url` and --url"
                    ))));
                }
            }
        }
        let mut step = self.finish(step).await?;
        // What the old document said as it left is no part of this load.
        let arrival = step
            .requests
            .iter()
            .find(|request| request.kind == "document")
            .map_or(0, |request| request.order);
        step.console.retain(|entry| entry.order > arrival);
        Ok(step)
    }

    /// Moves `by` entries through the history, or reloads for 0.
    pub async fn travel(&mut self, by: i64) -> Result<Step> {
        let direction = if by == 0 {
            "reload"
        } else if by < 0 {
            "back"
        } else {
            "forward"
        };
        let step = self.begin(Move::new(Verb::History, direction), None);
        if !self.tab.travel(by).await? {
            refuse!("the tab has no page to go {direction} to"; "navigate to a URL");
        }
        self.finish(step).await
    }

    pub async fn click(&mut self, number: u32, clicks: u8, accept_dialog: bool) -> Result<Step> {
        let control = self.usable(number).await?;
        let mut step = self.begin(Move::new(Verb::Click, &control.id), Some(&control));
        self.tab.accept_dialogs(accept_dialog);
        let clicked = self
            .click_control(&mut step, &control, clicks.clamp(1, 3).into())
            .await;
        let finished = if let Err(error) = clicked {
            Err(error)
        } else {
            self.finish(step).await
        };
        self.tab.accept_dialogs(false);
        finished
    }

    pub async fn fill(&mut self, number: u32, text: &str, enter: bool) -> Result<Step> {
        let control = self.usable(number).await?;
        let is_select = control.detail.tag == "select";
        if !(is_select
            || control.is(Flags::TEXT)
            || (control.role == "slider" && control.detail.tag == "input"))
            || control.is(Flags::READONLY)
        {
            refuse!("{} \"{}\" takes no text", control.role, control.name; "use browser_click for buttons and boxes, and scout_upload for files");
        }
        if control.is(Flags::EXTERNAL | Flags::PASSWORD) && !self.is_own(&self.locate(number)?.0) {
            refuse!("that field is in a frame from outside the app"; "a person can add its origin to `origins`");
        }
        let verb = if is_select {
            Verb::Select
        } else if enter {
            Verb::Fill
        } else {
            Verb::Type
        };
        let shown = if control.is(Flags::PASSWORD) {
            REDACTED.into()
        } else {
            self.app.project.secrets.redacted(&shorten(text, 200))
        };
        let mut step = Step {
            typed: Some(text.into()),
            ..self.begin(Move::new(verb, &control.id).with(shown), Some(&control))
        };
        let (frame, local) = self.locate(number)?;
        self.enter(&frame, local, text)
            .await
            .map_err(|error| about(&control, error))?;
        if enter {
            self.pause(&mut step).await?;
            self.press_enter(&step, &control).await?;
        }
        self.finish(step).await
    }

    /// Fills the empty fields of a button's form, but for its file inputs, and clicks the button.
    pub async fn submit(&mut self, number: u32) -> Result<Step> {
        let control = self.usable(number).await?;
        let mut step = self.begin(Move::new(Verb::Submit, &control.id), Some(&control));
        self.send_form(&mut step, &control, None).await?;
        self.finish(step).await
    }

    pub async fn press(&mut self, key: &str) -> Result<Step> {
        let focused = self
            .look()
            .await?
            .controls
            .iter()
            .rfind(|control| control.is(Flags::FOCUSED))
            .cloned();
        let frame = focused.as_ref().map_or_else(
            || self.tab.main_frame(),
            |control| Ok(self.locate(control.number)?.0),
        )?;
        let step = self.begin(Move::new(Verb::Press, "key").with(key), focused.as_ref());
        self.tab.press(&frame, key).await?;
        self.finish(step).await
    }

    /// Waits on the real clock for a visible match, across any navigation.
    pub async fn wait_for(&mut self, selector: &str, timeout: Duration) -> Result<Readiness> {
        let deadline = Instant::now() + timeout;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let looked = async {
                self.tab
                    .call::<Readiness>(
                        &self.tab.main_frame()?,
                        "waitFor",
                        json!([selector, left.as_millis().min(1000)]),
                    )
                    .await
            };
            match looked.await {
                Ok(readiness) if readiness.met || Instant::now() >= deadline => {
                    return Ok(readiness);
                }
                Err(error)
                    if fault_of(&error) != Some(&Fault::Gone)
                        || left.is_zero()
                        || self.tab.fault().is_some() =>
                {
                    return Err(error);
                }
                Err(_) => self.tab.await_change().await,
                Ok(_) => {}
            }
        }
    }

    pub async fn screenshot(&mut self, number: Option<u32>) -> Result<Vec<u8>> {
        let Some(number) = number else {
            return self.tab.screenshot(true, None).await;
        };
        if self
            .look()
            .await?
            .control(number)
            .ok_or_else(|| stale(number))?
            .is(Flags::HIDDEN)
        {
            refuse!("control [{number}] is hidden"; "leave `index` out for the whole viewport");
        }
        let (mut frame, local) = self.locate(number)?;
        let mut part: [f64; 4] = self.tab.call(&frame, "reveal", json!([local])).await?;
        while frame.parent.is_some() {
            let (parent, owner) = self.owner_of(&frame).await?;
            if let Aim::At { x, y } = self
                .tab
                .call(&parent, "aimThrough", json!([owner, part[0], part[1]]))
                .await?
            {
                (part[0], part[1]) = (x, y);
            }
            frame = parent;
        }
        self.tab.screenshot(true, Some(part)).await
    }

    /// The control with this number, if it can be acted on now.
    pub(super) async fn usable(&mut self, number: u32) -> Result<Control> {
        let control = self
            .look()
            .await?
            .control(number)
            .cloned()
            .ok_or_else(|| stale(number))?;
        if control.is(Flags::DISABLED) {
            refuse!("[{number}] {} \"{}\" is disabled", control.role, control.name; "do what the page needs to enable it first");
        }
        Ok(control)
    }

    /// Where to send input for a control; or what covers it.
    pub(super) async fn aim(
        &mut self,
        control: &Control,
    ) -> Result<Result<(Frame, (f64, f64)), String>> {
        if control.is(Flags::HIDDEN) {
            refuse!("[{}] is hidden, so it cannot be clicked", control.number; "pass it to scout_upload");
        }
        let (mut frame, local) = self.locate(control.number)?;
        let mut aim = self
            .tab
            .call(&frame, "aim", json!([local]))
            .await
            .map_err(|error| about(control, error))?;
        let mut target: Option<(Frame, (f64, f64))> = None;
        loop {
            let (x, y) = match aim {
                Aim::At { x, y } => (x, y),
                Aim::Covered { covered } => {
                    return Ok(Err(self.app.project.secrets.redacted(&covered)));
                }
            };
            if target
                .as_ref()
                .is_none_or(|(inner, _)| inner.shares_process_with(&frame))
            {
                target = Some((frame.clone(), (x, y)));
            }
            if frame.parent.is_none() {
                return Ok(target.ok_or_else(String::new));
            }
            let (parent, owner) = self.owner_of(&frame).await?;
            aim = self
                .tab
                .call(&parent, "aimThrough", json!([owner, x, y]))
                .await?;
            frame = parent;
        }
    }

    pub(super) async fn click_control(
        &mut self,
        step: &mut Step,
        control: &Control,
        clicks: i64,
    ) -> Result<()> {
        let (frame, point) = match self.aim(control).await? {
            Ok(target) => target,
            Err(cover) => {
                step.effects.push(Effect {
                    kind: "covered".into(),
                    detail: cover,
                });
                return Ok(());
            }
        };
        if step.probe != Some(Probe::DoubleClick) {
            return self.tab.click(&frame, point, 1..=clicks).await;
        }
        // The first request stays unanswered meanwhile, or a quick server would lift the app's guard between the clicks.
        self.tab.context.hold_writes(true);
        let clicked = async {
            self.tab.click(&frame, point, 1..=1).await?;
            self.run_page(step, DOUBLE_CLICK_GAP_MS, false).await?;
            // If the control has gone, a second click would land on something else.
            if let Ok(Ok((frame, point))) = self.aim(control).await {
                self.tab.click(&frame, point, 2..=2).await?;
                self.run_page(step, DOUBLE_CLICK_GAP_MS, false).await?;
            }
            Ok(())
        };
        let clicked = clicked.await;
        self.tab.context.hold_writes(false);
        clicked
    }

    async fn enter(&self, frame: &Frame, local: u32, text: &str) -> Result<()> {
        if self
            .tab
            .call(frame, "prepareField", json!([local, text]))
            .await?
        {
            self.tab.type_text(frame, text).await
        } else {
            Ok(())
        }
    }

    /// Lets the page react to the first half of an action.
    pub(super) async fn pause(&mut self, step: &mut Step) -> Result<()> {
        self.settle(step, FIRST_LOOK_MS).await?;
        step.midway = Some(self.look().await?);
        self.signal("begin", true);
        Ok(())
    }

    /// The control as it is midway through the step. A framework may have replaced its element.
    fn refreshed(step: &Step, control: &Control) -> Option<Control> {
        let Some(page) = &step.midway else {
            return Some(control.clone());
        };
        page.control(control.number)
            .or_else(|| page.control_by_id(&control.id))
            .cloned()
    }

    async fn press_enter(&self, step: &Step, control: &Control) -> Result<()> {
        let Some(control) = Self::refreshed(step, control) else {
            return Ok(());
        };
        let (frame, local) = self.locate(control.number)?;
        self.tab.call::<()>(&frame, "focus", json!([local])).await?;
        self.tab.press(&frame, "Enter").await
    }

    /// With `fixtures`, empty file inputs get a fitting one.
    async fn fill_form(
        &mut self,
        step: &mut Step,
        control: &Control,
        fixtures: Option<&Arc<Registry>>,
    ) -> Result<()> {
        let (frame, local) = self.locate(control.number)?;
        let fields: Vec<FormField> = self
            .tab
            .call(
                &frame,
                "formPlan",
                json!([local, self.app.project.config.fill_text]),
            )
            .await?;
        for field in &fields {
            let filled = match (field.action.as_str(), fixtures) {
                ("type", _) => self.enter(&frame, field.number, &field.text).await,
                ("tick", _) => self.tab.call(&frame, "tick", json!([field.number])).await,
                (_, Some(registry)) => {
                    self.give_fixture(step, &frame, field.number, registry)
                        .await
                }
                (_, None) => Ok(()),
            };
            // Filling one field may take another away.
            filled.or_else(|error| {
                if matches!(fault_of(&error), Some(Fault::Refused(_))) {
                    Ok(())
                } else {
                    Err(error)
                }
            })?;
        }
        if !fields.is_empty() {
            self.tab.call::<()>(&frame, "blur", json!([])).await?;
            self.pause(step).await?;
        }
        Ok(())
    }

    pub(super) async fn send_form(
        &mut self,
        step: &mut Step,
        control: &Control,
        fixtures: Option<&Arc<Registry>>,
    ) -> Result<()> {
        self.fill_form(step, control, fixtures).await?;
        match Self::refreshed(step, control) {
            Some(field) if field.is(Flags::TEXT) => self.press_enter(step, &field).await,
            Some(button) if !button.is(Flags::DISABLED) => {
                self.click_control(step, &button, 1).await
            }
            _ => Ok(()),
        }
    }
}

/// The app gave no answer to a load.
#[derive(Debug)]
pub struct AppDown(String);

impl std::fmt::Display for AppDown {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

/// Names the control in a refusal from the page script.
fn about(control: &Control, error: anyhow::Error) -> anyhow::Error {
    match fault_of(&error) {
        Some(Fault::Refused(cause)) => {
            refusal!("{} \"{}\": {cause}", control.role, control.name; "take a snapshot to see the page as it is now")
        }
        _ => error,
    }
}
