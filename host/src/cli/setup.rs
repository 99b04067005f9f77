//! `scout init` and `scout doctor`.

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::web_server::answers;
use crate::browser::launch;
use crate::graph::run::Run;
use crate::model::text::{count, printable};
use crate::project::{Locator, Project, cache_folder};
use crate::sandbox::Registry;
use crate::sandbox::judge::Judge;
use crate::step::App;
use crate::{mcp, refusal, refuse};

const SKILL_HEADER: &str = "---\nname: scout\ndescription: Check this project's web app in a real browser with Scout's MCP tools, \
    and prove that a fix works. Use after changing the UI, its API or an upload.\n---\n\n";

/// Writes what is missing, and never replaces a config.
pub fn init(project: &Project, skill: bool) -> Result<()> {
    let mut out = std::io::stdout();
    let url = project
        .site()
        .map_or("http://localhost:3000/".into(), |site| {
            site.entry.to_string()
        });
    let config = project.config_path.is_none().then(|| {
        (
            "scout.config.json".into(),
            format!("{:#}\n", json!({ "url": url })),
        )
    });
    let skill = skill.then(|| {
        (
            ".claude/skills/scout/SKILL.md".into(),
            format!("{SKILL_HEADER}{}", mcp::INSTRUCTIONS),
        )
    });
    let types = (
        project.stored("rules.d.ts"),
        include_str!("scout-rules.d.ts").to_owned(),
    );
    if let Some(path) = &project.config_path {
        writeln!(out, "Kept  {}", path.display())?;
    }
    for (path, text) in config.into_iter().chain([types]).chain(skill) {
        project.fence.replace(&path, text.as_bytes())?;
        writeln!(out, "Wrote {path}")?;
    }
    let server = json!({ "command": "scout", "args": ["mcp"] });
    let in_workspace =
        json!({ "command": "scout", "args": ["mcp", "--dir", "${workspaceFolder}"] });
    writeln!(
        out,
        "\nClaude Code, in .mcp.json:\n  {}",
        json!({ "mcpServers": { "scout": server } })
    )?;
    writeln!(
        out,
        "Cursor, in .cursor/mcp.json:\n  {}",
        json!({ "mcpServers": { "scout": in_workspace } })
    )?;
    writeln!(
        out,
        "VS Code, in .vscode/mcp.json:\n  {}",
        json!({ "servers": { "scout": in_workspace } })
    )?;
    Ok(writeln!(
        out,
        "\nNext: start the app at {url} and run `scout check`"
    )?)
}

pub async fn doctor(locator: &Locator) -> Result<ExitCode> {
    let mut results = Vec::new();
    match locator.open().map(Arc::new) {
        Ok(project) => {
            let found = project
                .config_path
                .as_ref()
                .map_or("none, so the defaults apply".into(), |path| {
                    path.display().to_string()
                });
            results.push(("config", Ok(found)));
            results.push(("browser", browser(locator).await));
            results.push(("app", app(&project).await));
            results.push(("plugins", plugins(&project)));
            results.push((
                "baseline",
                Run::baseline(&project).map(|run| {
                    run.map_or("none yet".into(), |run| {
                        count(run.graph.screen_ids().len(), "screen")
                    })
                }),
            ));
        }
        Err(error) => results.extend([
            ("config", Err(error)),
            (
                "browser",
                launch::find(false).map(|path| path.display().to_string()),
            ),
        ]),
    }
    results.push(("cache", cache()));
    for (name, result) in &results {
        let (mark, text) = result.as_ref().map_or_else(
            |error| ("FAIL", error.to_string()),
            |text| ("ok", text.clone()),
        );
        writeln!(
            std::io::stdout(),
            "{mark:<4} {name:<8} {}",
            printable(&text).replace('\n', "\n              ")
        )?;
    }
    Ok(ExitCode::from(u8::from(
        results.iter().any(|(_, result)| result.is_err()),
    )))
}

async fn browser(locator: &Locator) -> Result<String> {
    // The browser can be tried before the project says where its app is.
    let mut project = locator.open()?;
    project.config.url = project.config.url.or("http://localhost".parse().ok());
    let app = App::new(Arc::new(project), false)?;
    let version = app.browser().await?.version().await;
    app.stop_browser().await;
    version
}

async fn app(project: &Project) -> Result<String> {
    let entry = project.site()?.entry;
    match (answers(&entry).await, &project.config.web_server) {
        (true, _) => Ok(format!("{entry} answers")),
        (false, Some(_)) => Ok(format!(
            "{entry} is down; `scout check` starts it, and `scout mcp` does not"
        )),
        (false, None) => refuse!("nothing answers at {entry}"; "start the app, or correct `url`"),
    }
}

fn plugins(project: &Project) -> Result<String> {
    let registry = Arc::new(Registry::load(project)).whole()?;
    match Judge::prepare(project, &registry)?
        .faults()
        .find(|(fault, _)| fault.severity == crate::model::finding::Severity::Error)
    {
        Some((fault, _)) => refuse!("{}", fault.message; "correct that file"),
        None => Ok(format!("{} loaded", registry.plugins.len())),
    }
}

fn cache() -> Result<String> {
    let folder = cache_folder().unwrap_or_default();
    let written = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
    written.map_err(|error| refusal!("cannot write to {}: {error}", folder.display(); "Scout works without it, but compiles its plugins at each start; point XDG_CACHE_HOME at a writable folder"))?;
    Ok(folder.display().to_string())
}
