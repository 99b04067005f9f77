//! Looks at a tab, and remembers where the controls that it saw are.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use futures::future::join_all;
use scout_browser::{BrowserError, Frame, Scan, Sight, Tab, VisibleFrame};
use scout_model::control::{Control, Flag};
use scout_model::page::{LiveContent, Page};
use scout_model::step::Activity;
use scout_policy::identity::name_controls;
use scout_policy::own_records::endangers_app;
use scout_policy::redaction::redact_page;
use scout_policy::site::screen_id;
use url::Url;

use super::controls::{KnownElements, PlacedFrame, renumbered};
use super::numbers::Element;
use super::ownership::is_own_frame;
use crate::step::error::{Result, StepError};
use crate::step::exploration::Exploration;
use crate::step::setup::StepSetup;

const EMPTY_DOCUMENT: &str = "about:blank";

pub struct Observer {
    /// How much each look takes in.
    pub sight: Sight,
    setup: Arc<StepSetup>,
    exploration: Arc<Exploration>,
    latest: Option<Arc<Page>>,
    elements: KnownElements,
    /// The number of each frame's element in its parent, by the frame's document.
    frame_elements: HashMap<String, u32>,
    /// The app's origins that this tab has shown, and that may therefore have stored something.
    visited_origins: HashSet<String>,
}

impl Observer {
    pub fn new(setup: Arc<StepSetup>, exploration: Arc<Exploration>) -> Self {
        Self {
            setup,
            exploration,
            latest: None,
            sight: Sight::Check,
            elements: KnownElements::default(),
            frame_elements: HashMap::new(),
            visited_origins: HashSet::new(),
        }
    }

    /// The page as it was last seen.
    pub fn latest(&self) -> Option<&Arc<Page>> {
        self.latest.as_ref()
    }

    /// Forgets the page, and gives the origins that the tab has shown since the last call.
    pub fn start_over(&mut self) -> HashSet<String> {
        self.latest = None;
        std::mem::take(&mut self.visited_origins)
    }

    /// Observes the page as it is now.
    pub async fn look(&mut self, tab: &Tab) -> Result<Arc<Page>> {
        self.look_with(tab, self.sight).await
    }

    /// Likewise, with its outline.
    pub async fn read(&mut self, tab: &Tab) -> Result<Arc<Page>> {
        self.look_with(tab, Sight::Reader).await
    }

    async fn look_with(&mut self, tab: &Tab, sight: Sight) -> Result<Arc<Page>> {
        let mut deadline = Instant::now() + self.setup.patience.timeout;
        loop {
            match self.scan(tab, sight).await {
                Ok(page) => return Ok(self.latest.insert(Arc::new(page)).clone()),
                Err(StepError::Browser(BrowserError::Gone))
                    if tab.fault().is_none() && Instant::now() < deadline =>
                {
                    tab.await_change().await;
                    // The step's own settling notes what is left open.
                    let mut unnoted = Activity::default();
                    self.setup
                        .patience
                        .wait(tab, &mut deadline, &mut unnoted)
                        .await?;
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The element of a control that was seen.
    pub fn locate(&self, tab: &Tab, control: &Control) -> Result<Element> {
        let element = self.elements.locate(control.number, tab.frames());
        element.ok_or(StepError::Stale(control.number))
    }

    /// The `iframe` element that shows a frame; nothing for the main frame.
    pub async fn frame_element(
        &mut self,
        tab: &Tab,
        frame: &Frame,
    ) -> Result<Option<Element>, BrowserError> {
        if frame.parent.is_none() {
            return Ok(None);
        }
        let parent = tab.parent_of(frame).ok_or(BrowserError::Gone)?;
        let number = match self.frame_elements.get(&frame.document) {
            Some(&number) => number,
            None => parent.frame_element(frame).await?,
        };
        self.frame_elements.insert(frame.document.clone(), number);
        Ok(Some(Element {
            frame: parent,
            number,
        }))
    }

    async fn scan(&mut self, tab: &Tab, sight: Sight) -> Result<Page> {
        if let Some(fault) = tab.fault() {
            return Err(fault.into());
        }
        let frames = tab.frames();
        self.forget_all_but(&frames);
        let scans = join_all(frames.iter().map(|frame| frame.scan(sight))).await;
        let mut scans = frames.iter().zip(scans);

        let (main, main_scan) = scans.next().ok_or(BrowserError::Gone)?;
        let mut main_scan = match main_scan {
            // The first, empty document of a tab has no page script.
            Err(BrowserError::NoScript) if !main.url.starts_with("http") => {
                return self.name(empty_page(main), EMPTY_DOCUMENT);
            }
            scan => scan?,
        };
        let route = std::mem::take(&mut main_scan.route);
        let mut shown = HashMap::from([(main.id.clone(), std::mem::take(&mut main_scan.frames))]);
        let mut page = self.page_of(tab, main, 0, main_scan).await;

        for ((frame, scan), index) in scans.zip(1..) {
            // A frame that cannot be scanned does not keep the rest of the page from being seen.
            let Some(mut scan) = tab.tolerate(scan) else {
                continue;
            };
            let Some(visible) = self.visible_frame(tab, frame, &shown).await else {
                continue;
            };
            let mut inner_frames = std::mem::take(&mut scan.frames);
            for inner in &mut inner_frames {
                inner.behind = visible.behind;
            }
            let framed = self.page_of(tab, frame, index, scan).await;
            append_frame(&mut page, framed, &visible);
            shown.insert(frame.id.clone(), inner_frames);
        }
        self.name(page, &route)
    }

    fn forget_all_but(&mut self, frames: &[Frame]) {
        self.elements.keep_only(frames);
        self.frame_elements
            .retain(|document, _| frames.iter().any(|frame| frame.document == *document));
    }

    /// How a frame is shown in its parent, if it can be seen. `shown` is by the parent's ID.
    async fn visible_frame(
        &mut self,
        tab: &Tab,
        frame: &Frame,
        shown: &HashMap<String, Vec<VisibleFrame>>,
    ) -> Option<VisibleFrame> {
        let element = tab.tolerate(self.frame_element(tab, frame).await)??;
        let mut siblings = shown.get(&element.frame.id)?.iter();
        siblings
            .find(|visible| visible.element == element.number)
            .cloned()
    }

    /// One frame's part of the page, not yet named.
    async fn page_of(&mut self, tab: &Tab, frame: &Frame, index: u32, scan: Scan) -> Page {
        let is_own = is_own_frame(&self.setup.site, tab, frame);
        if is_own && frame.origin.starts_with("http") {
            self.visited_origins.insert(frame.origin.clone());
        }
        let placed = PlacedFrame {
            tab,
            frame,
            index,
            is_own,
            sight: self.sight,
        };
        // Another site's layout is not the app's to answer for.
        let is_judged = is_own || frame.parent.is_none();
        let elements: Vec<u32> = scan
            .controls
            .iter()
            .map(|control| control.element)
            .collect();
        let controls = self
            .elements
            .adopt(&self.setup, &placed, scan.controls)
            .await;
        let outline = renumbered(scan.outline, &elements, &controls);
        Page {
            overlay: scan.overlay,
            url: scan.url,
            title: scan.title,
            lang: scan.lang,
            is_html: scan.is_html,
            modal: scan.modal,
            may_load_more: scan.may_load_more,
            headings: scan.headings,
            messages: scan.messages,
            controls,
            marked: scan.marked,
            exposed: scan.exposed,
            live: LiveContent {
                document: frame.document.clone(),
                texts: scan.texts,
                long_texts: scan.long_texts.into_iter().collect(),
                quoted: scan.quoted,
                pictures: scan.pictures,
                dev_error: scan.dev_error,
                dialog_prose: scan.overlay_prose.unwrap_or_default(),
                layout: if is_judged {
                    scan.layout
                } else {
                    Default::default()
                },
                storage: scan.storage,
                sheets: scan.sheets,
                outline,
            },
            ..Page::default()
        }
    }

    /// Redacts a page, and gives it and its controls their IDs. `address` is the page's URL
    /// without a fragment that only names an element.
    fn name(&self, mut page: Page, address: &str) -> Result<Page> {
        let setup = &self.setup;
        redact_page(&setup.secrets, &mut page);
        let text = setup.secrets.redacted_url(address);
        let url = Url::parse(&text).map_err(|cause| StepError::NotAUrl { text, cause })?;
        page.route = setup.site.page_route(&url);
        page.screen = screen_id(&page.route, page.overlay.as_deref());
        name_controls(&mut page, setup.site.edition);
        let dangers: Vec<bool> = self.exploration.with_additions(|own| {
            let is_danger = |control| endangers_app(&setup.policy, &page, control, own);
            page.controls.iter().map(is_danger).collect()
        });
        for (control, is_danger) in page.controls.iter_mut().zip(dangers) {
            if is_danger {
                control.flags |= Flag::Destructive;
            }
        }
        Ok(page)
    }
}

fn empty_page(main: &Frame) -> Page {
    let mut page = Page {
        url: EMPTY_DOCUMENT.into(),
        ..Page::default()
    };
    page.live.document = main.document.clone();
    page
}

fn append_frame(page: &mut Page, framed: Page, visible: &VisibleFrame) {
    for mut control in framed.controls {
        control.flags |= Flag::Framed;
        control.flags -= Flag::Behind;
        if visible.behind {
            control.flags |= Flag::Behind;
        }
        let landmarks = format!("{}/frame/{}", visible.landmarks, control.detail.landmarks);
        control.detail.landmarks = landmarks.trim_matches('/').into();
        page.controls.push(control);
    }
    page.messages.extend(framed.messages);
    page.marked.extend(framed.marked);
    page.headings.extend(framed.headings);
    page.live.sheets.extend(framed.live.sheets);
    // A frame often previews what somebody wrote.
    let known = page.live.texts.len();
    page.live
        .quoted
        .extend(known..known + framed.live.texts.len());
    page.live.texts.extend(framed.live.texts);
    for (index, text) in framed.live.long_texts {
        page.live.long_texts.insert(known + index, text);
    }
    if !(page.modal && visible.behind) {
        page.live.outline.extend(framed.live.outline);
    }
    let layout = &mut page.live.layout;
    layout
        .overflowing_boxes
        .extend(framed.live.layout.overflowing_boxes);
    layout.images.extend(framed.live.layout.images);
}
