//! Proposals as JSON.

use scout_sdk::host::proposals::{Claim, Evidence, Proposal, Status, Transition};
use scout_sdk::{Value, json};

/// `proposed`, `verified` or `refuted`.
fn status_name(status: Status) -> &'static str {
    match status {
        Status::Proposed => "proposed",
        Status::Verified => "verified",
        Status::Refuted => "refuted",
    }
}

/// A rule's evidence goes by the name `trial`.
pub fn to_json(proposal: &Proposal) -> Value {
    let Proposal {
        id,
        claim,
        note,
        status,
        evidence,
    } = proposal;
    let (status, evidence) = (status_name(*status), evidence.as_ref().map(evidence_json));
    without_nulls(match claim {
        Claim::Edge(edge) => {
            json!({ "id": id, "kind": "edge", "status": status, "from": edge.from, "element": edge.element,
            "expectTo": edge.expect_to, "note": note, "evidence": evidence })
        }
        Claim::Rule(rule) => {
            json!({ "id": id, "kind": "rule", "status": status, "name": rule.name, "code": rule.code,
            "intentLine": rule.intent_line, "note": note, "trial": evidence })
        }
    })
}

/// `[{to, action, api}]`
pub fn transitions_json(observed: &[Transition]) -> Vec<Value> {
    observed
        .iter()
        .map(|Transition { to, action, api }| json!({ "to": to, "action": action, "api": api }))
        .collect()
}

/// Evidence with an outcome and a summary alone.
pub fn evidence(outcome: &str, summary: impl Into<String>) -> Evidence {
    Evidence {
        outcome: outcome.into(),
        summary: summary.into(),
        observed: Vec::new(),
        steps: Vec::new(),
        line: None,
        column: None,
    }
}

fn evidence_json(
    Evidence {
        outcome,
        summary,
        observed,
        steps,
        line,
        column,
    }: &Evidence,
) -> Value {
    let (observed, steps) = (
        (!observed.is_empty()).then(|| transitions_json(observed)),
        (!steps.is_empty()).then_some(steps),
    );
    without_nulls(
        json!({ "outcome": outcome, "summary": summary, "observed": observed, "steps": steps, "line": line, "column": column }),
    )
}

fn without_nulls(mut object: Value) -> Value {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}
