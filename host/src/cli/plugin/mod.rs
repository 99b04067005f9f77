//! `scout plugin`.

mod harness;
mod scaffold;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{ExitCode, Stdio};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Subcommand;
use serde_json::{Value, json};

use crate::model::text::{digest, one_line};
use crate::project::Locator;
use crate::sandbox::plugin::{Code, Description};
use crate::sandbox::{Registry, toolchain};
use crate::{refusal, refuse};

#[derive(Subcommand)]
pub enum Command {
    /// Make a working plugin, with a test, in ./NAME
    New {
        /// What it adds
        #[arg(value_enum)]
        kind: scaffold::Kind,
        /// Also the name of its tool, kind or oracle
        name: String,
    },
    /// Build a plugin, and run it in the sandbox against its tests/cases.json
    Test {
        /// The plugin's folder, or a component that is built already
        #[arg(default_value = ".", value_name = "DIR|FILE")]
        path: PathBuf,
    },
    /// Compile a Rust plugin and wrap it as a component; prints the component's path last
    Build {
        /// The plugin's folder
        #[arg(default_value = ".", value_name = "DIR")]
        folder: PathBuf,
    },
    /// List the project's plugins, with their kinds, grants, hashes and origins
    List,
    /// Show what a component offers and asks for, granting it nothing
    Inspect {
        /// A .wasm component
        file: PathBuf,
    },
}

pub async fn run(locator: Locator, command: Command) -> Result<ExitCode> {
    let mut out = std::io::stdout();
    match command {
        Command::New { kind, name } => {
            scaffold::create(kind, &name)?;
            writeln!(
                out,
                "Made ./{name}. Edit {name}/src/lib.rs, then run `scout plugin test {name}`"
            )?;
        }
        Command::Test { path } => {
            let component = if path.is_dir() { build(&path)? } else { path };
            let results = harness::run(locator, &component, &examine(&component)?.1).await?;
            for (name, result) in &results {
                match result {
                    Ok(()) => writeln!(out, "ok   {}", one_line(name))?,
                    Err(error) => writeln!(
                        out,
                        "FAIL {}: {}",
                        one_line(name),
                        one_line(&error.to_string())
                    )?,
                }
            }
            let failed = results.iter().filter(|(_, result)| result.is_err()).count();
            writeln!(out, "{} passed, {failed} failed", results.len() - failed)?;
            return Ok(ExitCode::from(u8::from(failed > 0)));
        }
        Command::Build { folder } => writeln!(out, "{}", build(&folder)?.display())?,
        Command::List => {
            let registry = Arc::new(Registry::load(&locator.open()?));
            writeln!(
                out,
                "{:<15} {:<8} {:<32} {:<13} ORIGIN",
                "NAME", "KIND", "GRANTS", "SHA256"
            )?;
            for plugin in &registry.plugins {
                let Description { offers, .. } = &plugin.description;
                let (name, origin) = (one_line(&plugin.name), one_line(&plugin.origin));
                writeln!(
                    out,
                    "{name:<15} {:<8} {:<32} {}  {origin}",
                    offers.kind(),
                    grants(&plugin.description),
                    &plugin.code.hash[..12]
                )?;
            }
            registry.whole()?;
        }
        Command::Inspect { file } => {
            let (code, description) = examine(&file)?;
            let entry = json!({ "path": file, "sha256": code.hash, "grants": description.asks });
            writeln!(
                out,
                "kind:    {}\noffers:  {}",
                description.offers.kind(),
                description.offers.names().join(", ")
            )?;
            writeln!(
                out,
                "grants:  {}\nsha256:  {}\nconfig:  {entry}",
                grants(&description),
                code.hash
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn grants(description: &Description) -> String {
    let names: Vec<String> = description
        .asks
        .iter()
        .map(|grant| format!("{grant:?}").to_lowercase())
        .collect();
    if names.is_empty() {
        "none".into()
    } else {
        names.join(",")
    }
}

fn examine(file: &Path) -> Result<(Arc<Code>, Description)> {
    let bytes = std::fs::read(file)
        .map_err(|error| refusal!("cannot read {}: {error}", file.display(); "check the path"))?;
    let code = Code::new(digest(&bytes), bytes.into());
    let description = code.describe(&file.file_stem().unwrap_or_default().to_string_lossy());
    Ok((
        code,
        description.map_err(|error| anyhow!("{} cannot load: {error}", file.display()))?,
    ))
}

/// Gives the path of the component, which is `PACKAGE.wasm` in the plugin's folder.
fn build(folder: &Path) -> Result<PathBuf> {
    let Some(folder) = folder
        .canonicalize()
        .ok()
        .filter(|folder| folder.join("Cargo.toml").is_file())
    else {
        refuse!("{} has no Cargo.toml", folder.display(); "make a plugin with `scout plugin new`");
    };
    let mut cargo = toolchain::cargo().map_err(|cause| anyhow!(cause))?;
    cargo.args([
        "build",
        "--release",
        "--lib",
        "--target",
        toolchain::TARGET,
        "--message-format",
        "json-render-diagnostics",
    ]);
    cargo.envs(
        std::env::var_os("CARGO_TARGET_DIR")
            .and_then(|target| Some(("CARGO_TARGET_DIR", std::path::absolute(target).ok()?))),
    );
    let output = cargo
        .current_dir(&folder)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| refusal!("cannot run cargo: {error}"; "install Rust"))?;
    if !output.status.success() {
        refuse!("the plugin did not compile"; "cargo's messages are above");
    }
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten();
    let files =
        messages.flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    let Some(module) = files
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .filter(|file| file.extension().is_some_and(|end| end == "wasm"))
        .last()
    else {
        refuse!("cargo made no WebAssembly module"; "put crate-type = [\"cdylib\"] under [lib] in Cargo.toml");
    };
    let wrapped = wit_component::ComponentEncoder::default()
        .module(&std::fs::read(&module)?)
        .and_then(|mut encoder| encoder.encode());
    let component = wrapped.map_err(|error| refusal!("the module cannot be made a component: {}", error.root_cause(); "a dependency may need JavaScript or WASI, which plugins do not have"))?;
    let path = folder.join(
        module
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('_', "-"),
    );
    // A running server must never read half of it.
    let mut draft = tempfile::Builder::new()
        .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644))
        .tempfile_in(&folder)?;
    draft.write_all(&component)?;
    draft.persist(&path)?;
    examine(&path).map(|_| path)
}
