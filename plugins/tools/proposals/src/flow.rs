//! Puts a proposed flow to the test.

use scout_sdk::host::proposals::{self, FlowProposal};
use scout_sdk::host::walker::{self, FlowTrial};
use scout_sdk::{Result, Value, json};
use scout_tool_kit::finding::findings_json;
use scout_tool_kit::proposal::{Conclusion, flow_json};

pub fn verify(proposal: &FlowProposal) -> Result<Value> {
    let trial = walker::try_flow(&proposal.name, &proposal.flow);
    let (conclusion, summary) = match &trial {
        Ok(FlowTrial {
            failure: Some(failure),
            ..
        }) => (Conclusion::Broke, format!("It broke at {failure}")),
        Ok(_) => (
            Conclusion::Passed,
            format!(
                "All {} steps were taken from a clean start",
                proposal.steps.len()
            ),
        ),
        Err(cause) => (Conclusion::NotWalked, cause.clone()),
    };
    let concluded = proposals::conclude_flow(
        &proposal.id,
        conclusion.status(),
        &conclusion.evidence(summary),
    )?;
    let mut result = json!({ "proposal": flow_json(&concluded) });
    if let Ok(FlowTrial {
        failure: None,
        findings,
    }) = &trial
    {
        result["findings"] = json!(findings_json(findings));
        result["next"] = json!(format!(
            "A person can adopt it with `scout flow adopt {}`.",
            proposal.id
        ));
    }
    Ok(result)
}
