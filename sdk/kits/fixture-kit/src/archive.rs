//! Writes ZIP archives of an exact size.

use std::io::{Cursor, Write};

use scout_sdk::Result;
use scout_sdk::fixture::padding;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::filler::BLANK_LINE;

const FILLER_PATH: &str = "padding.txt";

/// An uncompressed archive of `members`, each given as its path and its text.
///
/// A last member, `padding.txt`, is as long as `size` demands.
pub fn build(members: &[(&str, &str)], size: Option<usize>) -> Result<Vec<u8>> {
    let smallest = write(members, 0, Vec::new())?.len();
    let missing = padding(smallest, size)?;
    write(members, missing, Vec::with_capacity(smallest + missing))
}

/// Writes the archive into `buffer`, with `missing` bytes of filler.
fn write(members: &[(&str, &str)], mut missing: usize, buffer: Vec<u8>) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(buffer));
    for (path, text) in members {
        archive.start_file(*path, options)?;
        archive.write_all(text.as_bytes())?;
    }
    archive.start_file(FILLER_PATH, options)?;
    let block = BLANK_LINE.repeat(1024);
    while missing > 0 {
        missing -= archive.write(&block[..missing.min(block.len())])?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use zip::ZipArchive;

    use super::*;

    #[test]
    fn an_archive_of_any_size_keeps_its_members() {
        for size in [300, 301, 200_000] {
            let file = build(&[("a.txt", "hello")], Some(size)).unwrap();
            assert_eq!(file.len(), size);
            let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
            let member = archive.by_name("a.txt").unwrap();
            assert_eq!(std::io::read_to_string(member).unwrap(), "hello");
        }
    }
}
