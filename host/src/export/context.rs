//! The part of a test that stands for the config: the device, the sign-in and the set-up.

use std::collections::BTreeMap;

use scout_model::edition::Edition;
use scout_model::evidence::Conditions;
use scout_model::way::Locator;
use scout_policy::Writes;
use scout_policy::secrets::is_secret_name;

use super::Refusal;
use super::javascript::{indented, quoted, url_pattern};
use super::locators::{can_be_found, field_called, locator_of};
use super::waiting::after_action;
use crate::app::describe_setup_step;
use crate::project::Project;
use crate::project::config::{ContextConfig, SetupStep};
use crate::store::recent;

pub struct ContextCode<'a> {
    project: &'a Project,
    context: ContextConfig,
    controls: BTreeMap<String, Locator>,
}

impl<'a> ContextCode<'a> {
    pub fn new(project: &'a Project, name: &str) -> Result<Self, Refusal> {
        let context = project
            .config
            .contexts()
            .into_iter()
            .find(|context| context.name == name);
        Ok(Self {
            project,
            context: context.ok_or_else(|| Refusal::NoContext(name.into()))?,
            controls: recent::load(project).setup_controls,
        })
    }

    pub fn options(&self) -> String {
        let config = &self.project.config;
        let device = config.device_of(&self.context, Edition::LATEST);
        let (width, height) = device.viewport;
        let mut options = vec![format!("viewport: {{ width: {width}, height: {height} }}")];
        if device.is_mobile {
            options.extend(["isMobile: true".into(), "hasTouch: true".into()]);
        }
        if let Some(scheme) = device.color_scheme {
            options.push(format!("colorScheme: {}", quoted(scheme.into())));
        }
        options.extend(
            device
                .locale
                .map(|locale| format!("locale: {}", quoted(&locale))),
        );
        options.push(format!("timezoneId: {}", quoted(&config.timezone.0)));
        let site = self.project.site().ok();
        if site.is_some_and(|site| {
            site.entry.scheme() == "https" && config.ignore_https_errors.unwrap_or(site.is_local())
        }) {
            options.push("ignoreHTTPSErrors: true".into());
        }
        if let Some(file) = self
            .context
            .auth()
            .and_then(|auth| auth.storage_state.as_ref())
        {
            options.push(format!("storageState: {}", quoted(file)));
        }
        options.extend(self.credentials());
        options.extend(self.headers());
        format!("test.use({{\n{},\n}});", indented(&options.join(",\n")))
    }

    /// What has to be in place before the first load.
    pub fn preparation(&self, conditions: &Conditions) -> Vec<String> {
        let config = &self.project.config;
        let mut lines = Vec::new();
        match &config.now {
            Some(now) => lines.push(format!(
                "await page.clock.install({{ time: '{}' }});",
                now.0
            )),
            None if conditions
                .actions
                .iter()
                .all(|action| action.jump_ms.is_none()) => {}
            None => lines.push("await page.clock.install();".into()),
        }
        if config.writes == Writes::All && config.reset.is_some() {
            lines.push("page.on('dialog', (dialog) => dialog.accept());".into());
        }
        for glob in &config.block {
            let glob = glob.0.to_string();
            let glob = if glob.starts_with('/') {
                format!("**{glob}")
            } else {
                glob
            };
            lines.push(format!(
                "await page.route({}, (route) => route.abort());",
                quoted(&glob)
            ));
        }
        if !conditions.held.is_empty() {
            lines.push("// These would change data that the test has not made.".into());
        }
        for (method, route) in conditions
            .held
            .iter()
            .filter_map(|label| label.split_once(' '))
        {
            lines.push(format!(
                "await page.route({}, (route) =>\n  route.request().method() === {} ? route.abort() : route.fallback(),\n);",
                url_pattern(route),
                quoted(method)
            ));
        }
        lines
    }

    pub fn sign_in(&self) -> Vec<String> {
        let steps = self.context.auth().map_or(&[][..], |auth| &auth.steps);
        let mut lines = Vec::new();
        if !matches!(steps.first(), None | Some(SetupStep::Goto(_))) {
            let site = self.project.site().ok();
            let entry = site.map_or("/".into(), |site| site.relative(&site.entry));
            lines.extend(self.step(&SetupStep::Goto(entry), Secrecy::Open));
        }
        // Only the first of several fields says who signs in. Any other may prove it.
        let is_fill = |step: &&SetupStep| matches!(step, SetupStep::Fill { .. });
        let mut fills = steps.iter().filter(is_fill);
        let user = fills.next().filter(|_| fills.next().is_some());
        for step in steps {
            let secrecy = if Some(step) == user {
                Secrecy::Open
            } else {
                Secrecy::Secret
            };
            lines.extend(self.step(step, secrecy));
        }
        lines
    }

    /// A step that the config could have too.
    pub fn plain_step(&self, step: &SetupStep) -> Vec<String> {
        self.step(step, Secrecy::Open)
    }

    /// What follows the first load.
    pub fn setup(&self) -> Vec<String> {
        let steps = self.context.setup.iter();
        steps
            .flat_map(|step| self.step(step, Secrecy::Open))
            .collect()
    }

    fn step(&self, step: &SetupStep, secrecy: Secrecy) -> Vec<String> {
        let known = self
            .controls
            .get(&describe_setup_step(step))
            .filter(|control| can_be_found(control));
        let line = match step {
            SetupStep::Goto(address) => {
                format!("await page.goto({});", self.text(&self.relative(address)))
            }
            SetupStep::Route(path) => format!(
                "await page.evaluate((path) => {{\n  history.pushState(null, '', path);\n  \
                 dispatchEvent(new PopStateEvent('popstate'));\n}}, {});",
                self.text(path)
            ),
            SetupStep::Eval(code) => format!("await page.evaluate({});", self.text(code)),
            SetupStep::Press(key) => format!("await page.keyboard.press({});", quoted(key)),
            SetupStep::Click(name) => match known {
                Some(control) => format!("await {}.click();", locator_of(control)),
                None => click_by_words(name),
            },
            SetupStep::Fill { field, text } => {
                let is_secret = secrecy == Secrecy::Secret || is_secret_name(field);
                let text = if is_secret {
                    self.secret(field, text)
                } else {
                    self.text(text)
                };
                let is_select = known.is_some_and(|control| control.is_select);
                let method = if is_select { "selectOption" } else { "fill" };
                let field = known.map_or_else(|| field_called(field), locator_of);
                return vec![format!("await {field}.{method}({text});")];
            }
        };
        [vec![line], after_action(None)].concat()
    }

    fn credentials(&self) -> Option<String> {
        let config = &self.project.config;
        let in_url = config
            .urls()
            .into_iter()
            .find(|url| !url.username().is_empty());
        let (username, password) = match (&config.http_credentials, &in_url) {
            (Some(given), _) => (given.username.as_str(), given.password.as_str()),
            (None, Some(url)) => (url.username(), url.password().unwrap_or_default()),
            (None, None) => return None,
        };
        let username = self.text(username);
        let password = self.secret("HTTP password", password);
        Some(format!(
            "httpCredentials: {{ username: {username}, password: {password} }}"
        ))
    }

    fn headers(&self) -> Option<String> {
        let mut headers = Vec::new();
        for (name, value) in &self.project.config.headers {
            let value = match is_secret_name(&name.0) {
                true => self.secret(&name.0, &value.0),
                false => self.text(&value.0),
            };
            headers.push(format!("{}: {value}", quoted(&name.0)));
        }
        (!headers.is_empty()).then(|| format!("extraHTTPHeaders: {{ {} }}", headers.join(", ")))
    }

    fn relative(&self, address: &str) -> String {
        let whole = address.parse().ok().zip(self.project.site().ok());
        whole.map_or_else(|| address.into(), |(url, site)| site.relative(&url))
    }

    /// A text of the config, which takes from the environment whatever the config did.
    fn text(&self, text: &str) -> String {
        let mut variables = self
            .project
            .variables
            .iter()
            .filter(|variable| !variable.value.is_empty());
        if let Some(whole) = variables.clone().find(|variable| variable.value == text) {
            return from_environment(&whole.name);
        }
        let is_secret = |value: &str| self.project.secrets.redacted(value) != value;
        let Some(part) =
            variables.find(|variable| text.contains(&variable.value) && is_secret(&variable.value))
        else {
            return quoted(text);
        };
        let variable = format!(" + process.env.{} + ", part.name);
        let pieces: Vec<String> = text
            .split(&part.value)
            .map(|piece| self.text(piece))
            .collect();
        let sum = pieces.join(&variable);
        sum.strip_suffix(" + ''").unwrap_or(&sum).into()
    }

    /// One that the config spells out gets a variable that is named after its field.
    fn secret(&self, field: &str, text: &str) -> String {
        let code = self.text(text);
        if code != quoted(text) {
            return code;
        }
        let words = field
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let name: Vec<String> = ["scout"]
            .into_iter()
            .chain(words)
            .map(str::to_uppercase)
            .collect();
        from_environment(&name.join("_"))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Secrecy {
    Open,
    Secret,
}

pub fn from_environment(name: &str) -> String {
    format!("process.env.{name} ?? ''")
}

/// As for Scout, a button with just these words goes before whatever else has them.
fn click_by_words(words: &str) -> String {
    let words = quoted(words);
    [
        "{",
        &format!("  const exact = page.getByRole('button', {{ name: {words}, exact: true }});"),
        &format!("  const similar = page.getByRole('button', {{ name: {words} }}).or(page.getByText({words}));"),
        "  await similar.last().waitFor();",
        "  await ((await exact.count()) ? exact : similar).last().click();",
        "}",
    ]
    .join("\n")
}
