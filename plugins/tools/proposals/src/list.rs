//! `list_proposals` pages through the stored proposals.

use schemars::JsonSchema;
use scout_sdk::Result;
use scout_sdk::host::proposals::{self, Status};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_tool_kit::paging::Paging;
use scout_tool_kit::proposal::proposal_json;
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

/// List the proposed edges and rules, with their evidence.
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
        let mut proposals = proposals::all()?;
        if let Some(wanted) = self.status {
            proposals.retain(|proposal| proposal.status == wanted.into());
        }
        let rows = proposals.iter().map(proposal_json);
        Ok(self.paging.list("proposals", rows).into())
    }
}
