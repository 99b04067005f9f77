//! Guesses about edges: `propose_edge`, `verify_proposal` and `list_proposals`.

use schemars::JsonSchema;
use scout_sdk::host::proposals::{self, Claim, EdgeClaim, Evidence, Status};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::edge::{arrive, walk_control};
use scout_tool_kit::paging::Paging;
use scout_tool_kit::proposal::{evidence, to_json};
use serde::Deserialize;

/// Record a guess that a control leads somewhere. It changes no graph or finding; verify_proposal tests it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ProposeEdge {
    /// A screen ID
    from: String,
    /// Element ID, data-testid or exact name
    element: String,
    /// The screen it should lead to
    expect_to: Option<String>,
    note: Option<String>,
}

impl Tool for ProposeEdge {
    const NAME: &str = "propose_edge";
    const HINTS: Hints = Hints::IDEMPOTENT;

    fn run(self) -> Result<Reply> {
        let Self {
            from,
            element,
            expect_to,
            note,
        } = self;
        if from.trim().is_empty() || element.trim().is_empty() {
            refuse!("`from` and `element` must not be empty"; "get_node lists a screen's controls");
        }
        let proposal = proposals::add(
            &Claim::Edge(EdgeClaim {
                from,
                element,
                expect_to,
            }),
            note.as_deref(),
        )?;
        Ok(json!({ "proposal": to_json(&proposal) }).into())
    }
}

/// Test a proposed edge in a real browser. It becomes verified or refuted, or stays proposed if it could not be walked.
#[derive(Deserialize, JsonSchema)]
struct VerifyProposal {
    id: String,
}

impl Tool for VerifyProposal {
    const NAME: &str = "verify_proposal";

    fn run(self) -> Result<Reply> {
        let id = self.id;
        let claim = match proposals::all()?
            .into_iter()
            .find(|proposal| proposal.id == id)
            .map(|proposal| proposal.claim)
        {
            Some(Claim::Edge(claim)) => claim,
            Some(Claim::Rule(_)) => {
                refuse!("{id} is a rule, which only a person can accept"; "propose_rule tries it again; to adopt it, copy it into a *.rules.ts file")
            }
            None => refuse!("there is no proposal \"{id}\""; "list_proposals gives the IDs"),
        };
        let (status, evidence) = test(&claim)
            .unwrap_or_else(|error| (Status::Proposed, evidence("not-walked", error.message())));
        Ok(json!({ "proposal": to_json(&proposals::conclude(&id, status, &evidence)?) }).into())
    }
}

/// An error means that the claim could not be put to the test.
fn test(
    EdgeClaim {
        from,
        element,
        expect_to,
    }: &EdgeClaim,
) -> Result<(Status, Evidence)> {
    let arrival = arrive(from, element, None)?;
    let Some(control) = &arrival.control else {
        return Ok((
            Status::Refuted,
            evidence(
                "no-such-control",
                arrival.no_such_control(element).message(),
            ),
        ));
    };
    let walked = walk_control(&arrival.walk, control)?;
    if let Some(reason) = walked.skipped {
        refuse!("Scout does not walk {}: {reason}", control.id);
    }
    let expected = walked
        .observed
        .iter()
        .find(|seen| expect_to.as_ref().is_none_or(|to| *to == seen.to));
    let (status, outcome, summary) = match (expected, walked.observed.first()) {
        (Some(seen), _) => (
            Status::Verified,
            "observed",
            format!("{} led to {}", seen.action, seen.to),
        ),
        (None, Some(seen)) => {
            let wanted = expect_to.as_deref().unwrap_or_default();
            (
                Status::Refuted,
                "led-elsewhere",
                format!("{} led to {}, not to {wanted}", seen.action, seen.to),
            )
        }
        (None, None) => refuse!(
            "something covers {}, so the click could not land",
            control.id
        ),
    };
    Ok((
        status,
        Evidence {
            observed: walked.observed,
            ..evidence(outcome, summary)
        },
    ))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum StatusFilter {
    Proposed,
    Verified,
    Refuted,
}

/// List the proposed edges and rules, with their evidence.
#[derive(Deserialize, JsonSchema)]
struct ListProposals {
    status: Option<StatusFilter>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for ListProposals {
    const NAME: &str = "list_proposals";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let wanted = self.status.map(|status| match status {
            StatusFilter::Proposed => Status::Proposed,
            StatusFilter::Verified => Status::Verified,
            StatusFilter::Refuted => Status::Refuted,
        });
        let mut all = proposals::all()?;
        all.retain(|proposal| wanted.is_none_or(|wanted| proposal.status == wanted));
        Ok(self
            .paging
            .list("proposals", all.iter().map(to_json))
            .into())
    }
}

scout_sdk::export_tools!(ProposeEdge, VerifyProposal, ListProposals);
