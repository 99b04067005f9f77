//! Builds a plugin that is written in TypeScript, by the script that its scaffold brought.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_platform::find_program;

use super::build::Built;

pub const BUILD_SCRIPT: &str = "vendor/sdk/build.mjs";
/// The packages that the script imports.
const BUILD_TOOLS: [&str; 3] = ["componentize-qjs", "esbuild", "typescript"];

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum BuildError {
    #[error("{0} is not installed")]
    #[diagnostic(help("install Node.js 20 or later"))]
    NoProgram(&'static str),
    #[error("the tools that build the plugin could not be installed")]
    #[diagnostic(help("npm's messages are above"))]
    NotInstalled,
    #[error("the plugin did not compile")]
    #[diagnostic(help("the compiler's messages are above"))]
    NotCompiled,
}

/// The component is named after the folder.
pub fn build(folder: &Path) -> Result<Built> {
    if !BUILD_TOOLS.iter().all(|tool| is_installed(folder, tool)) {
        let mut npm = command("npm", folder)?;
        npm.args([
            "install",
            "--include=dev",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
        ]);
        if !npm.status().into_diagnostic()?.success() {
            return Err(BuildError::NotInstalled.into());
        }
    }
    let scratch = tempfile::tempdir().into_diagnostic()?;
    let mut node = command("node", folder)?;
    node.arg(BUILD_SCRIPT).arg(scratch.path());
    if !node.status().into_diagnostic()?.success() {
        return Err(BuildError::NotCompiled.into());
    }
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    Ok(Built {
        file_name: format!("{name}.wasm"),
        component: std::fs::read(scratch.path().join("plugin.wasm")).into_diagnostic()?,
    })
}

fn is_installed(folder: &Path, package: &str) -> bool {
    let mut folders = folder.ancestors();
    folders.any(|one| one.join("node_modules").join(package).is_dir())
}

/// What it prints goes to standard error, since Scout's own output is the component's path.
fn command(program: &'static str, folder: &Path) -> Result<Command, BuildError> {
    let mut command = Command::new(find_program(program).ok_or(BuildError::NoProgram(program))?);
    command.current_dir(folder);
    command.stdin(Stdio::null()).stdout(io::stderr());
    Ok(command)
}
