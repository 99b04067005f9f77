//! One tab: navigating it, calling the page script in its frames, and waiting for its network.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use base64::Engine;
use chromiumoxide::cdp::browser_protocol::{accessibility, dom, page, storage, target};
use chromiumoxide::cdp::js_protocol::runtime;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::connection::{Cdp, Fault, Sent, Session};
use super::router::text;
use super::state::{Arrivals, Chooser, Events, Frame, Shared, State};
use super::{Context, console};
use crate::model::step::Request;

/// A development server may compile a page on its first request.
const NAVIGATION_LIMIT: Duration = Duration::from_secs(30);

pub struct Tab {
    pub context: Arc<Context>,
    pub(super) shared: Arc<Shared>,
}

/// An object in a frame, which stays alive until this is dropped.
pub struct Handle {
    cdp: Cdp,
    session: Session,
    id: String,
}

impl Tab {
    pub(super) fn new(context: Arc<Context>, shared: Arc<Shared>) -> Self {
        Self { context, shared }
    }

    pub(super) fn cdp(&self) -> &Cdp {
        &self.context.browser.cdp
    }

    fn send<C: chromiumoxide::Command>(&self, command: &C) -> Sent {
        self.cdp().send(&self.shared.session, command)
    }

    /// Why the tab can no longer be used, if it cannot.
    pub fn fault(&self) -> Option<Fault> {
        self.shared.state.lock().fault.clone()
    }

    /// The frames that have a document, the main one first; none while that is between documents.
    pub fn frames(&self) -> Vec<Frame> {
        let state = self.shared.state.lock();
        state
            .frames
            .iter()
            .filter(|frame| !frame.document.is_empty() && !state.frames[0].document.is_empty())
            .cloned()
            .collect()
    }

    pub fn main_frame(&self) -> Result<Frame> {
        Ok(self
            .frames()
            .into_iter()
            .next()
            .ok_or_else(|| self.fault().unwrap_or(Fault::Gone))?)
    }

    /// Gives what happened since the last call, and stops waiting for the requests that are still open.
    pub fn take_events(&self) -> Events {
        let mut state = self.shared.state.lock();
        state.open.clear();
        state.background.clear();
        state.rejections.clear();
        std::mem::take(&mut state.events)
    }

    pub fn with_events<T>(&self, read: impl FnOnce(&mut Events) -> T) -> T {
        read(&mut self.shared.state.lock().events)
    }

    pub fn take_chooser(&self) -> Option<Chooser> {
        self.shared.state.lock().chooser.take()
    }

    pub fn take_popups(&self) -> Vec<Self> {
        let popups = std::mem::take(&mut self.shared.state.lock().popups);
        popups
            .into_iter()
            .map(|shared| Self::new(self.context.clone(), shared))
            .collect()
    }

    /// Those since the last call.
    pub fn take_arrivals(&self) -> Arrivals {
        let State {
            arrivals,
            open,
            events,
            ..
        } = &mut *self.shared.state.lock();
        let waiting = open
            .values()
            .map(|open| &events.requests[open.index])
            .filter(|request| request.status.is_none());
        Arrivals {
            unanswered: waiting
                .filter(|request| request.kind == "fetch" && !request.background)
                .count(),
            ..std::mem::take(arrivals)
        }
    }

    /// Whether a `fetch` has been answered since the arrivals were last taken.
    pub fn has_new_answer(&self) -> bool {
        self.shared.state.lock().arrivals.answer
    }

    pub fn accept_dialogs(&self, accept: bool) {
        self.shared.state.lock().accepts_dialogs = accept;
    }

    /// Starts to load a URL. Gives the browser's error where no answer came.
    pub async fn navigate(&self, url: &str) -> Result<Option<String>> {
        let reply: Value = match self
            .send(&page::NavigateParams::new(url))
            .reply_within(NAVIGATION_LIMIT)
            .await
        {
            Err(error) if super::fault_of(&error) == Some(&Fault::Hung) => {
                return Ok(Some("no answer in 30 s".into()));
            }
            reply => reply?,
        };
        Ok(reply["errorText"]
            .as_str()
            .filter(|cause| !cause.is_empty() && !cause.ends_with("RESPONSE_CODE_FAILURE"))
            .map(str::to_owned))
    }

    /// Moves `by` entries through the history, or reloads for 0. False if there is no such entry on the web.
    pub async fn travel(&self, by: i64) -> Result<bool> {
        let history: Value = self
            .send(&page::GetNavigationHistoryParams {})
            .reply()
            .await?;
        let index = history["currentIndex"]
            .as_i64()
            .and_then(|index| usize::try_from(index + by).ok());
        let entry = index
            .map(|index| &history["entries"][index])
            .filter(|entry| text(entry, "url").starts_with("http"));
        let Some(id) = entry
            .filter(|entry| !text(entry, "url").ends_with(super::wire::BLANK_PATH))
            .and_then(|entry| entry["id"].as_i64())
        else {
            return Ok(false);
        };
        self.shared.state.lock().frames[0].requested = Some(Instant::now());
        if by == 0 {
            self.send(&page::ReloadParams::default())
        } else {
            self.send(&page::NavigateToHistoryEntryParams::new(id))
        }
        .done()
        .await?;
        Ok(true)
    }

    /// Leaves only the current entry, so that the app's own Back cannot lead to an earlier walk or to a page of Scout's.
    pub fn forget_history(&self) {
        self.send(&page::ResetNavigationHistoryParams {});
    }

    /// Clears IndexedDB, caches and service workers, if the app has ever used one.
    pub async fn clear_deep_storage(&self) -> Result<()> {
        let wire = &self.context.browser.router.wire;
        for origin in wire
            .site
            .origins
            .iter()
            .filter(|_| wire.uses_deep_storage())
        {
            let kinds = "indexeddb,cache_storage,service_workers,file_systems";
            self.send(&storage::ClearDataForOriginParams::new(
                origin.ascii_serialization(),
                kinds,
            ))
            .done()
            .await?;
        }
        Ok(())
    }

    pub fn uses_deep_storage(&self) -> bool {
        self.context.browser.router.wire.uses_deep_storage()
    }

    /// Whether a navigation or a request that the step caused is under way.
    pub fn is_busy(&self) -> bool {
        self.busy_for().is_some()
    }

    fn busy_for(&self) -> Option<Duration> {
        let world = self.context.browser.router.world.lock();
        self.shared.state.lock().busy_for(|request| {
            !world.long_polls.is_empty() && world.long_polls.contains(&self.poll_key(request))
        })
    }

    fn poll_key(&self, request: &Request) -> String {
        let route = url::Url::parse(&request.url)
            .map(|url| self.context.browser.router.wire.site.route(&url));
        format!("{} {}", request.method, route.unwrap_or_default())
    }

    /// Waits until nothing is under way, and says whether that came before the deadline. The wait for the main
    /// document does not count, so the deadline moves.
    pub async fn await_network(&self, deadline: &mut Instant) -> Result<bool> {
        let navigation_limit = Instant::now() + NAVIGATION_LIMIT;
        loop {
            let changed = self.shared.changed.notified();
            self.fault().map_or(Ok(()), Err)?;
            let Some(patience) = self.busy_for() else {
                return Ok(true);
            };
            let (started, is_navigating) =
                (Instant::now(), self.shared.state.lock().is_navigating());
            let Some(left) = if is_navigating {
                navigation_limit
            } else {
                *deadline
            }
            .checked_duration_since(started) else {
                self.give_up(is_navigating);
                return Ok(false);
            };
            _ = tokio::time::timeout(left.min(patience), changed).await;
            if is_navigating {
                *deadline += started.elapsed();
            }
        }
    }

    /// Waits briefly for the next event.
    pub async fn await_change(&self) {
        _ = tokio::time::timeout(Duration::from_millis(50), self.shared.changed.notified()).await;
    }

    fn give_up(&self, is_navigating: bool) {
        let mut world = self.context.browser.router.world.lock();
        let State {
            open,
            events,
            frames,
            ..
        } = &mut *self.shared.state.lock();
        for (_, open) in open.drain() {
            let request = &mut events.requests[open.index];
            if request.kind == "document" && is_navigating {
                request.failure = Some("no answer in 30 s".into());
                self.send(&page::StopLoadingParams {});
            } else if !request.write && request.is_api() {
                world.long_polls.insert(self.poll_key(request));
            }
        }
        frames.iter_mut().for_each(|frame| frame.loading = false);
    }

    /// Calls a function of `page/main.js`. The command is sent before the result is awaited.
    pub fn call<T: DeserializeOwned>(
        &self,
        frame: &Frame,
        name: &str,
        arguments: Value,
    ) -> impl Future<Output = Result<T>> + use<T> {
        let sent = self.evaluate(
            frame,
            format!("__scoutRunner.call({},{arguments})", json!(name)),
        );
        async move {
            Ok(serde_json::from_str(&super::framing::repair(
                text(&sent.await?, "value").as_bytes(),
            ))?)
        }
    }

    /// Runs the project's own script from its config.
    pub async fn run_script(&self, code: &str) -> Result<()> {
        self.evaluate(&self.main_frame()?, code.to_owned())
            .await
            .map(drop)
    }

    fn evaluate(
        &self,
        frame: &Frame,
        expression: String,
    ) -> impl Future<Output = Result<Value>> + use<> {
        let unique_context_id = Some(frame.document.clone());
        let command = runtime::EvaluateParams {
            unique_context_id,
            await_promise: Some(true),
            ..runtime::EvaluateParams::new(expression)
        };
        let sent = self.cdp().send(&frame.session, &command);
        async move { result_of(sent.reply().await?) }
    }

    /// Calls a function that gives an element.
    pub async fn handle(&self, frame: &Frame, name: &str, arguments: Value) -> Result<Handle> {
        let object = self
            .evaluate(frame, format!("__scoutRunner.api.{name}(...{arguments})"))
            .await?;
        Ok(Handle {
            cdp: self.cdp().clone(),
            session: frame.session.clone(),
            id: text(&object, "objectId").into(),
        })
    }

    pub async fn node(&self, frame: &Frame, node: i64) -> Result<Handle> {
        let (backend_node_id, execution_context_id) = (
            Some(dom::BackendNodeId::new(node)),
            Some(runtime::ExecutionContextId::new(frame.context_id)),
        );
        let resolve = dom::ResolveNodeParams {
            backend_node_id,
            execution_context_id,
            ..Default::default()
        };
        let resolved: Value = self.cdp().send(&frame.session, &resolve).reply().await?;
        Ok(Handle {
            cdp: self.cdp().clone(),
            session: frame.session.clone(),
            id: text(&resolved["object"], "objectId").into(),
        })
    }

    /// The `iframe` element of `frame`, in its parent.
    pub async fn owner(&self, parent: &Frame, frame: &Frame) -> Result<Handle> {
        let owner: Value = self
            .cdp()
            .send(
                &parent.session,
                &dom::GetFrameOwnerParams::new(frame.id.clone()),
            )
            .reply()
            .await?;
        self.node(parent, owner["backendNodeId"].as_i64().unwrap_or_default())
            .await
    }

    /// The viewport, or a part of it given as x, y, width and height.
    pub async fn screenshot(&self, as_png: bool, part: Option<[f64; 4]>) -> Result<Vec<u8>> {
        let mut clip = None;
        if let Some([x, y, width, height]) = part {
            let metrics: Value = self.send(&page::GetLayoutMetricsParams {}).reply().await?;
            let scrolled = |key: &str| {
                metrics["cssVisualViewport"][key]
                    .as_f64()
                    .unwrap_or_default()
            };
            clip = Some(page::Viewport {
                x: x + scrolled("pageX"),
                y: y + scrolled("pageY"),
                width: width.max(1.0),
                height: height.max(1.0),
                scale: 1.0,
            });
        }
        let (format, quality) = if as_png {
            (page::CaptureScreenshotFormat::Png, None)
        } else {
            (page::CaptureScreenshotFormat::Jpeg, Some(55))
        };
        let capture = page::CaptureScreenshotParams {
            format: Some(format),
            quality,
            clip,
            ..Default::default()
        };
        let picture: Value = self.send(&capture).reply().await?;
        Ok(base64::engine::general_purpose::STANDARD.decode(text(&picture, "data"))?)
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        drop(self.take_popups());
        self.cdp().send(
            &Session::BROWSER,
            &target::CloseTargetParams::new(self.shared.target.clone()),
        );
    }
}

impl Handle {
    /// Calls a function of `page/main.js` with this object in front of `arguments`.
    pub async fn call<T: DeserializeOwned>(&self, name: &str, arguments: Value) -> Result<T> {
        let function = format!(
            "function () {{ return __scoutRunner.call({}, [this, ...{arguments}]) }}",
            json!(name)
        );
        let command = runtime::CallFunctionOnParams {
            object_id: Some(self.id.clone().into()),
            await_promise: Some(true),
            ..runtime::CallFunctionOnParams::new(function)
        };
        Ok(serde_json::from_str(text(
            &result_of(self.cdp.send(&self.session, &command).reply().await?)?,
            "value",
        ))?)
    }

    pub async fn set_files(&self, paths: &[PathBuf]) -> Result<()> {
        let paths = paths
            .iter()
            .map(|path| path.to_string_lossy().into_owned())
            .collect();
        let command = dom::SetFileInputFilesParams {
            object_id: Some(self.id.clone().into()),
            ..dom::SetFileInputFilesParams::new(paths)
        };
        self.cdp.send(&self.session, &command).done().await
    }

    /// The name that the browser gives the element in its accessibility tree.
    pub async fn accessible_name(&self) -> Result<String> {
        let command = accessibility::GetPartialAxTreeParams {
            object_id: Some(self.id.clone().into()),
            fetch_relatives: Some(false),
            ..Default::default()
        };
        let tree: Value = self.cdp.send(&self.session, &command).reply().await?;
        Ok(text(&tree["nodes"][0]["name"], "value").to_owned())
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.cdp.send(
            &self.session,
            &runtime::ReleaseObjectParams::new(self.id.clone()),
        );
    }
}

fn result_of(mut reply: Value) -> Result<Value> {
    match reply.get("exceptionDetails").map(console::format_exception) {
        Some(thrown) => Err(anyhow!(Fault::Refused(
            thrown.trim_start_matches("Error: ").to_owned()
        ))),
        None => Ok(reply["result"].take()),
    }
}
