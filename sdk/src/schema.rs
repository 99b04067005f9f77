//! Turns a tool's input type into the flat JSON Schema that every MCP client accepts.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

type Schema = Map<String, Value>;

/// What agents are told about a tool.
pub struct Described {
    /// The doc comment of its input's type.
    pub description: String,
    /// JSON.
    pub schema: String,
}

pub fn of<T: JsonSchema>() -> Described {
    let mut settings = SchemaSettings::default();
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    settings.transforms.clear();
    let generator = settings.into_generator();
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    flatten(&mut schema);

    let mut description = String::new();
    if let Some(root) = schema.as_object_mut()
        && let Some(Value::String(text)) = root.shift_remove("description")
    {
        description = text;
    }
    Described {
        description,
        schema: schema.to_string(),
    }
}

fn flatten(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    flatten_union(schema, "anyOf");
    flatten_union(schema, "oneOf");
    remove_null(schema);
    remove_noise(schema);
    if has_type(schema, "object") {
        let properties = schema.entry("properties").or_insert_with(|| json!({}));
        if let Value::Object(properties) = properties {
            for property in properties.values_mut() {
                flatten(property);
            }
        }
    }
    if let Some(items) = schema.get_mut("items") {
        flatten(items);
    }
}

/// Replaces a union where it is an `Option`, or an enum with documented variants. Any other stays,
/// and Scout then refuses the tool.
fn flatten_union(schema: &mut Schema, keyword: &str) {
    let Some(Value::Array(mut choices)) = schema.shift_remove(keyword) else {
        return;
    };
    choices.retain(|choice| choice["type"] != "null");
    for choice in &mut choices {
        flatten(choice);
    }
    if let Some(constants) = constants(&choices) {
        schema.insert("type".into(), json!("string"));
        schema.insert("enum".into(), Value::Array(constants));
    } else if let [Value::Object(only)] = &choices[..] {
        for (key, value) in only {
            schema.entry(key).or_insert_with(|| value.clone());
        }
    } else {
        schema.insert(keyword.into(), Value::Array(choices));
    }
}

/// All of the values that a union allows, if each of its choices lists its own.
fn constants(choices: &[Value]) -> Option<Vec<Value>> {
    let mut constants = Vec::new();
    for choice in choices {
        match choice.get("const") {
            Some(constant) => constants.push(constant.clone()),
            None => constants.extend_from_slice(choice["enum"].as_array()?),
        }
    }
    Some(constants)
}

/// An optional field is one that is not required, and need not allow `null` as well.
fn remove_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get("type") {
        let first = types.iter().find(|name| *name != "null").cloned();
        schema.insert("type".into(), first.unwrap_or_default());
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
}

/// Removes what tells an agent nothing, and the formats of numbers, which some clients refuse.
fn remove_noise(schema: &mut Schema) {
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    let is_number = has_type(schema, "integer") || has_type(schema, "number");
    schema.retain(|key, value| match key.as_str() {
        "title" => false,
        "format" => !is_number,
        "minimum" => *value != 0,
        "default" => !value.is_null() && *value != false,
        _ => true,
    });
}

fn has_type(schema: &Schema, wanted: &str) -> bool {
    schema.get("type").is_some_and(|name| name == wanted)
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
        let Described {
            description,
            schema,
        } = of::<Input>();
        assert_eq!(description, "Two lines.");
        let expected = json!({ "type": "object", "required": ["title"], "properties": {
            "count": { "type": "integer", "description": "How many." },
            "speed": { "type": "string", "enum": ["Slow", "Fast"] },
            "title": { "type": "array", "items": { "type": "integer" } },
        } });
        assert_eq!(serde_json::from_str::<Value>(&schema).unwrap(), expected);
    }
}
