//! `scout plugin add`.

use std::path::{Path, PathBuf};

use clap::Args;
use scout_model::error::Result;
use scout_platform::{real_path, with_slashes};
use serde_json::{Map, Value, json};

use super::examine::{Examined, examine};
use crate::cli::output::print_line;
use crate::plugins::{LARGEST_COMPONENT, Registry};
use crate::project::config::{CONFIG_FILE, Grant, with_plugin};
use crate::project::{Project, ProjectSource, decode};

#[derive(Args)]
pub struct AddFlags {
    /// A .wasm component, or the name of an installed npm package that holds one
    source: String,
    /// Let a tool use this; give it once for each that the tool asks for
    #[arg(long = "grant", value_name = "NAME", value_enum, value_delimiter = ',')]
    grants: Vec<Grant>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum AddError {
    #[error("{0} is neither a file nor an installed npm package")]
    #[diagnostic(help("check the path, or install the package first; Scout downloads nothing"))]
    NoSource(String),
    #[error("the folder {0} holds no built plugin, or several")]
    #[diagnostic(help("add the file that `scout plugin build {0}` prints"))]
    NotBuilt(String),
    #[error("the package {0} does not say which of its files is a plugin")]
    #[diagnostic(help(r#"its package.json needs "scout": {{ "plugin": "FILE.wasm" }}"#))]
    NoComponent(String),
    #[error("the plugin asks for what has not been granted, so nothing was added")]
    #[diagnostic(help("if you trust it, run this again with {0}"))]
    NotGranted(String),
    #[error("the plugin does not ask for {0}, so nothing was added")]
    #[diagnostic(help("leave that grant out"))]
    NotAsked(Grant),
    #[error("the project has no {CONFIG_FILE} to pin the plugin in")]
    #[diagnostic(help("run `scout init` first"))]
    NoConfig,
}

/// A file as it was before it was written.
struct Earlier {
    path: String,
    bytes: Option<Vec<u8>>,
}

pub fn run(source: &ProjectSource, flags: &AddFlags) -> Result<()> {
    let project = source.open()?;
    let file = find_component(&project, &flags.source)?;
    let examined = examine(&file)?;
    examined.print()?;
    check_grants(&examined.description.asks, &flags.grants)?;

    let path = place_for(&project, &file);
    let (config, text) = config_with(&project, &path, &examined).ok_or(AddError::NoConfig)?;
    let failures_before = Registry::load(&project).failures;
    let mut written = Vec::new();
    let added = write(&project, &path, &examined.bytes, &mut written)
        .and_then(|()| write(&project, &config, text.as_bytes(), &mut written))
        .and_then(|()| {
            // Its name may be taken, which only the whole registry can tell.
            let mut failures = Registry::load(&source.open()?).failures.into_iter();
            match failures.find(|failure| !failures_before.contains(failure)) {
                Some(failure) => Err(failure.into()),
                None => Ok(()),
            }
        });
    if added.is_err() {
        put_back(&project, written)?;
    }
    added?;
    print_line(format!("Pinned {path} in {config}"))
}

fn find_component(project: &Project, source: &str) -> Result<PathBuf, AddError> {
    let local = real_path(source).ok();
    if let Some(file) = local.as_ref().filter(|path| path.is_file()) {
        return Ok(file.clone());
    }
    // As for npm, what starts with a dot is a path, and a bare name is first of all a package's.
    if !source.starts_with('.')
        && let Some(manifest) = project.find_in_packages(&format!("{source}/package.json"))
    {
        let component = manifest.parent().and_then(component_in);
        return component.ok_or_else(|| AddError::NoComponent(source.into()));
    }
    let folder = local.ok_or_else(|| AddError::NoSource(source.into()))?;
    component_in(&folder).ok_or_else(|| AddError::NotBuilt(source.into()))
}

/// The file that the folder's `package.json` names, or else its only component.
fn component_in(folder: &Path) -> Option<PathBuf> {
    let is_component = |path: &PathBuf| path.extension().is_some_and(|end| end == "wasm");
    let named = name_in_manifest(folder).map(|name| folder.join(name));
    if let Some(file) = named.filter(is_component) {
        return file.is_file().then_some(file);
    }
    let entries = folder.read_dir().ok()?.flatten();
    let mut components = entries.map(|entry| entry.path()).filter(is_component);
    components.next().filter(|_| components.next().is_none())
}

fn name_in_manifest(folder: &Path) -> Option<String> {
    let text = decode(&std::fs::read(folder.join("package.json")).ok()?)?;
    let fields: Value = serde_json::from_str(&text).ok()?;
    let named = fields["scout"]["plugin"].as_str();
    named.or(fields["main"].as_str()).map(String::from)
}

fn check_grants(asked: &[Grant], granted: &[Grant]) -> Result<(), AddError> {
    if asked.iter().any(|grant| !granted.contains(grant)) {
        let flags: Vec<String> = asked.iter().map(|one| format!("--grant {one}")).collect();
        return Err(AddError::NotGranted(flags.join(" ")));
    }
    match granted.iter().find(|grant| !asked.contains(grant)) {
        Some(&spare) => Err(AddError::NotAsked(spare)),
        None => Ok(()),
    }
}

/// A file of the project's own stays where it is. Any other is copied, so that it can be committed.
fn place_for(project: &Project, file: &Path) -> String {
    let in_project = file.strip_prefix(project.files.root()).ok();
    let own = in_project.filter(|path| path.iter().all(|part| part != "node_modules"));
    own.and_then(with_slashes).unwrap_or_else(|| {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        project.stored(&format!("plugins/{name}.wasm"))
    })
}

/// The config's name, and its text with the plugin in it.
fn config_with(project: &Project, path: &str, examined: &Examined) -> Option<(String, String)> {
    let mut entry = Map::new();
    entry.insert("path".into(), json!(path));
    entry.insert("sha256".into(), json!(examined.hash));
    entry.insert("grants".into(), json!(examined.description.asks));
    let config = project.config_path.as_ref()?;
    let text = with_plugin(&decode(&std::fs::read(config).ok()?)?, &entry)?;
    Some((config.file_name()?.to_str()?.into(), text))
}

fn write(project: &Project, path: &str, bytes: &[u8], written: &mut Vec<Earlier>) -> Result<()> {
    let earlier = project.files.read(path, LARGEST_COMPONENT)?;
    if earlier.as_deref() != Some(bytes) {
        project.files.replace(path, bytes)?;
        written.push(Earlier {
            path: path.into(),
            bytes: earlier,
        });
    }
    Ok(())
}

fn put_back(project: &Project, written: Vec<Earlier>) -> Result<()> {
    for Earlier { path, bytes } in written {
        match bytes {
            Some(bytes) => project.files.replace(&path, &bytes)?,
            None => project.files.remove(&path),
        }
    }
    Ok(())
}
