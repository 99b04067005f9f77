//! `propose_rule`: stores a draft and tries it against the states that the last run recorded.

use scout_sdk::host::proposals::{self, Claim, Evidence, RuleClaim, Status};
use scout_sdk::host::rules::{self, Draft};
use scout_sdk::observation::Severity;
use scout_sdk::rule::Source;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::proposal::{evidence, to_json};

/// Draft a rule and try it at once on the last check's states: holds, violated (with steps), never-triggered, invalid or no-run.
/// It is stored, never activated.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ProposeRule {
    /// A JavaScript identifier
    name: String,
    /// A module, or an expression such as always(when(() => state.context.is('guest')).then(() => !state.node.is('/admin*'))).
    /// Also: eventually(fn).within(5, 'seconds'), state.url, state.read(key), state.element(id).exists/visible/disabled/name
    code: String,
    /// The intent that it checks
    intent_line: Option<String>,
    note: Option<String>,
}

const PATH: &str = "draft.rules.ts";

impl Tool for ProposeRule {
    const NAME: &str = "propose_rule";
    const HINTS: Hints = Hints::IDEMPOTENT;

    fn run(self) -> Result<Reply> {
        let Self {
            name,
            code,
            intent_line,
            note,
        } = self;
        let is_part = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
        if !name.starts_with(|letter: char| !letter.is_numeric()) || !name.chars().all(is_part) {
            refuse!("\"{name}\" cannot name a rule"; "use a JavaScript identifier, such as totalIsNeverNegative");
        }
        let stored = proposals::add(
            &Claim::Rule(RuleClaim {
                name: name.clone(),
                code: code.clone(),
                intent_line,
            }),
            note.as_deref(),
        )?;
        let proposal = proposals::conclude(&stored.id, Status::Proposed, &trial(&name, &code)?)?;
        Ok(json!({ "proposal": to_json(&proposal) }).into())
    }
}

fn trial(name: &str, code: &str) -> Result<Evidence> {
    let mut statements = code.split(['\n', ';']).map(str::trim_start);
    let is_module = statements
        .any(|statement| statement.starts_with("export ") || statement.starts_with("import "));
    // An expression gets one line in front of it, so that its columns stay as the agent wrote them.
    let (text, added_lines) = match is_module {
        true => (code.to_owned(), 0),
        false => (
            format!(
                "import {{ always, eventually, state, when }} from 'scout/rules'; export const {name} =\n{code}"
            ),
            1,
        ),
    };
    let invalid = |message: &str, line: u32, column: u32| Evidence {
        line: (line > 0).then(|| line.saturating_sub(added_lines).max(1)),
        column: (line > 0).then_some(column.max(1)),
        ..evidence("invalid", message)
    };
    let draft = match Draft::compile(&Source {
        path: PATH.into(),
        text,
    }) {
        Ok(draft) => draft,
        Err(cause) => return Ok(invalid(&cause, 0, 0)),
    };
    let diagnostics = draft.diagnostics();
    if let Some(fault) = diagnostics
        .iter()
        .find(|diagnostic| diagnostic.severity == Severity::Error)
    {
        return Ok(invalid(&fault.message, fault.line, fault.column));
    }
    if draft.rules().is_empty() {
        return Ok(invalid(
            "the code exports no rule; wrap the condition in always(...)",
            0,
            0,
        ));
    }
    let Some(paths) = rules::recorded_paths()? else {
        return Ok(evidence(
            "no-run",
            "The draft compiles, but there is no run to try it on. Call run_check first.",
        ));
    };
    let mut triggered = 0;
    for (index, steps) in (0..).zip(&paths) {
        let verdict = match draft.judge(index) {
            Ok(verdict) => verdict,
            Err(cause) => {
                return Ok(Evidence {
                    steps: steps.clone(),
                    ..invalid(&cause, 0, 0)
                });
            }
        };
        if let Some(defect) = verdict.defects.first() {
            let found = match thrown_at(&defect.message) {
                Some((line, column, cause)) => {
                    invalid(&format!("the rule threw{cause}"), line, column)
                }
                None => evidence("violated", &defect.message),
            };
            return Ok(Evidence {
                steps: steps.clone(),
                ..found
            });
        }
        triggered += usize::from(!verdict.triggered.is_empty());
    }
    let warnings: String = diagnostics
        .iter()
        .map(|warning| format!(" Warning: {}", warning.message))
        .collect();
    Ok(match triggered {
        0 => evidence(
            "never-triggered",
            format!(
                "Its condition was met on none of {} paths.{warnings}",
                paths.len()
            ),
        ),
        _ => evidence(
            "holds",
            format!(
                "It held on all {} paths, and was triggered on {triggered}.{warnings}",
                paths.len()
            ),
        ),
    })
}

/// The parts of a message that says `threw at draft.rules.ts:LINE:COLUMN: CAUSE`.
fn thrown_at(message: &str) -> Option<(u32, u32, &str)> {
    let (line, rest) = message
        .split_once(&format!("threw at {PATH}:"))?
        .1
        .split_once(':')?;
    let (column, cause) = rest.split_once(':')?;
    Some((line.parse().ok()?, column.parse().ok()?, cause))
}

scout_sdk::export_tools!(ProposeRule);
