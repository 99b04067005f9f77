//! A run, written for people and for CI. Whatever a page said stays text in each format.

pub mod html;
mod junit;
mod markdown;
mod places;
mod sarif;
pub mod terminal;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use crate::graph::diff::Change;
use crate::graph::run::{RUN_FILE, Run};
use crate::model::finding::Severity;
use crate::model::text::count;
use crate::project::{Project, store};

pub struct Report {
    pub run: Run,
    /// Against the baseline, if there is one.
    pub changes: Option<Vec<Change>>,
    pub intent: Vec<IntentLine>,
}

#[derive(Serialize)]
pub struct IntentLine {
    pub file: String,
    pub line: usize,
    pub text: String,
    pub state: &'static str,
}

impl Report {
    pub fn new(project: &Project, run: Run) -> Result<Self> {
        let standing = |name: &str| {
            let rule = run.rules.iter().find(|rule| rule.name == name)?;
            Some(scout_intent::Standing {
                triggered: rule.triggered,
                broken: rule.broken,
            })
        };
        let mut intent = Vec::new();
        for (file, text) in intent_files(project)? {
            let lines = scout_intent::parse(&text);
            intent.extend(lines.into_iter().map(|line| IntentLine {
                file: file.clone(),
                state: line.state(standing),
                line: line.line,
                text: line.text,
            }));
        }
        let changes = Run::baseline(project)?
            .filter(|_| run.shard.is_none())
            .map(|baseline| run.changes_since(&baseline));
        Ok(Self {
            run,
            changes,
            intent,
        })
    }

    /// Stores a run as the last one, with its reports.
    pub fn publish(project: &Project, run: Run) -> Result<Self> {
        project.write_run_file(RUN_FILE, store::render(&run)?.as_bytes())?;
        let report = Self::new(project, run)?;
        report.write_files(project)?;
        Ok(report)
    }

    fn write_files(&self, project: &Project) -> Result<()> {
        html::write(self, project)?;
        project.write_run_file("report.md", markdown::render(self).as_bytes())?;
        project.write_run_file("report.sarif", sarif::render(self, project).as_bytes())?;
        project.write_run_file("junit.xml", junit::render(self)?.as_bytes())
    }

    /// What `--format json` prints.
    pub fn to_json(&self) -> Value {
        let (run, screens) = (&self.run, self.run.graph.screen_ids());
        let summary = json!({ "screens": screens.len(), "edges": run.graph.edges.len(), "steps": run.steps,
            "errors": run.count(Severity::Error), "warnings": run.count(Severity::Warning) });
        json!({ "summary": summary, "screens": screens, "findings": run.findings, "flaky": run.flaky, "partial": run.partial, "notes": run.notes })
    }

    /// `2 errors, 1 warning · 31 screens, 97 steps`
    pub fn headline(&self) -> String {
        let run = &self.run;
        let found = match (run.count(Severity::Error), run.count(Severity::Warning)) {
            (0, 0) => "No findings".into(),
            (errors, warnings) => {
                format!("{}, {}", count(errors, "error"), count(warnings, "warning"))
            }
        };
        format!(
            "{found} · {}, {}",
            count(run.graph.screen_ids().len(), "screen"),
            count(run.steps as usize, "step")
        )
    }

    /// What there is to say besides the findings, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        let run = &self.run;
        let mut remarks = Vec::new();
        remarks.extend(self.changes.iter().map(|changes| {
            format!(
                "Baseline: {}",
                if changes.is_empty() {
                    "no change".into()
                } else {
                    count(changes.len(), "change")
                }
            )
        }));
        if !self.intent.is_empty() {
            let checked = self
                .intent
                .iter()
                .filter(|line| matches!(line.state, "linked" | "failing"))
                .count();
            remarks.push(format!(
                "Intent: {checked} of {} checked ({})",
                count(self.intent.len(), "line"),
                tally(self.intent.iter().map(|line| line.state.into()))
            ));
        }
        let uncovered = tally(run.uncovered().iter().map(|control| control.reason.name()));
        remarks.extend((!uncovered.is_empty()).then(|| format!("Not walked: {uncovered}")));
        [remarks, self.caveats()].concat()
    }

    /// The remarks on what may be missing from this run.
    fn caveats(&self) -> Vec<String> {
        let Run {
            partial,
            shard,
            flaky,
            notes,
            ..
        } = &self.run;
        (partial
            .iter()
            .map(|why| format!("This run is partial: {}", why.replace('\n', "; "))))
        .chain(shard.iter().map(|shard| {
            format!("This is shard {shard}; what the others walk counts as budget here")
        }))
        .chain(
            flaky
                .iter()
                .take(10)
                .map(|action| format!("Flaky, and so not counted: {action}")),
        )
        .chain(notes.iter().rev().take(10).cloned())
        .collect()
    }
}

/// The path and the text of each.
pub fn intent_files(project: &Project) -> Result<Vec<(String, String)>> {
    let paths = if project.config.no_rules {
        Vec::new()
    } else {
        project
            .fence
            .find(&project.config.root, &[scout_intent::GLOB.into()])?
    };
    paths
        .into_iter()
        .map(|path| project.fence.read_source(&path).map(|text| (path, text)))
        .collect()
}

/// `2 disabled, 1 external`
fn tally(words: impl Iterator<Item = String>) -> String {
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    counts
        .iter()
        .map(|(word, number)| format!("{number} {word}"))
        .collect::<Vec<_>>()
        .join(", ")
}
