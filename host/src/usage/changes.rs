//! The files that differ from a commit, as git tells.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use miette::Diagnostic;

use crate::project::{Project, RUN_FOLDER};

/// Parts of the names of files that no app runs.
const TESTS: [&str; 2] = [".test.", ".spec."];

/// Where a check gets its changed files from.
#[derive(Debug, Clone, PartialEq)]
pub enum Changes {
    /// A commit, by any name that git has for it.
    Since(String),
    Files(BTreeSet<String>),
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum ChangesError {
    #[error("git cannot say which files have changed: {0}")]
    #[diagnostic(help("install git, and commit the project"))]
    NoHistory(String),
    #[error("git knows no commit \"{0}\"")]
    #[diagnostic(help("name a branch, a tag or a commit; in a shallow clone, fetch it first"))]
    NoSuchCommit(String),
}

/// By their paths from the project's folder. Those elsewhere in its repository count too, since the
/// app may be built from them.
pub fn changed_files(
    project: &Project,
    changes: &Changes,
) -> Result<BTreeSet<String>, ChangesError> {
    let reference = match changes {
        Changes::Files(files) => return Ok(files.clone()),
        Changes::Since(reference) => reference,
    };
    let ask = |words: &[&str]| git(project, words).map_err(ChangesError::NoHistory);
    let prefix = ask(&["rev-parse", "--show-prefix", "HEAD"])?;
    let prefix = prefix.lines().next().unwrap_or_default();
    let wanted = format!("{reference}^{{commit}}");
    let commit = git(
        project,
        &["rev-parse", "--verify", "--end-of-options", &wanted],
    )
    .map_err(|_| ChangesError::NoSuchCommit(reference.clone()))?;

    let edited = ask(&[
        "diff",
        "--name-only",
        "-z",
        "--no-renames",
        "--no-relative",
        commit.trim(),
        "--",
    ])?;
    let added = ask(&[
        "ls-files",
        "--others",
        "--exclude-standard",
        "--full-name",
        "-z",
        ":/",
    ])?;
    let from_project = |path: &str| match path.strip_prefix(prefix) {
        Some(inside) => inside.to_owned(),
        None => "../".repeat(prefix.matches('/').count()) + path,
    };
    let paths = edited
        .split_terminator('\0')
        .chain(added.split_terminator('\0'));
    Ok(paths
        .map(from_project)
        .filter(|path| is_of_the_app(project, path))
        .collect())
}

/// Whether it is neither a test nor one of Scout's own records.
pub fn is_of_the_app(project: &Project, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_record =
        name.ends_with(".json") && path.starts_with(project.stored("").trim_start_matches("./"));
    !is_record
        && !path.split('/').any(|part| part == RUN_FOLDER)
        && !TESTS.iter().any(|part| name.contains(part))
}

/// What it prints, or else the first line of its complaint.
fn git(project: &Project, words: &[&str]) -> Result<String, String> {
    let mut command = Command::new("git");
    command.arg("--no-optional-locks").args(words);
    command
        .current_dir(project.files.root())
        .stdin(Stdio::null());
    let output = command.output().map_err(|error| error.to_string())?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let line = complaint.lines().next().unwrap_or_default();
    Err(line.trim_start_matches("fatal: ").into())
}
