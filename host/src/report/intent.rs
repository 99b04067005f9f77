//! The lines of the project's intent files, and how each fared in a run.

use scout_model::error::Result;
use scout_plan::run::Standing;
use serde::Serialize;
use ts_rs::TS;

use crate::project::Project;

/// One bullet of an intent file.
#[derive(Serialize, TS)]
pub struct IntentLine {
    pub file: String,
    pub line: usize,
    pub text: String,
    /// `pending`, `stale`, `failing`, `linked` or `unchecked`.
    pub state: &'static str,
}

impl IntentLine {
    /// Whether its rule was put to the test, and held.
    pub fn holds(&self) -> bool {
        self.state == "linked"
    }

    /// Whether its rule was put to the test.
    pub fn was_checked(&self) -> bool {
        self.holds() || self.state == "failing"
    }
}

/// The path and the text of each intent file.
pub fn intent_files(project: &Project) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    if project.config.no_rules {
        return Ok(files);
    }
    let globs = [scout_intent::GLOB.into()];
    for path in project.files.find(&project.config.root, &globs)? {
        let text = project.files.read_source(&path)?;
        files.push((path, text));
    }
    Ok(files)
}

pub fn intent_lines(project: &Project, rules: &[Standing]) -> Result<Vec<IntentLine>> {
    let standing = |name: &str| {
        let rule = rules.iter().find(|rule| rule.name == name)?;
        Some(scout_intent::Standing {
            triggered: rule.triggered,
            broken: rule.broken,
        })
    };
    let mut lines = Vec::new();
    for (file, text) in intent_files(project)? {
        for line in scout_intent::parse(&text) {
            lines.push(IntentLine {
                file: file.clone(),
                state: line.state(standing),
                line: line.line,
                text: line.text,
            });
        }
    }
    Ok(lines)
}
