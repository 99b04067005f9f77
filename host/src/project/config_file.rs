//! Finds and reads the config, and words what is wrong with it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;

use super::config::Config;
use super::store::decode;
use crate::model::text::nearest;
use crate::{refusal, refuse};

const FOREIGN_NAME: &str = "uiscout.config.json";
const NAMES: [&str; 2] = ["scout.config.json", FOREIGN_NAME];

/// The nearest config at or above `dir`, no higher than the repository's root.
pub fn find(dir: &Path) -> Option<PathBuf> {
    let height = dir
        .ancestors()
        .position(|folder| folder.join(".git").exists())
        .map_or(usize::MAX, |root| root + 1);
    dir.ancestors()
        .take(height)
        .flat_map(|folder| NAMES.map(|name| folder.join(name)))
        .find(|path| path.is_file())
}

/// The config, and the values that it took from the environment.
pub fn read(path: &Path) -> Result<(Config, Vec<String>)> {
    let name = path.display();
    let bytes = std::fs::read(path)
        .map_err(|error| refusal!("cannot read {name}: {error}"; "check the file's permissions"))?;
    let written =
        decode(&bytes).ok_or_else(|| refusal!("{name} is not text"; "save it as UTF-8"))?;
    let (text, from_environment) = expand(&written, path)?;
    if !text.trim_start().starts_with('{') {
        refuse!("{name}:1: the config must be a JSON object"; "start with {{ \"url\": \"http://localhost:3000\" }}");
    }
    let mut reader = serde_json::Deserializer::from_str(&text);
    let explain = |key: String, error: serde_json::Error| {
        let (message, line) = (error.to_string(), error.line());
        let mut cause = message
            .rsplit_once(" at line ")
            .map_or(message.clone(), |(cause, _)| cause.to_owned());
        from_environment
            .iter()
            .filter(|value| value.len() >= 4)
            .for_each(|value| cause = cause.replace(value, "${…}"));
        let mut quoted = cause.split('`').skip(1).step_by(2);
        if cause.starts_with("unknown field") {
            let (unknown, known) = (
                quoted.next().unwrap_or_default(),
                quoted.collect::<Vec<_>>(),
            );
            let hint = nearest(unknown, known.clone())
                .map_or(format!("the keys here are {}", known.join(", ")), |near| {
                    format!("did you mean \"{near}\"?")
                });
            return refusal!("{name}:{line}: unknown key \"{key}\""; "{hint}");
        }
        if error.is_data() {
            refusal!("{name}:{line}: \"{key}\": {cause}"; "correct that value")
        } else {
            refusal!("{name}:{line}: {cause}"; "JSON allows no comments, trailing commas or single quotes")
        }
    };
    let mut config: Config = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(error.path().to_string(), error.into_inner()))?;
    reader
        .end()
        .map_err(|error| explain(String::new(), error))?;
    if path.ends_with(FOREIGN_NAME) {
        config.baseline = Config::default().baseline;
    }
    if let Some((key, problem)) = inconsistency(&config, path.parent().unwrap_or(path)) {
        let line = text
            .lines()
            .position(|line| line.contains(&format!("\"{key}\"")))
            .unwrap_or(0)
            + 1;
        refuse!("{name}:{line}: \"{key}\": {problem}"; "correct that value");
    }
    Ok((config, from_environment))
}

/// Replaces each `${NAME}`. The result has the same lines, so that errors still point at the right one.
fn expand(text: &str, path: &Path) -> Result<(String, Vec<String>)> {
    let (mut expanded, mut values, mut copied) = (String::new(), Vec::new(), 0);
    for found in Regex::new(r"\$?\$\{[A-Za-z_]\w*\}")?.find_iter(text) {
        expanded.push_str(&text[copied..found.start()]);
        copied = found.end();
        if found.as_str().starts_with("$$") {
            expanded.push_str(&found.as_str()[1..]);
            continue;
        }
        let name = found.as_str().trim_matches(['$', '{', '}']);
        let Ok(value) = std::env::var(name) else {
            let line = text[..found.start()].matches('\n').count() + 1;
            refuse!("{}:{line}: the environment variable {name} is not set", path.display(); "set it, or write $${{{name}}} for that text itself");
        };
        let quoted = serde_json::Value::from(value.as_str()).to_string();
        expanded.push_str(&quoted[1..quoted.len() - 1]);
        values.push(value);
    }
    Ok((expanded + &text[copied..], values))
}

fn inconsistency(config: &Config, folder: &Path) -> Option<(&'static str, &'static str)> {
    let personas = config.personas();
    let leaves = |path: &str| {
        Path::new(path).is_absolute() || path.split(['/', '\\']).any(|part| part == "..")
    };
    let is_repeated = |index: usize| {
        personas[..index]
            .iter()
            .any(|earlier| earlier.name == personas[index].name)
    };
    let mut sign_ins = personas.iter().filter_map(|persona| persona.auth());
    let checks = [
        (
            (0..personas.len()).any(is_repeated),
            "contexts",
            "two contexts have the same name",
        ),
        (
            sign_ins.any(|auth| auth.steps.is_empty() == auth.storage_state.is_none()),
            "auth",
            "give either `steps` or `storageState`",
        ),
        (
            config
                .plugins
                .iter()
                .any(|entry| entry.name.is_none() && entry.path.is_none()),
            "plugins",
            "each entry needs a `path` or a `name`",
        ),
        (
            config
                .routes
                .iter()
                .any(|route| !route.starts_with(['/', '#'])),
            "routes",
            "a pattern starts with /, as /blog/:slug does",
        ),
        (
            config.baseline.is_empty() || leaves(&config.baseline),
            "baseline",
            "it must name a folder inside the project",
        ),
        (
            leaves(&config.root) || !folder.join(&config.root).is_dir(),
            "root",
            "it must name a folder inside the project",
        ),
        (
            config.viewport.width.max(config.viewport.height).get() > 10_000,
            "viewport",
            "each side is at most 10000",
        ),
    ];
    checks
        .into_iter()
        .find(|(fails, ..)| *fails)
        .map(|(_, key, problem)| (key, problem))
}
