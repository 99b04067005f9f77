//! The `layout` import, from which a rule gets the text, the geometry and the answers of the steps
//! that it is judging.

use std::sync::Arc;

use scout_model::layout::{Edges, Image, Layout, OverflowingBox, TextRun, WideDocument};
use scout_model::network::KeptAnswer;
use scout_model::page::{LiveContent, Page};
use scout_model::step::Step;

use super::bindings::layout::{self as wit, Moment};
use super::guest::Guest;

/// The pages that a call into a rule can ask about. The default, for a call that judges no step, is
/// none.
#[derive(Default)]
pub struct JudgedPages {
    before: Option<Arc<Page>>,
    after: Option<Arc<Page>>,
    /// As the rule was given them. It has none for steps that were stored.
    path: Vec<JudgedStep>,
    /// Whether the rule has asked for answers to be kept.
    pub wants_answers: bool,
}

struct JudgedStep {
    pages: Vec<Arc<Page>>,
    answers: Vec<Option<KeptAnswer>>,
}

impl JudgedStep {
    fn of(step: &Step) -> Self {
        let requests = step.activity.requests.iter();
        Self {
            pages: step.looks.iter().map(|look| look.page.clone()).collect(),
            answers: requests.map(|one| one.detail.kept_answer.clone()).collect(),
        }
    }
}

impl JudgedPages {
    pub fn of_stored(step: &Step) -> Self {
        Self {
            before: step.before.clone(),
            after: Some(step.page().clone()),
            ..Self::default()
        }
    }

    /// A step on its own is given without the looks that repeat the one before.
    pub fn of_step(step: &Step) -> Self {
        let mut judged = JudgedStep::of(step);
        judged
            .pages
            .dedup_by(|later, earlier| Arc::ptr_eq(later, earlier));
        Self {
            path: vec![judged],
            ..Self::of_stored(step)
        }
    }

    pub fn of_path(path: &[Arc<Step>]) -> Self {
        let last = path.last().map(|step| Self::of_stored(step));
        Self {
            path: path.iter().map(|step| JudgedStep::of(step)).collect(),
            ..last.unwrap_or_default()
        }
    }

    fn layout(&self, at: Moment) -> Option<&Layout> {
        Some(&self.content(at)?.layout)
    }

    fn content(&self, at: Moment) -> Option<&LiveContent> {
        let page = match at {
            Moment::Before => &self.before,
            Moment::After => &self.after,
        };
        Some(&page.as_ref()?.live)
    }
}

impl wit::Host for Guest<JudgedPages> {
    fn document_overflow(&mut self, at: Moment) -> Option<wit::WideDocument> {
        let document = self.data.layout(at)?.wide_document.clone()?;
        Some(wide_document(document))
    }

    fn overflowing_boxes(&mut self, at: Moment) -> Vec<wit::OverflowingBox> {
        let Some(layout) = self.data.layout(at) else {
            return Vec::new();
        };
        let boxes = layout.overflowing_boxes.iter().cloned();
        boxes.map(overflowing_box).collect()
    }

    fn paragraphs(&mut self, at: Moment) -> Vec<wit::Paragraph> {
        let Some(content) = self.data.content(at) else {
            return Vec::new();
        };
        let paragraph = |(index, text): (usize, &String)| wit::Paragraph {
            text: text.clone(),
            quoted: content.quoted.binary_search(&index).is_ok(),
        };
        content.texts.iter().enumerate().map(paragraph).collect()
    }

    fn picture_count(&mut self, at: Moment) -> u32 {
        self.data.content(at).map_or(0, |content| content.pictures)
    }

    fn images(&mut self, at: Moment) -> Vec<wit::Image> {
        let Some(layout) = self.data.layout(at) else {
            return Vec::new();
        };
        layout.images.iter().cloned().map(image).collect()
    }

    fn text(&mut self, step: u32, look: u32) -> Option<String> {
        let page = self
            .data
            .path
            .get(step as usize)?
            .pages
            .get(look as usize)?;
        Some(page.live.whole_text())
    }

    fn keep_answers(&mut self) {
        self.data.wants_answers = true;
    }

    fn answer(&mut self, step: u32, request: u32) -> Result<Option<String>, String> {
        let step = self.data.path.get(step as usize);
        match step.and_then(|step| step.answers.get(request as usize)?.as_ref()) {
            Some(KeptAnswer::Text(text)) => Ok(Some(text.to_string())),
            Some(KeptAnswer::TooLarge) => {
                Err(format!("it is over {} MiB", KeptAnswer::LARGEST >> 20))
            }
            None => Ok(None),
        }
    }
}

fn wide_document(document: WideDocument) -> wit::WideDocument {
    wit::WideDocument {
        client_width: document.client_width,
        scroll_width: document.scroll_width,
        root_overflow: document.root_overflow,
        body_overflow: document.body_overflow,
        widest: document.widest,
    }
}

fn overflowing_box(element: OverflowingBox) -> wit::OverflowingBox {
    wit::OverflowingBox {
        tag: element.tag,
        edges: edges(element.edges),
        client_width: element.client_width,
        client_height: element.client_height,
        scroll_width: element.scroll_width,
        scroll_height: element.scroll_height,
        overflow_x: element.overflow_x,
        overflow_y: element.overflow_y,
        text_overflow: element.text_overflow,
        line_clamp: element.line_clamp,
        text_indent: element.text_indent,
        has_mask: element.has_mask,
        font_size: element.font_size,
        texts: element.texts.into_iter().map(text_run).collect(),
    }
}

fn text_run(run: TextRun) -> wit::TextRun {
    wit::TextRun {
        text: run.text,
        edges: edges(run.edges),
    }
}

fn edges(edges: Edges) -> wit::Edges {
    wit::Edges {
        left: edges.left,
        top: edges.top,
        right: edges.right,
        bottom: edges.bottom,
    }
}

fn image(image: Image) -> wit::Image {
    wit::Image {
        file: image.file,
        width: image.width,
        height: image.height,
        role: image.role,
        naming_attributes: image.naming_attributes,
    }
}
