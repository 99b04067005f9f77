//! What `scout:plugin@1.0.0` promised, and later versions leave to plugins.
//!
//! Everything else in that version is served by the newest one's code. Nothing is ever added here.

use scout_measure as measure;
use scout_model::finding::Nature;
use scout_model::layout::{Edges, Image, Layout, OverflowingBox, TextRun, WideDocument};

use super::bindings::wit::observation::Measurement;
use super::description::RuleTraits;

/// Whether a built-in rule of this name came with that version.
pub fn had_oracle(oracle: &str) -> bool {
    const ORACLES: [&str; 11] = [
        "a11y",
        "dead-control",
        "double-submit",
        "false-success",
        "layout",
        "network",
        "rule",
        "script",
        "structure",
        "transition",
        "upload",
    ];
    ORACLES.contains(&oracle)
}

/// A rule of this version cannot declare its traits. It has those of the built-in whose oracle it
/// takes over.
pub fn rule_traits(oracle: &str) -> RuleTraits {
    let mut traits = RuleTraits::default();
    match oracle {
        "a11y" => traits.switch = Some("a11y".into()),
        "network" => traits.settings.push("allow4xx".into()),
        "script" => traits.settings.push("ignoreConsole".into()),
        _ => {}
    }
    traits.judges_page = matches!(oracle, "a11y" | "layout" | "structure");
    if matches!(oracle, "structure" | "transition") {
        traits.nature = Nature::Change;
    }
    traits
}

/// A page's `measurements`. Plugins of every version get them, so that one which reads them does
/// not go blind by being compiled again.
pub fn measurements(layout: &Layout) -> Vec<Measurement> {
    let sideways = layout.wide_document.iter().filter_map(sideways_scroll);
    let clipped = layout.overflowing_boxes.iter().filter_map(clipped_text);
    let unnamed = layout.images.iter().filter_map(unnamed_image);
    let all = sideways.chain(clipped).chain(unnamed);
    all.take(measure::MOST_MEASUREMENTS).collect()
}

fn sideways_scroll(document: &WideDocument) -> Option<Measurement> {
    let subject = measure::sideways_scroll(&measure::WideDocument {
        client_width: document.client_width,
        scroll_width: document.scroll_width,
        root_overflow: &document.root_overflow,
        body_overflow: &document.body_overflow,
        widest: document.widest.as_deref(),
    })?;
    let kind = "sideways-scroll".into();
    Some(Measurement { kind, subject })
}

fn clipped_text(element: &OverflowingBox) -> Option<Measurement> {
    let subject = measure::clipped_text(&measure::OverflowingBox {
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
    let kind = "clipped-text".into();
    Some(Measurement { kind, subject })
}

fn unnamed_image(image: &Image) -> Option<Measurement> {
    let subject = measure::unnamed_image(&measure::Image {
        file: image.file.as_deref(),
        width: image.width,
        height: image.height,
        role: image.role.as_deref(),
        naming_attributes: &image.naming_attributes,
    })?;
    let kind = "unnamed-image".into();
    Some(Measurement { kind, subject })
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
