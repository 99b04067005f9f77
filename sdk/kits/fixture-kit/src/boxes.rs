//! Writes the boxes of the ISO base media format, which MP4 and AVIF files are made of.

use scout_sdk::Result;
use scout_sdk::fixture::padding;

use crate::filler::stretch;

/// The bytes that a box's length and name take.
pub const HEADER_LENGTH: usize = 8;

pub fn boxed(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&header(name, content.len())[..], &content].concat()
}

/// A box whose content begins with a version and three bytes of flags.
pub fn versioned(name: &[u8; 4], version: u8, flags: u8, parts: &[&[u8]]) -> Vec<u8> {
    boxed(name, &[&[version, 0, 0, flags], &parts.concat()])
}

pub fn words(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_be_bytes())
        .collect()
}

pub fn half_words(numbers: &[u16]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_be_bytes())
        .collect()
}

/// Says what a track or a file's items are, such as `vide` or `pict`.
pub fn handler(kind: &[u8; 4]) -> Vec<u8> {
    // Three reserved words and an empty name follow the kind.
    versioned(b"hdlr", 0, 0, &[&words(&[0]), kind, &[0; 13]])
}

/// Ends a file with a `free` box, which readers skip, and which is as long as `size` demands.
pub fn lengthened(boxes: &[u8], size: Option<usize>) -> Result<Vec<u8>> {
    let missing = padding(boxes.len() + HEADER_LENGTH, size)?;
    stretch(
        &[boxes, &header(b"free", missing)].concat(),
        &[0],
        &[],
        size,
    )
}

fn header(name: &[u8; 4], content_length: usize) -> Vec<u8> {
    [
        ((HEADER_LENGTH + content_length) as u32).to_be_bytes(),
        *name,
    ]
    .concat()
}
