//! Follows a tab's frames, and the document in each.

use std::time::Instant;

use super::events::push_bounded;
use crate::cdp::connection::Connection;
use crate::cdp::events::frame::{
    DetachReason, Disposition, ExecutionContext, FrameAttached, FrameEvent, NavigatedFrame,
};
use crate::cdp::ids::Session;
use crate::frame::Frame;

pub struct FrameTracker {
    main: TrackedFrame,
    /// Each comes after its parent.
    inner: Vec<TrackedFrame>,
}

struct TrackedFrame {
    id: String,
    parent: Option<String>,
    url: String,
    /// There is none between two documents.
    document: Option<Document>,
    /// That of its latest document, which is kept while it waits for the next.
    session: Session,
    is_loading: bool,
    /// When a navigation was asked for that has not started, and may never.
    requested_at: Option<Instant>,
}

struct Document {
    name: String,
    origin: String,
    context_id: i64,
}

impl TrackedFrame {
    fn new(id: String, parent: Option<String>) -> Self {
        Self {
            id,
            parent,
            url: String::new(),
            document: None,
            session: Session::BROWSER,
            is_loading: false,
            requested_at: None,
        }
    }

    fn to_frame(&self, connection: &Connection) -> Option<Frame> {
        let document = self.document.as_ref()?;
        Some(Frame {
            id: self.id.clone(),
            parent: self.parent.clone(),
            url: self.url.clone(),
            document: document.name.clone(),
            origin: document.origin.clone(),
            context_id: document.context_id,
            session: self.session.clone(),
            connection: connection.clone(),
        })
    }
}

impl FrameTracker {
    pub fn new(main_frame_id: String) -> Self {
        Self {
            main: TrackedFrame::new(main_frame_id, None),
            inner: Vec::new(),
        }
    }

    /// The frames that have a document, the main one first; none while that is between documents.
    pub fn with_documents(&self, connection: &Connection) -> Vec<Frame> {
        if !self.main_has_document() {
            return Vec::new();
        }
        let frames = self.all().filter_map(|frame| frame.to_frame(connection));
        frames.collect()
    }

    /// The ID of the frame whose scripts run in an execution context.
    pub fn owner_of_context(&self, session: &Session, context_id: i64) -> Option<&str> {
        let is_it = |document: &Document| document.context_id == context_id;
        let mut frames = self.all().filter(|frame| frame.session == *session);
        let frame = frames.find(|frame| frame.document.as_ref().is_some_and(is_it))?;
        Some(&frame.id)
    }

    pub fn main_has_document(&self) -> bool {
        self.main.document.is_some()
    }

    pub fn main_is_loading(&self) -> bool {
        self.main.is_loading
    }

    pub fn any_is_loading(&self) -> bool {
        self.all().any(|frame| frame.is_loading)
    }

    /// When the latest navigation that has not started was asked for.
    pub fn last_requested_at(&self) -> Option<Instant> {
        self.all().filter_map(|frame| frame.requested_at).max()
    }

    /// For a navigation of Scout's that the browser will not announce.
    pub fn expect_navigation(&mut self, now: Instant) {
        self.main.requested_at = Some(now);
    }

    /// Stops waiting for any frame to load.
    pub fn give_up(&mut self) {
        for frame in self.all_mut() {
            frame.is_loading = false;
        }
    }

    /// The process of some frames has gone, so they will not finish loading.
    pub fn end_session(&mut self, session: &Session) {
        for frame in self.all_mut().filter(|frame| frame.session == *session) {
            frame.document = None;
            frame.is_loading = false;
        }
    }

    pub fn apply(&mut self, session: &Session, event: FrameEvent, now: Instant) {
        match event {
            FrameEvent::Attached(attached) => self.attach(attached),
            FrameEvent::Detached(detached) => {
                if detached.reason != DetachReason::Swap {
                    self.remove(&detached.frame_id);
                }
            }
            FrameEvent::RequestedNavigation(request) => {
                if request.disposition == Disposition::CurrentTab {
                    self.update(&request.frame_id, |frame| frame.requested_at = Some(now));
                }
            }
            FrameEvent::StartedLoading(loading) => self.update(&loading.frame_id, |frame| {
                frame.is_loading = true;
                frame.requested_at = None;
            }),
            FrameEvent::StoppedLoading(loading) => {
                self.update(&loading.frame_id, |frame| frame.is_loading = false);
            }
            FrameEvent::Navigated(navigated) => self.navigate(navigated.frame),
            FrameEvent::NavigatedWithinDocument(moved) => self.update(&moved.frame_id, |frame| {
                frame.url = moved.url;
                frame.requested_at = None;
            }),
            FrameEvent::ContextCreated(created) => self.begin_document(session, created.context),
            FrameEvent::ContextDestroyed(destroyed) => {
                self.end_documents(session, destroyed.execution_context_unique_id.as_deref());
            }
            FrameEvent::ContextsCleared => self.end_documents(session, None),
        }
    }

    fn attach(&mut self, attached: FrameAttached) {
        if self.all().all(|frame| frame.id != attached.frame_id) {
            let frame = TrackedFrame::new(attached.frame_id, Some(attached.parent_frame_id));
            push_bounded(&mut self.inner, frame);
        }
    }

    fn navigate(&mut self, navigated: NavigatedFrame) {
        if navigated.parent_id.is_none() {
            self.remove_children(&navigated.id);
        }
        let url = navigated.url + &navigated.url_fragment;
        self.update(&navigated.id, |frame| frame.url = url);
    }

    fn begin_document(&mut self, session: &Session, context: ExecutionContext) {
        if !context.aux_data.is_default {
            return;
        }
        let document = Document {
            name: context.unique_id,
            origin: context.origin,
            context_id: context.id,
        };
        self.update(&context.aux_data.frame_id, |frame| {
            frame.document = Some(document);
            frame.session = session.clone();
        });
    }

    /// Ends the session's document of that name, or without a name all of its documents.
    fn end_documents(&mut self, session: &Session, name: Option<&str>) {
        let has_ended = |document: &mut Document| name.is_none_or(|name| name == document.name);
        for frame in self.all_mut().filter(|frame| frame.session == *session) {
            frame.document.take_if(has_ended);
        }
    }

    fn remove(&mut self, id: &str) {
        self.inner.retain(|frame| frame.id != id);
        self.remove_children(id);
    }

    fn remove_children(&mut self, id: &str) {
        let is_child = |frame: &&TrackedFrame| frame.parent.as_deref() == Some(id);
        while let Some(child) = self.inner.iter().find(is_child) {
            self.remove(&child.id.clone());
        }
    }

    fn update(&mut self, id: &str, change: impl FnOnce(&mut TrackedFrame)) {
        if let Some(frame) = self.all_mut().find(|frame| frame.id == id) {
            change(frame);
        }
    }

    fn all(&self) -> impl Iterator<Item = &TrackedFrame> {
        std::iter::once(&self.main).chain(&self.inner)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut TrackedFrame> {
        std::iter::once(&mut self.main).chain(&mut self.inner)
    }
}
