//! Joins the scans of a tab's frames into one page, and gives its controls their numbers and IDs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::join_all;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::Driver;
use crate::browser::{Fault, Frame, fault_of};
use crate::model::danger::Danger;
use crate::model::identity::name_controls;
use crate::model::page::{Flags, Page};
use crate::model::step::AxeViolation;
use crate::refusal;

/// Each costs a millisecond or so.
const MOST_NAME_LOOKUPS: usize = 40;

/// The tab's numbers for elements. None is given twice, so a number from an earlier document is always stale.
#[derive(Default)]
pub struct Numbers {
    last: u32,
    by_element: HashMap<(Arc<str>, u32), u32>,
    elements: HashMap<u32, (Arc<str>, u32)>,
    /// What the accessibility tree said about controls that seemed to have no name.
    names: HashMap<u32, String>,
    /// The number of each frame's element in its parent, by the frame's document.
    owners: HashMap<String, u32>,
}

#[derive(Deserialize)]
struct Scan {
    page: Page,
    /// The URL without a fragment that only names an element.
    route: String,
    overlay: Option<String>,
    frames: Vec<VisibleFrame>,
}

#[derive(Deserialize)]
struct VisibleFrame {
    number: u32,
    landmarks: String,
    behind: bool,
}

impl Numbers {
    fn of(&mut self, document: &Arc<str>, local: u32) -> u32 {
        *self
            .by_element
            .entry((document.clone(), local))
            .or_insert_with_key(|element| {
                self.last += 1;
                self.elements.insert(self.last, element.clone());
                self.last
            })
    }

    fn keep_only(&mut self, frames: &[Frame]) {
        let is_live = |document: &str| frames.iter().any(|frame| frame.document == document);
        self.by_element.retain(|(document, _), _| is_live(document));
        self.elements.retain(|_, (document, _)| is_live(document));
        self.names
            .retain(|number, _| self.elements.contains_key(number));
        self.owners.retain(|document, _| is_live(document));
    }
}

impl Driver {
    /// Observes the page as it is now.
    pub async fn look(&mut self) -> Result<Arc<Page>> {
        let mut deadline = Instant::now() + Duration::from_secs(4);
        loop {
            match self.scan().await {
                Err(error)
                    if fault_of(&error) == Some(&Fault::Gone)
                        && self.tab.fault().is_none()
                        && Instant::now() < deadline =>
                {
                    self.tab.await_change().await;
                    self.tab.await_network(&mut deadline).await?;
                }
                page => return Ok(self.page.insert(Arc::new(page?)).clone()),
            }
        }
    }

    async fn scan(&mut self) -> Result<Page> {
        self.tab.fault().map_or(Ok(()), Err)?;
        let (main, frames) = (self.tab.main_frame()?, self.tab.frames());
        self.numbers.keep_only(&frames);
        let mut scans = join_all(
            frames
                .iter()
                .map(|frame| self.tab.call::<Scan>(frame, "scan", json!([]))),
        )
        .await
        .into_iter();
        let Scan {
            mut page,
            mut route,
            mut overlay,
            frames: shown,
        } = match scans.next().ok_or(Fault::Gone)? {
            // The first, empty document of a tab has no page script.
            Err(error)
                if matches!(fault_of(&error), Some(Fault::Refused(_)))
                    && !main.url.starts_with("http") =>
            {
                Scan {
                    page: Page {
                        url: "about:blank".into(),
                        ..Page::default()
                    },
                    route: "about:blank".into(),
                    overlay: None,
                    frames: Vec::new(),
                }
            }
            scan => scan?,
        };
        self.adopt_controls(&mut page, &main, 0).await;
        let mut visible = HashMap::from([(main.id.clone(), shown)]);
        for ((index, frame), scan) in (1..).zip(&frames[1..]).zip(scans) {
            let (Ok(mut scan), Ok((parent, number))) = (scan, self.owner_of(frame).await) else {
                continue;
            };
            let Some(element) = visible
                .get(&parent.id)
                .and_then(|all| all.iter().find(|element| element.number == number))
            else {
                continue;
            };
            self.adopt_controls(&mut scan.page, frame, index).await;
            for control in &mut scan.page.controls {
                control.flags.set(Flags::BEHIND, element.behind);
                control.detail.landmarks =
                    format!("{}/frame/{}", element.landmarks, control.detail.landmarks)
                        .trim_matches('/')
                        .into();
            }
            let is_behind = element.behind;
            scan.frames
                .iter_mut()
                .for_each(|inner| inner.behind = is_behind);
            visible.insert(frame.id.clone(), scan.frames);
            page.controls.append(&mut scan.page.controls);
            page.texts.append(&mut scan.page.texts);
            page.messages.append(&mut scan.page.messages);
            page.marked.append(&mut scan.page.marked);
            page.headings.append(&mut scan.page.headings);
            page.measurements.extend(
                scan.page
                    .measurements
                    .into_iter()
                    .filter(|_| self.is_own(frame)),
            );
        }

        let (site, secrets, config) = (
            &self.app.site,
            &self.app.project.secrets,
            &self.app.project.config,
        );
        let names = page
            .marked
            .iter_mut()
            .map(|marked| &mut marked.name)
            .chain(page.measurements.iter_mut().map(|one| &mut one.subject));
        let texts = page
            .texts
            .iter_mut()
            .chain(&mut page.messages)
            .chain(&mut page.headings)
            .chain(&mut page.exposed)
            .chain(&mut overlay);
        texts
            .chain(names)
            .chain([&mut page.title])
            .for_each(|text| secrets.redact(text));
        page.marked
            .iter_mut()
            .for_each(|marked| secrets.redact_name(&mut marked.test_id));
        [&mut page.url, &mut route]
            .into_iter()
            .for_each(|url| secrets.redact_url(url));
        page.screen = site.screen_id(&Url::parse(&route)?, overlay.as_deref());
        page.document = main.document;
        name_controls(&page.screen, &mut page.controls);
        let danger = Danger {
            destructive: &config.destructive,
            safe: &config.safe,
        };
        for control in &mut page.controls {
            control.flags.set(
                Flags::DESTRUCTIVE,
                danger.judge(control, overlay.as_deref()),
            );
        }
        Ok(page)
    }

    /// Turns a frame's own numbers into the tab's, and fills in what the page script cannot know.
    async fn adopt_controls(&mut self, page: &mut Page, frame: &Frame, frame_index: u32) {
        let (app, document, is_own) = (
            self.app.clone(),
            Arc::from(frame.document.as_str()),
            self.is_own(frame),
        );
        if is_own && frame.origin.starts_with("http") {
            self.visited.insert(frame.origin.clone());
        }
        let mut unnamed = Vec::new();
        for control in &mut page.controls {
            let local = control.number;
            control.number = self.numbers.of(&document, local);
            if control.name.is_empty()
                && !control.is(Flags::HIDDEN | Flags::PLAIN)
                && !self.numbers.names.contains_key(&control.number)
            {
                unnamed.push((control.number, local));
            }
        }
        let tab = &self.tab;
        let ask = async |&(number, local): &(u32, u32)| {
            anyhow::Ok((
                number,
                tab.handle(frame, "elementOf", json!([local]))
                    .await?
                    .accessible_name()
                    .await?,
            ))
        };
        let names = join_all(unnamed.iter().take(MOST_NAME_LOOKUPS).map(ask)).await;
        self.numbers.names.extend(names.into_iter().flatten());

        let in_tab = |local: u32| local.wrapping_add(frame_index << 22);
        for control in &mut page.controls {
            if let Some(name) = self
                .numbers
                .names
                .get(&control.number)
                .filter(|_| control.name.is_empty())
            {
                // An icon font's glyph is no name, and neither is the browser's own wording on a file input.
                control.name = if control.role == "file" {
                    String::new()
                } else {
                    name.replace(|letter| ('\u{e000}'..='\u{f8ff}').contains(&letter), "")
                        .trim()
                        .into()
                };
            }
            let detail = &mut control.detail;
            [&mut detail.parent, &mut detail.label_for]
                .into_iter()
                .flatten()
                .for_each(|number| *number = self.numbers.of(&document, *number));
            (detail.form, detail.row, detail.layer) = (
                detail.form.map(in_tab),
                detail.row.map(in_tab),
                in_tab(detail.layer),
            );
            let options = detail
                .options
                .iter_mut()
                .flat_map(|(label, value)| [label, value]);
            options
                .chain(&mut detail.value)
                .chain(&mut detail.stem)
                .chain(&mut detail.section)
                .chain([&mut control.name])
                .for_each(|text| app.project.secrets.redact(text));
            [&mut control.test_id, &mut detail.handle]
                .into_iter()
                .flatten()
                .for_each(|name| app.project.secrets.redact_name(name));
            detail
                .href
                .iter_mut()
                .for_each(|href| app.project.secrets.redact_url(href));
            let target = detail
                .href
                .as_deref()
                .and_then(|href| Url::parse(href).ok());
            let is_outside = target
                .as_ref()
                .is_some_and(|url| !app.site.owns(url) && !matches!(url.scheme(), "data" | "blob"));
            detail.leads_to = target
                .filter(|url| app.site.owns(url) && frame.parent.is_none())
                .map(|url| app.site.screen_id(&url, None));
            control.flags.set(Flags::EXTERNAL, is_outside || !is_own);
        }
    }

    /// Whether a frame shows the app. One with no URL of its own belongs to whoever made it.
    pub(super) fn is_own(&self, frame: &Frame) -> bool {
        let parent = || {
            self.tab
                .frames()
                .into_iter()
                .find(|other| Some(&other.id) == frame.parent.as_ref())
        };
        if frame.url.starts_with("http") {
            self.app.site.owns_text(&frame.url)
        } else {
            self.app.site.owns_text(&frame.origin)
                || (frame.url == "about:srcdoc"
                    && parent().is_some_and(|parent| self.is_own(&parent)))
        }
    }

    /// A frame's parent, and the number there of its element.
    pub(super) async fn owner_of(&mut self, frame: &Frame) -> Result<(Frame, u32)> {
        let parent = self
            .tab
            .frames()
            .into_iter()
            .find(|other| Some(&other.id) == frame.parent.as_ref())
            .ok_or(Fault::Gone)?;
        let number = match self.numbers.owners.get(&frame.document) {
            Some(&number) => number,
            None => {
                self.tab
                    .owner(&parent, frame)
                    .await?
                    .call("numberOf", json!([]))
                    .await?
            }
        };
        self.numbers.owners.insert(frame.document.clone(), number);
        Ok((parent, number))
    }

    /// The frame of a control, and its number there.
    pub(super) fn locate(&self, number: u32) -> Result<(Frame, u32)> {
        let element = self.numbers.elements.get(&number);
        let found = element.and_then(|(document, local)| {
            Some((
                self.tab
                    .frames()
                    .into_iter()
                    .find(|frame| frame.document == **document)?,
                *local,
            ))
        });
        found.ok_or_else(|| stale(number))
    }

    /// Runs the project's copy of axe-core.
    pub async fn run_axe(&self, source: &str) -> Result<Vec<AxeViolation>> {
        self.tab
            .call(&self.tab.main_frame()?, "runAxe", json!([source]))
            .await
    }
}

pub fn stale(number: u32) -> anyhow::Error {
    refusal!("control [{number}] is stale: it is not on the page"; "call browser_snapshot for the current numbers")
}
