//! The report as `--format json` prints it.

use scout_model::finding::{Finding, Severity};
use serde_json::{Value, json};

use super::contents::Report;
use super::writes;

pub fn render(report: &Report) -> Value {
    let run = &report.run;
    let screens = run.graph.screen_ids();
    let findings: Vec<Value> = run.findings.iter().map(finding).collect();
    let mut result = json!({
        "summary": {
            "screens": screens.len(),
            "edges": run.graph.edges.len(),
            "steps": run.steps,
            "errors": run.count(Severity::Error),
            "warnings": run.count(Severity::Warning),
        },
        "screens": screens,
        "findings": findings,
        "inconclusive": run.inconclusive,
        "coverage": { "controls": run.coverage() },
        "flaky": run.flaky,
        "partial": run.partial,
        "notes": run.notes,
        "writes": writes::as_json(&run.writes),
    });
    if let Some(script) = run.script {
        result["coverage"]["script"] = json!(script);
    }
    if let Some(affected) = &run.affected {
        result["affected"] = json!(affected);
    }
    if let Some(tally) = &run.hunt {
        result["fuzz"] = json!(tally);
    }
    result
}

pub fn finding(finding: &Finding) -> Value {
    json!({
        "id": finding.id,
        "oracle": finding.oracle,
        "severity": finding.severity,
        "message": finding.message,
        "known": finding.known,
        "follows": finding.follows,
        "screen": finding.screen,
        "at": finding.worded_places(),
        "steps": finding.way.steps(),
        "evidence": finding.particulars.evidence,
    })
}
