//! `audit_upload`.

use scout_sdk::host::page::Tab;
use scout_sdk::observation::{Attachment, Control, Finding, Page, Severity, Step};
use scout_sdk::tool::{Reply, Tool};
use scout_sdk::{Error, Result, json, refuse};
use scout_signals::{subject, taken_outside_accept, violates_accept};
use scout_tool_kit::edge::arrive;
use scout_tool_kit::findings_json;
use scout_tool_kit::input::{Number, Task};
use serde::Deserialize;

use crate::attach::attached;
use crate::probe::{MARKUP_SELECTOR, Probe};
use crate::route;
use crate::verdict::{self, Reading, Verdict};

/// Try one upload control with valid, wrong, damaged and oddly named files, each on a fresh copy of the page, and give a verdict for each.
#[derive(Deserialize, schemars::JsonSchema)]
pub struct AuditUpload {
    /// As for scout_upload
    #[serde(rename = "ref", alias = "index")]
    #[schemars(with = "Option<String>")]
    control: Option<Number>,
    /// With element, as for run_edge: needs no open tab
    from: Option<String>,
    element: Option<String>,
    /// Number, ID or name of the button that sends the file
    #[schemars(with = "Option<String>")]
    submit: Option<scout_sdk::Value>,
    /// Default: all
    probes: Option<Vec<Probe>>,
    #[serde(flatten)]
    task: Task,
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session: Option<String>,
}

/// A control, as it is found again in each copy of the page.
struct Locator {
    id: String,
    /// Which of the controls with that ID.
    nth: usize,
}

struct Audit {
    tab: Tab,
    control: Locator,
    submit: Option<Locator>,
}

struct Trial {
    reading: Reading,
    attachment: Attachment,
    steps: Vec<Step>,
    rendered_markup: bool,
}

impl Tool for AuditUpload {
    const NAME: &str = "audit_upload";

    fn run(self) -> Result<Reply> {
        self.task.apply()?;
        let probes = self.probes.clone().unwrap_or(Probe::ALL.to_vec());
        if probes.is_empty() {
            refuse!("`probes` is empty"; "name some, or leave it out to run all");
        }
        let audit = self.prepare()?;
        // The valid file always goes first: how the app treats it is what the other probes are read against.
        let valid = audit.try_probe(Probe::Valid, None)?;
        let usual = (valid.reading.verdict == Verdict::Accepted).then_some(&valid.reading.said[..]);
        let (mut rows, mut findings) = (Vec::new(), Vec::<Finding>::new());
        for probe in Probe::ALL
            .into_iter()
            .filter(|probe| probes.contains(probe))
        {
            let other = (probe != Probe::Valid)
                .then(|| audit.try_probe(probe, usual))
                .transpose()?;
            let trial = other.as_ref().unwrap_or(&valid);
            let Reading {
                verdict,
                evidence,
                certain,
                ..
            } = &trial.reading;
            rows.push(json!({ "probe": probe, "verdict": verdict, "evidence": evidence, "certain": certain }));
            for finding in trial.findings(probe) {
                match findings
                    .iter_mut()
                    .find(|known| known.message == finding.message)
                {
                    Some(known) => known.at.extend(finding.at),
                    None => findings.push(finding),
                }
            }
        }
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        Ok(json!({ "probes": rows, "findings": findings_json(&findings) }).into())
    }
}

impl AuditUpload {
    fn prepare(&self) -> Result<Audit> {
        let (tab, id) = match (&self.from, &self.element, self.control) {
            (None, None, _) => (Tab::find(None)?, None),
            (Some(from), Some(element), None) => {
                let arrival = arrive(from, element, None)?;
                let id = arrival
                    .control
                    .as_ref()
                    .ok_or_else(|| arrival.no_such_control(element))?
                    .id
                    .clone();
                (arrival.walk.tab()?, Some(Locator { id, nth: 0 }))
            }
            _ => {
                refuse!("the control is named in a mixed way"; "pass either `ref`, or both `from` and `element`")
            }
        };
        let page = tab.look()?;
        let control = id.map_or_else(
            || route::target(&page, self.control).map(|control| Locator::of(&page, control)),
            Ok,
        )?;
        let submit = self.submit.as_ref().map(|wanted| {
            let by_name = page
                .controls
                .iter()
                .find(|control| *wanted == control.id || *wanted == control.name);
            let by_number = || {
                Number::deserialize(wanted)
                    .ok()
                    .and_then(|number| page.control(number.0))
            };
            let missing = || {
                Error::new(format!("the page has no submit button {wanted}"))
                    .hint("pass its number, element ID or exact name")
            };
            by_name
                .or_else(by_number)
                .map(|button| Locator::of(&page, button))
                .ok_or_else(missing)
        });
        Ok(Audit {
            control,
            submit: submit.transpose()?,
            tab,
        })
    }
}

impl Locator {
    fn of(page: &Page, control: &Control) -> Self {
        let earlier = page
            .controls
            .iter()
            .take_while(|other| other.number != control.number);
        Self {
            id: control.id.clone(),
            nth: earlier.filter(|other| other.id == control.id).count(),
        }
    }

    fn find<'a>(&self, page: &'a Page) -> Option<&'a Control> {
        page.controls
            .iter()
            .filter(|control| control.id == self.id)
            .nth(self.nth)
    }
}

impl Audit {
    fn try_probe(&self, probe: Probe, usual: Option<&[String]>) -> Result<Trial> {
        let tab = self.tab.fork()?;
        let Some(mut steps) = self.attach(&tab, probe)? else {
            refuse!("{} is not on the page after it is loaded again", self.control.id; "audit it with `from` and `element`, which replay the whole way");
        };
        let mut usual = usual;
        let repeated = if probe == Probe::SameFileTwice {
            self.attach(&tab, probe)?
        } else {
            None
        };
        let is_second_try = repeated.is_some();
        if let Some(second) = repeated {
            // The first try's message is still showing, so the second need not bring up the usual one.
            (steps, usual) = (second, None);
        }
        let attachment = attached(&steps[0])?.clone();
        let mut reading = verdict::read(&steps, &attachment, usual);
        if probe == Probe::SameFileTwice {
            let which = if is_second_try {
                "On the second try"
            } else {
                "The control was gone after the first try"
            };
            reading.evidence = format!("{which}: {}", reading.evidence);
        }
        let rendered_markup = probe == Probe::MarkupName && tab.wait_for(MARKUP_SELECTOR, 0)?.met;
        Ok(Trial {
            reading,
            attachment,
            steps,
            rendered_markup,
        })
    }

    /// Attaches the probe's file and submits it. Nothing, if the control is not there.
    fn attach(&self, tab: &Tab, probe: Probe) -> Result<Option<Vec<Step>>> {
        let page = tab.look()?;
        let Some(control) = self.control.find(&page) else {
            return Ok(None);
        };
        let selection =
            route::deliver(tab, &page, control, |input| Ok(vec![probe.file(input)?]))?.step;
        let button = self
            .submit
            .as_ref()
            .and_then(|submit| submit.find(selection.page()));
        let button =
            button.filter(|button| !button.is(scout_sdk::observation::ControlFlags::DISABLED));
        let submitted = button.map(|button| tab.submit(button.number)).transpose()?;
        Ok(Some(
            std::iter::once(selection)
                .chain(submitted.map(|outcome| outcome.step))
                .collect(),
        ))
    }
}

impl Trial {
    fn findings(&self, probe: Probe) -> Vec<Finding> {
        let Attachment { input, files, .. } = &self.attachment;
        let (
            subject,
            Reading {
                verdict,
                certain,
                said,
                ..
            },
        ) = (subject(input), &self.reading);
        let outside = files.iter().find(|file| violates_accept(input, file));
        let is_rejected = *certain
            && matches!(
                verdict,
                Verdict::RejectedByClient | Verdict::RejectedByServer
            );
        let mut found = Vec::new();
        if let Some(write) = self
            .steps
            .iter()
            .flat_map(Step::writes)
            .find(|write| write.status >= Some(500))
        {
            found.push((
                Severity::Error,
                format!(
                    "{subject}: {} {} returned {}",
                    write.method,
                    write.route,
                    write.status.unwrap_or_default()
                ),
            ));
        }
        if is_rejected && probe == Probe::Valid && outside.is_none() {
            found.push((Severity::Error, format!("{subject} refused a valid file")));
        }
        if is_rejected
            && said.iter().all(|message| message.trim().is_empty())
            && probe != Probe::SameFileTwice
        {
            found.push((
                Severity::Warning,
                format!("{subject} refused a file and showed no message"),
            ));
        }
        if let Some(file) = outside.filter(|_| *certain && *verdict == Verdict::Accepted) {
            found.push((Severity::Warning, taken_outside_accept(input, file)));
        }
        if self.rendered_markup {
            found.push((
                Severity::Error,
                format!("{subject} renders a file's name as markup"),
            ));
        }
        let first = &self.steps[0];
        let screen = first.before.as_ref().map_or("", |page| &page.screen);
        let at = vec![format!("{screen} → {} ({})", first.action, probe.name())];
        let steps: Vec<String> = self
            .steps
            .iter()
            .map(|step| step.action.to_string())
            .collect();
        let finding = |(severity, message)| Finding {
            extras: Vec::new(),
            oracle: "upload".into(),
            severity,
            message,
            at: at.clone(),
            steps: steps.clone(),
        };
        found.into_iter().map(finding).collect()
    }
}
