//! The report in a terminal. `anstream` drops the colours anywhere else.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};
use scout_model::finding::{Finding, Nature, Severity};
use scout_model::text::{one_line, shorten};

use super::contents::Report;

const MOST_FINDINGS: usize = 30;
const LONGEST_ANSWER: usize = 160;
const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

pub fn style(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Info => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

pub fn write(report: &Report, out: &mut impl Write) -> Result<()> {
    let all = &report.run.findings;
    let findings: Vec<&Finding> = all
        .iter()
        .filter(|finding| !finding.known && finding.follows.is_none())
        .collect();
    for finding in findings.iter().take(MOST_FINDINGS) {
        write_finding(finding, out)?;
        write_consequences(finding, all, out)?;
        writeln!(
            out,
            "  {DIM}repro  {}{DIM:#}",
            one_line(&report.repro_command(finding))
        )?;
        writeln!(out)?;
    }
    if findings.len() > MOST_FINDINGS {
        let more = findings.len() - MOST_FINDINGS;
        writeln!(out, "and {more} more; --format json lists them all\n")?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", report.headline())?;
    for remark in report.remarks() {
        writeln!(out, "{}", one_line(&remark))?;
    }
    if let Some(advice) = advice(report) {
        writeln!(out, "{DIM}Next: {advice}{DIM:#}")?;
    }
    Ok(())
}

/// What `scout repro` says of one finding. If it still shows, it is the first of `shown`.
pub fn write_repetition(
    finding: &Finding,
    still_shows: bool,
    shown: &[Finding],
    out: &mut impl Write,
) -> Result<()> {
    let mut shown = shown.iter();
    if let Some(again) = still_shows.then(|| shown.next()).flatten() {
        write_finding(again, out)?;
        writeln!(out, "{BOLD}{} still shows{BOLD:#}", finding.id)?;
    } else {
        writeln!(
            out,
            "{BOLD}{} is gone{BOLD:#}: {}",
            finding.id,
            one_line(&finding.message)
        )?;
    }
    for other in shown.filter(|other| !other.known) {
        writeln!(
            out,
            "  {DIM}also   {} [{}] {}{DIM:#}",
            other.severity,
            other.oracle,
            one_line(&other.message)
        )?;
    }
    Ok(())
}

fn write_finding(finding: &Finding, out: &mut impl Write) -> Result<()> {
    let colour = style(finding.severity);
    write!(out, "{colour}{}{colour:#} ", finding.severity)?;
    write!(out, "{DIM}[{}]{DIM:#} ", finding.oracle)?;
    write!(out, "{BOLD}{}{BOLD:#} ", one_line(&finding.message))?;
    writeln!(out, "{DIM}({}){DIM:#}", finding.id)?;

    let first_place = finding.places.first().map(ToString::to_string);
    write!(
        out,
        "  at     {}",
        one_line(&first_place.unwrap_or_default())
    )?;
    if finding.places.len() > 1 {
        write!(out, " (and {} more)", finding.places.len() - 1)?;
    }
    writeln!(out)?;

    let evidence = &finding.particulars.evidence;
    for (label, source) in [
        ("source", &evidence.source),
        ("server", &evidence.server_source),
    ] {
        if let Some(source) = source {
            writeln!(
                out,
                "  {label} {}  {DIM}{}{DIM:#}",
                one_line(&source.to_string()),
                one_line(&source.text)
            )?;
        }
    }
    if let Some(body) = evidence
        .request
        .as_ref()
        .and_then(|request| request.body.as_ref())
    {
        writeln!(out, "  answer {}", one_line(&shorten(body, LONGEST_ANSWER)))?;
    }
    let steps = finding.way.steps();
    if steps.len() > 1 {
        writeln!(out, "  {DIM}steps  {}{DIM:#}", one_line(&steps.join(" › ")))?;
    }
    Ok(())
}

fn write_consequences(cause: &Finding, all: &[Finding], out: &mut impl Write) -> Result<()> {
    let mut consequences = all
        .iter()
        .filter(|other| other.follows.as_ref() == Some(&cause.id));
    let Some(first) = consequences.next() else {
        return Ok(());
    };
    write!(out, "  {DIM}so     {}", one_line(&first.message))?;
    if let more @ 1.. = consequences.count() {
        write!(out, " (and {more} more)")?;
    }
    writeln!(out, "{DIM:#}")
}

/// What to do next, if anything.
fn advice(report: &Report) -> Option<&'static str> {
    let run = &report.run;
    if run.shard.is_some() {
        return Some("join all shards with `scout merge`, which compares them with the baseline");
    }
    let mut findings = run.findings.iter();
    let worst = findings.find(|finding| !finding.known && finding.severity > Severity::Info);
    match worst.map(|finding| finding.nature) {
        Some(Nature::Change) => {
            Some("if these changes are meant, accept them with `scout check --update`")
        }
        Some(Nature::Fault | Nature::PluginFailure) => Some(
            "fix the first finding and prove it with `scout repro ID`, or `scout accept ID` one that \
             has to wait; `scout graph --open` shows the evidence",
        ),
        None if report.changes.is_none() && run.partial.is_none() && run.hunt.is_none() => {
            Some("`scout check --update` keeps this map as the baseline for later checks")
        }
        None => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::{finding, report_of};

    #[test]
    fn the_advice_follows_the_nature_of_the_worst_finding() {
        for (severity, nature, start) in [
            (
                Severity::Warning,
                Nature::Change,
                "if these changes are meant",
            ),
            (Severity::Error, Nature::Fault, "fix the first finding"),
            (
                Severity::Error,
                Nature::PluginFailure,
                "fix the first finding",
            ),
            (
                Severity::Info,
                Nature::Change,
                "`scout check --update` keeps",
            ),
        ] {
            let report = report_of(vec![Finding {
                severity,
                nature,
                ..finding("a")
            }]);
            assert!(
                advice(&report).unwrap().starts_with(start),
                "{severity} {nature:?}"
            );
        }
    }
}
