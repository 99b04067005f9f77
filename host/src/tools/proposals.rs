//! The `proposals` capability, and the file behind it. Nothing else reads that file.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::call::{Answer, Host};
use crate::model::text::digest;
use crate::project::{Project, store};
use crate::sandbox::bindings::wit::proposals as wit;
use crate::{refusal, refuse};

const FILE: &str = "proposals.json";
const MOST_PROPOSALS: usize = 2000;
const LARGEST_PROPOSAL: usize = 64 << 10;

#[derive(Default, Serialize, Deserialize)]
struct File {
    proposals: Vec<Proposal>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Proposal {
    id: String,
    #[serde(flatten)]
    claim: Claim,
    status: Status,
    note: Option<String>,
    evidence: Option<Evidence>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(
    tag = "kind",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
enum Claim {
    Edge {
        from: String,
        element: String,
        expect_to: Option<String>,
    },
    Rule {
        name: String,
        code: String,
        intent_line: Option<String>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Proposed,
    Verified,
    Refuted,
}

#[derive(Clone, Serialize, Deserialize)]
struct Evidence {
    outcome: String,
    summary: String,
    /// Where it led, the action, and the API calls.
    observed: Vec<(String, String, Vec<String>)>,
    steps: Vec<String>,
    line: Option<u32>,
    column: Option<u32>,
}

fn load(project: &Project) -> Result<File> {
    Ok(store::load(&project.fence, &project.stored(FILE))?.unwrap_or_default())
}

/// Stores what `change` makes of the proposal with this ID, or of there being none.
fn update(
    project: &Project,
    id: &str,
    change: impl FnOnce(Option<Proposal>) -> Result<Proposal>,
) -> Result<wit::Proposal> {
    let _lock = project.lock()?;
    let mut file = load(project)?;
    let old = file
        .proposals
        .iter()
        .position(|proposal| proposal.id == id)
        .map(|index| file.proposals.remove(index));
    let new = change(old)?;
    if serde_json::to_string(&new)?.len() > LARGEST_PROPOSAL {
        refuse!("the proposal is larger than the limit of 64 KiB"; "make it shorter");
    }
    if file.proposals.len() >= MOST_PROPOSALS {
        refuse!("there are {MOST_PROPOSALS} proposals already"; "a person can prune {}", project.stored(FILE));
    }
    file.proposals.push(new.clone());
    file.proposals.sort_by(|one, other| one.id.cmp(&other.id));
    store::save(&project.fence, &project.stored(FILE), &file).map(|()| new.into())
}

impl wit::Host for Host {
    fn all(&mut self) -> Answer<Vec<wit::Proposal>> {
        self.serve(|call| {
            Ok(load(&call.current.project)?
                .proposals
                .into_iter()
                .map(Into::into)
                .collect())
        })
    }

    fn add(&mut self, claim: wit::Claim, note: Option<String>) -> Answer<wit::Proposal> {
        self.serve(|call| {
            let project = &call.current.project;
            let note = note.map(|note| project.secrets.redacted(&note));
            let (kind, claim) = match claim {
                wit::Claim::Edge(wit::EdgeClaim {
                    from,
                    element,
                    expect_to,
                }) => (
                    "edge",
                    Claim::Edge {
                        from,
                        element,
                        expect_to,
                    },
                ),
                wit::Claim::Rule(wit::RuleClaim {
                    name,
                    code,
                    intent_line,
                }) => (
                    "rule",
                    Claim::Rule {
                        name,
                        code,
                        intent_line,
                    },
                ),
            };
            // An ID that comes from the claim cannot clash with one made on another branch.
            let id = format!("{kind}-{}", &digest(serde_json::to_string(&claim)?)[..8]);
            update(project, &id.clone(), |old| match old {
                Some(old) => Ok(Proposal {
                    note: note.or(old.note.clone()),
                    ..old
                }),
                None => Ok(Proposal {
                    id,
                    claim,
                    status: Status::Proposed,
                    note,
                    evidence: None,
                }),
            })
        })
    }

    fn conclude(
        &mut self,
        id: String,
        status: wit::Status,
        evidence: wit::Evidence,
    ) -> Answer<wit::Proposal> {
        let status = match status {
            wit::Status::Proposed => Status::Proposed,
            wit::Status::Verified => Status::Verified,
            wit::Status::Refuted => Status::Refuted,
        };
        let wit::Evidence {
            outcome,
            summary,
            observed,
            steps,
            line,
            column,
        } = evidence;
        let observed = observed
            .into_iter()
            .map(|seen| (seen.to, seen.action, seen.api))
            .collect();
        self.serve(|call| {
            let project = &call.current.project;
            let evidence = Some(Evidence {
                outcome,
                summary: project.secrets.redacted(&summary),
                observed,
                steps,
                line,
                column,
            });
            let missing =
                || refusal!("there is no proposal \"{id}\""; "list_proposals gives the IDs");
            update(project, &id, |old| {
                Ok(Proposal {
                    status,
                    evidence,
                    ..old.ok_or_else(missing)?
                })
            })
        })
    }
}

impl From<Proposal> for wit::Proposal {
    fn from(
        Proposal {
            id,
            claim,
            status,
            note,
            evidence,
        }: Proposal,
    ) -> Self {
        let claim = match claim {
            Claim::Edge {
                from,
                element,
                expect_to,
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
        };
        let status = match status {
            Status::Proposed => wit::Status::Proposed,
            Status::Verified => wit::Status::Verified,
            Status::Refuted => wit::Status::Refuted,
        };
        let evidence = evidence.map(
            |Evidence {
                 outcome,
                 summary,
                 observed,
                 steps,
                 line,
                 column,
             }| {
                let observed = observed
                    .into_iter()
                    .map(|(to, action, api)| wit::Transition { to, action, api })
                    .collect();
                wit::Evidence {
                    outcome,
                    summary,
                    observed,
                    steps,
                    line,
                    column,
                }
            },
        );
        Self {
            id,
            claim,
            note,
            status,
            evidence,
        }
    }
}
