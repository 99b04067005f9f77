//! What the names in stacks and source maps say about a file.
//!
//! Each bundler and server spells a project's `src/cart.ts` in its own way, such as
//! `webpack://shop/./src/cart.ts?3f9a` or `file:///srv/shop/src/cart.ts`. All end as it does, so a
//! name is matched by its last segments.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex_lite::Regex;

/// Folders of other people's code.
const DEPENDENCY_FOLDERS: [&str; 8] = [
    "node_modules",
    "bower_components",
    "site-packages",
    "dist-packages",
    "vendor",
    "gems",
    ".yarn",
    "[turbopack]",
];
/// Parts of the names of the code that bundlers and runtimes bring along.
const DEPENDENCY_PARTS: [&str; 7] = [
    "webpack/runtime/",
    "webpack/bootstrap",
    "/chunks/webpack.js",
    "/chunks/node_modules_",
    "@vite/",
    "@react-refresh",
    "/lib/python3",
];
const MOST_SERVER_FRAMES: usize = 60;

/// A place that a server's error page names.
#[derive(Debug, PartialEq)]
pub struct ServerFrame {
    pub name: String,
    pub line: u32,
    pub column: u32,
}

/// The folders and the file in a name, without its scheme, host and query.
pub fn segments(name: &str) -> Vec<String> {
    let path = match name.split_once("://") {
        Some((_, rest)) => rest.split_once('/').map_or(rest, |(_, path)| path),
        None => name,
    };
    let path = path.split(['?', '#']).next().unwrap_or_default();
    let path = percent_decode_str(path).decode_utf8_lossy();
    let parts = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | ".."));
    parts.map(str::to_owned).collect()
}

pub fn is_dependency(name: &str) -> bool {
    DEPENDENCY_PARTS.iter().any(|part| name.contains(part))
        || segments(name)
            .iter()
            .any(|part| DEPENDENCY_FOLDERS.contains(&part.as_str()))
}

/// A name as a stack shows it: a dependency's starts at its package.
pub fn short_name(name: &str) -> String {
    let segments = segments(name);
    let folder = segments
        .iter()
        .rposition(|part| DEPENDENCY_FOLDERS.contains(&part.as_str()));
    match segments[folder.unwrap_or(0)..].join("/") {
        path if folder.is_none() && name.starts_with("http") => format!("/{path}"),
        path => path,
    }
}

/// How many segments a name and a path from the project's folder end with alike.
pub fn shared_ending(name: &[String], file: &str) -> usize {
    let pairs = name.iter().rev().zip(file.rsplit('/'));
    pairs.take_while(|(one, other)| one == other).count()
}

/// The places in the text of an error page or an error's JSON, the innermost first.
pub fn server_frames(text: &str) -> Vec<ServerFrame> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let file = r"([\w./@~\[\]-]+\.(?:py|rb|php|go|exs?|java|kt|cs|[cm]?[jt]sx?))";
        let line = r#"\\?"?(?:, line | on line |:line |:|\()(\d+)(?::(\d+))?"#;
        Regex::new(&format!("{file}{line}")).expect("the pattern is valid")
    });
    let frame = |found: regex_lite::Captures| {
        Some(ServerFrame {
            name: found[1].to_owned(),
            line: found[2].parse().ok()?,
            column: found
                .get(3)
                .map_or(Some(1), |column| column.as_str().parse().ok())?,
        })
    };
    let all = PLACE.captures_iter(text).filter_map(frame);
    let mut frames: Vec<ServerFrame> = all.filter(|frame| !is_dependency(&frame.name)).collect();
    // Python lists its innermost call last.
    if frames
        .first()
        .is_some_and(|frame| frame.name.ends_with(".py"))
    {
        frames.reverse();
    }
    frames.truncate(MOST_SERVER_FRAMES);
    frames
}
