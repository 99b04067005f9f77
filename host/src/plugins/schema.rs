//! Checks the names and schemas that a plugin gives. One unusual schema can make a client drop
//! every tool of a server.

use scout_model::text::shorten;
use serde_json::Value;

use super::error::{LoadError, SchemaProblem};

const LONGEST_NAME: usize = 64;
/// For a tool's description and schema together.
const MOST_BYTES: usize = 16 << 10;
const REFUSED_KEYWORDS: [&str; 5] = ["$ref", "$defs", "anyOf", "oneOf", "allOf"];

pub fn check_name(what: &'static str, name: &str) -> Result<(), LoadError> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    if (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_allowed) {
        return Ok(());
    }
    let name = shorten(name, 80);
    Err(LoadError::BadName { what, name })
}

/// Gives the schema, parsed.
pub fn check_tool(name: &str, description: &str, schema: &str) -> Result<Value, LoadError> {
    check_name("tool", name)?;
    let tool = name.to_owned();
    if description.trim().is_empty() || description.len() + schema.len() > MOST_BYTES {
        return Err(LoadError::BadDescription { tool });
    }
    parse(schema).map_err(|problem| LoadError::BadSchema { tool, problem })
}

fn parse(schema: &str) -> Result<Value, SchemaProblem> {
    let schema: Value =
        serde_json::from_str(schema).map_err(|error| SchemaProblem::NotJson(error.to_string()))?;
    if schema["type"] != "object" {
        return Err(SchemaProblem::NotAnObject);
    }
    check_value(&schema)?;
    Ok(schema)
}

fn check_value(schema: &Value) -> Result<(), SchemaProblem> {
    for keyword in REFUSED_KEYWORDS {
        if schema.get(keyword).is_some() {
            return Err(SchemaProblem::Keyword(keyword));
        }
    }
    let format = schema["format"].as_str().unwrap_or_default();
    if format.starts_with("uint") {
        return Err(SchemaProblem::UnsignedFormat);
    }
    match schema["type"].as_str() {
        Some("object") => {
            let properties = schema["properties"].as_object();
            for property in properties.ok_or(SchemaProblem::NoProperties)?.values() {
                check_value(property)?;
            }
            Ok(())
        }
        Some("array") => check_value(schema.get("items").ok_or(SchemaProblem::NoItems)?),
        Some("string" | "number" | "integer" | "boolean") => Ok(()),
        _ => Err(SchemaProblem::NoSingleType),
    }
}

#[cfg(test)]
mod tests {
    use super::SchemaProblem::*;
    use super::*;

    #[test]
    fn schemas_that_break_clients_are_refused() {
        for (property, expected) in [
            (r#"{"type": "array", "items": {"type": "string"}}"#, None),
            (r##"{"$ref": "#/a"}"##, Some(Keyword("$ref"))),
            (r#"{"anyOf": []}"#, Some(Keyword("anyOf"))),
            (r#"{"type": ["string", "null"]}"#, Some(NoSingleType)),
            (r#"{"format": "uint32"}"#, Some(UnsignedFormat)),
            (r#"{"type": "array"}"#, Some(NoItems)),
            (r#"{"type": "array", "items": {}}"#, Some(NoSingleType)),
            (r#"{"type": "object"}"#, Some(NoProperties)),
        ] {
            let schema = format!(r#"{{"type": "object", "properties": {{"a": {property}}}}}"#);
            assert_eq!(parse(&schema).err(), expected, "{property}");
        }
        assert_eq!(parse(r#"{"type": "string"}"#), Err(NotAnObject));
    }

    #[test]
    fn a_name_is_short_and_plain() {
        let longest = "a".repeat(LONGEST_NAME);
        for name in ["a", "Read_page-2", &longest] {
            assert!(check_name("tool", name).is_ok(), "{name}");
        }
        for name in ["", "a b", "größe", &format!("{longest}a")] {
            assert!(check_name("tool", name).is_err(), "{name}");
        }
    }
}
