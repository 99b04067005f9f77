//! Runs a project's `*.rules.ts` files in a JavaScript engine inside the sandbox.

mod engine;
mod erase;
mod modules;

use scout_sdk::Result;
use scout_sdk::observation::{Severity, Step};
use scout_sdk::rule::{Configuration, Defect, Diagnostic, Rule, Source, Verdict};

use crate::engine::Engine;
use crate::modules::Modules;

struct TypeScript;

impl Rule for TypeScript {
    const ORACLE: &str = "rule";
    const SOURCES: &[&str] = &["**/*.rules.ts", "**/*.rules.js", "**/*.rules.mjs"];
    const HISTORY: bool = true;

    fn configure(sources: &[Source]) -> Result<Configuration> {
        let modules = Modules::read(sources);
        let missing = modules.missing.clone();
        let mut engine = Engine::start(modules)?;
        let (rules, mut diagnostics) = engine.load_rules();
        for (index, rule) in rules.iter().enumerate() {
            let diagnostic = |severity, message| Diagnostic {
                severity,
                path: rule.path.clone(),
                line: 0,
                column: 0,
                message,
            };
            if let Some(other) = rules[..index].iter().find(|other| other.name == rule.name) {
                diagnostics.push(diagnostic(
                    Severity::Error,
                    format!(
                        "{} also has a rule named {}; rename one",
                        other.path, rule.name
                    ),
                ));
            }
            if engine.can_never_fail(rule) {
                let message = format!(
                    "{} uses eventually without within, so it can never fail",
                    rule.name
                );
                diagnostics.push(diagnostic(Severity::Warning, message));
            }
        }
        Ok(Configuration {
            rules: rules.into_iter().map(|rule| rule.name).collect(),
            diagnostics,
            missing,
        })
    }

    fn judge_path(sources: &[Source], path: &[Step], verdict: &mut Verdict) -> Result<()> {
        let mut engine = Engine::start(Modules::read(sources))?;
        // `configure` has reported the files that do not load.
        let (rules, _) = engine.load_rules();
        engine.show(path);
        for rule in rules {
            scout_sdk::log::working_on(&format!("in rule {}", rule.name));
            let name = &rule.name;
            let mut fail = |message| {
                verdict.defects.push(Defect {
                    rule: Some(name.clone()),
                    ..Defect::new(Severity::Error, message)
                })
            };
            match engine.judge(&rule) {
                Ok(outcome) => {
                    if outcome["broken"] == true {
                        fail(format!("Rule {name} ({}) does not hold", rule.path));
                    }
                    verdict
                        .triggered
                        .extend((outcome["triggered"] == true).then(|| name.clone()));
                    verdict.deadline_ms = verdict
                        .deadline_ms
                        .into_iter()
                        .chain(outcome["deadline"].as_u64())
                        .min();
                }
                Err(Diagnostic {
                    path,
                    line,
                    column,
                    message,
                    ..
                }) => {
                    let place = if line == 0 {
                        path
                    } else {
                        format!("{path}:{line}:{column}")
                    };
                    fail(format!("Rule {name} threw at {place}: {message}"))
                }
            }
        }
        Ok(())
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
