//! The evidence for an agent's proposals, and proposals as JSON.

use scout_sdk::host::proposals::{Claim, Evidence, FlowProposal, Proposal, Status, Transition};
use scout_sdk::{Value, json};

/// What came of putting a proposal to the test.
#[derive(Debug, Clone, Copy)]
pub enum Conclusion {
    /// The control led where the edge says.
    Observed,
    /// The control led to another screen.
    LedElsewhere,
    /// The screen has no such control.
    NoSuchControl,
    /// The edge could not be put to the test.
    NotWalked,
    /// Each step of the flow was taken.
    Passed,
    /// One of them could not be.
    Broke,
    /// The rule names an element that no recorded page has.
    NeverMatched,
    /// The rule was triggered and never broken.
    Holds,
    /// A recorded path breaks the rule.
    Violated,
    /// No recorded path meets the rule's condition.
    NeverTriggered,
    /// The rule does not compile, or it throws.
    Invalid,
    /// There is no run to try the rule on.
    NoRun,
}

impl Conclusion {
    /// The status that the proposal gets. Only a person can accept a rule, so it stays proposed.
    pub fn status(self) -> Status {
        match self {
            Self::Observed | Self::Passed => Status::Verified,
            Self::LedElsewhere | Self::NoSuchControl | Self::Broke => Status::Refuted,
            Self::NotWalked
            | Self::Holds
            | Self::NeverMatched
            | Self::Violated
            | Self::NeverTriggered
            | Self::Invalid
            | Self::NoRun => Status::Proposed,
        }
    }

    /// Evidence that holds nothing but this conclusion and a summary.
    pub fn evidence(self, summary: impl Into<String>) -> Evidence {
        Evidence {
            outcome: self.name().into(),
            summary: summary.into(),
            observed: Vec::new(),
            steps: Vec::new(),
            line: None,
            column: None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Observed => "observed",
            Self::LedElsewhere => "led-elsewhere",
            Self::NoSuchControl => "no-such-control",
            Self::NotWalked => "not-walked",
            Self::Passed => "passed",
            Self::Broke => "broke",
            Self::NeverMatched => "never-matched",
            Self::Holds => "holds",
            Self::Violated => "violated",
            Self::NeverTriggered => "never-triggered",
            Self::Invalid => "invalid",
            Self::NoRun => "no-run",
        }
    }
}

/// A proposal as JSON, without the keys that have no value. A rule's evidence is under `trial`.
pub fn proposal_json(proposal: &Proposal) -> Value {
    let status = status_name(proposal.status);
    let evidence = proposal.evidence.as_ref().map(evidence_json);
    without_nulls(match &proposal.claim {
        Claim::Edge(edge) => json!({
            "id": proposal.id,
            "kind": "edge",
            "status": status,
            "from": edge.from,
            "element": edge.element,
            "expectTo": edge.expect_to,
            "note": proposal.note,
            "evidence": evidence,
        }),
        Claim::Rule(rule) => json!({
            "id": proposal.id,
            "kind": "rule",
            "status": status,
            "name": rule.name,
            "code": rule.code,
            "intentLine": rule.intent_line,
            "note": proposal.note,
            "trial": evidence,
        }),
    })
}

/// A proposed flow as JSON, with its steps in words.
pub fn flow_json(proposal: &FlowProposal) -> Value {
    without_nulls(json!({
        "id": proposal.id,
        "kind": "flow",
        "status": status_name(proposal.status),
        "name": proposal.name,
        "steps": proposal.steps,
        "evidence": proposal.evidence.as_ref().map(evidence_json),
    }))
}

/// The transitions as a JSON list of `{to, action, api}`.
pub fn transitions_json(transitions: &[Transition]) -> Value {
    transitions
        .iter()
        .map(|seen| json!({ "to": seen.to, "action": seen.action, "api": seen.api }))
        .collect()
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Proposed => "proposed",
        Status::Verified => "verified",
        Status::Refuted => "refuted",
    }
}

fn evidence_json(evidence: &Evidence) -> Value {
    let mut value = json!({ "outcome": evidence.outcome, "summary": evidence.summary });
    if !evidence.observed.is_empty() {
        value["observed"] = transitions_json(&evidence.observed);
    }
    if !evidence.steps.is_empty() {
        value["steps"] = json!(evidence.steps);
    }
    if let Some(line) = evidence.line {
        value["line"] = json!(line);
    }
    if let Some(column) = evidence.column {
        value["column"] = json!(column);
    }
    value
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

#[cfg(test)]
mod tests {
    use scout_sdk::host::proposals::{EdgeClaim, RuleClaim};

    use super::*;

    #[test]
    fn a_proposal_has_only_the_keys_that_it_has_values_for() {
        let edge = Claim::Edge(EdgeClaim {
            from: "/".into(),
            element: "Save".into(),
            expect_to: None,
        });
        let rule = Claim::Rule(RuleClaim {
            name: "total".into(),
            code: "always(".into(),
            intent_line: None,
        });
        let fault = Evidence {
            line: Some(1),
            column: Some(8),
            ..Conclusion::Invalid.evidence("syntax error")
        };
        let edge_json = json!({
            "id": "p1", "kind": "edge", "status": "proposed", "from": "/", "element": "Save",
        });
        let rule_json = json!({
            "id": "p1", "kind": "rule", "status": "proposed", "name": "total", "code": "always(",
            "trial": { "outcome": "invalid", "summary": "syntax error", "line": 1, "column": 8 },
        });
        for (claim, evidence, expected) in [(edge, None, edge_json), (rule, Some(fault), rule_json)]
        {
            let proposal = Proposal {
                id: "p1".into(),
                claim,
                note: None,
                status: Status::Proposed,
                evidence,
            };
            assert_eq!(proposal_json(&proposal), expected);
        }
    }
}
