//! What agents have claimed about the app, and what came of each claim.
//!
//! Only the `proposals` capability and a person's `scout flow adopt` read this file, so that no
//! claim can reach a graph, a finding or a baseline by itself.

use scout_model::error::Result;
use scout_model::flow::Flow;
use scout_model::text::digest;
use serde::{Deserialize, Serialize};

use super::json::{self, StoreError};
use crate::project::Project;

const FILE: &str = "proposals.json";
const MOST_PROPOSALS: usize = 2000;
const LARGEST_PROPOSAL: usize = 64 << 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Proposal {
    pub id: String,
    #[serde(flatten)]
    pub claim: Claim,
    pub status: Status,
    pub note: Option<String>,
    pub evidence: Option<Evidence>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
pub enum Claim {
    Edge {
        from: String,
        element: String,
        expect_to: Option<String>,
        /// What to type or choose, for a field.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    Rule {
        name: String,
        code: String,
        intent_line: Option<String>,
    },
    Flow {
        name: String,
        #[serde(flatten)]
        flow: Flow,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Proposed,
    Verified,
    Refuted,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Evidence {
    pub outcome: String,
    pub summary: String,
    pub observed: Vec<Transition>,
    pub steps: Vec<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

/// What an action was seen to do.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "StoredTransition", into = "StoredTransition")]
pub struct Transition {
    /// The screen that it led to.
    pub to: String,
    pub action: String,
    /// The API calls that it made.
    pub api: Vec<String>,
}

/// A [`Transition`]'s fields, in their order.
type StoredTransition = (String, String, Vec<String>);

#[derive(Serialize, Deserialize)]
struct ProposalsFile {
    proposals: Vec<Proposal>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum ProposalError {
    #[error("there is no proposal \"{id}\"")]
    #[diagnostic(help("list_proposals gives the IDs"))]
    Missing { id: String },
    #[error("the proposal is larger than the limit of 64 KiB")]
    #[diagnostic(help("make it shorter"))]
    TooLarge,
    #[error("there are {MOST_PROPOSALS} proposals already")]
    #[diagnostic(help("a person can prune {path}"))]
    TooMany { path: String },
}

impl Claim {
    /// An ID that comes from the claim cannot clash with one made on another branch.
    fn id(&self) -> Result<String> {
        let kind = match self {
            Self::Edge { .. } => "edge",
            Self::Rule { .. } => "rule",
            Self::Flow { .. } => "flow",
        };
        Ok(format!("{kind}-{}", &digest(to_json(self)?)[..8]))
    }
}

impl From<StoredTransition> for Transition {
    fn from((to, action, api): StoredTransition) -> Self {
        Self { to, action, api }
    }
}

impl From<Transition> for StoredTransition {
    fn from(transition: Transition) -> Self {
        (transition.to, transition.action, transition.api)
    }
}

pub fn all(project: &Project) -> Result<Vec<Proposal>> {
    let file: Option<ProposalsFile> = json::load(&project.files, &project.stored(FILE))?;
    Ok(file.map(|file| file.proposals).unwrap_or_default())
}

pub fn find(project: &Project, id: &str) -> Result<Proposal> {
    let found = all(project)?.into_iter().find(|proposal| proposal.id == id);
    Ok(found.ok_or_else(|| ProposalError::Missing { id: id.into() })?)
}

/// Stores a claim, with its note redacted. A claim that is there already keeps its status.
pub fn add(project: &Project, claim: Claim, note: Option<String>) -> Result<Proposal> {
    let id = claim.id()?;
    let note = note.map(|note| project.secrets.redacted(&note));
    update(project, &id, |old| match old {
        Some(old) => Ok(Proposal {
            note: note.or(old.note),
            ..old
        }),
        None => Ok(Proposal {
            id: id.clone(),
            claim,
            status: Status::Proposed,
            note,
            evidence: None,
        }),
    })
}

/// Stores what came of trying a claim, with the summary redacted.
pub fn conclude(
    project: &Project,
    id: &str,
    status: Status,
    mut evidence: Evidence,
) -> Result<Proposal> {
    project.secrets.redact(&mut evidence.summary);
    update(project, id, |old| {
        let old = old.ok_or_else(|| ProposalError::Missing { id: id.into() })?;
        Ok(Proposal {
            status,
            evidence: Some(evidence),
            ..old
        })
    })
}

/// Stores what `change` makes of the proposal with this ID, or of there being none.
fn update(
    project: &Project,
    id: &str,
    change: impl FnOnce(Option<Proposal>) -> Result<Proposal>,
) -> Result<Proposal> {
    let _lock = project.lock()?;
    let path = project.stored(FILE);
    let mut proposals = all(project)?;
    let position = proposals.iter().position(|proposal| proposal.id == id);
    let changed = change(position.map(|index| proposals.remove(index)))?;
    if to_json(&changed)?.len() > LARGEST_PROPOSAL {
        return Err(ProposalError::TooLarge.into());
    }
    if proposals.len() >= MOST_PROPOSALS {
        return Err(ProposalError::TooMany { path }.into());
    }
    proposals.push(changed.clone());
    proposals.sort_by(|one, other| one.id.cmp(&other.id));
    json::save(&project.files, &path, &ProposalsFile { proposals })?;
    Ok(changed)
}

fn to_json(data: &impl Serialize) -> Result<String, StoreError> {
    serde_json::to_string(data).map_err(StoreError::Unserializable)
}
