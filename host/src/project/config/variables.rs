//! `${NAME}` in a config, which stands for an environment variable. `$${NAME}` is that text itself.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::Value;

use super::error::{ConfigError, Line};

static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$?\$\{[A-Za-z_]\w*\}").expect("the pattern is valid"));

/// Gives the value of an environment variable.
pub type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

pub struct Expanded {
    /// It has the same lines as before, so that errors still point at the right one.
    pub text: String,
    /// The variables that were put in.
    pub variables: Vec<Variable>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub name: String,
    pub value: String,
}

/// Replaces each reference with its variable's value.
pub fn expand(text: &str, path: &Path, environment: Environment) -> Result<Expanded, ConfigError> {
    let mut expanded = String::new();
    let mut variables = Vec::new();
    let mut copied_up_to = 0;
    for reference in REFERENCE.find_iter(text) {
        expanded.push_str(&text[copied_up_to..reference.start()]);
        copied_up_to = reference.end();
        if let Some(braced) = reference.as_str().strip_prefix("$$") {
            expanded.push('$');
            expanded.push_str(braced);
            continue;
        }
        let name = reference.as_str().trim_matches(['$', '{', '}']);
        let value = environment(name).ok_or_else(|| ConfigError::UnsetVariable {
            at: Line::at_offset(path, text, reference.start()),
            name: name.into(),
        })?;
        let quoted = Value::from(value.as_str()).to_string();
        expanded.push_str(&quoted[1..quoted.len() - 1]);
        variables.push(Variable {
            name: name.into(),
            value,
        });
    }
    expanded.push_str(&text[copied_up_to..]);
    Ok(Expanded {
        text: expanded,
        variables,
    })
}

/// The text with digits in place of each reference, byte for byte. That can be read as JSON
/// whether a reference stands inside a string or, as in `"depth": ${DEPTH}`, for a whole value.
pub fn mask(text: &str) -> String {
    let digits = |reference: &Captures| "1".repeat(reference[0].len());
    REFERENCE.replace_all(text, digits).into_owned()
}
