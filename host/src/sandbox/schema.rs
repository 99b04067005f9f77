//! Checks what a plugin says about itself. One unusual schema can make a client drop every tool of a server.

use anyhow::Result;
use serde_json::Value;

use crate::model::text::shorten;
use crate::{refusal, refuse};

const LARGEST: usize = 16 << 10;

pub fn check_name(what: &str, name: &str) -> Result<()> {
    if !(1..=64).contains(&name.len())
        || !name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    {
        refuse!("its {what} is named {:?}", shorten(name, 80); "use 1 to 64 letters, digits, _ and -");
    }
    Ok(())
}

pub fn check_tool(name: &str, description: &str, schema: &str) -> Result<Value> {
    check_name("tool", name)?;
    let invalid = |problem: &str| refusal!("the input schema of tool {name} {problem}"; "use a flat object whose properties each have one type");
    if description.trim().is_empty() || description.len() + schema.len() > LARGEST {
        refuse!("tool {name} has no description, or its description and schema exceed 16 KiB"; "describe it in a sentence or two");
    }
    let schema: Value =
        serde_json::from_str(schema).map_err(|error| invalid(&format!("is not JSON: {error}")))?;
    match problem(&schema) {
        _ if schema["type"] != "object" => Err(invalid("is not of type object")),
        Some(problem) => Err(invalid(&problem)),
        None => Ok(schema),
    }
}

fn problem(schema: &Value) -> Option<String> {
    if let Some(keyword) = ["$ref", "$defs", "anyOf", "oneOf", "allOf"]
        .into_iter()
        .find(|keyword| schema.get(keyword).is_some())
    {
        return Some(format!("uses {keyword}"));
    }
    if schema["format"]
        .as_str()
        .is_some_and(|format| format.starts_with("uint"))
    {
        return Some("uses a uint format".into());
    }
    match (
        schema["type"].as_str(),
        schema["properties"].as_object(),
        schema.get("items"),
    ) {
        (Some("object"), Some(properties), _) => properties.values().find_map(problem),
        (Some("object"), None, _) => Some("has an object without `properties`".into()),
        (Some("array"), _, items) => {
            items.map_or(Some("has an array without `items`".into()), problem)
        }
        (Some("string" | "number" | "integer" | "boolean"), ..) => None,
        _ => Some("has a value without a single type".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schemas_that_break_clients_are_refused() {
        for (property, expected) in [
            (r##"{"$ref": "#/a"}"##, "uses $ref"),
            (r#"{"anyOf": []}"#, "uses anyOf"),
            (r#"{"type": ["string", "null"]}"#, "single type"),
            (r#"{"type": "integer", "format": "uint32"}"#, "uint"),
            (r#"{"type": "array"}"#, "`items`"),
            (r#"{"type": "object"}"#, "`properties`"),
        ] {
            let schema = format!(r#"{{"type": "object", "properties": {{"a": {property}}}}}"#);
            let error = check_tool("t", "Does it.", &schema)
                .unwrap_err()
                .to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
