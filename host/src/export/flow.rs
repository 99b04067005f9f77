//! Writes a flow out as a Playwright test.

use scout_model::control::Role;
use scout_model::error::Result;
use scout_model::evidence::Conditions;
use scout_model::flow::{DialogAnswer, FileRecipe, FileSource, FlowStep, Reference, Typed};
use scout_model::mouse::{Button, Modifier, Motion};
use scout_model::staging::{Emulation, Mock};

use super::Refusal;
use super::actions::{expect_text, file_literal, travel};
use super::context::{ContextCode, from_environment};
use super::javascript::{indented, quoted};
use super::locators::{can_be_found, field_called, locator_of};
use super::waiting;
use crate::plugins::Registry;
use crate::project::Project;
use crate::project::config::{PHONE, SetupStep};
use crate::step::FIXTURE_SEED;
use crate::store::flows::Adopted;

const LARGEST_INLINE_FILE: usize = 1 << 20;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("the flow \"{name}\" cannot be exported, because {why}")]
#[diagnostic(help("`scout check` still runs it"))]
struct Refused {
    name: String,
    why: Refusal,
}

/// Blocks while fixture plugins run.
pub fn write(project: &Project, registry: &Registry, adopted: &Adopted) -> Result<String> {
    let test = test_of(project, registry, adopted);
    let name = adopted.name.clone();
    Ok(test.map_err(|why| Refused { name, why })?)
}

fn test_of(
    project: &Project,
    registry: &Registry,
    Adopted { name, flow, .. }: &Adopted,
) -> Result<String, Refusal> {
    let first_context = project.config.contexts().swap_remove(0).name;
    let context = ContextCode::new(project, flow.context.as_ref().unwrap_or(&first_context))?;
    let mut steps = flow.steps.clone();
    if !matches!(steps.first(), Some(FlowStep::Goto { .. })) {
        let goto = project
            .site()
            .map_or("/".into(), |site| site.relative(&site.entry));
        steps.insert(0, FlowStep::Goto { goto });
    }
    let writer = StepWriter {
        project,
        registry,
        context: &context,
    };
    let mut lines = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        lines.extend(
            writer
                .lines(step)
                .ok_or_else(|| Refusal::Step(step.to_string()))?,
        );
        if index == 0 {
            lines.extend(context.setup());
        }
    }
    // Playwright waits for a control before it acts, but not for what the last action set off.
    if !matches!(
        steps.last(),
        Some(FlowStep::Expect { .. } | FlowStep::Goto { .. })
    ) {
        lines.extend(waiting::after_action(None));
    }
    let conditions = Conditions::default();
    let parts = [
        waiting::preamble(&conditions),
        context.preparation(&conditions),
        context.sign_in(),
        lines,
    ];
    let parts = parts.iter().map(|lines| lines.join("\n"));
    let body: Vec<String> = parts.filter(|part| !part.is_empty()).collect();
    Ok(format!(
        "import {{ expect, test }} from '@playwright/test';\n\n{}\n\ntest({}, async ({{ page }}) => {{\n{}\n}});\n",
        context.options(),
        quoted(name),
        indented(&body.join("\n\n")),
    ))
}

struct StepWriter<'a> {
    project: &'a Project,
    registry: &'a Registry,
    context: &'a ContextCode<'a>,
}

impl StepWriter<'_> {
    /// Nothing for a step that a test cannot be told.
    fn lines(&self, step: &FlowStep) -> Option<Vec<String>> {
        let call = |call: String| vec![format!("await {call};")];
        Some(match step {
            FlowStep::Goto { goto } => self.context.plain_step(&SetupStep::Goto(goto.clone())),
            FlowStep::Route { route } => self.context.plain_step(&SetupStep::Route(route.clone())),
            FlowStep::Press { press } => self.context.plain_step(&SetupStep::Press(press.clone())),
            FlowStep::History { history } => {
                then_settle(call(format!("page.{}", travel(*history))))
            }
            FlowStep::Click {
                click,
                row,
                clicks,
                button,
                modifiers,
                dialog,
                prompt_text,
            } => {
                let options = click_options(clicks.unwrap_or(1), *button, modifiers);
                let mut lines = Vec::from_iter(dialog_handler(*dialog, prompt_text.as_deref()));
                lines.extend(call(format!("{}.click({options})", clickable(click, row)?)));
                then_settle(lines)
            }
            FlowStep::Fill {
                fill,
                row,
                text,
                submit,
            } => {
                let field = locator(fill, row, field_called)?;
                let text = match text {
                    Typed::Text(text) => quoted(text),
                    Typed::Secret { variable } => {
                        from_environment(is_identifier(variable).then_some(variable)?)
                    }
                };
                let mut lines = call(format!("{field}.fill({text})"));
                if *submit {
                    lines.extend(then_settle(call(format!("{field}.press('Enter')"))));
                }
                lines
            }
            FlowStep::Select { select, row, text } => call(format!(
                "{}.selectOption({})",
                locator(select, row, field_called)?,
                quoted(text)
            )),
            FlowStep::Hover { hover, row } => {
                call(format!("{}.hover()", locator(hover, row, by_words)?))
            }
            FlowStep::Drag { drag, to } => {
                let (from, to) = (
                    locator(drag, &None, by_words)?,
                    locator(to, &None, by_words)?,
                );
                then_settle(call(format!("{from}.dragTo({to}, {{ steps: 10 }})")))
            }
            FlowStep::Scroll { scroll, at } => then_settle(scrolling(*scroll, at.as_ref())?),
            FlowStep::Upload {
                upload,
                fixture,
                file,
            } => then_settle(attaching(
                upload,
                &self.file(fixture.as_deref(), file.as_ref())?,
            )?),
            FlowStep::Emulate { emulate } => self.emulating(emulate),
            FlowStep::Mock { mock } => mocking(mock),
            FlowStep::Expect { expect } => vec![expect_text(expect)],
        })
    }

    fn file(&self, fixture: Option<&str>, recipe: Option<&FileRecipe>) -> Option<String> {
        let Some(FileRecipe {
            name,
            mime_type,
            source,
        }) = recipe
        else {
            let (kind, plugin) = self.registry.fixture(fixture?).ok()?;
            let name = format!("scout-fixture.{}", kind.extensions.first()?);
            return Some(file_literal(
                &name,
                kind.mime_types.first()?,
                &plugin.generate(FIXTURE_SEED, None).ok()?,
            ));
        };
        let bytes = match source {
            FileSource::FilePath(path) => return Some(quoted(path)),
            FileSource::Content(text) => text.clone().into_bytes(),
            FileSource::Fixture {
                kind,
                seed,
                size,
                options,
            } => {
                let (_, plugin) = self.registry.fixture(kind).ok()?;
                plugin.generate_with(*seed, *size, options).ok()?
            }
        };
        (bytes.len() <= LARGEST_INLINE_FILE).then(|| file_literal(name, mime_type, &bytes))
    }

    /// Playwright cannot turn an open page into a phone's, so it gets only a phone's size.
    fn emulating(&self, emulation: &Emulation) -> Vec<String> {
        let mut lines = Vec::new();
        let usual = if emulation.mobile == Some(true) {
            PHONE
        } else {
            self.project.config.viewport
        };
        if emulation.width.is_some() || emulation.height.is_some() || emulation.mobile.is_some() {
            let width = emulation.width.unwrap_or(usual.width.get());
            let height = emulation.height.unwrap_or(usual.height.get());
            lines.push(format!(
                "await page.setViewportSize({{ width: {width}, height: {height} }});"
            ));
        }
        if let Some(scheme) = emulation.color_scheme {
            lines.push(format!(
                "await page.emulateMedia({{ colorScheme: {} }});",
                quoted(scheme.into())
            ));
        }
        if let Some(is_offline) = emulation.offline {
            lines.push(format!("await page.context().setOffline({is_offline});"));
        }
        lines
    }
}

fn then_settle(lines: Vec<String>) -> Vec<String> {
    [lines, waiting::after_action(None)].concat()
}

fn is_identifier(name: &str) -> bool {
    name.chars()
        .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Scout names a custom select that has no label by its text, which ARIA does not.
fn clickable(reference: &Reference, row: &Option<String>) -> Option<String> {
    let by_name = locator(reference, row, by_words)?;
    let Reference::Exact(control) = reference else {
        return Some(by_name);
    };
    if control.role != Role::Combobox || control.name.is_empty() || row.is_some() {
        return Some(by_name);
    }
    let text = quoted(&control.name);
    Some(format!(
        "{by_name}.or(page.locator('[role=combobox]', {{ hasText: {text} }})).first()"
    ))
}

fn by_words(words: &str) -> String {
    let words = quoted(words);
    format!("page.getByRole('button', {{ name: {words} }}).or(page.getByText({words})).first()")
}

fn locator(
    reference: &Reference,
    row: &Option<String>,
    by_words: fn(&str) -> String,
) -> Option<String> {
    let control = match reference {
        Reference::Words(words) => by_words(words),
        Reference::Exact(control) if can_be_found(control) => locator_of(control),
        Reference::Exact(_) | Reference::Number(_) => return None,
    };
    let Some(text) = row else {
        return Some(control);
    };
    // Of the elements that hold both the text and the control, the row is the innermost.
    let each = control.trim_end_matches(".first()");
    Some(format!(
        "page.locator('*', {{ hasText: {}, has: {each} }}).last().locator({each}).first()",
        quoted(text)
    ))
}

fn click_options(count: u8, button: Button, modifiers: &[Modifier]) -> String {
    let mut options = Vec::new();
    if count > 1 {
        options.push(format!("clickCount: {count}"));
    }
    if button != Button::Left {
        options.push(format!("button: '{button}'"));
    }
    if !modifiers.is_empty() {
        let names: Vec<String> = modifiers.iter().map(|name| format!("'{name}'")).collect();
        options.push(format!("modifiers: [{}]", names.join(", ")));
    }
    match options.is_empty() {
        true => String::new(),
        false => format!("{{ {} }}", options.join(", ")),
    }
}

/// Playwright dismisses a dialog by itself.
fn dialog_handler(answer: Option<DialogAnswer>, prompt_text: Option<&str>) -> Option<String> {
    let text = match (answer, prompt_text) {
        (Some(DialogAnswer::Dismiss), _) | (None, None) => return None,
        (_, Some(text)) => quoted(text),
        (_, None) => "dialog.defaultValue()".into(),
    };
    Some(format!(
        "page.once('dialog', (dialog) => dialog.accept({text}));"
    ))
}

fn scrolling(motion: Motion, at: Option<&Reference>) -> Option<Vec<String>> {
    const ALL_THE_WAY: i32 = 1_000_000;
    const ONE_SCREEN: i32 = 720;
    let control = match at {
        Some(control) => Some(locator(control, &None, by_words)?),
        None => None,
    };
    let pixels = match motion {
        Motion::IntoView => {
            return Some(vec![format!(
                "await {}.scrollIntoViewIfNeeded();",
                control?
            )]);
        }
        Motion::Top => -ALL_THE_WAY,
        Motion::Bottom => ALL_THE_WAY,
        Motion::OneScreen => ONE_SCREEN,
        Motion::By(pixels) => pixels,
    };
    let over = control.unwrap_or_else(|| "page.locator('html')".into());
    Some(vec![
        format!("await {over}.hover();"),
        format!("await page.mouse.wheel(0, {pixels});"),
    ])
}

fn attaching(control: &Reference, file: &str) -> Option<Vec<String>> {
    let role = match control {
        Reference::Exact(control) => control.role,
        Reference::Words(_) | Reference::Number(_) => Role::File,
    };
    let control = locator(control, &None, field_called)?;
    Some(match role {
        Role::File | Role::Label => vec![format!("await {control}.setInputFiles({file});")],
        Role::Dropzone | Role::Textbox => return None,
        _ => vec![
            format!("page.once('filechooser', (chooser) => chooser.setFiles({file}));"),
            format!("await {control}.click();"),
        ],
    })
}

fn mocking(mock: &Mock) -> Vec<String> {
    let pattern = glob_pattern(&mock.url);
    if mock.clear {
        return match mock.url.trim_matches('*') {
            "" => vec!["await page.unrouteAll();".into()],
            _ => vec![format!("await page.unroute({pattern});")],
        };
    }
    let mut body = Vec::new();
    if let Some(method) = &mock.method {
        body.push(format!(
            "if (route.request().method() !== {}) return route.fallback();",
            quoted(&method.to_uppercase())
        ));
    }
    if mock.delay_ms > 0 {
        body.push(format!(
            "await new Promise((late) => setTimeout(late, {}));",
            mock.delay_ms
        ));
    }
    body.push(match (mock.fail, mock.status, &mock.body) {
        (true, ..) => "return route.abort();".into(),
        (_, None, None) => "return route.fallback();".into(),
        (_, status, text) => {
            let text = text.as_deref().unwrap_or_default();
            let content = match serde_json::from_str::<serde_json::Value>(text) {
                Ok(json) => format!("json: {json}"),
                Err(_) => format!("body: {}", quoted(text)),
            };
            format!(
                "return route.fulfill({{ status: {}, {content} }});",
                status.unwrap_or(200)
            )
        }
    });
    vec![format!(
        "await page.route({pattern}, async (route) => {{\n{}\n}});",
        indented(&body.join("\n"))
    )]
}

/// In Playwright's globs a `*` stops at a slash, and the query counts. So this is a pattern.
fn glob_pattern(glob: &str) -> String {
    let parts: Vec<String> = glob
        .split('*')
        .filter(|part| !part.is_empty())
        .map(regex_lite::escape)
        .collect();
    let end = if glob.ends_with('*') { "" } else { "(\\?|$)" };
    format!(
        "new RegExp({})",
        quoted(&format!("{}{end}", parts.join(".*")))
    )
}
