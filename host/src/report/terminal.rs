//! The report in a terminal. `anstream` drops the colours anywhere else.

use std::io::{Result, Write};

use anstyle::{AnsiColor, Style};

use super::Report;
use crate::model::finding::Severity;
use crate::model::text::one_line;

const MOST_FINDINGS: usize = 30;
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
    let findings = &report.run.findings;
    for finding in findings.iter().take(MOST_FINDINGS) {
        let colour = style(finding.severity);
        writeln!(
            out,
            "{colour}{}{colour:#} {DIM}[{}]{DIM:#} {BOLD}{}{BOLD:#}",
            finding.severity.name(),
            finding.oracle,
            one_line(&finding.message)
        )?;
        let more = if finding.at.len() > 1 {
            format!(" (and {} more)", finding.at.len() - 1)
        } else {
            String::new()
        };
        writeln!(
            out,
            "  at     {}{more}",
            one_line(finding.at.first().map_or("", String::as_str))
        )?;
        if finding.steps.len() > 1 {
            writeln!(
                out,
                "  {DIM}steps  {}{DIM:#}",
                one_line(&finding.steps.join(" › "))
            )?;
        }
        writeln!(out)?;
    }
    if findings.len() > MOST_FINDINGS {
        writeln!(
            out,
            "and {} more; --format json lists them all\n",
            findings.len() - MOST_FINDINGS
        )?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", report.headline())?;
    report
        .remarks()
        .iter()
        .try_for_each(|remark| writeln!(out, "{}", one_line(remark)))?;
    let next = match findings
        .iter()
        .find(|finding| finding.severity > Severity::Info)
    {
        _ if report.run.shard.is_some() => {
            "join all shards with `scout merge`, which compares them with the baseline"
        }
        Some(finding) if matches!(finding.oracle.as_str(), "structure" | "transition") => {
            "if these changes are meant, accept them with `scout check --update`"
        }
        Some(_) => {
            "fix the first finding and check again; `scout graph --open` shows each on the map"
        }
        None if report.changes.is_none() && report.run.partial.is_none() => {
            "`scout check --update` keeps this map as the baseline for later checks"
        }
        None => return Ok(()),
    };
    writeln!(out, "{DIM}Next: {next}{DIM:#}")
}
