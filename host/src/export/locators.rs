//! Playwright's locators for controls: by role and name wherever that can be.

use scout_model::control::Role;
use scout_model::way::Locator;

use super::javascript::{quoted, with_any_numbers};

/// A longer name may have been cut, and is matched by its start.
const LONGEST_WHOLE_NAME: usize = 80;

pub fn locator_of(control: &Locator) -> String {
    let root = if control.is_framed {
        "page.frameLocator('iframe')"
    } else {
        "page"
    };
    let has_no_words = control.name.is_empty() || control.is_plain || control.position.is_some();
    if let Some(test_id) = control.test_id.as_ref().filter(|_| has_no_words) {
        return format!("{root}.getByTestId({})", quoted(test_id));
    }
    let (name, exactness) = name_of(control);
    let by_text = |method: &str| match exactness {
        "" => format!("{root}.{method}({name})"),
        _ => format!("{root}.{method}({name}, {{ exact: true }})"),
    };
    let all = match control.role {
        Role::File if control.name.is_empty() => format!("{root}.locator('input[type=file]')"),
        // Its name is that of the button which it lies over.
        Role::File if control.is_plain => format!(
            "{root}.locator(':has(> input[type=file])', {{ hasText: {name} }}).locator('input[type=file]')"
        ),
        Role::File => by_text("getByLabel"),
        Role::Label | Role::Dropzone => by_text("getByText"),
        _ if control.is_plain => by_text("getByText"),
        role => format!("{root}.getByRole('{role}', {{ name: {name}{exactness} }})"),
    };
    match control.position {
        None => all,
        Some(0) => format!("{all}.first()"),
        Some(position) => format!("{all}.nth({position})"),
    }
}

/// Whether a test has anything to find it by.
pub fn can_be_found(control: &Locator) -> bool {
    let has_no_role = control.is_plain || matches!(control.role, Role::Label | Role::Dropzone);
    !(has_no_role && control.name.is_empty() && control.test_id.is_none())
}

/// For a field that is known only by its label or its `name`.
pub fn field_called(label: &str) -> String {
    let selector = quoted(&format!("[name={}]", serde_json::json!(label)));
    let label = quoted(label);
    format!(
        "page.getByLabel({label}).or(page.getByPlaceholder({label})).or(page.locator({selector})).first()"
    )
}

/// A string or a pattern, and the option that goes with it.
fn name_of(control: &Locator) -> (String, &'static str) {
    let name = &control.name;
    if name.is_empty() {
        ("/^$/".into(), "")
    } else if name.chars().count() > LONGEST_WHOLE_NAME {
        (
            quoted(&name.chars().take(LONGEST_WHOLE_NAME).collect::<String>()),
            "",
        )
    } else if control.has_counts {
        (format!("/^{}$/", with_any_numbers(name)), "")
    } else {
        (quoted(name), ", exact: true")
    }
}
