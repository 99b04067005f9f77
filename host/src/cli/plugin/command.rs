//! The commands of `scout plugin`. Their doc comments are the text of `--help`.

use std::path::PathBuf;

use clap::Subcommand;
use scout_model::error::Result;

use super::build::build;
use super::{add, examine, harness, scaffold};
use crate::cli::output::{Exit, print_line};
use crate::project::ProjectSource;

#[derive(Subcommand)]
pub enum PluginCommand {
    /// Make a working plugin, with a test, in ./NAME
    New {
        /// What it adds
        #[arg(value_enum)]
        kind: scaffold::Kind,
        /// Also the name of its tool, kind, oracle or probe
        name: String,
        /// What it is written in
        #[arg(long, value_enum, default_value_t)]
        lang: scaffold::Language,
    },
    /// Build a plugin, and run it in the sandbox against its tests/cases.json
    Test {
        /// The plugin's folder, or a component that is built already
        #[arg(default_value = ".", value_name = "DIR|FILE")]
        path: PathBuf,
    },
    /// Compile a plugin into a component; prints the component's path last
    Build {
        /// The plugin's folder
        #[arg(default_value = ".", value_name = "DIR")]
        folder: PathBuf,
    },
    /// Show what a plugin asks for, and pin it in the config
    Add(add::AddFlags),
    /// List the project's plugins, with their kinds, grants, hashes and origins
    List,
    /// Show what a component offers and asks for, granting it nothing
    Inspect {
        /// A .wasm component
        file: PathBuf,
    },
}

pub async fn run(source: ProjectSource, command: PluginCommand) -> Result<Exit> {
    match command {
        PluginCommand::New { kind, name, lang } => {
            scaffold::create(kind, &name, lang)?;
            let source = lang.source_file();
            print_line(format!(
                "Made ./{name}. Edit {name}/{source}, then run `scout plugin test {name}`"
            ))?;
        }
        PluginCommand::Add(flags) => add::run(&source, &flags)?,
        PluginCommand::Test { path } => {
            let component = if path.is_dir() { build(&path)? } else { path };
            return harness::run(source, &component).await;
        }
        PluginCommand::Build { folder } => print_line(build(&folder)?.display())?,
        PluginCommand::List => examine::list(&source.open()?)?,
        PluginCommand::Inspect { file } => examine::inspect(&file)?,
    }
    Ok(Exit::Clean)
}
