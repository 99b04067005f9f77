//! Words a page's console calls and exceptions as its developer sees them.

use serde_json::Value;

use crate::model::text::shorten;

/// Far more than is shown, so that a secret is still whole when it is redacted.
const LONGEST: usize = 4000;

/// The arguments of a console call, with `%s` and its kin filled in.
pub fn format_call(arguments: &[Value]) -> String {
    let mut rest = arguments.iter();
    let mut text = String::new();
    if let Some(template) = arguments.first().filter(|first| first["type"] == "string") {
        rest.next();
        let template = describe(template);
        let mut parts = template.split('%');
        text.extend(parts.next());
        for part in parts {
            match part
                .chars()
                .next()
                .filter(|letter| "sdifoOc".contains(*letter))
                .and_then(|letter| Some((letter, rest.next()?)))
            {
                Some(('c', _)) => text.push_str(&part[1..]),
                Some((_, argument)) => text.push_str(&(describe(argument) + &part[1..])),
                None => text.push_str(&format!("%{part}")),
            }
        }
    }
    rest.for_each(|argument| text.push_str(&format!(" {}", describe(argument))));
    headline(&text)
}

pub fn format_exception(details: &Value) -> String {
    let text = details["text"].as_str().unwrap_or_default();
    headline(
        &details
            .get("exception")
            .map_or_else(|| text.trim_start_matches("Uncaught").to_owned(), describe),
    )
}

/// The script that a console call or an exception comes from. Scout's own frames have no URL.
pub fn source(event: &Value) -> &str {
    let frames = event["stackTrace"]["callFrames"]
        .as_array()
        .into_iter()
        .flatten();
    frames
        .chain([event])
        .filter_map(|frame| frame["url"].as_str())
        .find(|url| url.starts_with("http"))
        .unwrap_or_default()
}

fn describe(object: &Value) -> String {
    let properties = object["preview"]["properties"]
        .as_array()
        .filter(|_| object["className"] == "Object");
    match (object.get("value"), properties) {
        (Some(Value::String(text)), _) => text.clone(),
        (Some(value), _) => value.to_string(),
        (None, Some(properties)) => {
            let field =
                |property: &Value, key: &str| property[key].as_str().unwrap_or_default().to_owned();
            let fields: Vec<String> = properties
                .iter()
                .map(|property| {
                    format!("{}: {}", field(property, "name"), field(property, "value"))
                })
                .collect();
            format!("{{{}}}", fields.join(", "))
        }
        (None, None) => headline(object["description"].as_str().unwrap_or("undefined")),
    }
}

/// The text without its stack trace, on one line.
fn headline(text: &str) -> String {
    let lines = text
        .lines()
        .take_while(|line| !line.trim_start().starts_with("at "));
    shorten(
        &lines
            .flat_map(str::split_whitespace)
            .take(LONGEST)
            .collect::<Vec<_>>()
            .join(" "),
        LONGEST,
    )
}
