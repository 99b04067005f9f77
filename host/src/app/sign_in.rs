//! Signs in by following the config's steps in a browser context of its own.

use std::time::Duration;

use globset::Glob;
use miette::Diagnostic;
use scout_browser::BrowserError;
use scout_model::action::Action;
use scout_model::error::Explanation;
use scout_model::page::Page;
use scout_model::step::Step;
use scout_policy::site::Site;
use url::Url;

use super::context::OpenContext;
use super::setup_steps::{SetupError, describe, follow};
use super::signed_in::{SignInForm, SignedIn};
use crate::project::config::{Auth, SetupStep};
use crate::step::{Actor, Driver, Manner, Pace, StepError};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SignInError {
    /// Something went wrong that is not the sign-in's own doing: the app is down, say.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Step(#[from] StepError),

    /// One of the config's steps could not be taken.
    #[error("sign-in failed at {0}")]
    #[diagnostic(forward(0))]
    AtStep(Explanation),

    /// Every step was taken, and the app did not let the user in.
    #[error("sign-in failed after step {count} ({last_step}): {situation}")]
    #[diagnostic(help("check the credentials and `auth.waitFor`; --headed shows what happens"))]
    NotLetIn {
        count: usize,
        last_step: String,
        situation: String,
    },

    #[error(transparent)]
    #[diagnostic(transparent)]
    StateFile(Explanation),
}

pub async fn sign_in(
    context: &OpenContext,
    site: &Site,
    auth: &Auth,
    pace: Pace,
) -> Result<SignedIn, SignInError> {
    let mut driver = context.new_tab().await?;
    if !matches!(auth.steps.first(), Some(SetupStep::Goto(_))) {
        let entry = Action::load(site.entry.as_str());
        driver
            .perform(&entry, &Manner::new(Actor::Agent, pace))
            .await?;
    }
    let mut state = SignedIn::default();
    for (index, step) in auth.steps.iter().enumerate() {
        match follow(&mut driver, step, pace).await {
            Ok(done) => state.form = filled_field(&done).or(state.form),
            Err(SetupError::Step(error @ StepError::AppDown { .. })) => return Err(error.into()),
            Err(error) => {
                return Err(SignInError::AtStep(error.at_step(
                    index,
                    step,
                    driver.secrets(),
                )));
            }
        }
    }

    let has_arrived = match &auth.wait_for {
        Some(wanted) => has_reached(&mut driver, site, wanted).await?,
        None => true,
    };
    // The path to wait for may be a prefix of the sign-in page's own, so the form has to be gone
    // as well.
    let page = driver.look().await?;
    if !has_arrived || state.is_asked_for(&page) {
        return Err(not_let_in(auth, &page));
    }
    state.cookies = context
        .in_browser
        .cookies()
        .await
        .map_err(StepError::from)?;
    state.storage = driver.read_storage().await?;
    state.databases = driver.read_databases().await?;
    Ok(state)
}

fn filled_field(step: &Step) -> Option<SignInForm> {
    let Action::Type { target, .. } = &step.action else {
        return None;
    };
    Some(SignInForm {
        screen: step.before.as_ref()?.screen.clone(),
        field: target.id.clone(),
    })
}

/// `wanted` is a path, a URL, a text or a selector.
async fn has_reached(driver: &mut Driver, site: &Site, wanted: &str) -> Result<bool, StepError> {
    let page = driver.look().await?;
    if wanted.starts_with(['/', '*']) || wanted.starts_with("http") {
        return Ok(Url::parse(&page.url).is_ok_and(|url| is_at(site, &url, wanted)));
    }
    if page.live.texts.iter().any(|text| text.contains(wanted)) {
        return Ok(true);
    }
    // A text that is not on the page need not be a valid selector either.
    match driver.wait_for(wanted, Duration::ZERO).await {
        Ok(readiness) => Ok(readiness.met),
        Err(error @ StepError::Browser(BrowserError::ScriptFailed { .. })) => Err(error),
        Err(_) => Ok(false),
    }
}

fn is_at(site: &Site, url: &Url, wanted: &str) -> bool {
    let path = site.relative(url);
    let glob = Glob::new(wanted).map(|glob| glob.compile_matcher());
    let fits = |form: &str| {
        form.starts_with(wanted) || glob.as_ref().is_ok_and(|glob| glob.is_match(form))
    };
    fits(&path) || fits(url.as_str()) || path.contains(&format!("#{wanted}"))
}

fn not_let_in(auth: &Auth, page: &Page) -> SignInError {
    let mut situation = format!("the browser is on {}", page.screen);
    if let Some(wanted) = &auth.wait_for {
        situation += &format!(", waiting for \"{wanted}\"");
    }
    if let Some(message) = page.messages.first() {
        situation += &format!("; the page says \"{message}\"");
    }
    SignInError::NotLetIn {
        count: auth.steps.len(),
        last_step: auth.steps.last().map(describe).unwrap_or_default(),
        situation,
    }
}
