//! One rule plugin with its sources: calls into it, and what its answers mean.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use miette::Diagnostic;
use scout_model::evidence::{Culprit, Particulars};
use scout_model::finding::{Defect, Nature, Occurrence, Place, Severity, Sighting, Subject};
use scout_model::id::{ControlId, ScreenId};
use scout_model::step::Step;
use scout_model::text::{digest, one_line, shorten};

use scout_policy::stable::without_tags;

use super::bindings::rule_exports::{Configuration, Setup, Surveyed};
use super::bindings::wit::observation;
use super::bindings::wit::rule_types::{self as wit, Source, Verdict};

use super::description::RuleInfo;
use super::guest::{CallError, Limit};
use super::layout::JudgedPages;
use super::plugin::Plugin;
use super::registry::Registry;
use super::{convert, v1_0};
use crate::project::Project;
use crate::project::config::Level;

/// The oracle of a defect that is a rule plugin's own failure.
const FAILURE_ORACLE: &str = "plugin";
const LONGEST_MESSAGE: usize = 500;
const LONGEST_EXPECTATION: usize = 4000;
const MOST_SOURCES: usize = 500;
/// A rule cannot know which file an import means, and so asks for several for each.
const MOST_WANTED_SOURCES: usize = MOST_SOURCES * 8;
/// A rule has no grant, so it can follow imports to code and to nothing else.
const CODE_EXTENSIONS: [&str; 4] = [".ts", ".mts", ".js", ".mjs"];

pub struct Rule {
    /// The named rules that it holds, which intent lines can link to.
    pub names: Vec<String>,
    /// What is wrong with its sources or options.
    pub diagnostics: Vec<wit::Diagnostic>,
    pub(super) info: RuleInfo,
    pub(super) reads_answers: bool,
    plugin: Arc<Plugin>,
    setup: Setup,
    /// What the config makes of its errors and warnings.
    level: Option<Level>,
    /// A plugin that ran out of time once would do so at every step.
    has_timed_out: AtomicBool,
}

/// Whether a walk covered all of the app.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Some of it was left unexplored, so a screen that was not seen may still be there.
    Partial,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("no rule plugin reads {path}")]
#[diagnostic(help("turn on the plugin that reads such files, under \"plugins\" in the config"))]
pub struct NoReader {
    path: String,
}

impl Rule {
    /// A rule that is compiled from one source, and belongs to no check. Blocks.
    pub fn draft(project: &Project, registry: &Registry, source: Source) -> Result<Self, NoReader> {
        let matches = |glob: &String| {
            let glob = globset::Glob::new(glob);
            glob.is_ok_and(|glob| glob.compile_matcher().is_match(&source.path))
        };
        let mut rules = registry.rules();
        match rules.find(|(info, _)| info.sources.iter().any(matches)) {
            Some((info, plugin)) => Ok(Self::configure(project, plugin, info, vec![source])),
            None => Err(NoReader { path: source.path }),
        }
    }

    /// Has the plugin check its sources, and gives it those that they import until it has them all.
    pub(super) fn configure(
        project: &Project,
        plugin: &Arc<Plugin>,
        info: &RuleInfo,
        sources: Vec<Source>,
    ) -> Self {
        let options = plugin.options_json();
        let mut setup = Setup { sources, options };
        let (mut configuration, reads_answers) = loop {
            let (configuration, reads_answers) = ask_for_configuration(plugin, &setup);
            let known = setup.sources.len();
            add_sources(project, &mut setup.sources, &configuration.missing);
            if setup.sources.len() == known {
                break (configuration, reads_answers);
            }
        };
        if setup.sources.len() >= MOST_SOURCES && !configuration.missing.is_empty() {
            configuration.diagnostics.push(wit::Diagnostic {
                severity: wit::Severity::Warning,
                path: String::new(),
                line: 0,
                column: 0,
                message: format!(
                    "the rule files and their imports pass the limit of {MOST_SOURCES} files, so some were not read; import less of the app"
                ),
            });
        }
        Self {
            names: configuration.rules,
            diagnostics: configuration.diagnostics,
            info: info.clone(),
            reads_answers,
            plugin: plugin.clone(),
            setup,
            level: project.config.severity.get(&info.oracle).copied(),
            has_timed_out: AtomicBool::new(false),
        }
    }

    /// Differs when the plugin, its options or its sources do. A built-in's own hash is left out,
    /// because it depends on where Scout was built. Shards store this, so it must never change.
    pub(super) fn fingerprint(&self) -> String {
        let code = self.plugin.path.as_ref().map(|_| &self.plugin.code.hash);
        let sources = self.setup.sources.iter();
        let sources: Vec<_> = sources
            .map(|Source { path, text }| (path, text.replace('\r', "")))
            .collect();
        let parts = (&self.info.oracle, code, &self.setup.options, sources);
        digest(format!("{parts:?}"))
    }

    /// Whether it came with a later Scout than the first, and the config says nothing about it.
    pub(super) fn is_later_default(&self) -> bool {
        self.plugin.path.is_none() && self.level.is_none() && !v1_0::had_oracle(&self.info.oracle)
    }

    pub(super) fn wants_to_judge(&self, step: &Step) -> bool {
        let has_timed_out = self.has_timed_out.load(Ordering::Relaxed);
        !has_timed_out && (step.probe.is_none() || self.info.probes)
    }

    /// The plugin's own verdict on the last step of a path, for the trial of a draft. Blocks.
    pub fn try_on(&self, path: &[Arc<Step>]) -> Result<Verdict, CallError> {
        let pages = path.last().map(|step| JudgedPages::of_stored(step));
        self.judge(&convert::path(path), pages.unwrap_or_default())
    }

    pub(super) fn judge(
        &self,
        path: &[observation::Step],
        pages: JudgedPages,
    ) -> Result<Verdict, CallError> {
        let Plugin { name, code, .. } = &*self.plugin;
        code.call_rule(name, pages, |rule, store| {
            rule.call_judge(store, &self.setup, path)
        })
    }

    /// A failure of the plugin is a defect too, on a screen with no name.
    pub(super) fn review(
        &self,
        current: &[Surveyed],
        baseline: &[Surveyed],
        extent: Extent,
    ) -> Vec<(Occurrence, Sighting)> {
        let Plugin { name, code, .. } = &*self.plugin;
        let is_whole = extent == Extent::Whole;
        let answer = code.call_rule(name, JudgedPages::default(), |rule, store| {
            rule.call_review(store, &self.setup, current, baseline, is_whole)
        });
        let mut found = Vec::new();
        match answer {
            Ok(all) => {
                for placed in all {
                    let sighting = Sighting {
                        screen: placed.screen.into(),
                        context: placed.context,
                        controls: named_controls(&placed.defect),
                    };
                    found.push((self.occurrence(placed.defect), sighting));
                }
            }
            Err(error) => {
                let nowhere = Sighting {
                    screen: ScreenId::default(),
                    context: String::new(),
                    controls: Vec::new(),
                };
                found.push((
                    Occurrence::bare(self.note_failure(&error), Subject::Action),
                    nowhere,
                ));
            }
        }
        found
    }

    /// What one of its diagnostics is as a defect, and where.
    pub(super) fn fault(&self, diagnostic: &wit::Diagnostic) -> (Defect, Place) {
        let file = match diagnostic.path.as_str() {
            "" => &self.plugin.name,
            path => path,
        };
        let place = Place::Source {
            file: file.into(),
            line: diagnostic.line,
            column: diagnostic.column,
        };
        let defect = self.defect(wit::Defect {
            severity: diagnostic.severity,
            message: format!("{place}: {}", diagnostic.message),
            rule: None,
            extras: Vec::new(),
        });
        // Whatever the rule's own defects are, accepting a new baseline will not mend this one.
        let nature = Nature::Fault;
        (Defect { nature, ..defect }, place)
    }

    pub(super) fn occurrence(&self, defect: wit::Defect) -> Occurrence {
        let controls = named_controls(&defect);
        let subject = if self.info.traits.judges_page || !controls.is_empty() {
            Subject::Page(controls)
        } else {
            Subject::Action
        };
        let extra = |name| {
            defect
                .extras
                .iter()
                .find(|extra| extra.name == name)
                .map(|extra| &extra.value)
        };
        let order = |name| extra(name)?.parse().ok();
        let culprit = order("request")
            .map(Culprit::Request)
            .or(order("console-entry").map(Culprit::ConsoleEntry));
        // A later SDK may expect what this Scout cannot say.
        let expectation = extra("expect").filter(|json| json.len() <= LONGEST_EXPECTATION);
        let particulars = Particulars {
            expectation: expectation.and_then(|json| serde_json::from_str(json).ok()),
            ..Particulars::default()
        };
        Occurrence {
            defect: self.defect(defect),
            subject,
            culprit,
            particulars,
        }
    }

    /// Gives the defect that a failed call is, and retires a rule that ran out of time.
    pub(super) fn note_failure(&self, error: &CallError) -> Defect {
        if error.limit == Some(Limit::Time) {
            self.has_timed_out.store(true, Ordering::Relaxed);
        }
        failure_of(error)
    }

    fn defect(&self, defect: wit::Defect) -> Defect {
        let oracle = &self.info.oracle;
        // Most plugins hold one rule, which is named after their oracle.
        let own_rule = self.names.iter().find(|name| *name == oracle);
        Defect {
            oracle: oracle.clone(),
            severity: match (convert::own_severity(defect.severity), self.level) {
                (Severity::Info, _) => Severity::Info,
                (_, Some(Level::Error)) => Severity::Error,
                (_, Some(Level::Warning)) => Severity::Warning,
                (own, _) => own,
            },
            message: without_tags(&one_line(&shorten(&defect.message, LONGEST_MESSAGE))),
            rule: defect.rule.or_else(|| own_rule.cloned()),
            nature: self.info.traits.nature,
        }
    }
}

/// The defect that a failed call into a plugin is.
pub(super) fn failure_of(error: &CallError) -> Defect {
    Defect {
        oracle: FAILURE_ORACLE.into(),
        severity: Severity::Error,
        message: first_line(error),
        rule: None,
        nature: Nature::PluginFailure,
    }
}

/// Also says whether the plugin has asked for answers to be kept. Its failure is the one diagnostic
/// of a configuration with no rules.
fn ask_for_configuration(plugin: &Plugin, setup: &Setup) -> (Configuration, bool) {
    let Plugin { name, code, .. } = plugin;
    let answer = code.call_rule(name, JudgedPages::default(), |rule, store| {
        let configuration = rule.call_configure(&mut *store, setup)?;
        Ok((configuration, store.data().data.wants_answers))
    });
    answer.unwrap_or_else(|error| (failed_configuration(&error), false))
}

fn failed_configuration(error: &CallError) -> Configuration {
    Configuration {
        rules: Vec::new(),
        diagnostics: vec![wit::Diagnostic {
            severity: wit::Severity::Error,
            path: String::new(),
            line: 0,
            column: 0,
            message: first_line(error),
        }],
        missing: Vec::new(),
    }
}

/// Adds those of the wanted files that exist, and that a rule may read.
fn add_sources(project: &Project, sources: &mut Vec<Source>, wanted: &[String]) {
    for path in wanted.iter().take(MOST_WANTED_SOURCES) {
        let is_code = CODE_EXTENSIONS.iter().any(|end| path.ends_with(end));
        let is_known = sources.iter().any(|source| source.path == *path);
        if is_code
            && !is_known
            && sources.len() < MOST_SOURCES
            && let Ok(text) = project.files.read_source(path)
        {
            let path = path.clone();
            sources.push(Source { path, text });
        }
    }
}

fn named_controls(defect: &wit::Defect) -> Vec<ControlId> {
    let extras = defect.extras.iter();
    extras
        .filter(|extra| extra.name == "control")
        .map(|extra| extra.value.as_str().into())
        .collect()
}

fn first_line(error: &CallError) -> String {
    error.to_string().lines().take(1).collect()
}
