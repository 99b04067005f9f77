//! The report as SARIF 2.1.0.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use scout_model::error::Result;
use scout_model::evidence::SourceLine;
use scout_model::finding::{Finding, Place, Severity};
use scout_model::text::{digest, one_line};
use serde_json::{Value, json};

use crate::project::Project;
use crate::project::config::CONFIG_FILE;
use crate::report::contents::Report;

const MOST_PLACES: usize = 10;

pub fn render(report: &Report, project: &Project) -> Result<String> {
    // Code scanning would raise a known finding as it does any other.
    let findings: Vec<&Finding> = report
        .run
        .findings
        .iter()
        .filter(|finding| !finding.known)
        .collect();
    let oracles: BTreeSet<&str> = findings.iter().map(|finding| &*finding.oracle).collect();
    let rules: Vec<Value> = oracles.into_iter().map(rule).collect();

    let results: Vec<Value> = findings
        .iter()
        .map(|finding| result(report, project, finding))
        .collect();
    let document = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": { "name": "Scout", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
            },
            "invocations": [{ "executionSuccessful": report.run.partial.is_none() }],
            "results": results,
        }],
    });
    Ok(format!("{document:#}\n"))
}

fn rule(oracle: &str) -> Value {
    let description = format!("Scout's {oracle} oracle found this in the running app.");
    json!({
        "id": oracle,
        "shortDescription": { "text": format!("Scout's {oracle} oracle") },
        "fullDescription": { "text": description },
        "help": { "text": "`scout repro ID` tells whether it is fixed, and `scout accept ID` sets it aside." },
    })
}

fn result(report: &Report, project: &Project, finding: &Finding) -> Value {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    };
    let steps = finding.way.steps().join(", then ");
    let places = finding.places.iter().take(MOST_PLACES);
    let places: Vec<Value> = places
        .map(|place| json!({ "fullyQualifiedName": one_line(&place.to_string()) }))
        .collect();
    let fingerprint = &digest(format!("{} {}", finding.oracle, finding.message))[..32];
    let evidence = &finding.particulars.evidence;
    let at_source = |source: &SourceLine| {
        location(project, Path::new(&source.file), source.line, source.column)
    };
    let source = evidence.source.as_ref().or(evidence.server_source.as_ref());
    let physical = match (source, finding.places.first()) {
        (Some(source), _) => at_source(source),
        (
            None,
            Some(Place::Source {
                file,
                line: line @ 1..,
                column,
            }),
        ) => location(project, Path::new(file), *line, *column),
        // Code scanning shows only results that have a file.
        (None, _) => location(
            project,
            project
                .config_path
                .as_deref()
                .unwrap_or(Path::new(CONFIG_FILE)),
            1,
            1,
        ),
    };
    let on_server = |source| json!({ "physicalLocation": at_source(source), "message": { "text": "On the server" } });
    let text = format!(
        "{} (steps: {steps}; to repeat it: {})",
        finding.message,
        report.repro_command(finding)
    );
    json!({
        "ruleId": finding.oracle,
        "level": level,
        "message": { "text": escape(&text) },
        "locations": [{ "physicalLocation": physical, "logicalLocations": places }],
        "relatedLocations": Vec::from_iter(evidence.server_source.as_ref().map(on_server)),
        "partialFingerprints": { "primaryLocationLineHash": format!("{fingerprint}:1") },
        "properties": { "id": finding.id },
    })
}

/// In a SARIF message, brackets would make links, and braces placeholders.
fn escape(text: &str) -> String {
    one_line(text)
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}")
}

/// Code scanning knows a file by its path from the repository's root.
fn location(project: &Project, file: &Path, line: u32, column: u32) -> Value {
    let root = project.files.root();
    let file = root.join(file);
    let repository = root.ancestors().find(|folder| folder.join(".git").exists());
    let uri = uri_of(
        file.strip_prefix(repository.unwrap_or(root))
            .unwrap_or(&file),
    );
    json!({
        "artifactLocation": { "uri": uri },
        "region": { "startLine": line, "startColumn": column.max(1) },
    })
}

fn uri_of(path: &Path) -> String {
    let encode = |part: &OsStr| {
        let encoded = url::form_urlencoded::byte_serialize(part.as_encoded_bytes());
        encoded.collect::<String>().replace('+', "%20")
    };
    path.iter().map(encode).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_makes_no_link_or_placeholder() {
        for (text, escaped) in [
            ("[a](1)", r"\[a\](1)"),
            (r"\[a", r"\\\[a"),
            ("{0}", "{{0}}"),
            ("a\nb\u{1b}", "a b "),
        ] {
            assert_eq!(escape(text), escaped);
        }
    }

    #[test]
    fn a_path_becomes_a_relative_uri() {
        for (path, uri) in [
            ("web/scout.config.json", "web/scout.config.json"),
            ("my app/c++#é", "my%20app/c%2B%2B%23%C3%A9"),
        ] {
            assert_eq!(uri_of(Path::new(path)), uri);
        }
    }
}
