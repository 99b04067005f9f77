//! The input and the result of `audit_upload`.

use scout_sdk::host::page::{self, Tab};
use scout_sdk::observation::{Control, Page};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::edge::arrive;
use scout_tool_kit::finding::findings_json;
use scout_tool_kit::input::{ControlNumber, Task};
use scout_tool_kit::script_failures::ScriptFailures;
use serde::Deserialize;

use super::demands::{dimensions_in, is_about_content};
use super::findings::{Base, Findings};
use super::probe::Probe;
use super::reading::Reading;
use super::trial::{ControlAddress, Trial, UploadForm};
use crate::delivery;
use crate::wish::FileWish;

/// Try one upload control with valid, wrong, damaged and oddly named files, each on a fresh copy of
/// the page, and give a verdict for each. The probes start from the file that you describe.
#[derive(Deserialize, schemars::JsonSchema)]
pub struct AuditUpload {
    /// As for scout_upload
    #[serde(rename = "ref", alias = "index")]
    #[schemars(with = "Option<String>")]
    control: Option<ControlNumber>,
    /// With element, as for run_edge: needs no open tab
    from: Option<String>,
    element: Option<String>,
    /// Number, ID or name of the button that sends the file
    #[schemars(with = "Option<String>")]
    submit: Option<Value>,
    /// Default: all
    probes: Option<Vec<Probe>>,
    #[serde(flatten)]
    wish: FileWish,
    #[serde(flatten)]
    task: Task,
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session: Option<String>,
}

impl Tool for AuditUpload {
    const NAME: &str = "audit_upload";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);
    const TAKES_LONG: bool = true;

    fn run(self) -> Result<Reply> {
        self.task.apply()?;
        let probes = self.wanted_probes()?;
        self.wish.check()?;
        let mut form = self.find_form()?;
        // The valid file is tried even if it was not asked for, because the other trials are read
        // against it.
        let valid = try_valid(&mut form)?;
        let wants_other_content = valid.refusal().is_some_and(|said| is_about_content(&said));
        let base = if wants_other_content && !form.wish.is_own_file() {
            Base::Unsuited
        } else {
            Base::Valid
        };

        let mut script_failures = ScriptFailures::of(&valid.steps);
        let mut rows = Vec::new();
        let mut findings = Findings::default();
        for (done, &probe) in (0..).zip(&probes) {
            page::progress(done, probes.len() as u32);
            let tried;
            let trial = match probe {
                Probe::Valid => Ok(&valid),
                _ => {
                    tried = form.try_probe(probe, valid.reading.messages_if_accepted());
                    tried.as_ref()
                }
            };
            match trial {
                Ok(trial) => {
                    rows.push(row_json(probe, &trial.reading));
                    findings.add(trial, base);
                    for step in &trial.steps {
                        script_failures.collect_from(step);
                    }
                }
                Err(error) => {
                    let evidence = format!("It could not be tried: {}", error.message());
                    rows.push(row_json(probe, &Reading::undecided(evidence)));
                }
            }
        }
        let findings = findings_json(&findings.worst_first());
        let mut result = json!({ "probes": rows, "findings": findings });
        if base == Base::Unsuited {
            result["next"] = json!(
                "The app wants other content than the generated file has, so it may have refused each probe \
                 for that alone. Audit again from a file that it takes: pass filePath, content, or width and height."
            );
        }
        script_failures.add_to(&mut result);
        Ok(result.into())
    }
}

/// If the app names the dimensions that it wants, the audit goes on with a picture of those.
fn try_valid(form: &mut UploadForm) -> Result<Trial> {
    let first = form.try_probe(Probe::Valid, None)?;
    let is_open = !form.wish.is_own_file() && !form.wish.has_dimensions();
    let wanted = first
        .refusal()
        .filter(|_| is_open)
        .and_then(|said| dimensions_in(&said));
    let Some((width, height)) = wanted else {
        return Ok(first);
    };
    let usual = form.wish.clone();
    (form.wish.width, form.wish.height) = (Some(width), Some(height));
    match form.try_probe(Probe::Valid, None) {
        Ok(second) => {
            Ok(second.with_preface(&format!("At {width} by {height} pixels, as the page asked")))
        }
        // No picture of that kind can have them.
        Err(_) => {
            form.wish = usual;
            Ok(first)
        }
    }
}

impl AuditUpload {
    /// The probes that the call asks for, each once and in the usual order.
    fn wanted_probes(&self) -> Result<Vec<Probe>> {
        let mut probes = Probe::ALL.to_vec();
        if let Some(wanted) = &self.probes {
            probes.retain(|probe| wanted.contains(probe));
        }
        if probes.is_empty() {
            refuse!("`probes` is empty"; "name some, or leave it out to run all");
        }
        Ok(probes)
    }

    fn find_form(&self) -> Result<UploadForm> {
        match (&self.from, &self.element, self.control) {
            (None, None, number) => self.form_in_latest_tab(number),
            (Some(from), Some(element), None) => self.form_on_screen(from, element),
            _ => refuse!(
                "the control is named in a mixed way";
                "pass either `ref`, or both `from` and `element`"
            ),
        }
    }

    fn form_in_latest_tab(&self, number: Option<ControlNumber>) -> Result<UploadForm> {
        let tab = Tab::find(None)?;
        let page = tab.look()?;
        let control = delivery::target(&page, number)?;
        Ok(UploadForm {
            control: ControlAddress::of(&page, control),
            submit: self.submit_address(&page)?,
            wish: self.wish.clone(),
            tab,
        })
    }

    fn form_on_screen(&self, from: &str, element: &str) -> Result<UploadForm> {
        let arrival = arrive(from, element, None)?;
        let control = ControlAddress::first_with_id(arrival.control?.id);
        let tab = arrival.walk.tab()?;
        // The walk has a tab of its own, which the audit does not need to keep open.
        drop(arrival.walk);
        Ok(UploadForm {
            control,
            submit: self.submit_address(&tab.look()?)?,
            wish: self.wish.clone(),
            tab,
        })
    }

    fn submit_address(&self, page: &Page) -> Result<Option<ControlAddress>> {
        let Some(wanted) = &self.submit else {
            return Ok(None);
        };
        let Some(button) = find_button(page, wanted) else {
            refuse!(
                "the page has no submit button {wanted}";
                "pass its number, element ID or exact name"
            );
        };
        Ok(Some(ControlAddress::of(page, button)))
    }
}

/// The control that has `wanted` as its ID or name, or else as its number.
fn find_button<'a>(page: &'a Page, wanted: &Value) -> Option<&'a Control> {
    let named = page
        .controls
        .iter()
        .find(|control| *wanted == control.id || *wanted == control.name);
    if named.is_some() {
        return named;
    }
    let ControlNumber(number) = ControlNumber::deserialize(wanted).ok()?;
    page.control(number)
}

fn row_json(probe: Probe, reading: &Reading) -> Value {
    json!({
        "probe": probe,
        "verdict": reading.verdict,
        "evidence": reading.evidence,
        "certain": reading.verdict.is_certain(),
    })
}
