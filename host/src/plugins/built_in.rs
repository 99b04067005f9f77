//! The plugins and the SDK that the build script embeds.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::code::Code;
use super::description::Description;
use super::error::LoadError;

pub struct BuiltIn {
    pub name: &'static str,
    hash: &'static str,
    bytes: &'static [u8],
}

// This defines `PLUGINS`, and `SDK`: the path and the text of each file that a scaffold vendors.
include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// What each plugin answers when asked what it is, so that a first start need not compile them all
/// to ask. `make reference` writes the file, and a test fails when it is stale. A plugin that is
/// not in it is asked, and so are all of them if its format is out of date.
static DESCRIPTIONS: LazyLock<BTreeMap<String, Description>> =
    LazyLock::new(|| serde_json::from_str(include_str!("built_in.json")).unwrap_or_default());

impl BuiltIn {
    pub fn load(&self) -> Result<(Arc<Code>, Description), LoadError> {
        let code = self.code();
        let description = match DESCRIPTIONS.get(self.name) {
            Some(description) => description.clone(),
            None => code.describe(self.name)?,
        };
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
        let mut given = BTreeMap::new();
        for plugin in PLUGINS {
            let description = plugin.code().describe_afresh(plugin.name).unwrap();
            given.insert(plugin.name.to_owned(), description);
        }
        if std::env::var_os("WRITE_REFERENCE").is_some() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/plugins/built_in.json");
            std::fs::write(path, serde_json::to_string_pretty(&given).unwrap() + "\n").unwrap();
        } else {
            assert!(
                given == *DESCRIPTIONS,
                "built_in.json is stale; run `make reference`"
            );
        }
    }
}
