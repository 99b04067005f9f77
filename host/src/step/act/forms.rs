//! Fills a form's empty fields as policy plans it.

use std::collections::HashSet;

use scout_browser::{BrowserError, Frame};
use scout_model::action::Action;
use scout_model::control::Control;
use scout_model::form::{Entered, Field, FieldKind, FormEntry};
use scout_model::page::Page;
use scout_model::probe::Probe;
use scout_policy::forms::{Filling, plan_form, vary_plan};
use scout_policy::writes::GestureKind;

use super::fields::{Keys, choose_values, enter, shortened};
use super::picking::pick;
use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::observe::Element;
use crate::step::upload::{FixtureSource, Slot, Uploader};

/// Filling some fields brings up others, and custom selects come after the native fields.
const MOST_PASSES: usize = 4;

/// Fills the form that a control is in, and says with what. File inputs stay empty unless there
/// are `fixtures`.
pub async fn fill_form(
    step: &mut LiveStep<'_>,
    uploader: &mut Uploader,
    member: &Control,
    fixtures: Option<&FixtureSource>,
) -> Result<Vec<FormEntry>> {
    let mut filler = Filler {
        step,
        uploader,
        fixtures,
        seen: HashSet::new(),
        entries: Vec::new(),
    };
    let goes_deep = filler.step.setup.policy.goes_deep();
    let mut has_filled = filler.fill_once(member).await?;
    for _ in 1..MOST_PASSES {
        let member = filler.step.refreshed(member);
        match member.filter(|_| has_filled && goes_deep) {
            Some(member) => has_filled = filler.fill_once(&member).await?,
            None => break,
        }
    }
    Ok(filler.entries)
}

struct Filler<'a, 'step> {
    step: &'a mut LiveStep<'step>,
    uploader: &'a mut Uploader,
    fixtures: Option<&'a FixtureSource>,
    /// The elements that have had their turn.
    seen: HashSet<u32>,
    entries: Vec<FormEntry>,
}

impl Filler<'_, '_> {
    /// Says whether there was anything to fill.
    async fn fill_once(&mut self, member: &Control) -> Result<bool> {
        let Element { frame, number } = self.step.locate(member)?;
        let form = frame.read_form(number).await?;
        if self.seen.is_empty() {
            self.step.draft.activity.fields = redacted(self.step, form.fields.clone());
        }
        let plan = self.plan(&form.fields);
        if plan.is_empty() {
            return Ok(false);
        }
        let mut texts = texts_to_type(&frame, &plan).await?.into_iter();
        for (field, filling) in &plan {
            self.seen.insert(field.element);
            let element = Element {
                frame: frame.clone(),
                number: field.element,
            };
            let step = &mut *self.step;
            let entered = match filling {
                Filling::Type(_) => {
                    type_into(step, &element, &texts.next().unwrap_or_default()).await
                }
                Filling::Choose(label) => choose(step, &element, label).await,
                Filling::Pick(wanted) => pick(step, &element, field, wanted.as_deref()).await,
                Filling::Tick => tick(&element, field).await,
                Filling::Attach => attach(step, self.uploader, element, self.fixtures).await,
            };
            match entered {
                Ok(value) => self.entries.extend(value.map(|value| FormEntry {
                    field: shortened(step, field.title()),
                    value,
                })),
                // Filling one field may take another away.
                Err(StepError::Browser(BrowserError::Refused(_) | BrowserError::Protocol(_))) => {}
                Err(error) => return Err(error),
            }
        }
        // Many forms validate a field only once it has lost the focus.
        self.step.tab.tolerate(frame.blur().await);
        self.step.pause().await?;
        Ok(true)
    }

    fn plan<'f>(&self, fields: &'f [Field]) -> Vec<(&'f Field, Filling)> {
        let step = &*self.step;
        let policy = &step.setup.policy;
        let page = step.draft.before.as_ref();
        let page = page.and_then(|page| page.url.parse().ok());
        let mut plan = plan_form(policy, fields, page.as_ref(), &step.draft.corrections);
        for (field, filling) in &mut plan {
            if let Filling::Type(candidates) = filling {
                *candidates = step.made_unique(candidates.clone(), field);
            }
        }
        for entry in step.draft.probe.iter().flat_map(Probe::field_entries) {
            vary_plan(policy, &mut plan, fields, entry);
        }
        // A framework may have replaced a field that it would not let keep its value.
        let was_entered = |field: &Field| {
            let mut entries = self.entries.iter();
            !field.title().is_empty() && entries.any(|entry| entry.field == field.title())
        };
        let is_pick = |filling: &Filling| matches!(filling, Filling::Pick(_));
        plan.retain(|(field, filling)| {
            !self.seen.contains(&field.element) && (is_pick(filling) || !was_entered(field))
        });
        // A custom select often only shows what a hidden native one holds.
        if !plan.iter().all(|(_, filling)| is_pick(filling)) {
            plan.retain(|(_, filling)| !is_pick(filling));
        }
        plan
    }
}

/// Notes the fields of a form that is still there after it was sent, with what the app says of them.
pub async fn read_refusal(step: &mut LiveStep<'_>, page: &Page) {
    let (Action::Submit { target, .. }, Some(before)) = (&step.draft.action, &step.draft.before)
    else {
        return;
    };
    let is_wanted = step.setup.policy.goes_deep() && before.screen == page.screen;
    let member = page.control(target).filter(|_| is_wanted);
    if let Some(Ok(Element { frame, number })) = member.map(|member| step.locate(member))
        && let Some(form) = step.tab.tolerate(frame.read_form(number).await)
    {
        step.draft.activity.fields_afterwards = redacted(step, form.fields);
    }
}

/// Fields as a finished step may keep them.
pub fn redacted(step: &LiveStep, mut fields: Vec<Field>) -> Vec<Field> {
    for field in &mut fields {
        if matches!(field.kind, FieldKind::Password | FieldKind::Hidden) {
            field.value.clear();
            field.loaded_value.clear();
        }
        let options = field.options.iter_mut();
        let options = options.flat_map(|(label, value)| [label, value]);
        let own = [
            &mut field.label,
            &mut field.value,
            &mut field.loaded_value,
            &mut field.complaint,
        ];
        for text in options.chain(own) {
            step.setup.secrets.redact(text);
        }
    }
    fields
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
    // A test has to type all of a probe's text, whose length may be what matters.
    let mut entries = step.draft.probe.iter().flat_map(Probe::field_entries);
    Ok(Some(Entered::Text(
        if entries.any(|entry| entry.text == text) {
            text.into()
        } else {
            shortened(step, text)
        },
    )))
}

async fn choose(step: &LiveStep<'_>, select: &Element, label: &str) -> Result<Option<Entered>> {
    enter(step, select, label, Keys::IfItListens).await?;
    Ok(Some(Entered::Option(shortened(step, label))))
}

async fn tick(element: &Element, field: &Field) -> Result<Option<Entered>> {
    element.frame.tick(element.number).await?;
    Ok(Some(if field.checked {
        Entered::Untick
    } else {
        Entered::Tick
    }))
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
