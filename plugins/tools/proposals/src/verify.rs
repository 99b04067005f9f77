//! `verify_proposal` walks a proposed edge or flow, and stores what the browser showed as its evidence.

use schemars::JsonSchema;
use scout_sdk::host::proposals::{self, Claim, EdgeClaim, Evidence, Transition};
use scout_sdk::observation::Control;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::edge::{ControlReport, arrive, walk_control};
use scout_tool_kit::proposal::{Conclusion, proposal_json};
use scout_tool_kit::script_failures::ScriptFailures;
use serde::Deserialize;

use crate::flow;

/// Test a proposed edge or flow in a real browser. It becomes verified or refuted, or stays proposed if it
/// could not be walked.
#[derive(Deserialize, JsonSchema)]
pub struct VerifyProposal {
    id: String,
}

impl Tool for VerifyProposal {
    const NAME: &str = "verify_proposal";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        if let Some(proposal) = proposals::flows()?
            .iter()
            .find(|proposal| proposal.id == self.id)
        {
            return Ok(flow::verify(proposal)?.into());
        }
        let claim = edge_claim(&self.id)?;
        let text = proposals::text_of(&self.id)?;
        let trial = match try_claim(&claim, text.as_deref()) {
            Ok(trial) => trial,
            Err(error) => Trial::without_steps(Conclusion::NotWalked, error.message()),
        };
        let evidence = Evidence {
            observed: trial.observed,
            ..trial.conclusion.evidence(trial.summary)
        };
        let proposal = proposals::conclude(&self.id, trial.conclusion.status(), &evidence)?;
        let mut result = json!({ "proposal": proposal_json(&proposal) });
        trial.script_failures.add_to(&mut result);
        Ok(result.into())
    }
}

fn edge_claim(id: &str) -> Result<EdgeClaim> {
    let proposals = proposals::all()?;
    let Some(proposal) = proposals.into_iter().find(|proposal| proposal.id == id) else {
        refuse!("there is no proposal \"{id}\""; "list_proposals gives the IDs");
    };
    match proposal.claim {
        Claim::Edge(claim) => Ok(claim),
        Claim::Rule(_) => refuse!(
            "{id} is a rule, which only a person can accept";
            "propose_rule tries it again; to adopt it, copy it into a *.rules.ts file"
        ),
    }
}

/// What the browser showed about a claim.
struct Trial {
    conclusion: Conclusion,
    summary: String,
    observed: Vec<Transition>,
    script_failures: ScriptFailures,
}

impl Trial {
    /// A trial that ended before any action on the control had a result.
    fn without_steps(conclusion: Conclusion, summary: &str) -> Self {
        Self {
            conclusion,
            summary: summary.into(),
            observed: Vec::new(),
            script_failures: ScriptFailures::default(),
        }
    }
}

/// Walks the claim's control. An error means that the claim could not be put to the test.
fn try_claim(claim: &EdgeClaim, text: Option<&str>) -> Result<Trial> {
    let arrival = arrive(&claim.from, &claim.element, None)?;
    let control = match arrival.control {
        Ok(control) => control,
        Err(absence) => {
            let summary = absence.message();
            return Ok(Trial::without_steps(Conclusion::NoSuchControl, summary));
        }
    };
    let report = walk_control(&arrival.walk, &control, text)?;
    let (conclusion, summary) = conclude(claim, &control, &report);
    Ok(Trial {
        conclusion,
        summary,
        observed: report.observed,
        script_failures: report.script_failures,
    })
}

/// Compares where the control led with the claim, and sums that up in a sentence.
fn conclude(claim: &EdgeClaim, control: &Control, report: &ControlReport) -> (Conclusion, String) {
    let id = &control.id;
    if let Some(reason) = &report.skipped {
        let summary = format!("Scout does not walk {id}: {reason}");
        return (Conclusion::NotWalked, summary);
    }
    let Some(first) = report.observed.first() else {
        let covered = || format!("something covers {id}, so the click could not land");
        return (
            Conclusion::NotWalked,
            report.advice().unwrap_or_else(covered),
        );
    };
    // A claim that names no screen is met wherever the control leads.
    let wanted = claim.expect_to.as_ref().unwrap_or(&first.to);
    match report.observed.iter().find(|seen| seen.to == *wanted) {
        Some(seen) => {
            let summary = format!("{} led to {wanted}", seen.action);
            (Conclusion::Observed, summary)
        }
        None => {
            let summary = format!("{} led to {}, not to {wanted}", first.action, first.to);
            (Conclusion::LedElsewhere, summary)
        }
    }
}
