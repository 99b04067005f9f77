//! What a report says, whatever its format.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use scout_model::error::{Explanation, Result};
use scout_model::finding::{Finding, Place, Severity};
use scout_model::text::count;
use scout_plan::diff::Change;
use scout_plan::run::{Inconclusive, Run};
use scout_policy::NetworkMode;
use scout_policy::redaction::without_password;

use super::intent::{IntentLine, intent_lines};
use super::writes;
use crate::project::Project;
use crate::store::runs;

/// How many inconclusive steps are listed, how many flaky actions, and how many notes.
const MOST_CAVEATS_OF_A_KIND: usize = 10;

pub struct Report {
    pub run: Run,
    /// Against the baseline, if there is one.
    pub changes: Option<Vec<Change>>,
    pub(super) baseline: Option<Arc<Run>>,
    /// The flags with which another command meets the app as this run did. Each follows a space.
    pub(super) flags: String,
    pub intent: Vec<IntentLine>,
    /// Why some of its files could not be written, if so. What it found is still worth printing.
    pub unsaved: Option<Explanation>,
}

impl Report {
    pub fn new(project: &Project, run: Run) -> Result<Self> {
        let intent = intent_lines(project, &run.rules)?;
        // A shard sees only part of the app, so it is the merge that compares.
        let baseline = runs::baseline(project)?.filter(|_| run.shard.is_none());
        let changes = baseline
            .as_ref()
            .map(|baseline| run.changes_since(baseline));
        Ok(Self {
            run,
            changes,
            baseline,
            flags: flags_for(project),
            intent,
            unsaved: None,
        })
    }

    pub fn repro_command(&self, finding: &Finding) -> String {
        format!("scout repro {}{}", finding.id, self.flags)
    }

    /// `2 errors, 1 warning · 31 screens, 97 steps`
    pub fn headline(&self) -> String {
        let errors = self.run.count(Severity::Error);
        let warnings = self.run.count(Severity::Warning);
        let known = self
            .run
            .findings
            .iter()
            .filter(|finding| finding.known)
            .count();
        let mut found = match (errors + warnings, known) {
            (0, 0) => "No findings".into(),
            (0, _) => "No new findings".into(),
            _ => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
        };
        for (number, kind) in [
            (known, "known"),
            (self.run.inconclusive.len(), "inconclusive"),
        ] {
            if number > 0 {
                found += &format!(", {number} {kind}");
            }
        }
        let mut screens = count(self.run.graph.screen_ids().len(), "screen");
        if let Some(affected) = self
            .run
            .affected
            .as_ref()
            .filter(|_| self.run.is_narrowed())
        {
            screens = format!("{} of {screens}", affected.screens.len());
        }
        let steps = count(self.run.steps as usize, "step");
        format!("{found} · {screens}, {steps}")
    }

    /// What there is to say besides the findings, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        let is_whole = !self.run.is_narrowed();
        let remarks = [
            self.baseline_remark(),
            self.intent_remark(),
            is_whole.then(|| self.coverage_remark()),
            self.uncovered_remark().filter(|_| is_whole),
            self.run.hunt.as_ref().map(ToString::to_string),
        ];
        remarks
            .into_iter()
            .flatten()
            .chain(self.caveats())
            .collect()
    }

    /// The remarks on what this run did to the app, and on what may be missing from it.
    pub(super) fn caveats(&self) -> Vec<String> {
        let run = &self.run;
        let mut caveats = writes::remarks(&run.writes);
        if let Some(why) = &run.partial {
            caveats.push(format!("This run is partial: {}", why.replace('\n', "; ")));
        }
        caveats.extend(run.affected.as_ref().map(ToString::to_string));
        if let Some(shard) = &run.shard {
            caveats.push(format!(
                "This is shard {shard}; what the others walk counts as budget here"
            ));
        }
        for Inconclusive { at, why } in run.inconclusive.iter().take(MOST_CAVEATS_OF_A_KIND) {
            caveats.push(format!("Inconclusive: {at}: {why}"));
        }
        for action in run.flaky.iter().take(MOST_CAVEATS_OF_A_KIND) {
            caveats.push(format!("Flaky, and so not counted: {action}"));
        }
        caveats.extend(run.notes.iter().rev().take(MOST_CAVEATS_OF_A_KIND).cloned());
        caveats
    }

    fn baseline_remark(&self) -> Option<String> {
        // The run that makes the first baseline was compared with nothing.
        self.baseline.as_ref()?;
        Some(match self.changes.as_ref()?.len() {
            0 => "Baseline: no change".into(),
            changes => format!("Baseline: {}", count(changes, "change")),
        })
    }

    fn intent_remark(&self) -> Option<String> {
        let states = tally(self.intent.iter().map(|line| line.state))?;
        let checked = self.intent.iter().filter(|line| line.was_checked()).count();
        let lines = count(self.intent.len(), "line");
        Some(format!("Intent: {checked} of {lines} checked ({states})"))
    }

    fn coverage_remark(&self) -> String {
        let coverage = self.run.coverage();
        let found = count(coverage.found, "control");
        let mut remark = format!(
            "Coverage: {} of {found} walked ({}%)",
            coverage.walked,
            coverage.percent().floor()
        );
        if let Some(script) = self.run.script.filter(|script| script.functions > 0) {
            let functions = count(script.functions, "script function");
            remark += &format!("; {} of {functions} ran", script.ran);
        }
        remark
    }

    fn uncovered_remark(&self) -> Option<String> {
        let reasons = tally(self.run.uncovered().iter().map(|control| control.reason))?;
        Some(format!("Not walked: {reasons}"))
    }
}

/// Where a finding is to be mended, or else where it shows.
pub fn place_of(finding: &Finding) -> String {
    match (&finding.particulars.evidence.source, finding.places.first()) {
        (Some(source), _) => source.to_string(),
        (None, Some(place @ Place::Source { .. })) => place.to_string(),
        (None, place) => (finding.screen.as_ref().map(ToString::to_string))
            .or(place.map(ToString::to_string))
            .unwrap_or_default(),
    }
}

fn flags_for(project: &Project) -> String {
    let config = &project.config;
    let mut flags = String::new();
    if let Some(url) = config.url.as_ref().filter(|_| config.is_url_from_flag) {
        let url = project
            .secrets
            .redacted_url(&without_password(url.0.as_str()));
        let is_plain = url
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || ":/.-_".contains(letter));
        flags += &match is_plain {
            true => format!(" --url {url}"),
            false => format!(" --url '{}'", url.replace('\'', "%27")),
        };
    }
    if config.network == NetworkMode::Replay {
        flags += " --mode replay";
    }
    flags
}

/// `2 disabled, 1 external`, in the order of the alphabet; nothing if there are no words.
fn tally(words: impl Iterator<Item = impl Display>) -> Option<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for word in words {
        *counts.entry(word.to_string()).or_default() += 1;
    }
    if counts.is_empty() {
        return None;
    }
    let parts = counts
        .iter()
        .map(|(word, number)| format!("{number} {word}"));
    Some(parts.collect::<Vec<_>>().join(", "))
}
