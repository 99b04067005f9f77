//! The plugins and the SDK that the build script embeds.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::Result;

use super::plugin::{Code, Description};

pub struct BuiltIn {
    pub name: &'static str,
    hash: &'static str,
    bytes: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// What each plugin answers when asked what it is, so that a first start need not compile them all to ask.
/// `make reference` writes the file, and a test fails when it is stale.
static DESCRIPTIONS: LazyLock<BTreeMap<String, Description>> =
    LazyLock::new(|| serde_json::from_str(include_str!("built_in.json")).unwrap_or_default());

impl BuiltIn {
    pub fn load(&self) -> Result<(Arc<Code>, Description)> {
        let code = self.code();
        let description = DESCRIPTIONS
            .get(self.name)
            .cloned()
            .map_or_else(|| code.describe(self.name), Ok)?;
        Ok((code, description))
    }

    fn code(&self) -> Arc<Code> {
        Code::new(self.hash.into(), self.bytes.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_descriptions_are_those_that_the_plugins_give() {
        let describe = |plugin: &BuiltIn| {
            (
                plugin.name.to_owned(),
                plugin.code().describe(plugin.name).unwrap(),
            )
        };
        let given: BTreeMap<String, Description> = PLUGINS.iter().map(describe).collect();
        if std::env::var_os("WRITE_REFERENCE").is_some() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/sandbox/built_in.json");
            std::fs::write(path, serde_json::to_string_pretty(&given).unwrap() + "\n").unwrap();
        } else {
            assert!(
                given == *DESCRIPTIONS,
                "built_in.json is stale; run `make reference`"
            );
        }
    }
}
