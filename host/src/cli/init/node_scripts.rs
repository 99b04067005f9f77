//! The development server among the scripts of a `package.json`.

use std::path::Path;

use regex_lite::Regex;
use serde_json::Value;

use super::dev_server::{DevServer, read};

const SCRIPTS: [&str; 4] = ["dev", "develop", "start", "serve"];

/// Each has its program, its name, its config file without the ending, and its usual port.
const TOOLS: [(&str, &str, &str, u16); 17] = [
    ("next", "Next.js", "", 3000),
    ("nuxt", "Nuxt", "nuxt.config", 3000),
    ("nuxi", "Nuxt", "nuxt.config", 3000),
    ("astro", "Astro", "astro.config", 4321),
    ("ng", "Angular", "angular", 4200),
    ("react-router", "React Router", "vite.config", 5173),
    ("remix", "Remix", "vite.config", 5173),
    ("react-scripts", "Create React App", "", 3000),
    ("vue-cli-service", "Vue CLI", "vue.config", 8080),
    ("docusaurus", "Docusaurus", "", 3000),
    ("gatsby", "Gatsby", "", 8000),
    ("ember", "Ember", "", 4200),
    ("eleventy", "Eleventy", "", 8080),
    ("parcel", "Parcel", "", 1234),
    ("rsbuild", "Rsbuild", "rsbuild.config", 3000),
    ("webpack", "webpack", "webpack.config", 8080),
    ("vite", "Vite", "vite.config", 5173),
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
const PORT_IN_CODE: &str = r"(?i)(?:\bport\b[^\n;]{0,40}?|\blisten\()\b(\d{4,5})\b";

pub fn dev_server(folder: &Path, repository: &Path) -> Option<DevServer> {
    let manifest: Value = serde_json::from_str(&read(folder, "package.json")?).ok()?;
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
    let is_run = |program: &str| {
        let mut words = script.split([' ', '"', '\'']);
        words.any(|word| word == program || word.strip_suffix("-dev-server") == Some(program))
    };
    let (program, name, config, usual) = TOOLS.into_iter().find(|tool| is_run(tool.0))?;
    let own = match program {
        "react-scripts" => read(folder, ".env").and_then(|text| port_in(&text, PORT_IN_VARIABLES)),
        _ => ENDINGS.into_iter().find_map(|ending| {
            port_in(
                &read(folder, &format!("{config}.{ending}"))?,
                PORT_IN_CONFIG,
            )
        }),
    };
    Some((name, own.unwrap_or(usual)))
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
