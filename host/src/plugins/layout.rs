//! The `layout` import, from which a rule gets the text and the geometry of the step that it is judging.

use std::sync::Arc;

use scout_model::layout::{Edges, Image, Layout, OverflowingBox, TextRun, WideDocument};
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
}

impl JudgedPages {
    pub fn of(step: &Step) -> Self {
        Self {
            before: step.before.clone(),
            after: Some(step.page().clone()),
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
