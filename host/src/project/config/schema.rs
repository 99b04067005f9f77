//! The config's JSON Schema, from which editors complete it.

pub const CONFIG_SCHEMA: &str = include_str!("schema.json");

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::{Value, json};

    use super::*;
    use crate::project::config::Config;

    /// Scout lists the keys that it knows when it meets one that it does not.
    fn known_keys(config: Value) -> BTreeSet<String> {
        let error = serde_json::from_value::<Config>(config)
            .unwrap_err()
            .to_string();
        let (_, expected) = error.split_once("expected").unwrap();
        expected
            .split('`')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect()
    }

    #[test]
    fn each_object_has_the_keys_that_scout_reads() {
        let schema: Value = serde_json::from_str(CONFIG_SCHEMA).unwrap();
        let odd = json!({ "?": 0 });
        for (pointer, config) in [
            ("", odd.clone()),
            ("/properties/webServer", json!({ "webServer": odd })),
            (
                "/properties/httpCredentials",
                json!({ "httpCredentials": odd }),
            ),
            ("/properties/reset", json!({ "reset": odd })),
            ("/properties/ignore", json!({ "ignore": odd })),
            ("/properties/contexts/items", json!({ "contexts": [odd] })),
            ("/properties/plugins/items", json!({ "plugins": [odd] })),
            ("/definitions/auth", json!({ "auth": odd })),
            ("/definitions/step", json!({ "auth": { "steps": [odd] } })),
            ("/definitions/viewport", json!({ "viewport": odd })),
        ] {
            let described = schema.pointer(pointer).unwrap()["properties"].as_object();
            let described: BTreeSet<String> = described.unwrap().keys().cloned().collect();
            assert_eq!(described, known_keys(config), "{pointer}");
        }
    }

    #[test]
    fn each_default_is_scouts_own() {
        let schema: Value = serde_json::from_str(CONFIG_SCHEMA).unwrap();
        let mut defaults = json!({});
        for (key, property) in schema["properties"].as_object().unwrap() {
            // Scout keeps the locale unset, since a baseline of the first edition had none.
            if let Some(default) = property.get("default").filter(|_| key != "locale") {
                defaults[key] = default.clone();
            }
        }
        let config: Config = serde_json::from_value(defaults).unwrap();
        assert_eq!(config, Config::default());
    }
}
