//! Typing into one field, choosing an option, moving a slider, and pressing keys.

use scout_browser::{BrowserError, Frame, Prepared, Trial};
use scout_model::action::Text;
use scout_model::control::{Control, Flag};
use scout_model::form::{Field, FieldKind};
use scout_model::text::shorten;
use scout_policy::forms::Candidates;
use scout_policy::secrets::REDACTED;

use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::manner::Actor;
use crate::step::observe::Element;

const LONGEST_SHOWN_TEXT: usize = 200;

/// Replaces a field's text. Gives the text as the finished step is to show it.
pub async fn type_text(
    step: &LiveStep<'_>,
    field: &Control,
    text: &Text,
    actor: &Actor,
) -> Result<Text> {
    if let Text::Given(given) = text {
        return Ok(Text::Given(enter_given(step, field, given, actor).await?));
    }
    let element = step.locate(field)?;
    let facts = element.frame.read_field(element.number).await?;
    if !facts.value.is_empty() {
        retype(&element, &facts).await?;
        return Ok(Text::Chosen(shown(step, field, &facts.value)));
    }
    let candidates = step.candidates_for(&facts);
    let chosen = choose_values(&element.frame, &[(element.number, &candidates)]).await?;
    let chosen = chosen.concat();
    enter_into(step, field, &chosen).await?;
    Ok(Text::Chosen(shown(step, field, &chosen)))
}

/// Has a field hear that its text was entered, without it ever holding another. Where that cannot
/// be done, as in an editor, it only gets the focus.
async fn retype(element: &Element, field: &Field) -> Result<(), BrowserError> {
    let Element { frame, number } = element;
    if matches!(field.kind, FieldKind::Editor | FieldKind::Textarea) {
        return frame.focus(*number).await;
    }
    match frame.prepare_field(*number, &field.value).await? {
        Prepared::NeedsTyping => frame.insert_text(&field.value).await,
        Prepared::Done => Ok(()),
    }
}

/// Types a text or chooses an option. Gives it as the finished step is to show it.
pub async fn enter_given(
    step: &LiveStep<'_>,
    field: &Control,
    text: &str,
    actor: &Actor,
) -> Result<String> {
    enter_into(step, field, text).await?;
    Ok(match actor {
        Actor::Agent => shown(step, field, text),
        // It names a stored edge, and so has to stay whole. It came from a page that was redacted.
        Actor::Scout { .. } => text.to_owned(),
    })
}

/// The best valid value for each of these elements of one frame.
pub async fn choose_values(frame: &Frame, fields: &[(u32, &Candidates)]) -> Result<Vec<String>> {
    let trial = |&(element, candidates): &(u32, &Candidates)| Trial {
        element,
        values: candidates.values.clone(),
    };
    let trials: Vec<Trial> = fields.iter().map(trial).collect();
    let mut first_valid = frame.first_valid(&trials).await?.into_iter();
    let choose = |(_, candidates): &(u32, &Candidates)| {
        candidates.choose(first_valid.next().flatten()).to_owned()
    };
    Ok(fields.iter().map(choose).collect())
}

/// Types a text where typing can set the field, and else has the page script set it.
pub async fn enter(element: &Element, text: &str) -> Result<(), BrowserError> {
    match element.frame.prepare_field(element.number, text).await? {
        Prepared::NeedsTyping => element.frame.type_text(text).await,
        Prepared::Done => Ok(()),
    }
}

/// Gives a control the focus, and presses a key.
pub async fn press_on(step: &LiveStep<'_>, control: &Control, key: &str) -> Result<()> {
    let element = step.locate(control)?;
    element.frame.focus(element.number).await?;
    Ok(element.frame.press(key).await?)
}

/// Presses a key wherever the focus is.
pub async fn press(step: &LiveStep<'_>, key: &str) -> Result<()> {
    let frame = match &step.draft.control {
        Some(focused) => step.locate(focused)?.frame,
        None => step.tab.main_frame()?,
    };
    Ok(frame.press(key).await?)
}

/// A text as reports may show it: not too long, and without secrets.
pub fn shortened(step: &LiveStep, text: &str) -> String {
    shorten(&step.setup.secrets.redacted(text), LONGEST_SHOWN_TEXT)
}

fn shown(step: &LiveStep, field: &Control, text: &str) -> String {
    if field.is(Flag::Password) {
        REDACTED.into()
    } else {
        shortened(step, text)
    }
}

async fn enter_into(step: &LiveStep<'_>, field: &Control, text: &str) -> Result<()> {
    let element = step.locate(field)?;
    if !step.is_own(&element) {
        return Err(StepError::ForeignField);
    }
    enter(&element, text)
        .await
        .map_err(|error| StepError::about(field, error))
}
