//! The development server among the scripts of a `package.json`.

use std::path::Path;

use regex_lite::Regex;
use serde_json::Value;

use super::dev_server::{DevServer, read};

const SCRIPTS: [&str; 4] = ["dev", "develop", "start", "serve"];

const TOOLS: [Tool; 17] = [
    Tool::new("next", "Next.js", 3000),
    Tool::new("nuxt", "Nuxt", 3000).configured_in("nuxt.config"),
    Tool::new("nuxi", "Nuxt", 3000).configured_in("nuxt.config"),
    Tool::new("astro", "Astro", 4321).configured_in("astro.config"),
    Tool::new("ng", "Angular", 4200).configured_in("angular"),
    Tool::new("react-router", "React Router", 5173).configured_in("vite.config"),
    Tool::new("remix", "Remix", 5173).configured_in("vite.config"),
    Tool::new("react-scripts", "Create React App", 3000),
    Tool::new("vue-cli-service", "Vue CLI", 8080).configured_in("vue.config"),
    Tool::new("docusaurus", "Docusaurus", 3000),
    Tool::new("gatsby", "Gatsby", 8000),
    Tool::new("ember", "Ember", 4200),
    Tool::new("eleventy", "Eleventy", 8080),
    Tool::new("parcel", "Parcel", 1234),
    Tool::new("rsbuild", "Rsbuild", 3000).configured_in("rsbuild.config"),
    Tool::new("webpack", "webpack", 8080).configured_in("webpack.config"),
    Tool::new("vite", "Vite", 5173).configured_in("vite.config"),
];
const ENDINGS: [&str; 6] = ["ts", "js", "mts", "mjs", "cjs", "json"];

const PACKAGE_MANAGERS: [(&str, &str); 4] = [
    ("pnpm-lock.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
];

const PORT_IN_SCRIPT: &str = r"(?:--port[= ]|\s-p |\bPORT=)(\d+)\b";
const PORT_IN_CONFIG: &str = r#"(?s)(?:[sS]erver\s*:\s*\{.*?\bport|"port")\s*:\s*(\d+)"#;
const PORT_IN_VARIABLES: &str = r"(?m)^PORT=(\d+)";
const PORT_IN_CODE: &str = r"(?i)(?:\bport\b|\blisten\()[^\n;]{0,40}?\b(\d{4,5})\b";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("package.json is not valid JSON: {0}")]
#[diagnostic(help("correct it, or say where the app runs with --url"))]
pub struct BrokenManifest(serde_json::Error);

/// A program that serves an app.
struct Tool {
    program: &'static str,
    name: &'static str,
    usual_port: u16,
    /// The file that may name another port, without its ending.
    config: Option<&'static str>,
}

impl Tool {
    const fn new(program: &'static str, name: &'static str, usual_port: u16) -> Self {
        Self {
            program,
            name,
            usual_port,
            config: None,
        }
    }

    const fn configured_in(mut self, config: &'static str) -> Self {
        self.config = Some(config);
        self
    }

    fn is_run_by(&self, script: &str) -> bool {
        let mut words = script.split([' ', '"', '\'']);
        words.any(|word| word.trim_end_matches("-dev-server") == self.program)
    }

    fn configured_port(&self, folder: &Path) -> Option<u16> {
        if self.program == "react-scripts" {
            return port_in(&read(folder, ".env")?, PORT_IN_VARIABLES);
        }
        let config = self.config?;
        ENDINGS.into_iter().find_map(|ending| {
            let text = read(folder, &format!("{config}.{ending}"))?;
            port_in(&text, PORT_IN_CONFIG)
        })
    }
}

pub fn dev_server(folder: &Path, repository: &Path) -> Result<Option<DevServer>, BrokenManifest> {
    let Some(text) = read(folder, "package.json") else {
        return Ok(None);
    };
    let manifest: Value = serde_json::from_str(&text).map_err(BrokenManifest)?;
    Ok(among_scripts(&manifest, folder, repository))
}

fn among_scripts(manifest: &Value, folder: &Path, repository: &Path) -> Option<DevServer> {
    SCRIPTS.into_iter().find_map(|key| {
        let script = manifest["scripts"][key].as_str()?;
        let (name, port) = served_by_tool(folder, script).or(served_by_code(folder, script))?;
        Some(DevServer {
            name,
            command: format!("{} run {key}", package_manager(folder, repository)),
            port: port_in(script, PORT_IN_SCRIPT).unwrap_or(port),
        })
    })
}

fn served_by_tool(folder: &Path, script: &str) -> Option<(&'static str, u16)> {
    let tool = TOOLS.iter().find(|tool| tool.is_run_by(script))?;
    let port = tool.configured_port(folder).unwrap_or(tool.usual_port);
    Some((tool.name, port))
}

/// A script that runs one of the project's files, in which a port is named.
fn served_by_code(folder: &Path, script: &str) -> Option<(&'static str, u16)> {
    let mut sources = script.split(' ').filter_map(|word| read(folder, word));
    let in_code = sources.find_map(|source| port_in(&source, PORT_IN_CODE));
    Some(("Node.js", in_code.or(port_in(script, PORT_IN_SCRIPT))?))
}

fn port_in(text: &str, pattern: &str) -> Option<u16> {
    let pattern = Regex::new(pattern).expect("the pattern is valid");
    pattern.captures(text)?[1].parse().ok()
}

/// In a monorepo, the lock file lies above the package.
fn package_manager(folder: &Path, repository: &Path) -> &'static str {
    let is_locked_by = |file: &str| {
        let mut folders = folder
            .ancestors()
            .take_while(|one| one.starts_with(repository));
        folders.any(|one| one.join(file).exists())
    };
    let mut managers = PACKAGE_MANAGERS.into_iter();
    let found = managers.find(|(file, _)| is_locked_by(file));
    found.map_or("npm", |(_, manager)| manager)
}
