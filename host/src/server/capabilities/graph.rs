//! The `graph` capability: reading the stored map of the app.

use std::sync::Arc;

use miette::Diagnostic;
use scout_model::id::ScreenId;
use scout_plan::graph::Edge;
use scout_plan::run::{Run, Uncovered};
use wasmtime::Result;
use wasmtime::component::Resource;

use crate::export::playwright_test;
use crate::plugins::bindings::wit::graph::{self, Source};
use crate::plugins::bindings::wit::{atlas, observation};
use crate::plugins::{convert, records};
use crate::server::call::{Answer, Host};
use crate::server::resources::Backed;
use crate::store::runs;

type MapHandle = Resource<graph::AppMap>;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum MapError {
    #[error("the project has no baseline")]
    #[diagnostic(help("a person accepts one with `scout check --update`"))]
    NoBaseline,

    #[error("there is no run yet")]
    #[diagnostic(help("start the app, then call run_check or run `scout check`"))]
    NoRun,
}

pub struct OpenMap {
    source: Source,
    run: Arc<Run>,
}

impl Backed for graph::AppMap {
    type Value = OpenMap;
}

impl Host {
    fn read_map<T>(&mut self, map: &MapHandle, read: impl FnOnce(&Run) -> T) -> Result<T> {
        self.outside(|call, _| Ok(read(&call.resources.get_or_trap(map)?.run)))?
    }
}

impl graph::Host for Host {
    fn export_test(&mut self, finding: String) -> Answer<String> {
        self.serve(|call| playwright_test(call.project(), &call.loaded.registry, &finding))
    }
}

impl graph::HostAppMap for Host {
    fn open(&mut self, wanted: Option<Source>) -> Answer<MapHandle> {
        self.serve(|call| {
            for source in [Source::Run, Source::Baseline] {
                let stored = match source {
                    _ if wanted.is_some_and(|wanted| wanted != source) => None,
                    Source::Run => runs::last_run(call.project())?,
                    Source::Baseline => runs::baseline(call.project())?,
                };
                if let Some(run) = stored {
                    return call.resources.keep(OpenMap { source, run });
                }
            }
            match wanted {
                Some(Source::Baseline) => Err(MapError::NoBaseline.into()),
                Some(Source::Run) | None => Err(MapError::NoRun.into()),
            }
        })
    }

    fn source(&mut self, map: MapHandle) -> Result<Source> {
        Ok(self.data.resources.get_or_trap(&map)?.source)
    }

    fn entry(&mut self, map: MapHandle) -> Result<String> {
        self.read_map(&map, |run| run.graph.entry.to_string())
    }

    fn screens(&mut self, map: MapHandle, id: Option<String>) -> Result<Vec<atlas::Screen>> {
        let id = id.map(ScreenId::from);
        self.read_map(&map, |run| {
            let screens = run.graph.screens.iter();
            screens
                .filter(|screen| id.as_ref().is_none_or(|id| screen.id == *id))
                .map(|screen| records::screen(screen, |id| run.is_reachable(id)))
                .collect()
        })
    }

    fn outlines(&mut self, map: MapHandle) -> Result<Vec<graph::Outline>> {
        self.read_map(&map, |run| {
            run.graph
                .screen_ids()
                .into_iter()
                .map(|id| outline(run, id))
                .collect()
        })
    }

    fn controls(
        &mut self,
        map: MapHandle,
        screen: String,
        context: String,
    ) -> Result<Vec<atlas::KnownControl>> {
        self.read_map(&map, |run| {
            let screen = run.graph.screen(&screen.into(), &context);
            let controls = screen.iter().flat_map(|screen| &screen.controls);
            controls.map(records::known_control).collect()
        })
    }

    fn edges(&mut self, map: MapHandle, screen: Option<String>) -> Result<Vec<atlas::Edge>> {
        let screen = screen.map(ScreenId::from);
        let is_wanted = |edge: &&Edge| {
            screen
                .as_ref()
                .is_none_or(|screen| edge.from == *screen || edge.to == *screen)
        };
        self.read_map(&map, |run| {
            run.graph.edges.iter().filter(is_wanted).map(edge).collect()
        })
    }

    fn findings(&mut self, map: MapHandle) -> Result<Vec<observation::Finding>> {
        self.read_map(&map, |run| {
            run.findings.iter().map(convert::finding).collect()
        })
    }

    fn uncovered(&mut self, map: MapHandle) -> Result<Vec<graph::Uncovered>> {
        self.read_map(&map, |run| {
            run.uncovered().into_iter().map(uncovered).collect()
        })
    }

    fn shortest(
        &mut self,
        map: MapHandle,
        from: String,
        to: String,
    ) -> Result<Option<Vec<atlas::Edge>>> {
        self.read_map(&map, |run| {
            let edges = run.graph.shortest(&from.into(), &to.into())?;
            Some(edges.iter().map(edge).collect())
        })
    }

    fn drop(&mut self, map: MapHandle) -> Result<()> {
        self.data.resources.release(map)
    }
}

fn outline(run: &Run, id: &ScreenId) -> graph::Outline {
    let edges = run.graph.edges_from(id);
    let loops = edges.iter().filter(|edge| edge.to == *id).count();
    graph::Outline {
        id: id.to_string(),
        exits: (edges.len() - loops) as u32,
        loops: loops as u32,
        reachable: run.is_reachable(id),
    }
}

fn edge(edge: &Edge) -> atlas::Edge {
    atlas::Edge {
        context: edge.context.clone(),
        from: edge.from.to_string(),
        action: convert::action(&edge.action),
        to: edge.to.to_string(),
        api: edge.api.clone(),
        delayed: edge.delayed,
        safety: edge.safety.to_string(),
        extras: edge
            .held
            .iter()
            .map(|write| convert::extra("held", write))
            .collect(),
    }
}

fn uncovered(control: Uncovered) -> graph::Uncovered {
    graph::Uncovered {
        reason: control.reason.to_string(),
        screen: control.screen.into(),
        element: control.element.into(),
    }
}
