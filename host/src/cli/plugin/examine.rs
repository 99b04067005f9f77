//! `scout plugin list` and `scout plugin inspect`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use scout_model::error::{Explanation, Result};
use scout_model::text::{digest, one_line};
use serde_json::json;

use crate::cli::output::print_line;
use crate::plugins::{Code, Description, LARGEST_COMPONENT, Registry};
use crate::project::Project;
use crate::project::config::Grant;

const SHOWN_HASH_DIGITS: usize = 12;

/// A component that has been asked what it is, and granted nothing.
pub struct Examined {
    pub bytes: Vec<u8>,
    pub hash: String,
    pub description: Description,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum ExamineError {
    #[error("cannot read {}: {error}", file.display())]
    #[diagnostic(help("check the path"))]
    Unreadable { file: PathBuf, error: io::Error },
    #[error("{} has over {} MiB, which no plugin may", file.display(), LARGEST_COMPONENT >> 20)]
    #[diagnostic(help("use the file that `scout plugin build` prints"))]
    TooLarge { file: PathBuf },
    #[error("{} cannot load: {cause}", file.display())]
    Unloadable {
        file: PathBuf,
        cause: String,
        #[help]
        hint: Option<String>,
    },
}

pub fn examine(file: &Path) -> Result<Examined> {
    if file
        .metadata()
        .is_ok_and(|facts| facts.len() > LARGEST_COMPONENT)
    {
        return Err(ExamineError::TooLarge { file: file.into() }.into());
    }
    let bytes = std::fs::read(file);
    let bytes = bytes.map_err(|error| ExamineError::Unreadable {
        file: file.into(),
        error,
    })?;
    let hash = digest(&bytes);
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    match Code::new(hash.clone(), bytes.clone().into()).describe(&name) {
        Ok(description) => Ok(Examined {
            bytes,
            hash,
            description,
        }),
        Err(error) => {
            let Explanation { cause, hint } = Explanation::of(&error);
            Err(ExamineError::Unloadable {
                file: file.into(),
                cause,
                hint,
            }
            .into())
        }
    }
}

impl Examined {
    /// Says what it offers, and what it asks for.
    pub fn print(&self) -> Result<()> {
        let offers = &self.description.offers;
        print_line(format!("kind:    {}", offers.kind()))?;
        print_line(format!("offers:  {}", offers.names().join(", ")))?;
        print_line(format!("grants:  {}", grants(&self.description)))?;
        print_line(format!("sha256:  {}", self.hash))
    }
}

pub fn inspect(file: &Path) -> Result<()> {
    let examined = examine(file)?;
    examined.print()?;
    let entry = json!({
        "path": file.to_string_lossy(),
        "sha256": examined.hash,
        "grants": examined.description.asks,
    });
    print_line(format!("config:  {entry}"))
}

/// Lists the plugins that load, and then fails if any does not.
pub fn list(project: &Project) -> Result<()> {
    let registry = Arc::new(Registry::load(project));
    print_row(["NAME", "KIND", "GRANTS", "SHA256", "ORIGIN"])?;
    for plugin in &registry.plugins {
        print_row([
            &one_line(&plugin.name),
            &plugin.description.offers.kind().to_string(),
            &grants(&plugin.description),
            &plugin.code.hash[..SHOWN_HASH_DIGITS],
            &one_line(plugin.origin()),
        ])?;
    }
    registry.whole()?;
    Ok(())
}

fn print_row([name, kind, grants, hash, origin]: [&str; 5]) -> Result<()> {
    print_line(format!(
        "{name:<15} {kind:<8} {grants:<32} {hash:<13} {origin}"
    ))
}

fn grants(description: &Description) -> String {
    if description.asks.is_empty() {
        return "none".into();
    }
    let names: Vec<String> = description.asks.iter().map(Grant::to_string).collect();
    names.join(",")
}
