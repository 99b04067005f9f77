//! Fills a form's empty fields as policy plans it.

use scout_browser::{BrowserError, Frame};
use scout_model::control::Control;
use scout_model::form::{Entered, Field, FormEntry};
use scout_policy::forms::{Filling, plan_form};
use scout_policy::writes::GestureKind;

use super::fields::{Keys, choose_values, enter, shortened};
use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::observe::Element;
use crate::step::upload::{FixtureSource, Slot, Uploader};

/// Fills the form that a control is in, and says with what. File inputs stay empty unless there
/// are `fixtures`.
pub async fn fill_form(
    step: &mut LiveStep<'_>,
    uploader: &mut Uploader,
    member: &Control,
    fixtures: Option<&FixtureSource>,
) -> Result<Vec<FormEntry>> {
    let Element { frame, number } = step.locate(member)?;
    let form = frame.read_form(number).await?;
    let page = step
        .draft
        .before
        .as_ref()
        .and_then(|page| page.url.parse().ok());
    let mut plan = plan_form(&step.setup.policy, &form.fields, page.as_ref());
    for (field, filling) in &mut plan {
        if let Filling::Type(candidates) = filling {
            *candidates = step.made_unique(candidates.clone(), field);
        }
    }
    if plan.is_empty() {
        return Ok(Vec::new());
    }
    let mut texts = texts_to_type(&frame, &plan).await?.into_iter();

    let mut entries = Vec::new();
    for (field, filling) in &plan {
        let element = Element {
            frame: frame.clone(),
            number: field.element,
        };
        let entered = match filling {
            Filling::Type(_) => type_into(step, &element, &texts.next().unwrap_or_default()).await,
            Filling::Choose(label) => choose(step, &element, label).await,
            Filling::Tick => tick(&element).await,
            Filling::Attach => attach(step, uploader, element, fixtures).await,
        };
        match entered {
            Ok(value) => entries.extend(value.map(|value| FormEntry {
                field: shortened(step, name_of(field)),
                value,
            })),
            // Filling one field may take another away.
            Err(StepError::Browser(BrowserError::Refused(_) | BrowserError::Protocol(_))) => {}
            Err(error) => return Err(error),
        }
    }
    // Many forms validate a field only once it has lost the focus.
    frame.blur().await?;
    step.pause().await?;
    Ok(entries)
}

/// Tells the gate what the control's form holds, just before that is sent.
pub async fn announce_submit(step: &LiveStep<'_>, member: &Control) -> Result<()> {
    if step.exploration.gesture().is_some() {
        let Element { frame, number } = step.locate(member)?;
        let form = frame.read_form(number).await?;
        step.exploration
            .update(|gesture| gesture.submit(&step.setup.policy, &form));
    }
    Ok(())
}

/// A text for each field of the plan that is typed into, in order.
async fn texts_to_type(frame: &Frame, plan: &[(&Field, Filling)]) -> Result<Vec<String>> {
    let mut typed = Vec::new();
    for (field, filling) in plan {
        if let Filling::Type(candidates) = filling {
            typed.push((field.element, candidates));
        }
    }
    choose_values(frame, &typed).await
}

async fn type_into(step: &LiveStep<'_>, field: &Element, text: &str) -> Result<Option<Entered>> {
    enter(step, field, text, Keys::IfItListens).await?;
    Ok(Some(Entered::Text(shortened(step, text))))
}

async fn choose(step: &LiveStep<'_>, select: &Element, label: &str) -> Result<Option<Entered>> {
    enter(step, select, label, Keys::IfItListens).await?;
    Ok(Some(Entered::Option(shortened(step, label))))
}

async fn tick(field: &Element) -> Result<Option<Entered>> {
    field.frame.tick(field.number).await?;
    Ok(Some(Entered::Tick))
}

async fn attach(
    step: &mut LiveStep<'_>,
    uploader: &mut Uploader,
    input: Element,
    fixtures: Option<&FixtureSource>,
) -> Result<Option<Entered>> {
    let Some(fixtures) = fixtures else {
        return Ok(None);
    };
    let slot = Slot::of_form_field(input).await?;
    let given = uploader.give_fixture(step, &slot, fixtures).await?;
    step.exploration
        .update(|gesture| gesture.kind = GestureKind::Adjust);
    Ok(given.map(|file| Entered::File(file.name)))
}

fn name_of(field: &Field) -> &str {
    if field.label.is_empty() {
        &field.name
    } else {
        &field.label
    }
}
