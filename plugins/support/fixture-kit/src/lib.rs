//! What the built-in fixtures share: a picture, sample records, and ways to reach an exact size.

pub mod archive;
pub mod picture;

use scout_sdk::Result;
use scout_sdk::fixture::padding;

/// A row of sample data.
pub struct Item {
    pub id: u64,
    pub name: &'static str,
    pub quantity: u64,
}

/// Three rows that depend on the seed. Each row has the same length for every seed.
pub fn items(seed: u64) -> [Item; 3] {
    let item = |id, name| Item {
        id,
        name,
        quantity: 10 + (seed % 90 + id * 7) % 90,
    };
    [item(1, "Compass"), item(2, "Lantern"), item(3, "Blanket")]
}

/// `head`, then as much of `filler`, repeated, as makes the file `size` long, then `tail`.
pub fn stretch(head: &[u8], filler: &[u8], tail: &[u8], size: Option<usize>) -> Result<Vec<u8>> {
    let missing = padding(head.len() + tail.len(), size)?;
    // One allocation: a vector that doubles would not fit 100 MiB into a guest's memory.
    let mut file = Vec::with_capacity(head.len() + missing + tail.len());
    file.extend_from_slice(head);
    fill(&mut file, filler, missing);
    file.extend_from_slice(tail);
    Ok(file)
}

/// Appends `length` bytes of `filler`, repeated.
pub fn fill(file: &mut Vec<u8>, filler: &[u8], length: usize) {
    let (start, end) = (file.len(), file.len() + length);
    file.extend_from_slice(&filler[..filler.len().min(length)]);
    while file.len() < end {
        let more = (file.len() - start).min(end - file.len());
        file.extend_from_within(start..start + more);
    }
}

/// White space in lines of ordinary length.
pub const BLANK_LINE: &[u8] = b"                                                               \n";

/// An XML document lengthened by white space, with a comment every 64 KiB: libxml2 refuses a text node of over 10 MB.
pub fn xml(head: &str, tail: &str, size: Option<usize>) -> Result<Vec<u8>> {
    let block = [&BLANK_LINE.repeat(1024)[..], b"<!-- -->"].concat();
    let missing = padding(head.len() + tail.len(), size)?;
    let mut rest = Vec::new();
    fill(&mut rest, BLANK_LINE, missing % block.len());
    rest.extend_from_slice(tail.as_bytes());
    stretch(head.as_bytes(), &block, &rest, size)
}
