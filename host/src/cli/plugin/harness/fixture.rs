//! Tests a fixture plugin: its files repeat, are of their declared type, and hit any size.

use infer::MatcherType;
use scout_model::error::Result;
use scout_model::text::digest;

use super::cases::Tested;
use crate::plugins::{FixtureKind, Plugin};

const SEED: u64 = 1;
/// Each is added to the size of the plugin's usual file, to give a size that it must hit.
const EXTRA_BYTES: [u64; 4] = [0, 1, 255, 1 << 20];

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum FixtureFailure {
    #[error("two calls gave different bytes")]
    Unrepeatable,
    #[error("the file is empty")]
    Empty,
    /// They have the signature of a type that the plugin does not declare.
    #[error("the bytes are {0}")]
    OtherType(&'static str),
    #[error("the bytes lack that type's signature")]
    NoSignature,
}

pub fn test(kind: &FixtureKind, plugin: &Plugin, more_sizes: &[u64]) -> Vec<Tested> {
    let usual = plugin.generate(SEED, None).unwrap_or_default();
    let mime_type = kind.mime_types.first().map_or("", String::as_str);
    let mut tests = vec![
        Tested::new("same bytes twice", repeats(plugin, None)),
        Tested::new(
            format!("is {mime_type}"),
            is_declared(&usual, kind).map_err(Into::into),
        ),
    ];
    let sizes = EXTRA_BYTES.map(|extra| usual.len() as u64 + extra);
    for &size in sizes.iter().chain(more_sizes) {
        tests.push(Tested::new(
            format!("exactly {size} bytes"),
            repeats(plugin, Some(size)),
        ));
    }
    tests
}

/// `generate` itself refuses a file of the wrong size.
fn repeats(plugin: &Plugin, size: Option<u64>) -> Result<()> {
    let first = digest(plugin.generate(SEED, size)?);
    let second = digest(plugin.generate(SEED, size)?);
    if first != second {
        return Err(FixtureFailure::Unrepeatable.into());
    }
    Ok(())
}

fn is_declared(bytes: &[u8], kind: &FixtureKind) -> Result<(), FixtureFailure> {
    if bytes.is_empty() {
        return Err(FixtureFailure::Empty);
    }
    let mut declared = kind.mime_types.iter();
    let Some(found) = infer::get(bytes) else {
        if declared.any(|mime_type| has_signature(mime_type)) {
            return Err(FixtureFailure::NoSignature);
        }
        return Ok(());
    };
    // Text formats have no signature to go by, and many formats share that of a zip file.
    let is_telling = found.matcher_type() != MatcherType::Text && found.extension() != "zip";
    if is_telling && !declared.any(|mime_type| mime_type == found.mime_type()) {
        return Err(FixtureFailure::OtherType(found.mime_type()));
    }
    Ok(())
}

fn has_signature(mime_type: &str) -> bool {
    infer::is_mime_supported(mime_type)
        && !mime_type.starts_with("text/")
        && !mime_type.contains("zip")
}
