//! Follows the steps that the config gives for signing in and for setting a context up.

use std::collections::HashSet;

use miette::Diagnostic;
use scout_model::action::Action;
use scout_model::control::{Control, Flag};
use scout_model::error::Explanation;
use scout_model::flow::Reference;
use scout_model::id::ScreenId;
use scout_model::page::Page;
use scout_model::step::Step;
use scout_model::way::Locator;
use scout_policy::references::{self, Use};
use scout_policy::secrets::{Secrets, is_secret_name};
use serde_json::json;

use crate::project::config::{ContextConfig, SetupStep};
use crate::step::{Actor, Dialogs, Driver, Manner, Pace, StepError};

const MOST_LISTED_CONTROLS: usize = 12;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SetupError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Step(#[from] StepError),

    #[error("{screen} has no such control")]
    #[diagnostic(help("it has {candidates}"))]
    NoSuchControl {
        screen: ScreenId,
        candidates: String,
    },

    #[error("{cover} covers it")]
    #[diagnostic(help("add a step that dismisses that first"))]
    Covered { cover: String },
}

impl SetupError {
    /// The error after the step's number and name, which never has the text that the step types.
    pub fn at_step(&self, index: usize, step: &SetupStep, secrets: &Secrets) -> Explanation {
        let why = Explanation::of(self).map_text(|text| secrets.redacted(text));
        Explanation {
            cause: format!("step {} ({}): {why}", index + 1, describe(step)),
            hint: why.hint,
        }
    }
}

/// Loads a page and follows the context's set-up. All of that is one step, which says what went
/// wrong with the set-up, if anything did.
pub async fn enter_app(
    driver: &mut Driver,
    address: &str,
    context: &ContextConfig,
    manner: &Manner,
) -> Result<Step, StepError> {
    let load = Action::load(address);
    let mut step = driver.perform(&load, manner).await?;
    driver.tab.forget_history();
    for (index, setup_step) in context.setup.iter().enumerate() {
        match follow(driver, setup_step, manner.pace).await {
            Ok(done) => {
                step.activity.requests.extend(done.activity.requests);
                step.activity.console.extend(done.activity.console);
                step.activity
                    .script_failures
                    .extend(done.activity.script_failures);
                step.activity.first_jump = step.activity.first_jump.or(done.activity.first_jump);
                step.activity.unsettled = step.activity.unsettled.or(done.activity.unsettled);
                step.looks = done.looks;
            }
            Err(error) => {
                let why = error.at_step(index, setup_step, driver.secrets());
                step.activity.setup_failure = Some(why.cause);
                break;
            }
        }
    }
    Ok(step)
}

pub async fn follow(driver: &mut Driver, step: &SetupStep, pace: Pace) -> Result<Step, SetupError> {
    let mut manner = Manner::new(Actor::Agent, pace);
    let action = match step {
        SetupStep::Goto(address) => Action::load(address),
        SetupStep::Route(path) => route_to(path),
        SetupStep::Eval(code) => Action::Script { code: code.clone() },
        SetupStep::Press(key) => Action::Press { key: key.clone() },
        SetupStep::Click(name) => {
            manner.dialogs = Dialogs::Accept;
            let page = driver.look().await?;
            let control = find_by_name(&page, name, Use::Click)?;
            Action::click(page.target_of(control))
        }
        SetupStep::Fill { field, text } => {
            let page = driver.look().await?;
            let control = find_by_name(&page, field, Use::Fill)?;
            if control.is(Flag::Password) || is_secret_name(field) {
                driver.secrets().add(text);
            }
            Action::enter(control, page.target_of(control), text)
        }
    };
    let done = driver.perform(&action, &manner).await?;
    if let (Some(page), Some(control)) = (&done.before, &done.control) {
        let mut known = driver.setup().setup_controls.lock();
        known
            .entry(describe(step))
            .or_insert_with(|| Locator::of(page, control));
    }
    match done.activity.cover() {
        Some(cover) => Err(SetupError::Covered {
            cover: cover.into(),
        }),
        None => Ok(done),
    }
}

/// Changes the URL without loading a page.
pub fn route_to(path: &str) -> Action {
    let path = json!(path);
    let code = format!(
        "history.pushState(null, '', {path}); dispatchEvent(new PopStateEvent('popstate'))"
    );
    Action::Script { code }
}

/// A step in words, without the text that it types or the query that it loads.
pub fn describe(step: &SetupStep) -> String {
    match step {
        SetupStep::Goto(address) | SetupStep::Route(address) => {
            format!("go to {}", address.split('?').next().unwrap_or_default())
        }
        SetupStep::Fill { field, .. } => format!("fill \"{field}\""),
        SetupStep::Click(name) => format!("click \"{name}\""),
        SetupStep::Press(key) => format!("press {key}"),
        SetupStep::Eval(_) => "eval".into(),
    }
}

/// The control that a person would take `wanted` to mean: by its label, placeholder or text.
fn find_by_name<'a>(page: &'a Page, wanted: &str, usage: Use) -> Result<&'a Control, SetupError> {
    let found = references::find(page, &Reference::Words(wanted.into()), None, usage);
    found.ok_or_else(|| no_such_control(page, usage))
}

pub fn no_such_control(page: &Page, usage: Use) -> SetupError {
    let mut candidates: Vec<&Control> = page
        .controls
        .iter()
        .filter(|control| usage.suits(control))
        .collect();
    candidates.sort_by_key(|control| control.is(Flag::Behind | Flag::Shell));
    SetupError::NoSuchControl {
        screen: page.screen.clone(),
        candidates: names_of(candidates.into_iter()),
    }
}

/// The first few names that differ, for a hint.
pub fn names_of<'a>(controls: impl Iterator<Item = &'a Control>) -> String {
    let mut seen = HashSet::new();
    let names: Vec<String> = controls
        .filter(|control| !control.name.is_empty() && seen.insert(&control.name))
        .take(MOST_LISTED_CONTROLS)
        .map(|control| format!("\"{}\"", control.name))
        .collect();
    if names.is_empty() {
        "none".into()
    } else {
        names.join(", ")
    }
}
