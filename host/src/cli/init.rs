//! `scout init`.

use std::path::Path;

use clap::Args;
use scout_model::error::Result;
use serde_json::json;

use super::output::{Exit, print_line};
use crate::project::Project;
use crate::project::config::CONFIG_FILE;
use crate::server::INSTRUCTIONS;

const USUAL_URL: &str = "http://localhost:3000/";
const RULE_TYPES: &str = include_str!("scout-rules.d.ts");
const SKILL_FILE: &str = ".claude/skills/scout/SKILL.md";
const SKILL_HEADER: &str = "\
---
name: scout
description: Check this project's web app in a real browser with Scout's MCP tools, and prove \
that a fix works. Use after changing the UI, its API or an upload.
---

";

#[derive(Args)]
pub struct InitFlags {
    /// Also write a skill file, which teaches an agent the check, read, fix and prove loop
    #[arg(long)]
    skill: bool,
}

/// Writes what is missing, and never replaces a config.
pub fn run(project: &Project, flags: InitFlags) -> Result<Exit> {
    let url = project
        .site()
        .map_or(USUAL_URL.into(), |site| site.entry.to_string());
    match &project.config_path {
        Some(path) => print_line(format!("Kept  {}", path.display()))?,
        None => write(
            project,
            CONFIG_FILE,
            &format!("{:#}\n", json!({ "url": url })),
        )?,
    }
    write(project, &project.stored("rules.d.ts"), RULE_TYPES)?;
    if flags.skill {
        write(
            project,
            SKILL_FILE,
            &format!("{SKILL_HEADER}{INSTRUCTIONS}"),
        )?;
    }
    print_line("")?;
    print_client_entries(project)?;
    let shown = project.secrets.redacted_url(&url);
    print_line(format!(
        "\nNext: start the app at {shown} and run `scout check`"
    ))?;
    Ok(Exit::Clean)
}

fn write(project: &Project, path: &str, text: &str) -> Result<()> {
    project.files.replace(path, text.as_bytes())?;
    print_line(format!("Wrote {path}"))
}

/// A client starts at the repository's root, from where a package's config would not be found.
fn print_client_entries(project: &Project) -> Result<()> {
    let package = project.files.root().strip_prefix(project.repository()).ok();
    let (plain, folder) = match package.and_then(Path::to_str) {
        None | Some("") => (vec!["mcp"], "${workspaceFolder}".to_owned()),
        Some(package) => (
            vec!["mcp", "--dir", package],
            format!("${{workspaceFolder}}/{package}"),
        ),
    };
    let plain = json!({ "scout": { "command": "scout", "args": plain } });
    let arguments = ["mcp", "--dir", &folder];
    let in_workspace = json!({ "scout": { "command": "scout", "args": arguments } });
    for (client, entry) in [
        ("Claude Code, in .mcp.json", json!({ "mcpServers": plain })),
        (
            "Cursor, in .cursor/mcp.json",
            json!({ "mcpServers": in_workspace }),
        ),
        (
            "VS Code, in .vscode/mcp.json",
            json!({ "servers": in_workspace }),
        ),
    ] {
        print_line(format!("{client}:\n  {entry}"))?;
    }
    Ok(())
}
