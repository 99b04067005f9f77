//! Puts steps and finished walks before all of a project's rule plugins.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use scout_model::error::Result;
use scout_model::finding::{Defect, Occurrence, Place, Sighting, Subject};
use scout_model::step::Step;
use scout_plan::graph::Graph;
use serde_json::Value;

use super::bindings::wit::observation;
use super::bindings::wit::rule_types::{Source, Verdict};
use super::description::RuleInfo;
use super::layout::JudgedPages;
use super::registry::Registry;
use super::rule::{Extent, Rule};
use super::{convert, records};
use crate::project::Project;
use crate::project::config::{Config, Level};

/// From one rule, at one step.
const MOST_DEFECTS: usize = 50;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("`severity` in the config names \"{name}\", which is no oracle")]
#[diagnostic(help("the oracles are {known}"))]
struct UnknownOracle {
    name: String,
    known: String,
}

pub struct Judge {
    rules: Vec<Rule>,
}

/// What the rules made of one step. The default is that they had nothing to say.
#[derive(Debug, Default)]
pub struct Judgement {
    pub occurrences: Vec<Occurrence>,
    /// The named rules whose condition was met.
    pub triggered: Vec<String>,
    /// When a rule wants another look, counted from the last step's action.
    pub deadline_ms: Option<u64>,
}

impl Judge {
    /// Reads the rules' sources and has them checked. Blocks.
    pub fn prepare(project: &Project, registry: &Registry) -> Result<Self> {
        check_oracle_names(&project.config, registry)?;
        let mut rules = Vec::new();
        for (info, plugin) in registry.rules() {
            if is_switched_off(&project.config, info) {
                continue;
            }
            let sources = read_sources(project, &info.sources)?;
            // A rule that reads sources has nothing to go by without any.
            if info.sources.is_empty() || !sources.is_empty() {
                rules.push(Rule::configure(project, plugin, info, sources));
            }
        }
        Ok(Self { rules })
    }

    /// Whether a rule follows a path through time, and so may ask for a look of its own.
    pub fn follows_time(&self) -> bool {
        self.rules.iter().any(|rule| rule.info.history)
    }

    pub fn reads_answers(&self) -> bool {
        self.rules.iter().any(|rule| rule.reads_answers)
    }

    pub fn has_oracle(&self, oracle: &str) -> bool {
        self.rules.iter().any(|rule| rule.info.oracle == oracle)
    }

    /// The named rules, sorted.
    pub fn rule_names(&self) -> BTreeSet<&str> {
        self.rule_names_in_order().collect()
    }

    /// The named rules, in the order of their plugins and sources.
    pub fn rule_names_in_order(&self) -> impl Iterator<Item = &str> {
        let names = self.rules.iter().flat_map(|rule| &rule.names);
        names.map(String::as_str)
    }

    /// Shards with equal fingerprints were judged alike. The first release's shards have none for
    /// the built-ins that came later.
    pub fn fingerprints(&self) -> Vec<String> {
        let rules = self.rules.iter().filter(|rule| !rule.is_later_default());
        rules.map(Rule::fingerprint).collect()
    }

    /// Whether the oracle is a built-in that the first release lacked, at its own severity.
    pub fn is_later_default(&self, oracle: &str) -> bool {
        let mut rules = self.rules.iter();
        rules.any(|rule| rule.info.oracle == oracle && rule.is_later_default())
    }

    /// What is wrong with the rules themselves.
    pub fn faults(&self) -> Vec<(Defect, Place)> {
        let mut faults = Vec::new();
        for rule in &self.rules {
            faults.extend(rule.diagnostics.iter().map(|one| rule.fault(one)));
        }
        faults
    }

    /// Judges the last step of `path`. Blocks.
    pub fn judge(&self, path: &[Arc<Step>]) -> Judgement {
        let mut judgement = Judgement::default();
        let Some((step, earlier)) = path.split_last() else {
            return judgement;
        };
        let start_ms = earlier.iter().map(|step| step.duration_ms()).sum();
        let alone = [without_ignored(convert::step_at(step, start_ms))];
        let history = LazyCell::new(|| convert::path(path));
        for rule in self.rules.iter().filter(|rule| rule.wants_to_judge(step)) {
            if rule.info.history {
                judgement.ask(rule, &history, JudgedPages::of_path(path), start_ms);
            } else {
                judgement.ask(rule, &alone, JudgedPages::of_step(step), start_ms);
            }
        }
        judgement
    }

    /// Judges the first part of a step. That has no end for a rule of pages or of paths to judge.
    /// Blocks.
    pub fn judge_part(&self, part: &Step) -> Judgement {
        let mut judgement = Judgement::default();
        let alone = [convert::step(part)];
        for rule in self.rules.iter().filter(|rule| rule.wants_to_judge(part)) {
            if !rule.info.history && !rule.info.traits.judges_page {
                judgement.ask(rule, &alone, JudgedPages::of_step(part), 0);
            }
        }
        judgement
    }

    /// Compares a finished walk with the baseline. A sighting may be of a screen that only the
    /// baseline has, or for a plugin's own failure of none. Blocks.
    pub fn review(
        &self,
        current: &Graph,
        baseline: &Graph,
        extent: Extent,
    ) -> Vec<(Occurrence, Sighting)> {
        let current = records::surveyed(current);
        let baseline = records::surveyed(baseline);
        let review = |rule: &Rule| rule.review(&current, &baseline, extent);
        self.rules.iter().flat_map(review).collect()
    }
}

impl Judgement {
    fn ask(&mut self, rule: &Rule, path: &[observation::Step], pages: JudgedPages, start_ms: u64) {
        match rule.judge(path, pages) {
            Ok(verdict) => self.add(rule, verdict, start_ms),
            Err(error) => self
                .occurrences
                .push(Occurrence::bare(rule.note_failure(&error), Subject::Action)),
        }
    }

    /// `start_ms` is when the judged step began, on the path's clock.
    fn add(&mut self, rule: &Rule, verdict: Verdict, start_ms: u64) {
        for defect in verdict.defects.into_iter().take(MOST_DEFECTS) {
            self.occurrences.push(rule.occurrence(defect));
        }
        for name in verdict.triggered {
            if rule.names.contains(&name) {
                self.triggered.push(name);
            }
        }
        if let Some(on_path_ms) = verdict.deadline_ms
            && let Some(wanted_ms) = on_path_ms.checked_sub(start_ms)
            && self.deadline_ms.is_none_or(|known_ms| wanted_ms < known_ms)
        {
            self.deadline_ms = Some(wanted_ms);
        }
    }
}

fn is_switched_off(config: &Config, info: &RuleInfo) -> bool {
    let switch = info.traits.switch.as_deref();
    switch.and_then(|key| config.setting(key)) == Some(Value::Bool(false))
        || config.severity.get(&info.oracle) == Some(&Level::Off)
}

fn check_oracle_names(config: &Config, registry: &Registry) -> Result<(), UnknownOracle> {
    let oracles: Vec<&str> = registry
        .rules()
        .map(|(info, _)| info.oracle.as_str())
        .collect();
    let mut names = config.severity.keys();
    match names.find(|name| !oracles.contains(&name.as_str())) {
        Some(name) => Err(UnknownOracle {
            name: name.clone(),
            known: oracles.join(", "),
        }),
        None => Ok(()),
    }
}

/// The regions that the config ignores are not judged.
fn without_ignored(mut step: observation::Step) -> observation::Step {
    let looks = step.looks.iter_mut().map(|look| &mut look.page);
    for page in looks.chain(&mut step.before) {
        page.controls.retain(|control| {
            control
                .extras
                .iter()
                .all(|extra| extra.name != convert::IGNORED)
        });
    }
    step
}

fn read_sources(project: &Project, globs: &[String]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    if globs.is_empty() || project.config.no_rules {
        return Ok(sources);
    }
    for path in project.files.find_recently(&project.config.root, globs)? {
        let text = project.files.read_source(&path)?;
        sources.push(Source { path, text });
    }
    Ok(sources)
}
