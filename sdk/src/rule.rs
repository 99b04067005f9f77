//! Judge each step that Scout takes.
//!
//! ```
//! use scout_sdk::observation::Step;
//! use scout_sdk::rule::{Rule, Verdict};
//!
//! struct NoPlaceholders;
//!
//! impl Rule for NoPlaceholders {
//!     const ORACLE: &str = "no-placeholders";
//!
//!     fn judge(step: &Step, verdict: &mut Verdict) -> scout_sdk::Result<()> {
//!         for text in step.new_text.iter().filter(|text| text.contains("Lorem ipsum")) {
//!             verdict.error(format!("Placeholder text is showing: \"{text}\""));
//!         }
//!         Ok(())
//!     }
//! }
//!
//! scout_sdk::export_rule!(NoPlaceholders);
//! # fn main() {}
//! ```

use std::marker::PhantomData;

pub use crate::bindings::imports::rule_types::{Defect, Diagnostic, Source, Verdict};
pub use crate::bindings::rule::exports::scout::plugin::rule::{Configuration, Placed, Surveyed};
use crate::bindings::rule::exports::scout::plugin::rule::{Guest, RuleInfo, Setup};
use crate::call;
use crate::error::Result;
pub use crate::expectation::Expectation;
use crate::layout::Moment;
use crate::observation::{ConsoleEntry, Extra, Page, Request, Severity, Step};

/// What a rule's defects are about, which decides where a report shows them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The action, and so its control on the screen where it began.
    Action,
    /// The page that the action led to.
    Page,
}

/// What a rule's defects mean, which decides what Scout advises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// Something in the app is broken.
    Fault,
    /// The app differs from its baseline, perhaps on purpose.
    Change,
}

/// One oracle. Most implement [`judge`](Rule::judge) alone.
pub trait Rule {
    /// Names the findings, and is what an intent line links to.
    const ORACLE: &str;
    /// Globs for the project files that the rule reads. If no file matches, the rule is not run.
    const SOURCES: &[&str] = &[];
    /// Whether [`judge_path`](Rule::judge_path) gets the steps that led to the last one.
    const HISTORY: bool = false;
    /// Whether the rule also sees the steps in which Scout misuses a control on purpose.
    const PROBES: bool = false;
    /// A key of the project's config that turns the rule off where it is `false`: `a11y`.
    const SWITCH: Option<&str> = None;
    /// Keys of the project's config that the rule gets among its [`options`](crate::options):
    /// `a11y`, `allow4xx` or `ignoreConsole`. An option of the same name takes precedence.
    const SETTINGS: &[&str] = &[];
    /// What its defects are about.
    const SUBJECT: Subject = Subject::Action;
    /// What its defects mean.
    const NATURE: Nature = Nature::Fault;

    /// Judges one step. Keep values that change between runs out of the messages.
    fn judge(_step: &Step, _verdict: &mut Verdict) -> Result<()> {
        Ok(())
    }

    /// Judges the last step of a path, for rules that need their sources or the history.
    fn judge_path(_sources: &[Source], path: &[Step], verdict: &mut Verdict) -> Result<()> {
        verdict.triggered.push(Self::ORACLE.into());
        match path.last() {
            Some(step) => Self::judge(step, verdict),
            None => Ok(()),
        }
    }

    /// Checks the sources and options before a run, and names the rules that they hold.
    fn configure(_sources: &[Source]) -> Result<Configuration> {
        Ok(Configuration::named([Self::ORACLE]))
    }

    /// Compares a finished walk with the baseline. `whole` is false if some of the app was left
    /// unexplored.
    fn review(
        _sources: &[Source],
        _current: &[Surveyed],
        _baseline: &[Surveyed],
        _whole: bool,
    ) -> Result<Vec<Placed>> {
        Ok(Vec::new())
    }
}

impl Step {
    /// The defects that `find` sees on the page now, without those whose message it gave for the
    /// same screen before the action. `find` is told which moment to ask [`crate::layout`] for.
    pub fn new_defects(&self, find: impl Fn(&Page, Moment) -> Vec<Defect>) -> Vec<Defect> {
        let mut defects = find(self.page(), Moment::After);
        if defects.is_empty() {
            return defects;
        }
        if let Some(before) = self.before_on_same_screen() {
            let known = find(before, Moment::Before);
            defects.retain(|defect| known.iter().all(|old| old.message != defect.message));
        }
        defects
    }
}

impl Verdict {
    /// A verdict with no defects, for a rule's unit tests.
    pub fn clean() -> Self {
        Self {
            defects: Vec::new(),
            triggered: Vec::new(),
            deadline_ms: None,
        }
    }

    /// Reports a defect that fails a check.
    pub fn error(&mut self, message: impl Into<String>) {
        self.report(Severity::Error, message);
    }

    /// Reports a defect that fails a check only with `--fail-on warning`.
    pub fn warning(&mut self, message: impl Into<String>) {
        self.report(Severity::Warning, message);
    }

    /// Reports a defect of any severity.
    pub fn report(&mut self, severity: Severity, message: impl Into<String>) {
        self.add(Defect::new(severity, message));
    }

    /// Reports a defect that says what it is about, or what a test of it expects.
    pub fn add(&mut self, defect: Defect) {
        self.defects.push(defect);
    }
}

impl Defect {
    /// A defect that belongs to no named rule.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            message: message.into(),
            rule: None,
            extras: Vec::new(),
        }
    }

    /// Names a control that the defect concerns, which a report then marks on the page. Call it
    /// once for each.
    #[must_use]
    pub fn concerning(mut self, control_id: &str) -> Self {
        self.extras.push(extra("control", control_id));
        self
    }

    /// Names the request that it is about. The finding then shows what was sent, what came back,
    /// and the line that made the call.
    #[must_use]
    pub fn about_request(mut self, request: &Request) -> Self {
        self.extras
            .push(extra("request", &request.order.to_string()));
        self
    }

    /// Names the exception or the log that it is about. The finding then shows that stack.
    #[must_use]
    pub fn about_entry(mut self, entry: &ConsoleEntry) -> Self {
        self.extras
            .push(extra("console-entry", &entry.order.to_string()));
        self
    }

    /// Lets the finding be exported as a test.
    #[must_use]
    pub fn expecting(mut self, expectation: Expectation) -> Self {
        self.extras
            .push(extra("expect", &crate::json!(expectation).to_string()));
        self
    }
}

impl Configuration {
    /// A configuration with these rules and no faults.
    pub fn named<S: Into<String>>(rules: impl IntoIterator<Item = S>) -> Self {
        Self {
            rules: rules.into_iter().map(Into::into).collect(),
            diagnostics: Vec::new(),
            missing: Vec::new(),
        }
    }
}

/// Makes a [`Rule`] this component's export.
#[macro_export]
macro_rules! export_rule {
    ($rule:ty) => {
        #[doc(hidden)]
        #[allow(private_interfaces, unsafe_code)]
        pub mod __scout {
            use super::*;
            pub type Export = $crate::rule::Export<$rule>;
            #[cfg(target_family = "wasm")]
            $crate::bindings::rule::export_rule_plugin!(Export);
        }
    };
}

#[doc(hidden)]
pub struct Export<R>(PhantomData<R>);

impl<R: Rule> Guest for Export<R> {
    fn describe() -> RuleInfo {
        let sources = R::SOURCES.iter().map(|&glob| glob.to_owned()).collect();
        RuleInfo {
            oracle: R::ORACLE.into(),
            sources,
            history: R::HISTORY,
            probes: R::PROBES,
            extras: declarations::<R>(),
        }
    }

    fn configure(setup: Setup) -> Configuration {
        call::enter(setup.options);
        R::configure(&setup.sources).unwrap_or_else(|error| {
            let message = error.message().to_owned();
            let fault = Diagnostic {
                severity: Severity::Error,
                path: String::new(),
                line: 0,
                column: 0,
                message,
            };
            Configuration {
                rules: Vec::new(),
                diagnostics: vec![fault],
                missing: Vec::new(),
            }
        })
    }

    fn judge(setup: Setup, path: Vec<Step>) -> Verdict {
        call::enter(setup.options);
        let mut verdict = Verdict::clean();
        if let Err(error) = R::judge_path(&setup.sources, &path, &mut verdict) {
            let cause = error.message();
            verdict.error(format!("The rule could not judge a step: {cause}"));
        }
        // The instance is thrown away next, so freeing a large page piece by piece would be wasted
        // work.
        std::mem::forget(path);
        verdict
    }

    fn review(
        setup: Setup,
        current: Vec<Surveyed>,
        baseline: Vec<Surveyed>,
        whole: bool,
    ) -> Vec<Placed> {
        call::enter(setup.options);
        R::review(&setup.sources, &current, &baseline, whole).unwrap_or_else(|error| {
            let message = format!("The rule could not review the walk: {}", error.message());
            vec![Placed {
                context: String::new(),
                screen: String::new(),
                defect: Defect::new(Severity::Error, message),
            }]
        })
    }
}

/// What a rule declares beyond the fields of `rule-info`.
fn declarations<R: Rule>() -> Vec<Extra> {
    let mut extras = Vec::new();
    if let Some(key) = R::SWITCH {
        extras.push(extra("switch", key));
    }
    for key in R::SETTINGS {
        extras.push(extra("setting", key));
    }
    if R::SUBJECT == Subject::Page {
        extras.push(extra("subject", "page"));
    }
    if R::NATURE == Nature::Change {
        extras.push(extra("nature", "change"));
    }
    extras
}

fn extra(name: &str, value: &str) -> Extra {
    Extra {
        name: name.into(),
        value: value.into(),
    }
}
