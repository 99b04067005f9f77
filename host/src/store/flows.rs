//! The flows that people have adopted, each in a file of its own.

use scout_model::error::Result;
use scout_model::flow::{Flow, MOST_STEPS};
use scout_model::text::shorten;
use serde::{Deserialize, Serialize};

use super::json;
use crate::project::Project;

const FOLDER: &str = "flows";
const EXTENSION: &str = ".json";
const LONGEST_NAME: usize = 64;
const LARGEST_FILE: u64 = 1 << 20;

pub struct Adopted {
    /// That of its file.
    pub name: String,
    /// The ID of the proposal that it was.
    pub id: Option<String>,
    pub flow: Flow,
}

#[derive(Serialize, Deserialize)]
struct FlowFile {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    flow: Flow,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum FlowFileError {
    #[error("\"{0}\" cannot name a flow's file")]
    #[diagnostic(help("use 1 to {LONGEST_NAME} letters, digits, spaces, - and _"))]
    BadName(String),
    #[error("{what} has {count} steps")]
    #[diagnostic(help("a flow has 1 to {MOST_STEPS}"))]
    BadLength { what: String, count: usize },
    #[error("that is not a flow: {0}")]
    #[diagnostic(help("give an object with `steps`"))]
    NotAFlow(serde_json::Error),
}

pub fn check_name(name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
    if fits && name.chars().all(is_plain) && name.trim() == name {
        return Ok(());
    }
    Err(FlowFileError::BadName(shorten(name, LONGEST_NAME)).into())
}

/// Reads the JSON that a plugin gives.
pub fn parse(json: &str) -> Result<Flow> {
    let flow = serde_json::from_str(json).map_err(FlowFileError::NotAFlow)?;
    check_length(&flow, "the flow")?;
    Ok(flow)
}

fn check_length(flow: &Flow, what: &str) -> Result<(), FlowFileError> {
    match flow.steps.len() {
        1..=MOST_STEPS => Ok(()),
        count => Err(FlowFileError::BadLength {
            what: what.into(),
            count,
        }),
    }
}

pub fn path(project: &Project, name: &str) -> String {
    project.stored(&format!("{FOLDER}/{name}{EXTENSION}"))
}

/// Sorted by name.
pub fn all(project: &Project) -> Result<Vec<Adopted>> {
    let files = project.files.list(&project.stored(FOLDER));
    let mut flows = Vec::new();
    // An editor or an archive may leave a dotfile beside each file.
    let names = files.iter().filter(|file| !file.starts_with('.'));
    for name in names.filter_map(|file| file.strip_suffix(EXTENSION)) {
        let path = path(project, name);
        let Some(bytes) = project.files.read(&path, LARGEST_FILE)? else {
            continue;
        };
        let FlowFile { id, flow } = json::parse(&bytes, &path)?;
        check_length(&flow, &path)?;
        let name = name.into();
        flows.push(Adopted { name, id, flow });
    }
    Ok(flows)
}

/// By its name, or by the ID that it had as a proposal.
pub fn find(project: &Project, wanted: &str) -> Result<Option<Adopted>> {
    let mut flows = all(project)?.into_iter();
    Ok(flows.find(|flow| flow.name == wanted || flow.id.as_deref() == Some(wanted)))
}

pub fn save(project: &Project, Adopted { name, id, flow }: Adopted) -> Result<()> {
    check_name(&name)?;
    json::save(
        &project.files,
        &path(project, &name),
        &FlowFile { id, flow },
    )
}
