//! Compiles a draft of a rule, and runs it over each path that the last run recorded.

use scout_sdk::Result;
use scout_sdk::host::proposals::Evidence;
use scout_sdk::host::rules::{self, Draft};
use scout_sdk::observation::Severity;
use scout_sdk::rule::{Defect, Diagnostic, Source};
use scout_tool_kit::proposal::Conclusion;

/// The draft is compiled under this name, which matches the globs of the TypeScript plugin.
const PATH: &str = "draft.rules.ts";
const IMPORTS: &str = "import { always, eventually, state, when } from 'scout/rules';";

/// An agent's code, made into a module.
pub struct DraftSource {
    source: Source,
    /// How many lines of the module come before the agent's code.
    added_lines: u32,
}

impl DraftSource {
    /// Takes a module as it is, and exports an expression under `name`.
    pub fn new(name: &str, code: &str) -> Self {
        let source = |text| Source {
            path: PATH.into(),
            text,
        };
        if is_module(code) {
            return Self {
                source: source(code.to_owned()),
                added_lines: 0,
            };
        }
        // The expression starts on a line of its own, so that its columns stay as the agent wrote
        // them.
        Self {
            source: source(format!("{IMPORTS} export const {name} =\n{code}")),
            added_lines: 1,
        }
    }

    /// Says whether the draft compiles, and how it fares on the recorded paths.
    pub fn try_on_last_run(&self) -> Result<Evidence> {
        let draft = match Draft::compile(&self.source) {
            Ok(draft) => draft,
            Err(cause) => return Ok(Conclusion::Invalid.evidence(cause)),
        };
        let diagnostics = draft.diagnostics();
        let is_error = |diagnostic: &&Diagnostic| diagnostic.severity == Severity::Error;
        if let Some(error) = diagnostics.iter().find(is_error) {
            return Ok(self.invalid_at(error.line, error.column, &error.message));
        }
        if draft.rules().is_empty() {
            let summary = "the code exports no rule; wrap the condition in always(...)";
            return Ok(Conclusion::Invalid.evidence(summary));
        }
        let Some(paths) = rules::recorded_paths()? else {
            let summary = "The draft compiles, but there is no run to try it on. \
                           Call run_check first.";
            return Ok(Conclusion::NoRun.evidence(summary));
        };
        Ok(self.try_on_paths(&draft, &paths, &diagnostics))
    }

    /// Stops at the first path that the draft fails on, which is the shortest such path.
    fn try_on_paths(
        &self,
        draft: &Draft,
        paths: &[Vec<String>],
        warnings: &[Diagnostic],
    ) -> Evidence {
        let mut triggered = 0;
        for (index, steps) in (0..).zip(paths) {
            let on_this_path = |evidence| Evidence {
                steps: steps.clone(),
                ..evidence
            };
            let verdict = match draft.judge(index) {
                Ok(verdict) => verdict,
                Err(cause) => return on_this_path(Conclusion::Invalid.evidence(cause)),
            };
            if let Some(defect) = verdict.defects.first() {
                return on_this_path(self.evidence_of(defect));
            }
            if !verdict.triggered.is_empty() {
                triggered += 1;
            }
        }
        let unseen: Vec<String> = elements_in(&self.source.text)
            .filter(|id| !draft.has_element(id))
            .map(|id| format!("\"{id}\""))
            .collect();
        let mut evidence = match unseen.is_empty() {
            true => never_broken(paths.len(), triggered),
            false => Conclusion::NeverMatched.evidence(format!(
                "It never matched {} on any of {} paths, so that it held says little. get_node lists a screen's IDs.",
                unseen.join(", "),
                paths.len()
            )),
        };
        for warning in warnings {
            evidence.summary += &format!(" Warning: {}", warning.message);
        }
        evidence
    }

    fn evidence_of(&self, defect: &Defect) -> Evidence {
        match Exception::in_draft(defect) {
            Some(exception) => {
                let summary = format!("the rule threw {}", exception.message);
                self.invalid_at(exception.line, exception.column, &summary)
            }
            None => Conclusion::Violated.evidence(&defect.message),
        }
    }

    /// Evidence of a fault at a place in the module. Line 0 means that the place is unknown.
    fn invalid_at(&self, line: u32, column: u32, summary: &str) -> Evidence {
        let mut evidence = Conclusion::Invalid.evidence(summary);
        if line > 0 {
            evidence.line = Some(line.saturating_sub(self.added_lines).max(1));
            evidence.column = Some(column.max(1));
        }
        evidence
    }
}

fn is_module(code: &str) -> bool {
    code.split(['\n', ';'])
        .map(str::trim_start)
        .any(|statement| statement.starts_with("export ") || statement.starts_with("import "))
}

/// The IDs that code spells out in its calls of `element`.
fn elements_in(code: &str) -> impl Iterator<Item = &str> {
    code.split("element(").skip(1).filter_map(|rest| {
        let rest = rest.trim_start();
        let quote = rest
            .chars()
            .next()
            .filter(|letter| "'\"`".contains(*letter))?;
        let (id, after) = rest[1..].split_once(quote)?;
        (after.trim_start().starts_with(')') && !id.contains(['\\', '$'])).then_some(id)
    })
}

fn never_broken(paths: usize, triggered: usize) -> Evidence {
    if triggered == 0 {
        let summary = format!("Its condition was met on none of {paths} paths.");
        return Conclusion::NeverTriggered.evidence(summary);
    }
    let summary = format!("It held on all {paths} paths, and was triggered on {triggered}.");
    Conclusion::Holds.evidence(summary)
}

/// What a rule threw, and where.
struct Exception<'a> {
    line: u32,
    column: u32,
    message: &'a str,
}

impl<'a> Exception<'a> {
    /// Reads the extras that the TypeScript plugin gives a defect whose rule threw.
    fn in_draft(defect: &'a Defect) -> Option<Self> {
        let extra = |name: &str| {
            let extra = defect.extras.iter().find(|extra| extra.name == name)?;
            Some(extra.value.as_str())
        };
        if extra("exception-path")? != PATH {
            return None;
        }
        Some(Self {
            line: extra("exception-line")?.parse().ok()?,
            column: extra("exception-column")?.parse().ok()?,
            message: extra("exception-message")?,
        })
    }
}
