//! Runs a project's `*.rules.ts` files in a JavaScript engine inside the sandbox.
//!
//! `erase` turns each file into JavaScript, and `modules` resolves its imports. `engine` loads the
//! modules through `loader`, and has `library.js` judge their rules. The rules read the pages of
//! the path through `looks` and `history`, and `exception` locates what they throw.

mod engine;
mod erase;
mod exception;
mod history;
mod loader;
mod looks;
mod modules;

use scout_sdk::Result;
use scout_sdk::observation::{Extra, Severity, Step};
use scout_sdk::rule::{Configuration, Defect, Diagnostic, Rule, Source, Verdict};

use crate::engine::{Engine, Judgement, NamedRule};
use crate::modules::Modules;

struct TypeScript;

impl Rule for TypeScript {
    const ORACLE: &str = "rule";
    const SOURCES: &[&str] = &["**/*.rules.ts", "**/*.rules.js", "**/*.rules.mjs"];
    const HISTORY: bool = true;

    fn configure(sources: &[Source]) -> Result<Configuration> {
        let modules = Modules::read(sources);
        let missing = modules.missing.clone();
        // Keeping answers slows a check down.
        if sources
            .iter()
            .any(|source| source.text.contains("requests"))
        {
            scout_sdk::layout::keep_answers();
        }
        let mut engine = Engine::start(modules)?;
        let loaded = engine.load_rules();
        let mut diagnostics = loaded.faults;
        for (index, rule) in loaded.rules.iter().enumerate() {
            let name = &rule.name;
            let earlier_rules = &loaded.rules[..index];
            if let Some(other) = earlier_rules.iter().find(|other| other.name == *name) {
                let message = format!("{} also has a rule named {name}; rename one", other.path);
                diagnostics.push(diagnostic(rule, Severity::Error, message));
            }
            if engine.can_never_fail(rule) {
                let message =
                    format!("{name} uses eventually without within, so it can never fail");
                diagnostics.push(diagnostic(rule, Severity::Warning, message));
            }
        }
        Ok(Configuration {
            rules: loaded.rules.into_iter().map(|rule| rule.name).collect(),
            diagnostics,
            missing,
        })
    }

    fn judge_path(sources: &[Source], path: &[Step], verdict: &mut Verdict) -> Result<()> {
        let mut engine = Engine::start(Modules::read(sources))?;
        // The files that do not load are ignored here, because `configure` has reported them.
        let rules = engine.load_rules().rules;
        let looks = looks::expose(path);
        for rule in &rules {
            scout_sdk::log::working_on(&format!("in rule {}", rule.name));
            match engine.judge(rule, looks) {
                Ok(judgement) => record(rule, &judgement, verdict),
                Err(exception) => verdict.defects.push(thrown_defect(rule, &exception)),
            }
        }
        Ok(())
    }
}

/// A diagnostic about a rule as a whole, which has no line.
fn diagnostic(rule: &NamedRule, severity: Severity, message: String) -> Diagnostic {
    Diagnostic {
        severity,
        path: rule.path.clone(),
        line: 0,
        column: 0,
        message,
    }
}

fn record(rule: &NamedRule, judgement: &Judgement, verdict: &mut Verdict) {
    if judgement.broken {
        let message = format!("Rule {} ({}) does not hold", rule.name, rule.path);
        verdict.defects.push(defect(rule, message));
    }
    if judgement.triggered {
        verdict.triggered.push(rule.name.clone());
    }
    let deadlines = [verdict.deadline_ms, judgement.deadline_ms];
    verdict.deadline_ms = deadlines.into_iter().flatten().min();
}

fn defect(rule: &NamedRule, message: String) -> Defect {
    Defect {
        rule: Some(rule.name.clone()),
        ..Defect::new(Severity::Error, message)
    }
}

/// The defect of a rule that threw.
///
/// If the line is known, the extras give the exception's parts, which `propose_rule` reads.
fn thrown_defect(rule: &NamedRule, exception: &Diagnostic) -> Defect {
    let Diagnostic {
        path,
        line,
        column,
        message,
        ..
    } = exception;
    let name = &rule.name;
    if *line == 0 {
        return defect(rule, format!("Rule {name} threw at {path}: {message}"));
    }
    let extra = |name: &str, value: String| Extra {
        name: name.into(),
        value,
    };
    let message_with_place = format!("Rule {name} threw at {path}:{line}:{column}: {message}");
    Defect {
        extras: vec![
            extra("exception-path", path.clone()),
            extra("exception-line", line.to_string()),
            extra("exception-column", column.to_string()),
            extra("exception-message", message.clone()),
        ],
        ..defect(rule, message_with_place)
    }
}

scout_sdk::export_rule!(TypeScript);

/// Rules must judge the same path alike every time, so the engine's randomness is fixed.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    destination: *mut u8,
    length: usize,
) -> Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes a buffer of that length.
    unsafe { destination.write_bytes(0x5c, length) };
    Ok(())
}
