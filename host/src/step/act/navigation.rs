//! Loading a page, moving through it and through the history, and running the config's own code.

use scout_browser::{BrowserError, LoadFailure};
use scout_model::action::{Action, Direction};
use scout_model::control::Control;
use scout_model::mouse::Motion;
use scout_model::network::HoldReason;
use scout_model::probe::{Entry, Probe};
use scout_policy::queries::with_parameter;
use scout_policy::writes::Gesture;
use url::Url;

use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;

/// `address` is a path or a URL of the app's.
pub async fn load(step: &mut LiveStep<'_>, address: &str) -> Result<()> {
    let addresses = &step.setup.addresses;
    let mut url = addresses.resolve(address)?;
    for Entry { name, text } in step.draft.probe.iter().flat_map(Probe::parameters) {
        url = with_parameter(&url, name, text);
    }
    step.draft.action = Action::load(addresses.stored_form(url.as_str()));
    navigate(step, &url).await
}

/// Loads the page on which the step began, and sends no form again in doing so.
pub async fn load_again(step: &mut LiveStep<'_>) -> Result<()> {
    let Some(before) = &step.draft.before else {
        return travel(step, Direction::Reload).await;
    };
    let url = step.setup.addresses.resolve(&before.url)?;
    let load = Action::load(url.as_str());
    let policy = &step.setup.policy;
    step.exploration
        .begin(|previous| Some(Gesture::of(policy, &load, None, previous)));
    navigate(step, &url).await?;
    // Changing only the fragment loads nothing.
    if url.fragment().is_some() {
        travel(step, Direction::Reload).await?;
    }
    step.is_at_rest = false;
    Ok(())
}

async fn navigate(step: &LiveStep<'_>, url: &Url) -> Result<()> {
    match step
        .tab
        .navigate(step.setup.access.without_credentials(url).as_str())
        .await?
    {
        Some(failure) => Err(explain_failed_load(step, url, failure)),
        None => Ok(()),
    }
}

pub async fn travel(step: &LiveStep<'_>, direction: Direction) -> Result<()> {
    if step.tab.travel(direction).await? {
        Ok(())
    } else {
        Err(StepError::EndOfHistory(direction))
    }
}

pub async fn run_code(step: &mut LiveStep<'_>, code: &str) -> Result<()> {
    let shown = step.setup.secrets.redacted(code);
    step.draft.action = Action::Script { code: shown };
    match step.tab.run_code(code).await {
        // Code that navigates takes its own document away before it can answer.
        Ok(()) | Err(BrowserError::Gone) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn explain_failed_load(step: &LiveStep, url: &Url, failure: LoadFailure) -> StepError {
    let is_mocked = step
        .exploration
        .with_mocks(|mocks| mocks.makes_up("GET", url));
    let url = step.setup.secrets.redacted_url(url.as_str());
    let held = step.tab.with_events(|events| {
        let mut requests = events.requests.iter();
        requests.find_map(|request| Some((request.held?, Url::parse(&request.url).ok()?)))
    });
    match (held, failure) {
        (Some((HoldReason::Origin, destination)), _) => StepError::RedirectsOutside {
            url,
            origin: destination.origin().ascii_serialization(),
        },
        (Some(_), _) => StepError::Blocked { url },
        (None, _) if is_mocked => StepError::MockedAway { url },
        (None, LoadFailure::Aborted) => StepError::NoPage { url },
        (None, LoadFailure::Certificate(cause)) => StepError::Untrusted { url, cause },
        (None, failure) => StepError::AppDown {
            url,
            cause: failure.to_string(),
        },
    }
}

/// Scrolls what the control lies in, or else the page.
pub async fn scroll(
    step: &mut LiveStep<'_>,
    control: Option<&Control>,
    motion: Motion,
) -> Result<()> {
    let (frame, element) = match control {
        Some(control) => {
            let element = step.locate(control)?;
            (element.frame, Some(element.number))
        }
        None => (step.tab.main_frame()?, None),
    };
    step.draft.activity.scrolled_to = Some(frame.scroll(element, motion).await?);
    Ok(())
}
