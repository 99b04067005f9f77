//! The `proposals` capability: the quarantine for an agent's guesses.

use crate::plugins::bindings::wit::proposals as wit;
use crate::server::call::{Answer, Host};
use crate::store::proposals::{self, Claim, Evidence, Proposal, Status, Transition};

impl wit::Host for Host {
    fn all(&mut self) -> Answer<Vec<wit::Proposal>> {
        self.serve(|call| {
            Ok(proposals::all(call.project())?
                .into_iter()
                .map(Into::into)
                .collect())
        })
    }

    fn add(&mut self, claim: wit::Claim, note: Option<String>) -> Answer<wit::Proposal> {
        self.serve(|call| Ok(proposals::add(call.project(), claim.into(), note)?.into()))
    }

    fn conclude(
        &mut self,
        id: String,
        status: wit::Status,
        evidence: wit::Evidence,
    ) -> Answer<wit::Proposal> {
        self.serve(|call| {
            Ok(proposals::conclude(call.project(), &id, status.into(), evidence.into())?.into())
        })
    }
}

impl From<Proposal> for wit::Proposal {
    fn from(proposal: Proposal) -> Self {
        Self {
            id: proposal.id,
            claim: proposal.claim.into(),
            note: proposal.note,
            status: proposal.status.into(),
            evidence: proposal.evidence.map(Into::into),
        }
    }
}

impl From<wit::Claim> for Claim {
    fn from(claim: wit::Claim) -> Self {
        match claim {
            wit::Claim::Edge(edge) => Self::Edge {
                from: edge.from,
                element: edge.element,
                expect_to: edge.expect_to,
            },
            wit::Claim::Rule(rule) => Self::Rule {
                name: rule.name,
                code: rule.code,
                intent_line: rule.intent_line,
            },
        }
    }
}

impl From<Claim> for wit::Claim {
    fn from(claim: Claim) -> Self {
        match claim {
            Claim::Edge {
                from,
                element,
                expect_to,
            } => Self::Edge(wit::EdgeClaim {
                from,
                element,
                expect_to,
            }),
            Claim::Rule {
                name,
                code,
                intent_line,
            } => Self::Rule(wit::RuleClaim {
                name,
                code,
                intent_line,
            }),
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
