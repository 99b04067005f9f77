//! How to bring a finding about: its actions, and the same as a person would say them.

use serde::{Deserialize, Serialize};

use crate::action::{Action, ActionKey, Direction, Text};
use crate::control::{Control, Flag, Role};
use crate::form::{Entered, FormEntry};
use crate::id::ScreenId;
use crate::is_default;
use crate::page::Page;
use crate::probe::Probe;
use crate::text::shorten;

const LONGEST_SPOKEN_NAME: usize = 80;
const LONGEST_SPOKEN_TEXT: usize = 201;
const LONGEST_SPOKEN_URL: usize = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Way {
    Actions(Itinerary),
    /// From a stored run that kept only the words.
    Worded {
        steps: Vec<String>,
    },
}

/// Actions from a clean start. The default is none, for a defect that lies in a rule's source.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Itinerary {
    pub context: String,
    pub actions: Vec<WayStep>,
    /// The probe under which the last action is taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub probe: Option<Probe>,
}

/// An action, with what it takes to say it or to repeat it without Scout's IDs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WayStep {
    #[serde(flatten)]
    pub action: Action,
    /// The screen on which it is taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<ScreenId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub control: Option<Locator>,
    /// For each entry of a form, its field, if that was to be seen before the form was filled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: Vec<Option<Locator>>,
    /// Where a drag ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub destination: Option<Locator>,
}

/// What tells a control from the others of its page, to a person or to a test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Locator {
    pub role: Role,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub test_id: Option<String>,
    /// Which of several with that role and name it is, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Option<usize>,
    /// Whether its name has numbers, and would be the only one of its kind without them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_counts: bool,
    /// Whether its role is only Scout's word for an element that takes clicks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_plain: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_framed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_select: bool,
}

/// The lower of two is the shorter way. No two different ways have the same.
pub type Rank = (usize, Vec<ActionKey>, Option<Probe>, String);

impl Way {
    pub fn itinerary(&self) -> Option<&Itinerary> {
        match self {
            Self::Actions(itinerary) => Some(itinerary),
            Self::Worded { .. } => None,
        }
    }

    /// Each action in words.
    pub fn steps(&self) -> Vec<String> {
        match self {
            Self::Worded { steps } => steps.clone(),
            Self::Actions(Itinerary { actions, probe, .. }) => {
                let mut steps: Vec<String> = actions.iter().map(WayStep::words).collect();
                let probe = probe.as_ref().and_then(Probe::words);
                if let (Some(last), Some(probe)) = (steps.last_mut(), probe) {
                    *last = format!("{last} ({probe})");
                }
                steps
            }
        }
    }
}

impl Itinerary {
    /// `steps` has each action with the page that it led to, if it could be taken.
    pub fn new<'a>(
        context: &str,
        steps: impl IntoIterator<Item = (&'a Action, Option<&'a Page>)>,
    ) -> Self {
        let mut actions = Vec::new();
        let mut page = None;
        for (action, reached) in steps {
            actions.push(WayStep::new(action, page));
            page = reached;
        }
        Self {
            context: context.into(),
            actions,
            probe: None,
        }
    }

    pub fn rank(&self) -> Rank {
        let keys = self.actions.iter().map(|step| step.action.key()).collect();
        (
            self.actions.len(),
            keys,
            self.probe.clone(),
            self.context.clone(),
        )
    }
}

impl WayStep {
    /// `page` is where the action is taken.
    pub fn new(action: &Action, page: Option<&Page>) -> Self {
        let control = page
            .zip(action.target())
            .and_then(|(page, target)| page.control(target));
        let field_of = |entry: &FormEntry| {
            let page = page?;
            let is_field = |one: &&Control| one.is(Flag::Field) || one.role == Role::Combobox;
            let mut fields = page.form_of(control?).filter(is_field);
            let field = fields.find(|field| field.name == entry.field)?;
            Some(Locator::of(page, field))
        };
        Self {
            action: action.clone(),
            on: page.map(|page| page.screen.clone()),
            control: page
                .zip(control)
                .map(|(page, control)| Locator::of(page, control)),
            fields: action.entries().iter().map(field_of).collect(),
            destination: match (action, page) {
                (Action::Drag { to, .. }, Some(page)) => {
                    page.control(to).map(|to| Locator::of(page, to))
                }
                _ => None,
            },
        }
    }

    /// `Fill "Email" with "a@example.test"`
    pub fn words(&self) -> String {
        let control = match (&self.control, self.action.target()) {
            (Some(control), _) => control.words(),
            (None, Some(target)) => target.id.to_string(),
            (None, None) => String::new(),
        };
        let mut sentences: Vec<String> = self.action.entries().iter().map(entry_words).collect();
        let takes_enter = self.control.as_ref().is_some_and(Locator::takes_typing);
        sentences.extend(match &self.action {
            Action::Load { url } => Some(format!("Open {}", shorten(url, LONGEST_SPOKEN_URL))),
            Action::Click { buttons, .. } if !is_default(buttons) => {
                Some(format!("Click {control} ({buttons})"))
            }
            Action::Click { count: 2, .. } => Some(format!("Double-click {control}")),
            Action::Submit { .. } if takes_enter => Some(format!("Press Enter in {control}")),
            Action::Click { .. } | Action::Submit { .. } => Some(format!("Click {control}")),
            Action::Fill { text, .. } => {
                Some(format!("{} and press Enter", typing(&control, text)))
            }
            Action::Type { text, .. } => Some(typing(&control, text)),
            Action::Select { option, .. } => Some(format!("Choose \"{option}\" in {control}")),
            Action::Slide { .. } => Some(format!("Move {control} up a notch")),
            Action::Upload { .. } => Some(format!("Attach a file to {control}")),
            Action::Complete { entries, .. } if entries.is_empty() => {
                Some(format!("Fill in the form of {control}"))
            }
            Action::Complete { .. } => None,
            Action::Press { key } => Some(format!("Press {key}")),
            Action::History {
                direction: Direction::Reload,
            } => Some("Reload the page".into()),
            Action::History { direction } => Some(format!("Go {direction}")),
            Action::Script { .. } => Some("Run a script".into()),
            Action::Hover { .. } => Some(format!("Hover over {control}")),
            Action::Drag { to, .. } => {
                let to = self
                    .destination
                    .as_ref()
                    .map_or_else(|| to.id.to_string(), Locator::words);
                Some(format!("Drag {control} to {to}"))
            }
            Action::Scroll { motion, .. } => Some(format!("Scroll {motion}")),
            Action::Emulate { .. } => Some("Change the device".into()),
            Action::Mock { mock } => Some(format!("Mock {}", mock.url)),
            Action::Expect { text } => Some(format!("Wait for \"{text}\"")),
        });
        sentences.join(". ")
    }
}

fn typing(field: &str, text: &Text) -> String {
    match text {
        Text::Chosen(text) | Text::Given(text) => {
            format!("Fill {field} with {}", spoken_text(text))
        }
        Text::Open => format!("Fill {field}"),
    }
}

fn spoken_text(text: &str) -> String {
    match text.chars().count() {
        ..=LONGEST_SPOKEN_TEXT => format!("\"{text}\""),
        length => format!(
            "\"{}\" ({length} characters)",
            shorten(text, LONGEST_SPOKEN_NAME)
        ),
    }
}

fn entry_words(FormEntry { field, value }: &FormEntry) -> String {
    let field = shorten(field, LONGEST_SPOKEN_NAME);
    match value {
        Entered::Text(text) => format!("Fill \"{field}\" with {}", spoken_text(text)),
        Entered::Option(label) | Entered::Pick { name: label, .. } => {
            format!("Choose \"{label}\" in \"{field}\"")
        }
        Entered::Tick => format!("Tick \"{field}\""),
        Entered::Untick => format!("Untick \"{field}\""),
        Entered::File(name) => format!("Attach {name} to \"{field}\""),
    }
}

impl Locator {
    /// For a control that is the only one with its role and name.
    pub fn named(role: Role, name: &str) -> Self {
        Self {
            role,
            name: name.into(),
            test_id: None,
            position: None,
            has_counts: false,
            is_plain: false,
            is_framed: false,
            is_select: false,
        }
    }

    /// `control` is one of the page's.
    pub fn of(page: &Page, control: &Control) -> Self {
        let kind = |one: &Control| (one.role, one.flags & (Flag::Plain | Flag::Framed));
        let peers = page.controls.iter().filter(|other| {
            kind(other) == kind(control)
                && other.is(Flag::AriaHidden) == control.is(Flag::AriaHidden)
        });
        let namesakes: Vec<&Control> = peers
            .clone()
            .filter(|other| other.name == control.name)
            .collect();
        let position = namesakes
            .iter()
            .position(|other| other.number == control.number);

        let words = |one: &Control| one.name.replace(|letter: char| letter.is_ascii_digit(), "");
        let own_words = words(control);
        let has_counts = own_words != control.name
            && peers.filter(|other| words(other) == own_words).count() == 1;

        let mut with_test_id = page
            .controls
            .iter()
            .filter(|other| other.test_id == control.test_id);
        Self {
            test_id: control
                .test_id
                .clone()
                .filter(|_| with_test_id.nth(1).is_none()),
            position: position.filter(|_| namesakes.len() > 1),
            has_counts,
            is_plain: control.is(Flag::Plain | Flag::AriaHidden),
            is_framed: control.is(Flag::Framed),
            is_select: control.is_native_select(),
            ..Self::named(control.role, &control.name)
        }
    }

    pub fn takes_typing(&self) -> bool {
        matches!(
            self.role,
            Role::Textbox | Role::Searchbox | Role::Spinbutton | Role::Combobox
        )
    }

    /// `"Save"`, `the 2nd "Edit"` or `the unnamed button`.
    pub fn words(&self) -> String {
        let name = match self.name.as_str() {
            "" => format!("unnamed {}", self.role),
            name => format!("\"{}\"", shorten(name, LONGEST_SPOKEN_NAME)),
        };
        match self.position {
            Some(position @ 1..) => format!("the {} {name}", ordinal(position + 1)),
            _ if self.name.is_empty() => format!("the {name}"),
            _ => name,
        }
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::Target;

    fn page() -> Page {
        let controls = [
            ("email", Role::Textbox, "Email"),
            ("save", Role::Button, "Save"),
            ("edit", Role::Link, "Edit"),
            ("edit", Role::Link, "Edit"),
            ("icon", Role::Button, ""),
            ("cart", Role::Link, "Cart (3)"),
            ("order", Role::Link, "Order 1"),
            ("order", Role::Link, "Order 2"),
        ];
        let control = |((id, role, name), number): ((&str, Role, &str), u32)| Control {
            number,
            id: id.into(),
            ..Control::new(role, name)
        };
        Page {
            controls: controls.into_iter().zip(1..).map(control).collect(),
            ..Page::default()
        }
    }

    #[test]
    fn an_action_reads_as_a_person_would_say_it() {
        let on = Target::first;
        let entries = [
            ("Email", Entered::Text("a@example.test".into())),
            ("Size", Entered::Option("XL".into())),
            ("Terms", Entered::Tick),
        ];
        let entries = entries.map(|(field, value)| FormEntry {
            field: field.into(),
            value,
        });
        for (action, words) in [
            (Action::load("/cart"), "Open /cart"),
            (Action::click(on("save")), r#"Click "Save""#),
            (Action::click(on("icon")), "Click the unnamed button"),
            (Action::click(on("gone")), "Click gone"),
            (
                Action::click(Target {
                    sibling: 1,
                    ..on("edit")
                }),
                r#"Click the 2nd "Edit""#,
            ),
            (Action::submit(on("email")), r#"Press Enter in "Email""#),
            (
                Action::Fill {
                    target: on("email"),
                    text: Text::Chosen("a".into()),
                },
                r#"Fill "Email" with "a" and press Enter"#,
            ),
            (
                Action::Submit {
                    target: on("save"),
                    entries: entries.into(),
                },
                r#"Fill "Email" with "a@example.test". Choose "XL" in "Size". Tick "Terms". Click "Save""#,
            ),
        ] {
            assert_eq!(WayStep::new(&action, Some(&page())).words(), words);
        }
    }

    #[test]
    fn numbers_in_a_name_are_counts_unless_they_tell_controls_apart() {
        let page = page();
        let has_counts =
            |id: &str| Locator::of(&page, page.control_by_id(&id.into()).unwrap()).has_counts;
        assert_eq!(
            ["cart", "order", "save"].map(has_counts),
            [true, false, false]
        );
    }
}
