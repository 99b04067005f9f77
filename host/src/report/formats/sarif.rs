//! The report as SARIF 2.1.0.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use scout_model::error::Result;
use scout_model::finding::{Finding, Severity};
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
    let uri = config_uri(project);
    let results: Vec<Value> = findings
        .iter()
        .map(|finding| result(finding, &uri))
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
    json!({ "id": oracle, "shortDescription": { "text": format!("Scout's {oracle} oracle") } })
}

fn result(finding: &Finding, uri: &str) -> Value {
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
    json!({
        "ruleId": finding.oracle,
        "level": level,
        "message": { "text": escape(&format!("{} (steps: {steps})", finding.message)) },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri },
                "region": { "startLine": 1 },
            },
            "logicalLocations": places,
        }],
        "partialFingerprints": { "primaryLocationLineHash": format!("{fingerprint}:1") },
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

/// Code scanning shows only results that have a file, by its path from the repository's root. A
/// finding in a running app has no file of its own, and so goes to the config.
fn config_uri(project: &Project) -> String {
    let root = project.files.root();
    let usual = root.join(CONFIG_FILE);
    let config = project.config_path.as_ref().unwrap_or(&usual);
    let repository = config
        .ancestors()
        .find(|folder| folder.join(".git").exists());
    uri_of(
        config
            .strip_prefix(repository.unwrap_or(root))
            .unwrap_or(config),
    )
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
