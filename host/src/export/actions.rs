//! The lines of a test that take one of a way's actions.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_model::action::{Action, Direction, Text};
use scout_model::control::Role;
use scout_model::evidence::Conditions;
use scout_model::form::Entered;
use scout_model::is_default;
use scout_model::mouse::Motion;
use scout_model::probe::{Answer, Fault};
use scout_model::way::WayStep;

use super::Refusal;
use super::javascript::{quoted, url_pattern};
use super::locators::{can_be_found, field_called, locator_of};
use crate::plugins::Registry;
use crate::step::FIXTURE_SEED;

const SCROLL_TO_END: [&str; 2] = [
    "await page.mouse.move(page.viewportSize().width / 2, page.viewportSize().height / 2);",
    "await page.mouse.wheel(0, 1e6);",
];

pub struct Actions<'a> {
    pub registry: &'a Registry,
    pub conditions: &'a Conditions,
}

impl Actions<'_> {
    /// `index` is the step's place in its way.
    pub fn lines(&self, index: usize, step: &WayStep) -> Result<Vec<String>, Refusal> {
        let refusal = || Refusal::Step(step.words());
        let file = || self.file(self.conditions.actions.get(index)?.file.as_ref()?);
        let on_page = |call: String| Ok(vec![format!("await page.{call};")]);
        let control = match &step.action {
            Action::Load { url } => return on_page(format!("goto({})", quoted(url))),
            Action::Press { key } => return on_page(format!("keyboard.press({})", quoted(key))),
            Action::History { direction } => return on_page(travel(*direction).into()),
            Action::Scroll {
                target: None,
                motion: Motion::Bottom,
            } => return Ok(SCROLL_TO_END.map(String::from).into()),
            Action::Expect { text } => return Ok(vec![expect_text(text)]),
            _ => control_of(step)?,
        };
        let call = |call: String| format!("await {control}.{call};");
        let fill = |text: &Text| match text {
            Text::Chosen(text) | Text::Given(text) => Ok(call(format!("fill({})", quoted(text)))),
            Text::Open => Err(refusal()),
        };
        let enter = call("press('Enter')".into());
        let is_drop_zone = step
            .control
            .as_ref()
            .is_some_and(|control| control.role != Role::File);
        let takes_enter = step
            .control
            .as_ref()
            .is_some_and(|control| control.takes_typing());

        let mut lines = self.entries(step).ok_or_else(refusal)?;
        match &step.action {
            Action::Click { buttons, .. } if !is_default(buttons) => return Err(refusal()),
            Action::Hover { .. } => lines.push(call("hover()".into())),
            Action::Click { count: 2, .. } => lines.push(call("dblclick()".into())),
            Action::Click { .. } => match file() {
                Some(file) => lines.extend([
                    format!("page.once('filechooser', (chooser) => chooser.setFiles({file}));"),
                    call("click()".into()),
                ]),
                None => lines.push(call("click()".into())),
            },
            Action::Submit { .. } if takes_enter => lines.push(enter),
            Action::Submit { .. } => lines.push(call("click()".into())),
            Action::Complete { .. } => {}
            Action::Type { text, .. } => lines.push(fill(text)?),
            Action::Fill { text, .. } => lines.extend([fill(text)?, enter]),
            Action::Select { option, .. } => {
                lines.push(call(format!("selectOption({})", quoted(option))))
            }
            Action::Slide { .. } => lines.push(call("press('ArrowRight')".into())),
            Action::Upload { .. } if !is_drop_zone => {
                lines.push(call(format!(
                    "setInputFiles({})",
                    file().ok_or_else(refusal)?
                )));
            }
            _ => return Err(refusal()),
        }
        Ok(lines)
    }

    fn entries(&self, step: &WayStep) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        for (index, entry) in step.action.entries().iter().enumerate() {
            let field = match step.fields.get(index) {
                Some(Some(field)) => locator_of(field),
                _ => field_called(&entry.field),
            };
            let call = match &entry.value {
                Entered::Text(text) => format!("fill({})", quoted(text)),
                Entered::Option(label) => format!("selectOption({})", quoted(label)),
                Entered::Tick => "check()".into(),
                Entered::Untick => "uncheck()".into(),
                Entered::Pick { name, search } => {
                    lines.extend(picking(&field, name, search.as_deref()));
                    continue;
                }
                Entered::File(name) => format!("setInputFiles({})", self.file(name)?),
            };
            lines.push(format!("await {field}.{call};"));
        }
        Some(lines)
    }

    /// The fixture that Scout gave under this name.
    fn file(&self, name: &str) -> Option<String> {
        let (_, extension) = name.rsplit_once('.')?;
        let mut fixtures = self.registry.fixtures().into_iter();
        let (kind, plugin) =
            fixtures.find(|(kind, _)| kind.extensions.iter().any(|own| own == extension))?;
        let bytes = plugin.generate(FIXTURE_SEED, None).ok()?;
        Some(file_literal(name, kind.mime_types.first()?, &bytes))
    }
}

/// Has a request go wrong from here on.
pub fn staging(Fault { request, answer }: &Fault) -> String {
    let (method, route) = request.split_once(' ').unwrap_or(("GET", request));
    let answering = match answer {
        Answer::MadeUp { status, body } => format!(
            "await route.fulfill({{ status: {status}, contentType: 'application/json', body: {} }});",
            quoted(body)
        ),
        Answer::Broken => "await route.abort();".into(),
        Answer::Late { ms } => {
            format!(
                "await new Promise((late) => setTimeout(late, {ms}));\n  await route.fallback();"
            )
        }
    };
    format!(
        "await page.route({}, async (route) => {{\n  \
         if (route.request().method() !== {}) return route.fallback();\n  \
         {answering}\n\
         }});",
        url_pattern(route),
        quoted(method)
    )
}

/// Opens a custom select or a calendar, and clicks an entry.
fn picking(field: &str, name: &str, search: Option<&str>) -> Vec<String> {
    let named = format!("{{ name: {}, exact: true }}", quoted(name));
    let roles = ["option", "menuitem", "gridcell", "button"];
    let entries = roles.map(|role| format!("page.getByRole('{role}', {named})"));
    let entry = entries
        .into_iter()
        .reduce(|one, other| format!("{one}.or({other})"));
    let mut lines = vec![format!("await {field}.click();")];
    lines.extend(search.map(|text| format!("await page.keyboard.type({});", quoted(text))));
    lines.extend(entry.map(|entry| format!("await {entry}.last().click();")));
    lines
}

/// A file as Playwright takes one from memory.
pub fn file_literal(name: &str, mime_type: &str, bytes: &[u8]) -> String {
    let buffer = match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => format!("Buffer.from({})", quoted(text)),
        _ => format!("Buffer.from('{}', 'base64')", BASE64.encode(bytes)),
    };
    let name = quoted(name);
    let mime_type = quoted(mime_type);
    format!("{{\n  name: {name},\n  mimeType: {mime_type},\n  buffer: {buffer},\n}}")
}

/// The locator of the control that a step acts on.
pub fn control_of(step: &WayStep) -> Result<String, Refusal> {
    let control = step
        .control
        .as_ref()
        .filter(|control| can_be_found(control));
    control
        .map(locator_of)
        .ok_or_else(|| Refusal::Step(step.words()))
}

pub fn expect_text(text: &str) -> String {
    format!(
        "await expect(page.getByText({}).filter({{ visible: true }}).first()).toBeVisible();",
        quoted(text)
    )
}

pub fn travel(direction: Direction) -> &'static str {
    match direction {
        Direction::Back => "goBack()",
        Direction::Forward => "goForward()",
        Direction::Reload => "reload()",
    }
}
