//! `list_proposals` pages through the stored proposals.

use schemars::JsonSchema;
use scout_sdk::Result;
use scout_sdk::host::proposals::{self, Status};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_tool_kit::paging::Paging;
use scout_tool_kit::proposal::{flow_json, proposal_json};
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum StatusFilter {
    Proposed,
    Verified,
    Refuted,
}

impl From<StatusFilter> for Status {
    fn from(filter: StatusFilter) -> Self {
        match filter {
            StatusFilter::Proposed => Self::Proposed,
            StatusFilter::Verified => Self::Verified,
            StatusFilter::Refuted => Self::Refuted,
        }
    }
}

/// List the proposed edges, rules and flows, with their evidence.
#[derive(Deserialize, JsonSchema)]
pub struct ListProposals {
    status: Option<StatusFilter>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for ListProposals {
    const NAME: &str = "list_proposals";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let is_wanted = |status: Status| self.status.is_none_or(|wanted| status == wanted.into());
        let (claims, flows) = (proposals::all()?, proposals::flows()?);
        let claims = claims.iter().filter(|claim| is_wanted(claim.status));
        let flows = flows.iter().filter(|flow| is_wanted(flow.status));
        let rows: Vec<_> = claims
            .map(proposal_json)
            .chain(flows.map(flow_json))
            .collect();
        let rows = rows.into_iter();
        Ok(self.paging.list("proposals", rows).into())
    }
}
