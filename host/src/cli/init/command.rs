//! Writes a project's first files.

use clap::Args;
use scout_model::error::Result;
use scout_policy::site::is_local;
use serde_json::json;
use url::Url;

use super::clients;
use super::dev_server::DevServer;
use crate::cli::output::{Exit, print_line};
use crate::project::Project;
use crate::project::config::{CONFIG_FILE, CONFIG_SCHEMA};
use crate::server::INSTRUCTIONS;

const USUAL_PORT: u16 = 3000;
const SCHEMA_FILE: &str = "config.schema.json";
/// The npm package has this file as it is.
const RULE_TYPES: &str = include_str!("rules.d.ts");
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
    let given = project.site().ok().map(|site| site.entry);
    let server = match project.config_path {
        Some(_) => None,
        None => find_server(project, given.as_ref())?,
    };
    let port = server.as_ref().map_or(USUAL_PORT, |server| server.port);
    let url = given
        .as_ref()
        .map_or(format!("http://localhost:{port}/"), Url::to_string);
    let shown_url = project.secrets.redacted_url(&url);
    let schema = project.stored(SCHEMA_FILE);

    let mut config = json!({ "$schema": format!("./{schema}"), "url": url });
    if let Some(DevServer { name, command, .. }) = &server {
        print_line(format!("Found {name}: `{command}` serves {shown_url}"))?;
        config["webServer"] = json!({ "command": command });
    } else if project.config_path.is_none() && given.is_none() {
        print_line("Found no command that starts the app, so check `url` in the config")?;
    }
    match &project.config_path {
        Some(path) => print_line(format!("Kept  {}", path.display()))?,
        None => write(project, CONFIG_FILE, &format!("{config:#}\n"))?,
    }
    write(project, &schema, CONFIG_SCHEMA)?;
    write(project, &project.stored("rules.d.ts"), &declarations())?;
    if flags.skill {
        let skill = format!("{SKILL_HEADER}{INSTRUCTIONS}");
        write(project, SKILL_FILE, &skill)?;
    }

    let launch = clients::Launch::of(project);
    print_line(format!("\n{}", launch.entries(project)))?;
    let check = launch.in_shell("check");
    if server.is_some() || project.config.web_server.is_some() {
        print_line(format!(
            "Next: run `{check}`, which starts the app at {shown_url}"
        ))?;
    } else {
        print_line(format!(
            "Next: start the app at {shown_url} and run `{check}`"
        ))?;
    }
    Ok(Exit::Clean)
}

/// The project's own server, unless the command line says that the app is elsewhere.
fn find_server(project: &Project, given: Option<&Url>) -> Result<Option<DevServer>> {
    let found = DevServer::find(project.files.root(), project.repository());
    let Some(url) = given else {
        return Ok(found?);
    };
    let is_there = |server: &DevServer| is_local(url) && url.port() == Some(server.port);
    Ok(found.ok().flatten().filter(is_there))
}

/// The types of rule files, in a form that needs no package.
fn declarations() -> String {
    let mut file = String::from("// Types for rule files. `scout init` writes this file.\n\n");
    file += "declare module 'scout/rules' {\n";
    for line in RULE_TYPES.lines() {
        file += format!("  {line}").trim_end();
        file += "\n";
    }
    file + "}\n\ndeclare module 'uiscout/rules' {\n  export * from 'scout/rules';\n}\n"
}

fn write(project: &Project, path: &str, text: &str) -> Result<()> {
    project.files.replace(path, text.as_bytes())?;
    print_line(format!("Wrote {path}"))
}
