//! `scout fixture`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use scout_model::error::Result;
use scout_model::text::one_line;

use super::output::{Exit, print_line};
use crate::plugins::Registry;
use crate::project::Project;

#[derive(Args)]
pub struct FixtureFlags {
    /// Such as pdf
    kind: Option<String>,
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Its exact size in bytes
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// Varies the content
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Of a picture or a video, in pixels
    #[arg(long, value_name = "N")]
    width: Option<u32>,
    /// Likewise; one of the two alone gives a square
    #[arg(long, value_name = "N")]
    height: Option<u32>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum FixtureError {
    #[error("there is nowhere to write the file")]
    #[diagnostic(help("add -o FILE"))]
    NoOutput,
    #[error("cannot write {}: {error}", path.display())]
    #[diagnostic(help("check the folder"))]
    Unwritable { path: PathBuf, error: io::Error },
}

pub fn run(project: &Project, flags: FixtureFlags) -> Result<Exit> {
    let registry = Arc::new(Registry::load(project)).whole()?;
    let Some(kind) = flags.kind else {
        return list_kinds(&registry);
    };
    let (_, plugin) = registry.fixture(&kind)?;
    let path = flags.output.ok_or(FixtureError::NoOutput)?;
    let sides = [("width", flags.width), ("height", flags.height)];
    let options = sides
        .into_iter()
        .filter_map(|(name, side)| Some((name.into(), side?.into())));
    let bytes = plugin.generate_with(flags.seed, flags.size, &options.collect())?;
    std::fs::write(&path, bytes).map_err(|error| FixtureError::Unwritable { path, error })?;
    Ok(Exit::Clean)
}

fn list_kinds(registry: &Registry) -> Result<Exit> {
    for (kind, _) in registry.fixtures() {
        let mime_type = kind.mime_types.first().map_or("", String::as_str);
        print_line(format!("{:<6} {}", kind.name, one_line(mime_type)))?;
    }
    Ok(Exit::Clean)
}
