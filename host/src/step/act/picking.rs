//! Fills a custom select or a date picker as a person does: open it, and click an entry.

use std::sync::Arc;

use scout_model::control::{Control, Flag};
use scout_model::form::{Entered, Field, FieldKind};
use scout_model::mouse::Buttons;
use scout_model::page::Page;
use scout_policy::forms::{SEARCHES, entry_to_pick};

use super::fields::{Keys, choose_values, enter, shortened};
use crate::step::error::Result;
use crate::step::live::LiveStep;
use crate::step::observe::Element;
use crate::step::pointer;

/// A field that takes typing, and turns out to offer nothing, gets its usual text.
pub async fn pick(
    step: &mut LiveStep<'_>,
    element: &Element,
    field: &Field,
    wanted: Option<&str>,
) -> Result<Option<Entered>> {
    let closed = step.pause().await?;
    let is_the_field = |control: &&Control| {
        step.locate(control)
            .is_ok_and(|own| own.number == element.number && own.frame.id == element.frame.id)
    };
    let Some(opener) = closed.controls.iter().find(is_the_field) else {
        return Ok(None);
    };
    let mut open = click(step, opener).await?;
    let policy = &step.setup.policy;
    let mut searches = wanted
        .map_or(SEARCHES.to_vec(), |text| vec![text])
        .into_iter();
    let mut search = None;
    loop {
        if let Some(entry) = entry_to_pick(policy, &closed, &open, wanted) {
            let after = click(step, entry).await?;
            if after.control_by_number(entry.number).is_some() {
                close(step, element).await?;
            }
            let name = shortened(step, &entry.name);
            return Ok(Some(Entered::Pick { name, search }));
        }
        let (Some(text), Some(search_box)) = (searches.next(), search_box(&open)) else {
            break;
        };
        enter(step, &step.locate(search_box)?, text, Keys::Always).await?;
        search = Some(shortened(step, text));
        open = step.pause().await?;
    }
    let typed = type_instead(step, element, field, opener).await?;
    if open
        .controls
        .iter()
        .any(|one| one.is(Flag::Expanded) && one.number == opener.number)
    {
        close(step, element).await?;
    }
    Ok(typed)
}

/// A cover here keeps a field from being filled, and the form is then listed as not sent.
async fn click(step: &mut LiveStep<'_>, control: &Control) -> Result<Arc<Page>> {
    pointer::click(step, control, 1, &Buttons::default()).await?;
    step.draft.activity.take_cover();
    step.pause().await
}

async fn close(step: &mut LiveStep<'_>, field: &Element) -> Result<()> {
    field.frame.press("Escape").await?;
    step.pause().await?;
    Ok(())
}

/// An open list puts the focus into the field with which it is searched.
fn search_box(page: &Page) -> Option<&Control> {
    let focused = page.controls.iter().rfind(|one| one.is(Flag::Focused))?;
    (focused.is(Flag::Text) && !focused.is(Flag::Readonly)).then_some(focused)
}

async fn type_instead(
    step: &LiveStep<'_>,
    element: &Element,
    field: &Field,
    control: &Control,
) -> Result<Option<Entered>> {
    if field.kind == FieldKind::Widget || control.is(Flag::Readonly) {
        return Ok(None);
    }
    let candidates = step.candidates_for(field);
    let chosen = choose_values(&element.frame, &[(element.number, &candidates)]).await?;
    let text = chosen.concat();
    enter(step, element, &text, Keys::IfItListens).await?;
    Ok(Some(Entered::Text(shortened(step, &text))))
}
