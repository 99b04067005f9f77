//! What Scout is doing to the page as a request leaves: the step's half of the evidence.

use scout_model::action::Action;
use scout_model::control::{Control, Flag, Role};
use scout_model::form::{Field, FieldKind, Form};
use scout_model::network::OutgoingRequest;
use scout_model::page::Page;
use url::Url;

use crate::danger::{self, hints_at_harm, is_harmful_choice, names_harm};
use crate::forms::holds_record;
use crate::settings::Policy;
use crate::vocabulary::WARNS;

/// The default is that of a page which has only been loaded.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Gesture {
    pub kind: GestureKind,
    /// The control's name and test ID.
    pub caption: String,
    /// The title of the dialog, or the heading, above the control.
    pub heading: String,
    /// What Scout has typed into fields that were empty, and the names of its files.
    pub values: Vec<String>,
    /// Whether the control, its picture, its form or a choice in that form speaks of harm.
    pub warns: bool,
    /// Whether the config lists the control as `safe`.
    pub is_trusted: bool,
    /// Whether Scout has done more than look since the page was loaded. A timer may still be about
    /// to send the write for that.
    pub follows_action: bool,
    /// The page that the control is on.
    pub page: Option<Url>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GestureKind {
    /// Loading, following a link, or switching tabs.
    #[default]
    Look,
    /// Pressing a button that sends no fields.
    Press,
    /// Typing, choosing, ticking or sliding.
    Adjust,
    Upload,
    /// Pressing Enter in a field that was empty, and is in no form.
    Enter,
    Submit(FormState),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FormState {
    /// It loaded with nothing in it but defaults.
    Blank,
    /// It shows a record, and nothing in it has changed.
    AsLoaded,
    /// It shows a record, and what is sent may differ from that.
    Altered,
}

impl Gesture {
    /// How an action on a control begins. `previous` is the gesture before it.
    pub fn of(
        policy: &Policy,
        action: &Action,
        on: Option<(&Page, &Control)>,
        previous: Option<&Self>,
    ) -> Self {
        let has_acted = |before: &Self| before.follows_action || before.kind != GestureKind::Look;
        let is_load = matches!(action, Action::Load { .. });
        let follows_action = !is_load && previous.is_some_and(has_acted);
        let Some((page, control)) = on.filter(|_| action.target().is_some()) else {
            return Self {
                follows_action,
                ..Self::default()
            };
        };
        let kind = kind_of(action, control);
        let heading = page.overlay.as_ref().or(control.detail.section.as_ref());
        let test_id = control.test_id.as_deref().unwrap_or_default();
        let chooses_harm =
            matches!(action, Action::Select { option, .. } if names_harm(policy, option));
        Self {
            kind,
            caption: format!("{} {test_id}", control.name),
            heading: heading.cloned().unwrap_or_default(),
            values: Vec::new(),
            warns: danger::is_destructive(policy, page, control)
                || chooses_harm
                || (kind != GestureKind::Look && hints_at_harm(policy, control)),
            is_trusted: danger::is_listed_as_safe(policy, control),
            follows_action,
            page: Url::parse(&page.url).ok(),
        }
    }

    /// Scout is about to send a form.
    pub fn submit(&mut self, policy: &Policy, form: &Form) {
        let fields = &form.fields;
        self.values.extend(fields.iter().filter_map(typed_by_scout));
        self.warns |= WARNS.are_in(&form.prose)
            || fields.iter().any(|field| has_harmful_choice(policy, field));

        let takes_input =
            |field: &Field| !matches!(field.kind, FieldKind::Hidden | FieldKind::Button);
        self.kind = if !fields.iter().any(takes_input) {
            GestureKind::Press
        } else if !holds_record(fields, self.page.as_ref()) {
            GestureKind::Submit(FormState::Blank)
        } else if form.is_as_loaded && fields.iter().all(comes_back_the_same) {
            GestureKind::Submit(FormState::AsLoaded)
        } else {
            GestureKind::Submit(FormState::Altered)
        };
    }

    /// Scout has typed a text into a field that was empty, and is about to press Enter.
    pub fn enter(&mut self, text: &str) {
        self.kind = GestureKind::Enter;
        self.values.push(text.into());
    }

    pub fn upload(&mut self, file_name: &str) {
        self.kind = GestureKind::Upload;
        self.values.push(file_name.into());
    }

    /// The gesture that a request answers to. A call that comes from another page than the
    /// control's is part of that page's load.
    pub(crate) fn behind(&self, request: &OutgoingRequest) -> Self {
        let referrer = request
            .header("referer")
            .and_then(|text| Url::parse(text).ok());
        // A page may have the browser give only its origin, which looks like the path `/`.
        let has_moved_on = (referrer.zip(self.page.as_ref()))
            .is_some_and(|(from, page)| from.path() != "/" && from.path() != page.path());
        if has_moved_on && request.kind.is_call() && request.is_main_frame && !self.warns {
            return Self {
                follows_action: self.follows_action || self.kind != GestureKind::Look,
                ..Self::default()
            };
        }
        self.clone()
    }
}

fn kind_of(action: &Action, control: &Control) -> GestureKind {
    let is_choice = control.is(Flag::Field)
        || matches!(
            control.role,
            Role::Option | Role::Menuitemcheckbox | Role::Menuitemradio
        );
    match action {
        Action::Click { .. } if danger::only_shows(control) => GestureKind::Look,
        Action::Click { .. } if !is_choice => GestureKind::Press,
        _ => GestureKind::Adjust,
    }
}

fn typed_by_scout(field: &Field) -> Option<String> {
    if !field.loaded_value.is_empty() || field.value.is_empty() {
        return None;
    }
    match field.kind {
        // The browser gives `C:\fakepath\NAME`.
        FieldKind::File => field.value.rsplit('\\').next().map(Into::into),
        FieldKind::Hidden | FieldKind::Select | FieldKind::Checkbox | FieldKind::Radio => None,
        _ => Some(field.value.clone()),
    }
}

fn has_harmful_choice(policy: &Policy, field: &Field) -> bool {
    let mut options = field.options.iter();
    let chosen = options.find(|(_, value)| *value == field.value);
    match (field.kind, chosen) {
        (FieldKind::Select, Some((label, value))) => is_harmful_choice(policy, label, value),
        (FieldKind::Checkbox | FieldKind::Radio, _) => {
            field.checked && is_harmful_choice(policy, &field.label, &field.value)
        }
        _ => false,
    }
}

/// A browser sends each line break as CR LF, and a time to the second is likely a rounded one.
fn comes_back_the_same(field: &Field) -> bool {
    let is_two_digits = |part: &str| part.len() == 2 && part.parse::<u8>().is_ok();
    let is_time = |word: &str| word.split(':').count() == 3 && word.split(':').all(is_two_digits);
    let has_seconds = field.value.split([' ', 'T']).any(is_time);
    let has_lines = field.kind == FieldKind::Textarea && field.value.contains('\n');
    !has_lines && !has_seconds
}
