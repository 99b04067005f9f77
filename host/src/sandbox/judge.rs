//! Puts steps before the rule plugins.

use std::sync::{Arc, OnceLock};

use anyhow::{Error, Result};

use super::bindings::rule_exports::{Setup, Surveyed};
use super::bindings::wit::rule_types::{self, Diagnostic, Source};
use super::plugin::{BUILT_IN, Offers, Plugin, RuleInfo};
use super::{Registry, convert};
use crate::model::finding::{Defect, Severity};
use crate::model::step::Step;
use crate::model::text::{digest, one_line, shorten};
use crate::project::Project;
use crate::refusal;

const MOST_SOURCES: usize = 500;
const MOST_DEFECTS: usize = 50;

pub struct Judge {
    pub rules: Vec<Rule>,
}

/// A rule plugin with its sources.
pub struct Rule {
    plugin: Arc<Plugin>,
    info: RuleInfo,
    setup: Setup,
    pub names: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// A plugin that ran out of time once would do so at every step.
    timed_out: OnceLock<()>,
}

#[derive(Debug, Default)]
pub struct Judgement {
    pub defects: Vec<Defect>,
    pub triggered: Vec<String>,
    /// When a rule wants another look, counted from the last step's action.
    pub deadline_ms: Option<u64>,
}

impl Judge {
    /// Reads the rules' sources and has them checked. Blocks.
    pub fn prepare(project: &Project, registry: &Registry) -> Result<Self> {
        let mut rules = Vec::new();
        for (plugin, info) in
            rule_plugins(registry).filter(|(_, info)| project.config.a11y || info.oracle != "a11y")
        {
            let paths = if info.sources.is_empty() || project.config.no_rules {
                Vec::new()
            } else {
                project.fence.find(&project.config.root, &info.sources)?
            };
            if info.sources.is_empty() || !paths.is_empty() {
                let sources = paths.into_iter().map(|path| {
                    Ok(Source {
                        text: project.fence.read_source(&path)?,
                        path,
                    })
                });
                rules.push(Rule::configure(
                    project,
                    plugin,
                    info,
                    sources.collect::<Result<_>>()?,
                ));
            }
        }
        Ok(Self { rules })
    }

    /// A rule that is compiled from one source, and belongs to no check.
    pub fn draft(project: &Project, registry: &Registry, source: Source) -> Result<Rule> {
        let takes = |glob: &String| {
            globset::Glob::new(glob).is_ok_and(|glob| glob.compile_matcher().is_match(&source.path))
        };
        let found = rule_plugins(registry).find(|(_, info)| info.sources.iter().any(takes));
        let (plugin, info) = found.ok_or_else(
            || refusal!("no rule plugin reads {}", source.path; "turn the `typescript` plugin on"),
        )?;
        Ok(Rule::configure(project, plugin, info, vec![source]))
    }

    /// What is wrong with the rules themselves, each with its place.
    pub fn faults(&self) -> impl Iterator<Item = (Defect, String)> {
        self.rules.iter().flat_map(|rule| {
            rule.diagnostics.iter().map(
                move |Diagnostic {
                          severity,
                          path,
                          line,
                          column,
                          message,
                      }| {
                    let file = if path.is_empty() {
                        &rule.plugin.name
                    } else {
                        path
                    };
                    let place = if *line == 0 {
                        file.clone()
                    } else {
                        format!("{file}:{line}:{column}")
                    };
                    (
                        rule.defect(rule_types::Defect {
                            severity: *severity,
                            message: format!("{place}: {message}"),
                            rule: None,
                            extras: Vec::new(),
                        }),
                        place,
                    )
                },
            )
        })
    }

    /// Judges the last step of `path`. Blocks.
    pub fn judge(&self, path: &[Arc<Step>]) -> Judgement {
        let mut judgement = Judgement::default();
        let Some((step, earlier)) = path.split_last() else {
            return judgement;
        };
        let start: u64 = earlier.iter().map(|step| convert::duration(step)).sum();
        let (alone, mut history) = ([convert::step(step, start, false)], None);
        for rule in self.rules.iter().filter(|rule| {
            (step.probe.is_none() || rule.info.probes) && rule.timed_out.get().is_none()
        }) {
            let steps = if rule.info.history {
                &history.get_or_insert_with(|| convert::path(path))[..]
            } else {
                &alone
            };
            match rule.judge(steps) {
                Ok(verdict) => {
                    judgement.defects.extend(
                        verdict
                            .defects
                            .into_iter()
                            .take(MOST_DEFECTS)
                            .map(|defect| rule.defect(defect)),
                    );
                    judgement.triggered.extend(
                        verdict
                            .triggered
                            .into_iter()
                            .filter(|name| rule.names.contains(name)),
                    );
                    let deadlines = verdict
                        .deadline_ms
                        .and_then(|deadline| deadline.checked_sub(start));
                    judgement.deadline_ms =
                        judgement.deadline_ms.into_iter().chain(deadlines).min();
                }
                Err(error) => judgement.defects.push(rule.trapped(&error)),
            }
        }
        judgement
    }

    /// Compares a finished walk with the baseline; gives each defect with its context and screen. Blocks.
    pub fn review(
        &self,
        current: &[Surveyed],
        baseline: &[Surveyed],
        whole: bool,
    ) -> Vec<(Defect, String, String)> {
        let review = |rule: &Rule| match rule
            .plugin
            .code
            .with_rule(&rule.plugin.name, |guest, store| {
                guest.call_review(store, &rule.setup, current, baseline, whole)
            }) {
            Ok(all) => all
                .into_iter()
                .map(|placed| (rule.defect(placed.defect), placed.context, placed.screen))
                .collect(),
            Err(error) => vec![(rule.trapped(&error), String::new(), String::new())],
        };
        self.rules.iter().flat_map(review).collect()
    }
}

fn rule_plugins(registry: &Registry) -> impl Iterator<Item = (&Arc<Plugin>, &RuleInfo)> {
    registry.plugins.iter().filter_map(|plugin| {
        if let Offers::Rule(info) = &plugin.description.offers {
            Some((plugin, info))
        } else {
            None
        }
    })
}

impl Rule {
    fn configure(
        project: &Project,
        plugin: &Arc<Plugin>,
        info: &RuleInfo,
        sources: Vec<Source>,
    ) -> Self {
        let mut setup = Setup {
            sources,
            options: plugin.options_json(),
        };
        let (names, diagnostics) = loop {
            let configuration = match plugin.code.with_rule(&plugin.name, |guest, store| {
                guest.call_configure(store, &setup)
            }) {
                Ok(configuration) => configuration,
                Err(error) => {
                    let (severity, message) = (convert::severity(Severity::Error), cause(&error));
                    break (
                        Vec::new(),
                        vec![Diagnostic {
                            severity,
                            path: String::new(),
                            line: 0,
                            column: 0,
                            message,
                        }],
                    );
                }
            };
            let known = setup.sources.len();
            for path in configuration.missing.into_iter().take(MOST_SOURCES * 8) {
                // A rule has no grant, so it can follow imports to code and to nothing else.
                let is_code = [".ts", ".mts", ".js", ".mjs"]
                    .iter()
                    .any(|extension| path.ends_with(extension));
                if is_code
                    && setup.sources.len() < MOST_SOURCES
                    && !setup.sources.iter().any(|source| source.path == path)
                {
                    setup.sources.extend(
                        project
                            .fence
                            .read_source(&path)
                            .map(|text| Source { path, text }),
                    );
                }
            }
            if setup.sources.len() == known {
                break (configuration.rules, configuration.diagnostics);
            }
        };
        Self {
            plugin: plugin.clone(),
            info: info.clone(),
            setup,
            names,
            diagnostics,
            timed_out: OnceLock::new(),
        }
    }

    /// Differs when the plugin, its options or its sources do. A built-in's own hash depends on where it was built.
    pub fn fingerprint(&self) -> String {
        let code = (self.plugin.origin != BUILT_IN).then_some(&self.plugin.code.hash);
        let sources: Vec<_> = self
            .setup
            .sources
            .iter()
            .map(|Source { path, text }| (path, text.replace('\r', "")))
            .collect();
        digest(format!(
            "{:?}",
            (&self.info.oracle, code, &self.setup.options, sources)
        ))
    }

    /// Whether it follows a path through time, and so may ask for a look at a moment of its own.
    pub fn is_temporal(&self) -> bool {
        self.info.history
    }

    pub fn judge(
        &self,
        path: &[super::bindings::wit::observation::Step],
    ) -> Result<rule_types::Verdict> {
        self.plugin
            .code
            .with_rule(&self.plugin.name, |guest, store| {
                guest.call_judge(store, &self.setup, path)
            })
    }

    fn defect(&self, defect: rule_types::Defect) -> Defect {
        let rule = defect.rule.or_else(|| {
            self.names
                .contains(&self.info.oracle)
                .then(|| self.info.oracle.clone())
        });
        Defect {
            oracle: self.info.oracle.clone(),
            severity: convert::own_severity(defect.severity),
            message: one_line(&shorten(&defect.message, 500)),
            rule,
        }
    }

    fn trapped(&self, error: &Error) -> Defect {
        let message = cause(error);
        if message.contains("time limit") {
            _ = self.timed_out.set(());
        }
        Defect {
            oracle: TRAP_ORACLE.into(),
            severity: Severity::Error,
            message,
            rule: None,
        }
    }
}

/// The oracle of a finding that is a rule plugin's own failure.
pub const TRAP_ORACLE: &str = "plugin";

fn cause(error: &Error) -> String {
    error.to_string().lines().take(1).collect()
}
