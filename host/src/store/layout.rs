//! Lays JSON out for diffs: each record of a list has a line of its own.

use serde_json::Value;

/// An object this deep stays on one line, whatever it holds.
const FLAT_DEPTH: usize = 4;

/// An item of a list, or a field of an object.
struct Member<'a> {
    name: Option<&'a str>,
    value: &'a Value,
}

pub fn lay_out(document: &Value) -> String {
    let mut text = String::new();
    write_value(document, 0, &mut text);
    text.push('\n');
    text
}

fn write_value(value: &Value, depth: usize, text: &mut String) {
    match value {
        Value::Array(items) if is_list_of_records(value) => {
            let members = items.iter().map(|value| Member { name: None, value });
            text.push('[');
            write_members(members, depth, text);
            text.push(']');
        }
        Value::Object(fields)
            if depth == 0 || (depth < FLAT_DEPTH && fields.values().any(is_list_of_records)) =>
        {
            let members = fields.iter().map(|(name, value)| Member {
                name: Some(name),
                value,
            });
            text.push('{');
            write_members(members, depth, text);
            text.push('}');
        }
        _ => text.push_str(&value.to_string()),
    }
}

/// Writes each member on a line, and starts the line of the closing bracket.
fn write_members<'a>(members: impl Iterator<Item = Member<'a>>, depth: usize, text: &mut String) {
    for (index, member) in members.enumerate() {
        if index > 0 {
            text.push(',');
        }
        start_line(depth + 1, text);
        if let Some(name) = member.name {
            text.push_str(&format!("{}: ", Value::from(name)));
        }
        write_value(member.value, depth + 1, text);
    }
    start_line(depth, text);
}

fn start_line(depth: usize, text: &mut String) {
    text.push('\n');
    text.push_str(&"  ".repeat(depth));
}

fn is_list_of_records(value: &Value) -> bool {
    let first = value.as_array().and_then(|items| items.first());
    first.is_some_and(Value::is_object)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_record_has_a_line() {
        let cases: [(Value, &[&str]); 3] = [
            (
                json!({ "a\"": [1, 2], "b": [], "c": { "d": 1 } }),
                &[
                    "{",
                    r#"  "a\"": [1,2],"#,
                    r#"  "b": [],"#,
                    r#"  "c": {"d":1}"#,
                    "}",
                ],
            ),
            (
                json!({ "a": [{ "b": 1 }, { "b": [2] }] }),
                &[
                    "{",
                    r#"  "a": ["#,
                    r#"    {"b":1},"#,
                    r#"    {"b":[2]}"#,
                    "  ]",
                    "}",
                ],
            ),
            (
                json!({ "a": [{ "b": [{ "c": [{ "d": 1 }] }] }] }),
                &[
                    "{",
                    r#"  "a": ["#,
                    "    {",
                    r#"      "b": ["#,
                    r#"        {"c":[{"d":1}]}"#,
                    "      ]",
                    "    }",
                    "  ]",
                    "}",
                ],
            ),
        ];
        for (document, lines) in cases {
            assert_eq!(lay_out(&document), lines.join("\n") + "\n");
        }
    }
}
