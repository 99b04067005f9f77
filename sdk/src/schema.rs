//! Turns a tool's input type into the flat JSON Schema that every MCP client accepts.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

/// The type's doc comment and its schema.
pub fn of<T: JsonSchema>() -> (String, String) {
    let mut settings = SchemaSettings::default();
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    settings.transforms.clear();
    let mut schema = settings
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    flatten(&mut schema);
    let description = schema
        .as_object_mut()
        .and_then(|root| root.shift_remove("description"));
    (
        description
            .as_ref()
            .and_then(Value::as_str)
            .unwrap_or_default()
            .to_owned(),
        schema.to_string(),
    )
}

fn flatten(schema: &mut Value) {
    let Some(object) = schema.as_object_mut() else {
        return;
    };
    for union in ["anyOf", "oneOf"] {
        let Some(Value::Array(mut choices)) = object.shift_remove(union) else {
            continue;
        };
        choices.retain(|choice| choice["type"] != "null");
        choices.iter_mut().for_each(flatten);
        // An enum with documented variants is a union of constants.
        let constants: Option<Vec<Vec<Value>>> = choices
            .iter()
            .map(|choice| {
                choice
                    .get("const")
                    .map(|one| vec![one.clone()])
                    .or_else(|| choice["enum"].as_array().cloned())
            })
            .collect();
        if let Some(constants) = constants {
            object.insert("type".into(), json!("string"));
            object.insert("enum".into(), json!(constants.concat()));
        } else if let [Value::Object(only)] = &choices[..] {
            for (key, value) in only {
                object.entry(key).or_insert_with(|| value.clone());
            }
        } else {
            object.insert(union.into(), json!(choices));
        }
    }
    if let Some(Value::Array(types)) = object.get("type") {
        let first = types
            .iter()
            .find(|name| *name != "null")
            .cloned()
            .unwrap_or_default();
        object.insert("type".into(), first);
    }
    if let Some(Value::Array(values)) = object.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::String(description)) = object.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    let is_number = object
        .get("type")
        .is_some_and(|name| name == "integer" || name == "number");
    object.retain(|key, value| match key.as_str() {
        "title" => false,
        "format" => !is_number,
        "minimum" => *value != 0,
        "default" => !value.is_null() && *value != false,
        _ => true,
    });
    if object.get("type").is_some_and(|name| name == "object") {
        let properties = object.entry("properties").or_insert_with(|| json!({}));
        properties
            .as_object_mut()
            .into_iter()
            .flat_map(|all| all.values_mut())
            .for_each(flatten);
    }
    object.get_mut("items").into_iter().for_each(flatten);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(JsonSchema)]
    #[allow(dead_code)]
    enum Speed {
        /// Documented.
        Fast,
        Slow,
    }

    /// Two
    /// lines.
    #[derive(JsonSchema)]
    #[allow(dead_code)]
    struct Input {
        /// How many.
        count: Option<u32>,
        speed: Option<Speed>,
        title: Vec<u64>,
    }

    #[test]
    fn options_unions_and_number_formats_are_flattened() {
        let (description, schema) = of::<Input>();
        assert_eq!(description, "Two lines.");
        let expected = json!({ "type": "object", "required": ["title"], "properties": {
            "count": { "type": "integer", "description": "How many." },
            "speed": { "type": "string", "enum": ["Slow", "Fast"] },
            "title": { "type": "array", "items": { "type": "integer" } },
        } });
        assert_eq!(serde_json::from_str::<Value>(&schema).unwrap(), expected);
    }
}
