//! `scout plugin new`.

use std::io;
use std::path::Path;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use serde_json::{Value, json};

use crate::plugins::built_in::SDK;

const LONGEST_NAME: usize = 64;
const NAME_IN_TEMPLATES: &str = "my-plugin";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Tool,
    Fixture,
    Rule,
    Probe,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Language {
    #[default]
    Rust,
    #[value(name = "ts", alias = "typescript")]
    TypeScript,
}

impl Language {
    pub fn source_file(self) -> &'static str {
        match self {
            Self::Rust => "src/lib.rs",
            Self::TypeScript => "src/index.ts",
        }
    }
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum ScaffoldError {
    #[error("{0:?} cannot name a plugin")]
    #[diagnostic(help("start with a letter, and use lower-case letters, digits, - and _"))]
    BadName(String),
    #[error("cannot make the folder {name}: {error}")]
    #[diagnostic(help("choose another name, or move that folder away"))]
    NoFolder { name: String, error: io::Error },
}

/// Makes `./NAME`, with its own copy of the SDK and the WIT.
pub fn create(kind: Kind, name: &str, language: Language) -> Result<()> {
    if !is_valid_name(name) {
        return Err(ScaffoldError::BadName(name.into()).into());
    }
    std::fs::create_dir(name).map_err(|error| ScaffoldError::NoFolder {
        name: name.into(),
        error,
    })?;
    write_files(kind, name, language).into_diagnostic()
}

fn is_valid_name(name: &str) -> bool {
    let is_allowed = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && name.chars().all(is_allowed)
        && name.len() <= LONGEST_NAME
}

fn write_files(kind: Kind, name: &str, language: Language) -> io::Result<()> {
    let write = |path: &str, text: &str| {
        let path = Path::new(name).join(path);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, text)
    };
    let own_files = match language {
        Language::Rust => rust_files(kind),
        Language::TypeScript => typescript_files(kind),
    };
    for (path, template) in own_files {
        write(path, &template.replace(NAME_IN_TEMPLATES, name))?;
    }
    write("tests/cases.json", &format!("{:#}\n", cases(kind, name)))?;
    for (file, body) in test_pages(kind) {
        write(
            file,
            &format!("<!doctype html>\n<html lang=\"en\">\n<title>Test</title>\n{body}\n"),
        )?;
    }
    for (path, text) in SDK {
        if let Some(path) = vendored_path(path, language) {
            write(&path, text)?;
        }
    }
    Ok(())
}

/// Where a file of the SDK goes, if this language has a use for it.
fn vendored_path(path: &str, language: Language) -> Option<String> {
    match (language, path.strip_prefix("sdk/typescript/")) {
        (Language::TypeScript, Some(own)) => Some(format!("vendor/sdk/{own}")),
        (Language::TypeScript, None) if !path.starts_with("wit/") => None,
        (Language::Rust, Some(_)) => None,
        (_, None) => Some(format!("vendor/{path}")),
    }
}

fn rust_files(kind: Kind) -> Vec<(&'static str, String)> {
    let (source, kits): (_, &[_]) = match kind {
        Kind::Tool => (
            include_str!("templates/rust/tool.rs"),
            &["intent", "signals", "tool-kit"],
        ),
        Kind::Fixture => (include_str!("templates/rust/fixture.rs"), &["fixture-kit"]),
        Kind::Rule => (
            include_str!("templates/rust/rule.rs"),
            &["changes", "measure", "signals"],
        ),
        Kind::Probe => (include_str!("templates/rust/probe.rs"), &["signals"]),
    };
    let dependency = |kit| format!("scout-{kit} = {{ path = \"vendor/sdk/kits/{kit}\" }}\n");
    let kits: String = kits.iter().map(dependency).collect();
    let manifest = include_str!("templates/rust/manifest.toml");
    vec![
        ("Cargo.toml", manifest.replace("# KITS\n", &kits)),
        ("src/lib.rs", source.into()),
        (
            "vendor/Cargo.toml",
            include_str!("templates/rust/vendor.toml").into(),
        ),
        (".gitignore", "/target\n".into()),
    ]
}

fn typescript_files(kind: Kind) -> Vec<(&'static str, String)> {
    let source = match kind {
        Kind::Tool => include_str!("templates/typescript/tool.ts"),
        Kind::Fixture => include_str!("templates/typescript/fixture.ts"),
        Kind::Rule => include_str!("templates/typescript/rule.ts"),
        Kind::Probe => include_str!("templates/typescript/probe.ts"),
    };
    vec![
        (
            "package.json",
            include_str!("templates/typescript/manifest.json").into(),
        ),
        (
            "tsconfig.json",
            include_str!("templates/typescript/compiler.json").into(),
        ),
        ("src/index.ts", source.into()),
        (".gitignore", "/node_modules\n".into()),
    ]
}

fn cases(kind: Kind, name: &str) -> Value {
    match kind {
        Kind::Tool => json!({
            "calls": [
                { "tool": name, "input": { "text": "one two" }, "result": { "words": 2 } },
                { "tool": name, "input": { "text": "" }, "error": "is empty" },
            ],
        }),
        Kind::Fixture => json!({ "sizes": [100, 4096] }),
        Kind::Probe => json!({
            "pages": [
                { "page": "broken.html", "findings": ["Invalid time value"] },
                { "page": "clean.html", "findings": [] },
            ],
        }),
        Kind::Rule => json!({
            "pages": [
                { "page": "broken.html", "findings": ["Placeholder text is showing"] },
                { "page": "clean.html", "findings": [] },
            ],
        }),
    }
}

/// The path and the body of each page that the cases name.
fn test_pages(kind: Kind) -> Vec<(&'static str, String)> {
    let paragraph = |text| format!("<p>{text}</p>");
    let date_field = |method| {
        format!(
            "<label>Due date <input id=\"due\"></label>\n<p id=\"shown\"></p>\n<script>\n  \
             due.onchange = () => (shown.textContent = new Date(due.value).{method}());\n</script>"
        )
    };
    let (broken, clean) = match kind {
        Kind::Rule => (paragraph("Lorem ipsum dolor"), paragraph("Welcome")),
        Kind::Probe => (date_field("toISOString"), date_field("toJSON")),
        Kind::Tool | Kind::Fixture => return Vec::new(),
    };
    vec![("tests/broken.html", broken), ("tests/clean.html", clean)]
}
