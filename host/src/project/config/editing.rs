//! Puts a plugin's entry into the text of a config, and leaves all else in it as it is.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value as Node};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde_json::{Map, Value};

use super::variables;

/// An entry with the same `path` gets the new keys, and keeps its others. There is no result for a
/// text that is no config.
pub fn with_plugin(text: &str, entry: &Map<String, Value>) -> Option<String> {
    let masked = variables::mask(text);
    let parsed = parse_to_ast(
        &masked,
        &CollectOptions::default(),
        &ParseOptions::default(),
    );
    let root = parsed.ok()?.value?;
    let config = root.as_object()?;
    let line = Value::from(entry.clone()).to_string();
    let Some(plugins) = config.get("plugins") else {
        let list = list_of(text, config, &line);
        return Some(with_property(text, config, "plugins", &list));
    };

    let plugins = plugins.value.as_array()?;
    let has_path = |object: &&Object| {
        let path = object.get_string("path");
        path.is_some_and(|path| entry["path"] == path.value.trim_start_matches("./"))
    };
    let Some(old) = plugins
        .elements
        .iter()
        .filter_map(Node::as_object)
        .find(has_path)
    else {
        let last = plugins.elements.last().map(span);
        return Some(with_item(text, span(plugins), last, &line));
    };
    // Each edit moves what comes after it, so the text is read again for the next.
    for (key, value) in entry.iter().filter(|(key, _)| *key != "path") {
        let edited = with_property(text, old, key, &value.to_string());
        if edited != text {
            return with_plugin(&edited, entry);
        }
    }
    Some(text.into())
}

/// A list of one item, which has a line of its own if the config's keys do.
fn list_of(text: &str, config: &Object, item: &str) -> String {
    let last = config.properties.last();
    match last.and_then(|last| indent_at_end(&text[config.start()..last.start()])) {
        Some(indent) => format!(
            "[{indent}{}{item}{indent}]",
            indent.trim_matches(['\r', '\n'])
        ),
        None => format!("[{item}]"),
    }
}

/// The line break and the spaces in which a text ends.
fn indent_at_end(text: &str) -> Option<&str> {
    let gap = &text[text.trim_end().len()..];
    let line_break = gap.rfind("\r\n").or(gap.rfind('\n'))?;
    Some(&gap[line_break..])
}

fn with_property(text: &str, object: &Object, key: &str, value: &str) -> String {
    if let Some(property) = object.get(key) {
        let mut edited = text.to_owned();
        edited.replace_range(span(&property.value), value);
        return edited;
    }
    let last = object.properties.last().map(span);
    with_item(text, span(object), last, &format!("\"{key}\": {value}"))
}

/// Adds an item to a list or an object, on a line of its own if the last one has that.
fn with_item(text: &str, around: Range<usize>, last: Option<Range<usize>>, item: &str) -> String {
    let mut edited = text.to_owned();
    let Some(last) = last else {
        edited.insert_str(around.start + 1, item);
        return edited;
    };
    let Some(indent) = indent_at_end(&text[around.start..last.start]) else {
        edited.insert_str(last.end, &format!(", {item}"));
        return edited;
    };
    // A comment at the end of the last item's line stays with that item.
    let rest_of_line = text[last.end..around.end]
        .lines()
        .next()
        .unwrap_or_default();
    if let Some((comma, _)) = rest_of_line.split_once("//")
        && matches!(comma.trim(), "" | ",")
    {
        edited.insert_str(last.end + rest_of_line.len(), &format!("{indent}{item}"));
        if comma.trim().is_empty() {
            edited.insert(last.end, ',');
        }
    } else {
        edited.insert_str(last.end, &format!(",{indent}{item}"));
    }
    edited
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_entry_goes_in_and_all_else_stays() {
        let entry = json!({ "path": "a.wasm", "sha256": "new" });
        for (text, expected) in [
            ("{}", r#"{"plugins": [ENTRY]}"#),
            (
                r#"{ "depth": ${D} }"#,
                r#"{ "depth": ${D}, "plugins": [ENTRY] }"#,
            ),
            (
                "{\r\n\t\"depth\": 1 // deep\r\n}",
                "{\r\n\t\"depth\": 1, // deep\r\n\t\"plugins\": [\r\n\t\tENTRY\r\n\t]\r\n}",
            ),
            (
                "{ \"plugins\": [\n  /* é */\n  { \"name\": \"pdf\" },\n] }",
                "{ \"plugins\": [\n  /* é */\n  { \"name\": \"pdf\" },\n  ENTRY,\n] }",
            ),
            (
                r#"{ "plugins": [{ "path": "./a.wasm", "sha256": "old", "options": { "k": "${K}" } }] }"#,
                r#"{ "plugins": [{ "path": "./a.wasm", "sha256": "new", "options": { "k": "${K}" } }] }"#,
            ),
            (
                r#"{ "plugins": [{ "path": "a.wasm" }] }"#,
                r#"{ "plugins": [{ "path": "a.wasm", "sha256": "new" }] }"#,
            ),
        ] {
            let expected = expected.replace("ENTRY", &entry.to_string());
            assert_eq!(
                with_plugin(text, entry.as_object().unwrap()),
                Some(expected)
            );
        }
    }
}
