//! The report as SARIF 2.1.0.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Report;
use crate::model::finding::{Finding, Severity};
use crate::model::text::{digest, one_line};
use crate::project::Project;

pub fn render(report: &Report, project: &Project) -> String {
    // Code scanning shows only results that have a file, from the repository's root. A finding in a running app has
    // none of its own, and so goes to the config.
    let config = project
        .config_path
        .clone()
        .unwrap_or_else(|| project.fence.root().join("scout.config.json"));
    let repository = config
        .ancestors()
        .find(|folder| folder.join(".git").exists())
        .unwrap_or(project.fence.root());
    let parts = config.strip_prefix(repository).unwrap_or(&config).iter();
    let uri = parts
        .map(|part| {
            url::form_urlencoded::byte_serialize(part.as_encoded_bytes())
                .collect::<String>()
                .replace('+', "%20")
        })
        .collect::<Vec<_>>()
        .join("/");

    let result = |finding: &Finding| {
        let text = one_line(&format!(
            "{} (steps: {})",
            finding.message,
            finding.steps.join(", then ")
        ));
        let places: Vec<Value> = finding
            .at
            .iter()
            .take(10)
            .map(|place| json!({ "fullyQualifiedName": one_line(place) }))
            .collect();
        let fingerprint = &digest(format!("{} {}", finding.oracle, finding.message))[..32];
        json!({
            "ruleId": finding.oracle,
            "level": if finding.severity == Severity::Info { "note" } else { finding.severity.name() },
            // Brackets would make links, and braces placeholders.
            "message": { "text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") },
            "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": 1 } }, "logicalLocations": places }],
            "partialFingerprints": { "primaryLocationLineHash": format!("{fingerprint}:1") },
        })
    };
    let oracles: BTreeSet<&str> = report
        .run
        .findings
        .iter()
        .map(|finding| finding.oracle.as_str())
        .collect();
    let rules: Vec<Value> = oracles
        .iter()
        .map(|id| json!({ "id": id, "shortDescription": { "text": format!("Scout's {id} oracle") } }))
        .collect();
    let run = json!({
        "tool": { "driver": { "name": "Scout", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "invocations": [{ "executionSuccessful": report.run.partial.is_none() }],
        "results": report.run.findings.iter().map(result).collect::<Vec<_>>(),
    });
    format!(
        "{:#}\n",
        json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] })
    )
}
