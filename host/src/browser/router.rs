//! Applies each of the browser's events to the tab that it concerns.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use chromiumoxide::cdp::browser_protocol::{emulation, network, page, target};
use chromiumoxide::cdp::js_protocol::runtime;
use parking_lot::Mutex;
use serde_json::Value;

use super::connection::{Cdp, Fault, Session};
use super::state::{Chooser, Frame, MOST_EVENTS, Open, Shared, State};
use super::wire::{self, Scope, Wire};
use super::{console, script};
use crate::model::step::{ConsoleEntry, Request};
use crate::model::text::digest;
use crate::project::config::Config;

pub struct Router {
    pub config: Config,
    pub wire: Arc<Wire>,
    script: String,
    pub world: Mutex<World>,
}

#[derive(Default)]
pub struct World {
    /// The browser contexts that Scout made. It leaves all others alone.
    pub scopes: HashMap<String, Arc<Scope>>,
    pub tabs: HashMap<String, Arc<Shared>>,
    by_session: HashMap<Session, Arc<Shared>>,
    /// The context of each frame and worker. Entries outlive their frames, whose last requests come late.
    pub owners: HashMap<String, String>,
    /// Routes of requests that were once still open when Scout stopped waiting.
    pub long_polls: HashSet<String>,
}

pub fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

impl Router {
    pub fn new(config: Config, wire: Arc<Wire>) -> Self {
        Self {
            script: script::assemble(&config, &wire.site),
            config,
            wire,
            world: Mutex::default(),
        }
    }

    pub fn handle(&self, cdp: &Cdp, session: &Session, method: &str, params: &str) {
        if method.ends_with("ExtraInfo")
            || matches!(method, "Network.dataReceived" | "Network.policyUpdated")
        {
            return;
        }
        let event: Value = serde_json::from_str(params).unwrap_or_default();
        match method {
            "Target.attachedToTarget" => self.attach(cdp, session, &event),
            "Target.detachedFromTarget" => self.detach(cdp, &event),
            "Fetch.requestPaused" => {
                let (world, frame) = (self.world.lock(), text(&event, "frameId"));
                let scope = world
                    .owners
                    .get(frame)
                    .and_then(|context| world.scopes.get(context))
                    .cloned();
                let (is_ours, is_main) = (
                    world.owners.contains_key(frame),
                    world.tabs.contains_key(frame),
                );
                drop(world);
                if is_ours || self.config.cdp.is_none() {
                    self.wire.decide(cdp, &event, scope, is_main)
                } else {
                    wire::let_through(cdp, &event)
                }
            }
            _ => {
                let Some(tab) = self.world.lock().by_session.get(session).cloned() else {
                    return;
                };
                self.apply(cdp, &tab, session, method, &event);
                tab.changed.notify_waiters();
            }
        }
    }

    pub fn browser_gone(&self) {
        self.world
            .lock()
            .tabs
            .drain()
            .for_each(|(_, tab)| tab.fail(Fault::BrowserGone));
    }

    fn attach(&self, cdp: &Cdp, parent: &Session, event: &Value) {
        let (session, info) = (
            Session(Some(text(event, "sessionId").into())),
            &event["targetInfo"],
        );
        let (id, kind, context) = (
            text(info, "targetId"),
            text(info, "type"),
            text(info, "browserContextId"),
        );
        let mut world = self.world.lock();
        let is_ours = world.scopes.contains_key(context);
        let tab = match kind {
            "page" if is_ours => {
                let main = Frame {
                    id: id.into(),
                    session: session.clone(),
                    ..Frame::default()
                };
                let state = Mutex::new(State {
                    frames: vec![main],
                    ..State::default()
                });
                let tab = Arc::new(Shared {
                    target: id.into(),
                    session: session.clone(),
                    context: context.into(),
                    state,
                    changed: Default::default(),
                });
                if let Some(opener) = world.tabs.get(text(info, "openerId")) {
                    opener.state.lock().popups.push(tab.clone());
                }
                world.tabs.insert(id.into(), tab.clone());
                Some(tab)
            }
            "iframe" | "worker" => world.by_session.get(parent).cloned(),
            _ => None,
        };
        if is_ours {
            world.owners.insert(id.into(), context.into());
        }
        if let Some(tab) = &tab {
            world.by_session.insert(session.clone(), tab.clone());
            self.instrument(cdp, &session, kind);
        }
        let resumed = cdp.send(&session, &runtime::RunIfWaitingForDebuggerParams {});
        if tab.is_none() {
            let (cdp, parent, session_id) = (
                cdp.clone(),
                parent.clone(),
                Some(text(event, "sessionId").to_owned().into()),
            );
            // Detaching discards a command that has not been answered, which would leave a service worker paused for good.
            tokio::spawn(async move {
                _ = resumed.done().await;
                cdp.send(&parent, &target::DetachFromTargetParams { session_id });
            });
        }
    }

    fn instrument(&self, cdp: &Cdp, session: &Session, kind: &str) {
        // The browser would otherwise keep every body for a debugger that never asks.
        let network = network::EnableParams {
            max_total_buffer_size: Some(0),
            max_resource_buffer_size: Some(0),
            max_post_data_size: Some(1 << 16),
            ..Default::default()
        };
        cdp.send(session, &network);
        cdp.send(session, &runtime::EnableParams {});
        cdp.send(session, &super::auto_attach());
        if kind == "worker" {
            return;
        }
        cdp.send(session, &page::EnableParams::default());
        cdp.send(session, &runtime::AddBindingParams::new(script::BINDING));
        cdp.send(
            session,
            &page::AddScriptToEvaluateOnNewDocumentParams::new(&self.script),
        );
        cdp.send(
            session,
            &page::SetInterceptFileChooserDialogParams::new(true),
        );
        cdp.send(
            session,
            &emulation::SetTimezoneOverrideParams::new(&self.config.timezone.0),
        );
        cdp.send(
            session,
            &emulation::SetFocusEmulationEnabledParams::new(true),
        );
        if kind == "page" {
            let viewport = self.config.viewport;
            cdp.send(
                session,
                &emulation::SetDeviceMetricsOverrideParams::new(
                    viewport.width.get(),
                    viewport.height.get(),
                    1.0,
                    false,
                ),
            );
        }
    }

    fn detach(&self, cdp: &Cdp, event: &Value) {
        let session = Session(Some(text(event, "sessionId").into()));
        cdp.fail_session(&session, &Fault::Gone);
        let mut world = self.world.lock();
        let Some(tab) = world.by_session.remove(&session) else {
            return;
        };
        if tab.session == session {
            world.tabs.remove(&tab.target);
            world
                .by_session
                .retain(|_, other| !Arc::ptr_eq(other, &tab));
            return tab.fail(Fault::Gone);
        }
        for frame in tab
            .state
            .lock()
            .frames
            .iter_mut()
            .filter(|frame| frame.session == session)
        {
            (frame.document, frame.loading) = (String::new(), false);
        }
        tab.changed.notify_waiters();
    }

    fn apply(&self, cdp: &Cdp, tab: &Shared, session: &Session, method: &str, event: &Value) {
        if method == "Page.frameAttached" {
            self.world
                .lock()
                .owners
                .insert(text(event, "frameId").into(), tab.context.clone());
        }
        let state = &mut *tab.state.lock();
        match method {
            "Page.javascriptDialogOpening" => {
                let kind = text(event, "type");
                state.effect("dialog", &format!("{kind}: {}", text(event, "message")));
                let accept = state.accepts_dialogs || matches!(kind, "alert" | "beforeunload");
                cdp.send(
                    session,
                    &page::HandleJavaScriptDialogParams {
                        accept,
                        prompt_text: Some(text(event, "defaultPrompt").into()),
                    },
                );
            }
            "Page.fileChooserOpened" => {
                state.effect("chooser", "");
                state.chooser = event["backendNodeId"].as_i64().map(|node| Chooser::Input {
                    frame: text(event, "frameId").into(),
                    node,
                });
            }
            "Page.windowOpen" => state.effect("popup", text(event, "url")),
            "Page.downloadWillBegin" => state.effect("download", text(event, "suggestedFilename")),
            "Inspector.targetCrashed" => {
                cdp.fail_session(session, &Fault::Crashed);
                state.fault = state
                    .fault
                    .take()
                    .or((*session == tab.session).then_some(Fault::Crashed));
            }
            "Runtime.bindingCalled" => self.hear(state, session, event),
            "Runtime.consoleAPICalled" | "Runtime.exceptionThrown" | "Runtime.exceptionRevoked" => {
                self.log(state, method, event)
            }
            _ if method.starts_with("Network.") => self.track_request(state, method, event),
            _ => track_frame(state, session, method, event),
        }
    }

    /// What the page script tells: a kind, a space and a detail.
    fn hear(&self, state: &mut State, session: &Session, event: &Value) {
        let (kind, detail) = text(event, "payload").split_once(' ').unwrap_or_default();
        match kind {
            "background" if state.background.len() < MOST_EVENTS => {
                state.background.push(detail.into())
            }
            "background" => {}
            "file" => state.events.files.extend(serde_json::from_str(detail).ok()),
            "guarded" => state.events.guarded = true,
            "deep-storage" => self.wire.note_deep_storage(),
            "picker" => {
                let frame = state.frames.iter().find(|frame| {
                    frame.session == *session
                        && Some(frame.context_id) == event["executionContextId"].as_i64()
                });
                let frame = frame.map(|frame| frame.id.clone()).unwrap_or_default();
                state.chooser = serde_json::from_str(detail)
                    .ok()
                    .map(|input| Chooser::Picker { frame, input });
                state.effect("chooser", "");
            }
            "blocked-socket" if state.events.requests.len() < MOST_EVENTS => {
                let (method, url, kind, order) = (
                    "GET".into(),
                    detail.into(),
                    "websocket".into(),
                    state.next_order(),
                );
                state.events.requests.push(Request {
                    method,
                    url,
                    kind,
                    order,
                    blocked: Some("sealed"),
                    ..Request::default()
                });
            }
            _ => state.effect(kind, detail),
        }
    }

    fn log(&self, state: &mut State, method: &str, event: &Value) {
        let details = &event["exceptionDetails"];
        let (kind, message, source) = match (method, text(event, "type")) {
            ("Runtime.exceptionRevoked", _) => {
                let order = event["exceptionId"]
                    .as_i64()
                    .and_then(|id| state.rejections.remove(&id));
                return state
                    .events
                    .console
                    .retain(|entry| Some(entry.order) != order);
            }
            ("Runtime.exceptionThrown", _) => {
                let kind = if text(details, "text").contains("in promise") {
                    "rejection"
                } else {
                    "exception"
                };
                (
                    kind,
                    console::format_exception(details),
                    console::source(details),
                )
            }
            (_, level @ ("error" | "assert" | "warning")) => {
                let message =
                    console::format_call(event["args"].as_array().map_or(&[], Vec::as_slice));
                (
                    if level == "warning" {
                        "warning"
                    } else {
                        "error"
                    },
                    message,
                    console::source(event),
                )
            }
            _ => return,
        };
        if state.events.console.len() < MOST_EVENTS {
            let (order, own_origin) = (
                state.next_order(),
                source.is_empty() || self.wire.site.owns_text(source),
            );
            state
                .rejections
                .extend(details["exceptionId"].as_i64().map(|id| (id, order)));
            state.events.console.push(ConsoleEntry {
                kind,
                text: message,
                own_origin,
                order,
            });
        }
    }

    fn track_request(&self, state: &mut State, method: &str, event: &Value) {
        let (id, order) = (text(event, "requestId"), state.next_order());
        let status = |response: &Value| {
            response["status"]
                .as_u64()
                .and_then(|status| u16::try_from(status).ok())
        };
        let mut background = false;
        if let Some(request) = state
            .open
            .get(id)
            .map(|open| &mut state.events.requests[open.index])
        {
            background = request.background;
            let is_answer = matches!(method, "Network.responseReceived" | "Network.loadingFailed");
            state.arrivals.answer |= is_answer && request.kind == "fetch" && !background;
            match method {
                "Network.responseReceived" => {
                    return (request.status, request.order) = (status(&event["response"]), order);
                }
                "Network.requestWillBeSent" => {
                    (request.status, request.order) = (status(&event["redirectResponse"]), order)
                }
                "Network.loadingFinished" => state.arrivals.script |= request.kind == "script",
                // A status that arrived outranks whatever then happened to the body.
                "Network.loadingFailed" if request.status.is_none() => {
                    let cause = text(&event["corsErrorStatus"], "corsError");
                    let failure = if cause.is_empty() {
                        text(event, "errorText").to_owned()
                    } else {
                        format!("CORS {cause}")
                    };
                    let failure = if failure.is_empty() {
                        format!("blocked by {}", text(event, "blockedReason"))
                    } else {
                        failure
                    };
                    request.blocked = self.wire.why_blocked(&request.method, &request.url);
                    request.failure = (event["canceled"] != true
                        && failure != "net::ERR_ABORTED"
                        && request.blocked.is_none())
                    .then_some(failure);
                    request.order = order;
                }
                "Network.loadingFailed" => {}
                _ => return,
            }
            state.open.remove(id);
        }
        let (request, kind) = (&event["request"], text(event, "type").to_lowercase());
        let url = text(request, "url");
        // A browser with tabs asks for icons whenever it likes.
        let is_incidental = kind == "preflight"
            || (kind == "other"
                && text(&event["initiator"], "type") == "other"
                && url.contains("icon"));
        if method != "Network.requestWillBeSent"
            || url.starts_with("data:")
            || is_incidental
            || state.events.requests.len() == MOST_EVENTS
        {
            return;
        }
        let announced = state
            .background
            .iter()
            .position(|announced| announced.split('#').next() == Some(url));
        background |= announced
            .map(|index| state.background.remove(index))
            .is_some();
        let (verb, body) = (text(request, "method"), text(request, "postData"));
        let open = Open {
            index: state.events.requests.len(),
            started: Instant::now(),
            loader: text(event, "loaderId").into(),
        };
        state.open.insert(id.into(), open);
        state.events.requests.push(Request {
            write: kind != "ping" && wire::is_write(verb, body),
            body_digest: (!body.is_empty()).then(|| {
                digest(
                    body.replace(
                        body.lines()
                            .next()
                            .filter(|line| line.starts_with("--"))
                            .unwrap_or("\0"),
                        "",
                    ),
                )
            }),
            method: verb.into(),
            url: url.into(),
            kind,
            background,
            order,
            ..Request::default()
        });
    }
}

fn track_frame(state: &mut State, session: &Session, method: &str, event: &Value) {
    let (context, navigated) = (&event["context"], &event["frame"]);
    let id = [
        &event["frameId"],
        &navigated["id"],
        &context["auxData"]["frameId"],
    ]
    .into_iter()
    .find_map(Value::as_str)
    .unwrap_or_default();
    match method {
        "Page.frameAttached" if state.frame(id).is_none() && state.frames.len() < MOST_EVENTS => {
            state.frames.push(Frame {
                id: id.into(),
                parent: Some(text(event, "parentFrameId").into()),
                ..Frame::default()
            });
        }
        "Page.frameDetached" if text(event, "reason") != "swap" => state.remove_frame(id),
        "Runtime.executionContextsCleared" | "Runtime.executionContextDestroyed" => {
            let only = event["executionContextUniqueId"].as_str();
            let ended = state.frames.iter_mut().filter(|frame| {
                frame.session == *session && only.is_none_or(|only| only == frame.document)
            });
            ended.for_each(|frame| frame.document.clear());
        }
        "Page.frameNavigated" if navigated.get("parentId").is_none() => {
            state.remove_children(id);
            // The old document's requests are not always reported as ended.
            state
                .open
                .retain(|_, open| open.loader == text(navigated, "loaderId"));
        }
        _ => {}
    }
    let Some(frame) = state.frame(id) else { return };
    match method {
        "Page.frameRequestedNavigation" if text(event, "disposition") == "currentTab" => {
            frame.requested = Some(Instant::now())
        }
        "Page.frameStartedLoading" => (frame.loading, frame.requested) = (true, None),
        "Page.frameStoppedLoading" => frame.loading = false,
        "Page.navigatedWithinDocument" => {
            (frame.url, frame.requested) = (text(event, "url").into(), None)
        }
        "Page.frameNavigated" => {
            frame.url = format!(
                "{}{}",
                text(navigated, "url"),
                text(navigated, "urlFragment")
            )
        }
        "Runtime.executionContextCreated" if context["auxData"]["isDefault"] == true => {
            (frame.document, frame.session) = (text(context, "uniqueId").into(), session.clone());
            (frame.context_id, frame.origin) = (
                context["id"].as_i64().unwrap_or_default(),
                text(context, "origin").into(),
            );
        }
        _ => {}
    }
}

impl Shared {
    pub fn fail(&self, fault: Fault) {
        self.state.lock().fault = Some(fault);
        self.changed.notify_waiters();
    }
}
