//! Compiles a plugin that is written in Rust, and wraps the module as a component.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use serde::Deserialize;
use wit_component::ComponentEncoder;

use super::build::Built;
use crate::plugins::toolchain;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum BuildError {
    #[error("cannot run cargo: {0}")]
    #[diagnostic(help("install Rust"))]
    NoCargo(io::Error),
    #[error("the plugin did not compile")]
    #[diagnostic(help("cargo's messages are above"))]
    NotCompiled,
    #[error("cargo made no WebAssembly module")]
    #[diagnostic(help("put crate-type = [\"cdylib\"] under [lib] in Cargo.toml"))]
    NoModule,
    /// The words are wit-component's.
    #[error("the module cannot be made a component: {0}")]
    #[diagnostic(help("a dependency may need JavaScript or WASI, which plugins do not have"))]
    NotWrapped(String),
}

/// One of the JSON messages that cargo prints.
#[derive(Deserialize)]
struct CargoMessage {
    /// The files that a step of the build made.
    #[serde(default)]
    filenames: Vec<PathBuf>,
}

/// The component is named after the package.
pub fn build(folder: &Path) -> Result<Built> {
    let module = compile(folder)?;
    let name = module.file_name().unwrap_or_default().to_string_lossy();
    Ok(Built {
        file_name: name.replace('_', "-"),
        component: wrap(&std::fs::read(&module).into_diagnostic()?)?,
    })
}

/// Gives the path of the core module.
fn compile(folder: &Path) -> Result<PathBuf> {
    let mut cargo = toolchain::cargo()?;
    cargo.args(["build", "--release", "--lib", "--target", toolchain::TARGET]);
    cargo.args(["--message-format", "json-render-diagnostics"]);
    // Cargo runs in another folder, from which a relative path would lead elsewhere.
    if let Some(target) = std::env::var_os("CARGO_TARGET_DIR")
        && let Ok(target) = std::path::absolute(target)
    {
        cargo.env("CARGO_TARGET_DIR", target);
    }
    cargo.current_dir(folder).stderr(Stdio::inherit());
    let output = cargo.output().map_err(BuildError::NoCargo)?;
    if !output.status.success() {
        return Err(BuildError::NotCompiled.into());
    }
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<CargoMessage>();
    let files = messages.flatten().flat_map(|message| message.filenames);
    let modules = files.filter(|file| file.extension().is_some_and(|end| end == "wasm"));
    Ok(modules.last().ok_or(BuildError::NoModule)?)
}

fn wrap(module: &[u8]) -> Result<Vec<u8>, BuildError> {
    ComponentEncoder::default()
        .module(module)
        .and_then(|mut encoder| encoder.encode())
        .map_err(|error| BuildError::NotWrapped(error.root_cause().to_string()))
}
