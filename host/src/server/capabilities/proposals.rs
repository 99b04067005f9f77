//! The `proposals` capability: the quarantine for an agent's guesses.

use scout_model::error::Result;
use serde_json::json;

use crate::plugins::bindings::wit::proposals as wit;
use crate::server::call::{Answer, Host};
use crate::store::flows;
use crate::store::proposals::{self, Claim, Evidence, Proposal, Status, Transition};

impl wit::Host for Host {
    fn all(&mut self) -> Answer<Vec<wit::Proposal>> {
        self.serve(|call| {
            let all = proposals::all(call.project())?.into_iter();
            Ok(all.filter_map(|proposal| record(proposal).ok()).collect())
        })
    }

    fn add(&mut self, claim: wit::Claim, note: Option<String>) -> Answer<wit::Proposal> {
        self.serve(|call| record(proposals::add(call.project(), claim.into(), note)?))
    }

    fn conclude(
        &mut self,
        id: String,
        status: wit::Status,
        evidence: wit::Evidence,
    ) -> Answer<wit::Proposal> {
        self.serve(|call| {
            record(proposals::find(call.project(), &id)?)?;
            record(proposals::conclude(
                call.project(),
                &id,
                status.into(),
                evidence.into(),
            )?)
        })
    }

    fn add_with_text(
        &mut self,
        edge: wit::EdgeClaim,
        text: String,
        note: Option<String>,
    ) -> Answer<wit::Proposal> {
        self.serve(|call| {
            let claim = Claim::Edge {
                from: edge.from,
                element: edge.element,
                expect_to: edge.expect_to,
                text: Some(call.project().secrets.redacted(&text)),
            };
            record(proposals::add(call.project(), claim, note)?)
        })
    }

    fn text_of(&mut self, id: String) -> Answer<Option<String>> {
        self.serve(|call| match proposals::find(call.project(), &id)?.claim {
            Claim::Edge { text, .. } => Ok(text),
            Claim::Rule { .. } | Claim::Flow { .. } => Ok(None),
        })
    }

    fn flows(&mut self) -> Answer<Vec<wit::FlowProposal>> {
        self.serve(|call| {
            let all = proposals::all(call.project())?.into_iter();
            Ok(all
                .filter_map(|proposal| flow_record(proposal).ok())
                .collect())
        })
    }

    fn add_flow(&mut self, name: String, flow: String) -> Answer<wit::FlowProposal> {
        self.serve(|call| {
            flows::check_name(&name)?;
            let flow = flows::parse(&flow)?;
            flow_record(proposals::add(
                call.project(),
                Claim::Flow { name, flow },
                None,
            )?)
        })
    }

    fn conclude_flow(
        &mut self,
        id: String,
        status: wit::Status,
        evidence: wit::Evidence,
    ) -> Answer<wit::FlowProposal> {
        self.serve(|call| {
            flow_record(proposals::find(call.project(), &id)?)?;
            flow_record(proposals::conclude(
                call.project(),
                &id,
                status.into(),
                evidence.into(),
            )?)
        })
    }
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{0} is another kind of proposal")]
#[diagnostic(help("flows have functions of their own"))]
struct OtherKind(String);

fn record(proposal: Proposal) -> Result<wit::Proposal> {
    let claim = match proposal.claim {
        Claim::Edge {
            from,
            element,
            expect_to,
            ..
        } => wit::Claim::Edge(wit::EdgeClaim {
            from,
            element,
            expect_to,
        }),
        Claim::Rule {
            name,
            code,
            intent_line,
        } => wit::Claim::Rule(wit::RuleClaim {
            name,
            code,
            intent_line,
        }),
        Claim::Flow { .. } => return Err(OtherKind(proposal.id).into()),
    };
    Ok(wit::Proposal {
        id: proposal.id,
        claim,
        note: proposal.note,
        status: proposal.status.into(),
        evidence: proposal.evidence.map(Into::into),
    })
}

fn flow_record(proposal: Proposal) -> Result<wit::FlowProposal> {
    let Claim::Flow { name, flow } = proposal.claim else {
        return Err(OtherKind(proposal.id).into());
    };
    Ok(wit::FlowProposal {
        id: proposal.id,
        name,
        steps: flow.steps.iter().map(ToString::to_string).collect(),
        flow: json!(flow).to_string(),
        status: proposal.status.into(),
        evidence: proposal.evidence.map(Into::into),
    })
}

impl From<wit::Claim> for Claim {
    fn from(claim: wit::Claim) -> Self {
        match claim {
            wit::Claim::Edge(edge) => Self::Edge {
                from: edge.from,
                element: edge.element,
                expect_to: edge.expect_to,
                text: None,
            },
            wit::Claim::Rule(rule) => Self::Rule {
                name: rule.name,
                code: rule.code,
                intent_line: rule.intent_line,
            },
        }
    }
}

impl From<wit::Status> for Status {
    fn from(status: wit::Status) -> Self {
        match status {
            wit::Status::Proposed => Self::Proposed,
            wit::Status::Verified => Self::Verified,
            wit::Status::Refuted => Self::Refuted,
        }
    }
}

impl From<Status> for wit::Status {
    fn from(status: Status) -> Self {
        match status {
            Status::Proposed => Self::Proposed,
            Status::Verified => Self::Verified,
            Status::Refuted => Self::Refuted,
        }
    }
}

impl From<wit::Evidence> for Evidence {
    fn from(evidence: wit::Evidence) -> Self {
        let transition = |wit::Transition { to, action, api }| Transition { to, action, api };
        Self {
            outcome: evidence.outcome,
            summary: evidence.summary,
            observed: evidence.observed.into_iter().map(transition).collect(),
            steps: evidence.steps,
            line: evidence.line,
            column: evidence.column,
        }
    }
}

impl From<Evidence> for wit::Evidence {
    fn from(evidence: Evidence) -> Self {
        let transition = |Transition { to, action, api }| wit::Transition { to, action, api };
        Self {
            outcome: evidence.outcome,
            summary: evidence.summary,
            observed: evidence.observed.into_iter().map(transition).collect(),
            steps: evidence.steps,
            line: evidence.line,
            column: evidence.column,
        }
    }
}
