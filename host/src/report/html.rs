//! The report as one page that needs no network. The scripts in `page/` draw it from the data that this embeds.

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::places::{Place, places};
use super::{IntentLine, Report};
use crate::graph::diff::Change;
use crate::graph::run::{Uncovered, screenshot_file};
use crate::graph::{Edge, KnownControl, Safety, Screen};
use crate::model::finding::Finding;
use crate::model::step::Move;
use crate::model::text::join_modules;
use crate::project::{Project, RUN_FOLDER};

pub const FILE: &str = "report.html";
/// Browsers are slow to open a larger page. Past it, only screens with findings keep their pictures.
const PICTURE_BYTES: usize = 48 << 20;

const MODULES: [&str; 6] = [
    include_str!("page/data.js"),
    include_str!("page/layout.js"),
    include_str!("page/lists.js"),
    include_str!("page/map.js"),
    include_str!("page/screen.js"),
    include_str!("page/main.js"),
];

/// `page/data.js` describes these for the scripts.
#[derive(Serialize)]
struct Data<'a> {
    entry: &'a str,
    viewport: [u32; 2],
    steps: u32,
    caveats: Vec<String>,
    partial: bool,
    screens: Vec<ShownScreen<'a>>,
    findings: Vec<ShownFinding<'a>>,
    changes: &'a Option<Vec<Change>>,
    intent: &'a [IntentLine],
    uncovered: Vec<Uncovered>,
}

#[derive(Serialize)]
struct ShownScreen<'a> {
    id: &'a str,
    context: &'a str,
    title: &'a str,
    way: Vec<String>,
    picture: Option<String>,
    actions: Vec<ShownAction<'a>>,
    /// Where its shared links led on other screens.
    links: Vec<&'a str>,
}

#[derive(Serialize)]
struct ShownAction<'a> {
    label: String,
    to: &'a str,
    api: &'a [String],
    safety: Safety,
    delayed: bool,
}

#[derive(Serialize)]
struct ShownFinding<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    places: Vec<Place>,
}

pub fn write(report: &Report, project: &Project) -> Result<()> {
    let script = format!("(() => {{ 'use strict';\n{}}})()", join_modules(&MODULES));
    // In a script element only `<` can begin markup, and JSON has it only inside strings.
    let data = serde_json::to_string(&data(report, project))?.replace('<', "\\u003c");
    let page = format!(
        include_str!("page/frame.html"),
        script_hash = BASE64.encode(Sha256::digest(&script)),
        style = include_str!("page/style.css"),
        data = data,
        script = script,
    );
    project.write_run_file(FILE, page.as_bytes())
}

fn data<'a>(report: &'a Report, project: &Project) -> Data<'a> {
    let (run, viewport) = (&report.run, project.config.viewport);
    let findings: Vec<ShownFinding> = run
        .findings
        .iter()
        .map(|finding| ShownFinding {
            finding,
            places: places(&run.graph, finding),
        })
        .collect();

    let mut room = PICTURE_BYTES;
    let screens = run.graph.screens.iter().enumerate().map(|(index, screen)| {
        let Screen {
            id,
            context,
            title,
            way,
            controls,
        } = screen;
        let is_faulty = || {
            findings
                .iter()
                .flat_map(|finding| &finding.places)
                .any(|place| place.screen == index)
        };
        let path = format!("{RUN_FOLDER}/{}", screenshot_file(id, context));
        let picture = (room > 0 || is_faulty())
            .then(|| project.fence.read(&path, 16 << 20).ok().flatten())
            .flatten();
        room = room.saturating_sub(picture.as_ref().map_or(0, Vec::len));
        let action = |edge: &'a Edge| {
            let Edge {
                action,
                to,
                api,
                safety,
                delayed,
                ..
            } = edge;
            ShownAction {
                label: label(action, controls),
                to,
                api,
                safety: *safety,
                delayed: *delayed,
            }
        };
        ShownScreen {
            id,
            context,
            title,
            way: way.iter().map(Move::to_string).collect(),
            picture: picture.map(|bytes| BASE64.encode(bytes)),
            actions: run
                .graph
                .edges_from(id)
                .iter()
                .filter(|edge| edge.context == *context)
                .map(action)
                .collect(),
            links: controls
                .iter()
                .filter_map(|control| control.leads_to.as_deref())
                .collect(),
        }
    });
    Data {
        entry: &run.graph.entry,
        viewport: [viewport.width.get(), viewport.height.get()],
        steps: run.steps,
        caveats: report.caveats(),
        partial: run.partial.is_some(),
        screens: screens.collect(),
        findings,
        changes: &report.changes,
        intent: &report.intent,
        uncovered: run.uncovered(),
    }
}

/// The action with its control's name in place of the ID: `click “Place order”`.
fn label(action: &Move, controls: &[KnownControl]) -> String {
    let named = controls
        .iter()
        .find(|control| control.id == action.target && !control.name.is_empty());
    let target = named.map_or(action.target.clone(), |control| {
        format!("“{}”", control.name)
    });
    Move {
        target,
        ..action.clone()
    }
    .to_string()
}
