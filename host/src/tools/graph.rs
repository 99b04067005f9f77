//! The `graph` capability.

use std::sync::Arc;

use wasmtime::Result;
use wasmtime::component::Resource;

use super::call::{Answer, Host};
use crate::graph::Edge;
use crate::graph::run::Run;
use crate::refuse;
use crate::sandbox::bindings::wit::graph::{self, Source};
use crate::sandbox::bindings::wit::{atlas, observation};
use crate::sandbox::convert;
use crate::walk::records::{known_control, screen_record};

type MapHandle = Resource<graph::AppMap>;

impl Host {
    fn read_map<T>(&mut self, map: &MapHandle, read: impl FnOnce(&Run) -> T) -> Result<T> {
        self.outside(|call, _| Ok(read(&call.resources.get::<(Source, Arc<Run>)>(map)?.1)))?
    }
}

impl graph::Host for Host {}

impl graph::HostAppMap for Host {
    fn open(&mut self, source: Option<Source>) -> Answer<MapHandle> {
        self.serve(|call| {
            let project = &call.current.project;
            let run = if source == Some(Source::Baseline) { None } else { Run::last(project)? };
            let baseline = if source == Some(Source::Run) || run.is_some() { None } else { Run::baseline(project)? };
            match (run.map(|run| (Source::Run, run)).or(baseline.map(|run| (Source::Baseline, run))), source) {
                (Some(map), _) => call.resources.keep(map),
                (None, Some(Source::Baseline)) => {
                    refuse!("the project has no baseline"; "a person accepts one with `scout check --update`")
                }
                (None, _) => refuse!("there is no run yet"; "start the app, then call run_check or run `scout check`"),
            }
        })
    }

    fn source(&mut self, map: MapHandle) -> Result<Source> {
        Ok(self.data.resources.get::<(Source, Arc<Run>)>(&map)?.0)
    }

    fn entry(&mut self, map: MapHandle) -> Result<String> {
        self.read_map(&map, |run| run.graph.entry.clone())
    }

    fn screens(&mut self, map: MapHandle, id: Option<String>) -> Result<Vec<atlas::Screen>> {
        self.read_map(&map, |run| {
            let wanted = run
                .graph
                .screens
                .iter()
                .filter(|screen| id.as_ref().is_none_or(|id| screen.id == *id));
            wanted
                .map(|screen| screen_record(screen, run.is_reachable(&screen.id)))
                .collect()
        })
    }

    fn outlines(&mut self, map: MapHandle) -> Result<Vec<graph::Outline>> {
        self.read_map(&map, |run| {
            let outline = |id: &str| {
                let edges = run.graph.edges_from(id);
                let loops = edges.iter().filter(|edge| edge.to == id).count() as u32;
                graph::Outline {
                    id: id.into(),
                    exits: edges.len() as u32 - loops,
                    loops,
                    reachable: run.is_reachable(id),
                }
            };
            run.graph.screen_ids().into_iter().map(outline).collect()
        })
    }

    fn controls(
        &mut self,
        map: MapHandle,
        screen: String,
        context: String,
    ) -> Result<Vec<atlas::KnownControl>> {
        self.read_map(&map, |run| {
            run.graph
                .screen(&screen, &context)
                .iter()
                .flat_map(|screen| &screen.controls)
                .map(known_control)
                .collect()
        })
    }

    fn edges(&mut self, map: MapHandle, screen: Option<String>) -> Result<Vec<atlas::Edge>> {
        let touches = |edge: &&Edge| {
            screen
                .as_ref()
                .is_none_or(|screen| edge.from == *screen || edge.to == *screen)
        };
        self.read_map(&map, |run| {
            run.graph
                .edges
                .iter()
                .filter(touches)
                .cloned()
                .map(edge_record)
                .collect()
        })
    }

    fn findings(&mut self, map: MapHandle) -> Result<Vec<observation::Finding>> {
        self.read_map(&map, |run| {
            run.findings.iter().cloned().map(convert::finding).collect()
        })
    }

    fn uncovered(&mut self, map: MapHandle) -> Result<Vec<graph::Uncovered>> {
        self.read_map(&map, |run| {
            run.uncovered()
                .into_iter()
                .map(|one| graph::Uncovered {
                    reason: one.reason.name(),
                    screen: one.screen,
                    element: one.element,
                })
                .collect()
        })
    }

    fn shortest(
        &mut self,
        map: MapHandle,
        from: String,
        to: String,
    ) -> Result<Option<Vec<atlas::Edge>>> {
        self.read_map(&map, |run| {
            Some(
                run.graph
                    .shortest(&from, &to)?
                    .into_iter()
                    .map(edge_record)
                    .collect(),
            )
        })
    }

    fn drop(&mut self, map: MapHandle) -> Result<()> {
        self.data.resources.release(&map)
    }
}

fn edge_record(
    Edge {
        from,
        context,
        action,
        to,
        api,
        delayed,
        safety,
    }: Edge,
) -> atlas::Edge {
    let safety = format!("{safety:?}").to_lowercase();
    atlas::Edge {
        context,
        from,
        action: convert::action(&action),
        to,
        api,
        delayed,
        safety,
        extras: Vec::new(),
    }
}
