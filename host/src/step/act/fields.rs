//! Typing into one field, choosing an option, moving a slider, and pressing keys.

use scout_browser::{Advance, Arrivals, BrowserError, Frame, Prepared, Trial};
use scout_model::action::Text;
use scout_model::control::{Control, Flag};
use scout_model::form::{Field, FieldKind};
use scout_model::probe::{Entry, Probe};
use scout_model::text::shorten;
use scout_policy::forms::Candidates;
use scout_policy::secrets::REDACTED;

use super::forms::redacted;
use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::manner::Actor;
use crate::step::observe::Element;

const LONGEST_SHOWN_TEXT: usize = 200;
/// A longer text is one that a person would paste.
const MOST_KEY_STROKES: usize = 100;
const KEY_PAUSE_MS: u64 = 100;

/// When a one-line field gets a key stroke for each character, which is slower than one insertion.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    /// A listener further up the tree may be for this field too.
    Always,
    IfItListens,
}

/// Replaces a field's text. Gives the text as the finished step is to show it.
pub async fn type_text(
    step: &mut LiveStep<'_>,
    field: &Control,
    text: &Text,
    actor: &Actor,
) -> Result<Text> {
    if let Text::Given(given) = text {
        return Ok(Text::Given(enter_given(step, field, given, actor).await?));
    }
    let element = step.locate(field)?;
    let facts = element.frame.read_field(element.number).await?;
    step.draft.activity.fields = redacted(step, vec![facts.clone()]);
    let mut entries = step.draft.probe.iter().flat_map(Probe::field_entries);
    if let Some(Entry { text, .. }) = entries.find(|entry| entry.name == facts.title()) {
        enter_into(step, field, text, actor).await?;
        return Ok(Text::Chosen(text.clone()));
    }
    if !facts.value.is_empty() {
        retype(&element, &facts).await?;
        return Ok(Text::Chosen(shown(step, field, &facts.value)));
    }
    let candidates = step.candidates_for(&facts);
    let chosen = choose_values(&element.frame, &[(element.number, &candidates)]).await?;
    let chosen = chosen.concat();
    enter_into(step, field, &chosen, actor).await?;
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
        Prepared::Done => Ok(()),
        _ => frame.insert_text(&field.value).await,
    }
}

/// Types a text or chooses an option. Gives it as the finished step is to show it.
pub async fn enter_given(
    step: &LiveStep<'_>,
    field: &Control,
    text: &str,
    actor: &Actor,
) -> Result<String> {
    enter_into(step, field, text, actor).await?;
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
pub async fn enter(
    step: &LiveStep<'_>,
    element: &Element,
    text: &str,
    keys: Keys,
) -> Result<(), BrowserError> {
    let frame = &element.frame;
    let is_short = (1..=MOST_KEY_STROKES).contains(&text.len());
    match frame.prepare_field(element.number, text).await? {
        Prepared::Done => Ok(()),
        Prepared::NeedsSlowKeys if is_short => type_slowly(step, frame, text).await,
        Prepared::NeedsKeys if is_short => frame.type_keys(text).await,
        Prepared::TakesKeys if is_short && keys == Keys::Always => frame.type_keys(text).await,
        _ => frame.type_text(text).await,
    }
}

/// Lets the page pass the focus on after each character.
async fn type_slowly(step: &LiveStep<'_>, frame: &Frame, text: &str) -> Result<(), BrowserError> {
    let pause = Advance {
        horizon_ms: KEY_PAUSE_MS,
        clock: step.pace.clock,
        arrivals: Arrivals::default(),
    };
    for character in text.split_inclusive(|_| true) {
        // The second turn goes on where the first stopped to report what the key did.
        for _ in 0..2 {
            step.tab.tolerate(frame.advance(&pause).await);
        }
        frame.type_keys(character).await?;
        step.tab.continue_step();
    }
    Ok(())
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

async fn enter_into(step: &LiveStep<'_>, field: &Control, text: &str, actor: &Actor) -> Result<()> {
    let element = step.locate(field)?;
    if !step.is_own(&element) {
        return Err(StepError::ForeignField);
    }
    // Scout itself never replaces a text, and cannot see whether such an editor holds one.
    let may_be_code = matches!(actor, Actor::Agent) && field.detail.tag == "textarea";
    if may_be_code {
        let replaced = element.frame.replace_code(element.number, text).await;
        if replaced.map_err(|error| StepError::about(field, error))? {
            return Ok(());
        }
    }
    let keys = match actor {
        Actor::Agent => Keys::Always,
        Actor::Scout { .. } => Keys::IfItListens,
    };
    enter(step, &element, text, keys)
        .await
        .map_err(|error| StepError::about(field, error))
}
