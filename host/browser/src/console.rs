//! Words a page's console calls and exceptions as its developer sees them.

use scout_model::text::shorten;
use serde_json::Value;

use crate::cdp::remote_object::{ExceptionDetails, Preview, RemoteObject, StackTrace};

/// Far more than is shown, so that a secret is still whole when it is redacted.
const LONGEST: usize = 4000;
/// The letters that make a `%` stand for the next argument.
const SPECIFIERS: [char; 7] = ['s', 'd', 'i', 'f', 'o', 'O', 'c'];

/// The arguments of a console call, with `%s` and its kin filled in.
pub fn format_call(arguments: &[RemoteObject]) -> String {
    let mut rest = arguments.iter();
    let mut text = String::new();
    if let Some(Value::String(template)) = arguments.first().and_then(|first| first.value.as_ref())
    {
        rest.next();
        text = fill_in(template, &mut rest);
    }
    for argument in rest {
        text.push(' ');
        text.push_str(&describe(argument));
    }
    headline(&text)
}

pub fn format_exception(details: &ExceptionDetails) -> String {
    match &details.exception {
        Some(exception) => headline(&describe(exception)),
        None => headline(details.text.trim_start_matches("Uncaught")),
    }
}

/// The script that a console call comes from. Scout's own frames have no URL.
pub fn call_source(stack: &StackTrace) -> Option<&str> {
    let mut urls = stack.call_frames.iter().map(|frame| frame.url.as_str());
    urls.find(|url| is_on_web(url))
}

/// The script that an exception comes from. A syntax error has a URL and no stack.
pub fn exception_source(details: &ExceptionDetails) -> Option<&str> {
    let own_url = Some(details.url.as_str()).filter(|url| is_on_web(url));
    call_source(&details.stack_trace).or(own_url)
}

fn is_on_web(url: &str) -> bool {
    url.starts_with("http")
}

/// Takes as many arguments as the template has places for.
fn fill_in<'a>(template: &str, arguments: &mut impl Iterator<Item = &'a RemoteObject>) -> String {
    let mut parts = template.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some(after_specifier) = part.strip_prefix(SPECIFIERS)
            && let Some(argument) = arguments.next()
        {
            // The argument of `%c` is a style, which shows as no text.
            if !part.starts_with('c') {
                text.push_str(&describe(argument));
            }
            text.push_str(after_specifier);
        } else {
            text.push('%');
            text.push_str(part);
        }
    }
    text
}

fn describe(object: &RemoteObject) -> String {
    match (&object.value, &object.preview) {
        (Some(Value::String(text)), _) => text.clone(),
        (Some(value), _) => value.to_string(),
        (None, Some(preview)) if object.class_name == "Object" => describe_properties(preview),
        (None, _) => headline(object.description.as_deref().unwrap_or("undefined")),
    }
}

fn describe_properties(preview: &Preview) -> String {
    let properties: Vec<String> = preview
        .properties
        .iter()
        .map(|property| format!("{}: {}", property.name, property.value))
        .collect();
    format!("{{{}}}", properties.join(", "))
}

/// The text without its stack trace, on one line.
pub fn headline(text: &str) -> String {
    let words: Vec<&str> = text
        .lines()
        .take_while(|line| !line.trim_start().starts_with("at "))
        .flat_map(str::split_whitespace)
        .take(LONGEST)
        .collect();
    shorten(&words.join(" "), LONGEST)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn primitives_read_as_in_a_console() {
        let cases = [
            (json!(["plain", "words", 3]), "plain words 3"),
            (json!(["%s of %d", "one", 2, true]), "one of 2 true"),
            (json!(["%cred", "color: red"]), "red"),
            (json!(["100% of %s"]), "100% of %s"),
            (json!(["%é", 1]), "%é 1"),
            (json!([null, "%s"]), "null %s"),
            (json!(["two\n  lines\n    at main (app.js:1)"]), "two lines"),
        ];
        for (values, expected) in cases {
            let values = values.as_array().unwrap().iter();
            let arguments: Vec<RemoteObject> = values
                .map(|value| from_value(json!({ "value": value })).unwrap())
                .collect();
            assert_eq!(format_call(&arguments), expected);
        }
    }

    #[test]
    fn only_a_plain_object_shows_its_properties() {
        let preview = json!({ "properties": [{ "name": "code", "value": "7" }] });
        let cases = [
            (
                json!({ "className": "Object", "preview": preview }),
                "{code: 7}",
            ),
            (
                json!({ "description": "Array(1)", "preview": preview }),
                "Array(1)",
            ),
            (json!({ "type": "undefined" }), "undefined"),
        ];
        for (object, expected) in cases {
            assert_eq!(format_call(&[from_value(object).unwrap()]), expected);
        }
    }

    #[test]
    fn an_exception_is_its_first_lines() {
        let error = json!({ "description": "TypeError: no\n    at main (app.js:1)" });
        let cases = [
            (
                json!({ "text": "Uncaught", "exception": error }),
                "TypeError: no",
            ),
            (
                json!({ "text": "Uncaught SyntaxError: bad" }),
                "SyntaxError: bad",
            ),
        ];
        for (details, expected) in cases {
            assert_eq!(format_exception(&from_value(details).unwrap()), expected);
        }
    }

    #[test]
    fn the_source_is_the_first_script_on_the_web() {
        let stack = json!({ "callFrames": [{ "url": "" }, { "url": "http://a/1.js" }] });
        let cases = [
            (
                json!({ "stackTrace": stack, "url": "http://a/" }),
                Some("http://a/1.js"),
            ),
            (json!({ "url": "http://a/" }), Some("http://a/")),
            (json!({ "url": "blob:a" }), None),
        ];
        for (details, expected) in cases {
            assert_eq!(exception_source(&from_value(details).unwrap()), expected);
        }
    }
}
