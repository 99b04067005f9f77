//! `scout plugin new`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::sandbox::built_in::SDK;
use crate::{refusal, refuse};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Tool,
    Fixture,
    Rule,
}

/// Makes `./NAME`, with its own copy of the SDK and the WIT.
pub fn create(kind: Kind, name: &str) -> Result<()> {
    let is_allowed = |letter: char| {
        letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_".contains(letter)
    };
    if !name.starts_with(|letter: char| letter.is_ascii_lowercase())
        || !name.chars().all(is_allowed)
        || name.len() > 64
    {
        refuse!("{name:?} cannot name a plugin"; "start with a letter, and use lower-case letters, digits, - and _");
    }
    let page = |body: &str| {
        format!("<!doctype html>\n<html lang=\"en\">\n<title>Test</title>\n<p>{body}</p>\n")
    };
    let (source, cases, pages) = match kind {
        Kind::Fixture => (
            include_str!("templates/fixture.rs"),
            json!({ "sizes": [100, 4096] }),
            Vec::new(),
        ),
        Kind::Rule => (
            include_str!("templates/rule.rs"),
            json!({ "pages": [{ "page": "broken.html", "findings": ["Placeholder text is showing"] }, { "page": "clean.html", "findings": [] }] }),
            vec![
                ("tests/broken.html".to_owned(), page("Lorem ipsum dolor")),
                ("tests/clean.html".to_owned(), page("Welcome")),
            ],
        ),
        Kind::Tool => (
            include_str!("templates/tool.rs"),
            json!({ "calls": [{ "tool": name, "input": { "text": "one two" }, "result": { "words": 2 } }, { "tool": name, "input": { "text": "" }, "error": "is empty" }] }),
            Vec::new(),
        ),
    };
    let own = [
        (
            "Cargo.toml".to_owned(),
            include_str!("templates/manifest.toml").replace("NAME", name),
        ),
        (
            "src/lib.rs".to_owned(),
            source
                .replace("\"TOOL\"", "\"NAME\"")
                .replace("NAME\"", &format!("{name}\""))
                .replace("\"NAME ", &format!("\"{name} ")),
        ),
        ("tests/cases.json".to_owned(), format!("{cases:#}\n")),
        (".gitignore".to_owned(), "/target\n".to_owned()),
    ];
    let vendored = SDK
        .iter()
        .map(|(path, text)| (format!("vendor/{path}"), (*text).to_owned()));
    std::fs::create_dir(name).map_err(
        |error| refusal!("cannot make the folder {name}: {error}"; "choose another name, or move that folder away"),
    )?;
    for (path, text) in own.into_iter().chain(pages).chain(vendored) {
        let path = Path::new(name).join(path);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, text)?;
    }
    Ok(())
}
