//! The environment variables that stand for secrets in flows.
//!
//! An agent writes flows, and the app would get whatever a flow types. So a flow can name only the
//! variables that the config names, and those that are meant for Scout by their prefix.

use miette::Diagnostic;
use scout_model::flow::Typed;
use scout_model::text::shorten;

use crate::app::App;

const PREFIX: &str = "SCOUT_";
const LONGEST_NAME: usize = 60;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum VariableError {
    #[error("a step types the environment variable {0}, which is not set")]
    #[diagnostic(help("set it to the secret that the step should type"))]
    Unset(String),
    #[error("a step cannot type the environment variable {0}")]
    #[diagnostic(help("use one that the config uses, or one whose name starts with {PREFIX}"))]
    Forbidden(String),
}

pub fn text_of(app: &App, typed: &Typed) -> Result<String, VariableError> {
    let name = match typed {
        Typed::Text(text) => return Ok(text.clone()),
        Typed::Secret { variable } => variable,
    };
    let mut configured = app.project.variables.iter();
    if !name.starts_with(PREFIX) && !configured.any(|variable| variable.name == *name) {
        return Err(VariableError::Forbidden(shorten(name, LONGEST_NAME)));
    }
    let remembered = app.setup.typed_secrets.lock().get(name).cloned();
    let value = remembered.or_else(|| std::env::var(name).ok());
    let value = value.ok_or_else(|| VariableError::Unset(shorten(name, LONGEST_NAME)))?;
    app.project.secrets.add(&value);
    Ok(value)
}

/// Names a variable for a secret that was typed into a field. This process remembers its value, so
/// that the flow can be verified before anybody has set it.
pub fn variable_for(app: &App, field: &str, secret: &str) -> String {
    let mut configured = app.project.variables.iter();
    if let Some(variable) = configured.find(|variable| variable.value == secret) {
        return variable.name.clone();
    }
    let mut known = app.setup.typed_secrets.lock();
    if let Some((name, _)) = known.iter().find(|(_, value)| *value == secret) {
        return name.clone();
    }
    let words: Vec<&str> = field
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(4)
        .collect();
    let stem = match words.join("_").to_uppercase() {
        words if words.is_empty() => format!("{PREFIX}SECRET"),
        words => format!("{PREFIX}{words}"),
    };
    let mut name = stem.clone();
    for number in 2.. {
        if !known.contains_key(&name) {
            break;
        }
        name = format!("{stem}_{number}");
    }
    known.insert(name.clone(), secret.into());
    name
}
