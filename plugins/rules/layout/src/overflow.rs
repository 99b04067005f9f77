//! Content that does not fit: a page that scrolls sideways, and text that is cut off.

use scout_measure as measure;
use scout_sdk::layout::{self, Edges, Moment, OverflowingBox, TextRun, WideDocument};
use scout_sdk::observation::Severity;
use scout_sdk::rule::{Defect, Expectation};

pub fn defects(at: Moment) -> Vec<Defect> {
    let document = layout::document_overflow(at);
    let boxes = layout::overflowing_boxes(at);
    let sideways = document.iter().filter_map(sideways_scroll);
    let clipped = boxes.iter().filter_map(clipped_text);
    sideways
        .chain(clipped)
        .take(measure::MOST_MEASUREMENTS)
        .collect()
}

fn sideways_scroll(document: &WideDocument) -> Option<Defect> {
    let cause = measure::sideways_scroll(&measure::WideDocument {
        client_width: document.client_width,
        scroll_width: document.scroll_width,
        root_overflow: &document.root_overflow,
        body_overflow: &document.body_overflow,
        widest: document.widest.as_deref(),
    })?;
    let message = format!("The page scrolls sideways, because of {cause}");
    Some(Defect::new(Severity::Warning, message).expecting(Expectation::PageFitsItsWidth))
}

fn clipped_text(element: &OverflowingBox) -> Option<Defect> {
    let text = measure::clipped_text(&measure::OverflowingBox {
        tag: &element.tag,
        edges: edges(element.edges),
        client_width: element.client_width,
        client_height: element.client_height,
        scroll_width: element.scroll_width,
        scroll_height: element.scroll_height,
        overflow_x: &element.overflow_x,
        overflow_y: &element.overflow_y,
        text_overflow: &element.text_overflow,
        line_clamp: &element.line_clamp,
        text_indent: &element.text_indent,
        has_mask: element.has_mask,
        font_size: element.font_size,
        texts: element.texts.iter().map(text_run).collect(),
    })?;
    let message = format!("The text \"{text}\" is cut off with no ellipsis");
    Some(
        Defect::new(Severity::Warning, message)
            .expecting(Expectation::untestable(crate::DEPENDS_ON_FONTS)),
    )
}

fn text_run(run: &TextRun) -> measure::TextRun<'_> {
    measure::TextRun {
        text: &run.text,
        edges: edges(run.edges),
    }
}

fn edges(edges: Edges) -> measure::Edges {
    measure::Edges {
        left: edges.left,
        top: edges.top,
        right: edges.right,
        bottom: edges.bottom,
    }
}
