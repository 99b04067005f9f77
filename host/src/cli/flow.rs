//! `scout flow`.

use clap::Subcommand;
use scout_model::error::Result;
use scout_model::text::one_line;

use super::output::{Exit, print_line};
use crate::project::Project;
use crate::store::flows::{self, Adopted};
use crate::store::proposals::{self, Claim, Status};

#[derive(Subcommand)]
pub enum FlowCommand {
    /// Make a verified proposal a flow that each check runs
    Adopt {
        /// The ID that save_flow gave
        id: String,
    },
    /// List the flows that are adopted, and those that are proposed
    List,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum AdoptError {
    #[error("{0} is not a flow")]
    #[diagnostic(help("`scout flow list` gives the IDs"))]
    NotAFlow(String),
    #[error("{id} is {status}, and only a verified flow can be adopted")]
    #[diagnostic(help("with the app running: scout call verify_proposal '{{\"id\": \"{id}\"}}'"))]
    Unproven { id: String, status: Status },
}

pub fn run(project: &Project, command: FlowCommand) -> Result<Exit> {
    match command {
        FlowCommand::Adopt { id } => adopt(project, id)?,
        FlowCommand::List => list(project)?,
    }
    Ok(Exit::Clean)
}

fn adopt(project: &Project, id: String) -> Result<()> {
    let proposal = proposals::find(project, &id)?;
    let Claim::Flow { name, flow } = proposal.claim else {
        return Err(AdoptError::NotAFlow(id).into());
    };
    let status = proposal.status;
    if status != Status::Verified {
        return Err(AdoptError::Unproven { id, status }.into());
    }
    let path = flows::path(project, &name);
    let verb = if project.files.stamp(&path).is_some() {
        "Replaced"
    } else {
        "Wrote"
    };
    let steps = flow.steps.clone();
    flows::save(
        project,
        Adopted {
            name,
            id: Some(id),
            flow,
        },
    )?;
    for (number, step) in (1..).zip(steps) {
        print_line(format!("{number:>3}. {}", one_line(&step.to_string())))?;
    }
    print_line(format!(
        "{verb} {path}. Each check now takes these steps, and sends what they write."
    ))
}

fn list(project: &Project) -> Result<()> {
    let adopted = flows::all(project)?;
    let mut rows: Vec<(String, String, String)> = Vec::new();
    for flow in &adopted {
        rows.push((
            flow.id.clone().unwrap_or_default(),
            "adopted".into(),
            flow.name.clone(),
        ));
    }
    for proposal in proposals::all(project)? {
        let is_adopted = adopted
            .iter()
            .any(|flow| flow.id.as_ref() == Some(&proposal.id));
        if let (Claim::Flow { name, .. }, false) = (proposal.claim, is_adopted) {
            rows.push((proposal.id, proposal.status.to_string(), name));
        }
    }
    if rows.is_empty() {
        return print_line("No flows. An agent proposes one with save_flow.");
    }
    for (id, status, name) in rows {
        print_line(one_line(&format!("{id:<14} {status:<9} {name}")))?;
    }
    Ok(())
}
