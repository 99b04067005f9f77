//! A kind of file for Scout to upload.

use scout_sdk::Result;
use scout_sdk::fixture::{Fixture, padding};

struct Kind;

impl Fixture for Kind {
    const KIND: &str = "note";
    const MIME_TYPES: &[&str] = &["application/x-note"];

    fn generate(seed: u64, size: Option<usize>) -> Result<Vec<u8>> {
        let mut file = format!("note file {seed}\n").into_bytes();
        // Pad with whatever readers of your format skip.
        file.resize(file.len() + padding(file.len(), size)?, b'\n');
        Ok(file)
    }
}

scout_sdk::export_fixture!(Kind);
