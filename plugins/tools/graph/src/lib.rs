//! Reads the map: `get_graph`, `get_node`, `plan_path`, `get_failures` and `get_uncovered`.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use scout_sdk::host::graph::{self, AppMap, Edge, Outline};
use scout_sdk::observation::Finding;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::edge::screens_named;
use scout_tool_kit::finding_json;
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use serde::Deserialize;

#[derive(Deserialize, JsonSchema, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Source {
    Run,
    Baseline,
}

fn open(source: Option<Source>) -> Result<AppMap> {
    Ok(AppMap::open(source.map(|source| match source {
        Source::Run => graph::Source::Run,
        Source::Baseline => graph::Source::Baseline,
    }))?)
}

/// The screens on which a finding shows. A place is `load SCREEN` or `SCREEN → ACTION`, perhaps after `[context] `.
fn screens_of(finding: &Finding) -> BTreeSet<&str> {
    let places = finding.at.iter().map(|at| {
        at.strip_prefix('[')
            .and_then(|rest| rest.split_once("] "))
            .map_or(at.as_str(), |(_, at)| at)
    });
    places
        .map(|at| {
            at.strip_prefix("load ")
                .unwrap_or_else(|| at.split(" → ").next().unwrap_or(at))
        })
        .collect()
}

/// List the app's screens, with counts of their actions and findings. Start here.
#[derive(Deserialize, JsonSchema)]
struct GetGraph {
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetGraph {
    const NAME: &str = "get_graph";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let map = open(self.source)?;
        let (screens, findings) = (map.outlines(), map.findings());
        let mut found: BTreeMap<&str, usize> = BTreeMap::new();
        findings
            .iter()
            .flat_map(screens_of)
            .for_each(|screen| *found.entry(screen).or_default() += 1);
        let edges: u32 = screens
            .iter()
            .map(|screen| screen.exits + screen.loops)
            .sum();
        let source = if map.source() == graph::Source::Run {
            "run"
        } else {
            "baseline"
        };
        let mut result = json!({ "source": source, "entry": map.entry(), "edges": edges });
        let rows = screens.iter().map(|Outline { id, exits, loops, reachable }| {
            json!({ "id": id, "actionsOut": exits, "actionsInPlace": loops, "findings": found.get(id.as_str()).unwrap_or(&0), "reachable": reachable })
        });
        self.paging.put(&mut result, "screens", rows, MOST_BYTES);
        Ok(result.into())
    }
}

/// Describe one screen: the way to it, its controls, where its actions lead, and its findings.
#[derive(Deserialize, JsonSchema)]
struct GetNode {
    /// A screen ID from get_graph
    id: String,
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetNode {
    const NAME: &str = "get_node";
    const HINTS: Hints = GetGraph::HINTS;

    fn run(self) -> Result<Reply> {
        let (map, id) = (open(self.source)?, self.id.as_str());
        let screens = screens_named(&map, id)?;
        let edges = map.edges(Some(id));
        let with_context = |mut row: Value, edge: &Edge| {
            if screens.len() > 1 {
                row["context"] = json!(edge.context);
            }
            row
        };
        let actions = edges.iter().filter(|edge| edge.from == id).map(|edge| {
            let Edge {
                to,
                action,
                api,
                delayed,
                safety,
                ..
            } = edge;
            let row = json!({ "to": to, "action": action.to_string(), "element": action.target,
                "api": api, "delayed": delayed, "safety": safety });
            with_context(row, edge)
        });
        let ways_in = edges.iter().filter(|edge| edge.from != id);
        let ways_in = ways_in.map(|edge| {
            with_context(
                json!({ "from": edge.from, "action": edge.action.to_string() }),
                edge,
            )
        });
        let findings = map.findings();
        let findings = findings
            .iter()
            .filter(|finding| screens_of(finding).contains(id))
            .map(finding_json);
        let mut seen = BTreeSet::new();
        let controls = screens
            .iter()
            .flat_map(|screen| map.controls(id, &screen.context))
            .filter(|control| seen.insert(control.id.clone()));
        let controls = controls
            .map(|control| json!({ "id": control.id, "role": control.role, "name": control.name }));

        let way: Vec<String> = screens[0].way.iter().map(ToString::to_string).collect();
        let mut result = json!({ "id": id, "howToGetHere": way });
        let lists: [(&str, Vec<Value>, usize); 4] = [
            ("actions", actions.collect(), 3),
            ("waysIn", ways_in.collect(), 1),
            ("findings", findings.collect(), 2),
            ("controls", controls.collect(), 2),
        ];
        for (key, rows, eighths) in lists {
            self.paging
                .put(&mut result, key, rows.into_iter(), MOST_BYTES * eighths / 8);
        }
        Ok(result.into())
    }
}

/// Give the shortest observed way between two screens.
#[derive(Deserialize, JsonSchema)]
struct PlanPath {
    to: String,
    /// Default: the entry
    from: Option<String>,
    source: Option<Source>,
}

impl Tool for PlanPath {
    const NAME: &str = "plan_path";
    const HINTS: Hints = GetGraph::HINTS;

    fn run(self) -> Result<Reply> {
        let map = open(self.source)?;
        let (from, to) = (self.from.unwrap_or_else(|| map.entry()), self.to);
        let Some(way) = map.shortest(&from, &to) else {
            screens_named(&map, &from)?;
            screens_named(&map, &to)?;
            refuse!("no observed way leads from {from} to {to}"; "get_node shows how {to} was reached, and get_uncovered what was not walked");
        };
        let step = |edge: &Edge| json!({ "from": edge.from, "action": edge.action.to_string(), "to": edge.to });
        Ok(
            json!({ "from": from, "to": to, "steps": way.iter().map(step).collect::<Vec<_>>() })
                .into(),
        )
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Error,
    Warning,
    Info,
}

/// List the last check's findings, worst first, with steps that reproduce each.
#[derive(Deserialize, JsonSchema)]
struct GetFailures {
    /// Only this severity
    severity: Option<Severity>,
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetFailures {
    const NAME: &str = "get_failures";
    const HINTS: Hints = GetGraph::HINTS;

    fn run(self) -> Result<Reply> {
        use scout_sdk::observation::Severity::{Error, Info, Warning};
        let wanted = self.severity.map(|severity| match severity {
            Severity::Error => Error,
            Severity::Warning => Warning,
            Severity::Info => Info,
        });
        let mut findings = open(self.source)?.findings();
        findings.retain(|finding| wanted.is_none_or(|wanted| finding.severity == wanted));
        Ok(self
            .paging
            .list("findings", findings.iter().map(finding_json))
            .into())
    }
}

/// List the controls that the check did not walk, by reason.
#[derive(Deserialize, JsonSchema)]
struct GetUncovered {
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetUncovered {
    const NAME: &str = "get_uncovered";
    const HINTS: Hints = GetGraph::HINTS;

    fn run(self) -> Result<Reply> {
        let mut uncovered = open(self.source)?.uncovered();
        // Repeats are many and matter least, so they must not crowd the other reasons off the first page.
        uncovered.sort_by_key(|control| control.reason == "repeat");
        let (shown, note) = self
            .paging
            .take(uncovered.into_iter(), MOST_BYTES, |control| {
                control.screen.len() + control.element.len() + 26
            });
        let mut reasons: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for control in shown {
            reasons
                .entry(control.reason)
                .or_default()
                .push(json!({ "screen": control.screen, "element": control.element }));
        }
        let mut result = json!({ "reasons": reasons });
        if let Some(note) = note {
            result["omitted"] = json!({ "reasons": note });
        }
        Ok(result.into())
    }
}

scout_sdk::export_tools!(GetGraph, GetNode, PlanPath, GetFailures, GetUncovered);
