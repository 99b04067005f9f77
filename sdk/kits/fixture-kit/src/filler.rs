//! Lengthens a file to an exact size by repeating a filler.

use scout_sdk::Result;
use scout_sdk::fixture::padding;

/// A filler of white space that keeps lines to an ordinary length.
pub const BLANK_LINE: &[u8] = b"                                                               \n";

/// Joins `head` and `tail` with as much of `filler`, repeated, as makes the file `size` long.
pub fn stretch(head: &[u8], filler: &[u8], tail: &[u8], size: Option<usize>) -> Result<Vec<u8>> {
    let missing = padding(head.len() + tail.len(), size)?;
    // The file is allocated once, because a vector that grows by doubling would not fit 100 MiB
    // into a plugin's memory.
    let mut file = Vec::with_capacity(head.len() + missing + tail.len());
    file.extend_from_slice(head);
    fill(&mut file, filler, missing);
    file.extend_from_slice(tail);
    Ok(file)
}

/// Appends `length` bytes of `filler`, repeated.
pub fn fill(file: &mut Vec<u8>, filler: &[u8], length: usize) {
    let start = file.len();
    let end = start + length;
    file.extend_from_slice(&filler[..filler.len().min(length)]);
    // Each pass copies all the filler so far, so even a large file takes few passes.
    while file.len() < end {
        let more = (file.len() - start).min(end - file.len());
        file.extend_from_within(start..start + more);
    }
}

/// Joins the two parts of an XML document with as much white space as makes it `size` long.
///
/// A comment follows every 64 KiB, because libxml2 refuses a text node of over 10 MB.
pub fn xml(head: &str, tail: &str, size: Option<usize>) -> Result<Vec<u8>> {
    let block = [&BLANK_LINE.repeat(1024)[..], b"<!-- -->"].concat();
    let missing = padding(head.len() + tail.len(), size)?;
    // Only whole blocks are repeated, so that no comment is cut short.
    let mut ending = Vec::new();
    fill(&mut ending, BLANK_LINE, missing % block.len());
    ending.extend_from_slice(tail.as_bytes());
    stretch(head.as_bytes(), &block, &ending, size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_filler_is_repeated_and_cut_to_reach_the_size() {
        for (size, expected) in [
            (None, Some("[]")),
            (Some(1), None),
            (Some(2), Some("[]")),
            (Some(4), Some("[ab]")),
            (Some(13), Some("[abcabcabcab]")),
        ] {
            let file = stretch(b"[", b"abc", b"]", size).ok();
            assert_eq!(file.as_deref(), expected.map(str::as_bytes), "{size:?}");
        }
    }

    #[test]
    fn no_size_cuts_a_comment_short() {
        // With 7 bytes of tags, the first comment would take the sizes 65,544 to 65,551.
        for (size, comments) in [(7, 0), (65_547, 0), (65_551, 1), (140_000, 2)] {
            let file = String::from_utf8(xml("<a>", "</a>", Some(size)).unwrap()).unwrap();
            assert_eq!(file.len(), size);
            let markup: String = file.split_whitespace().collect();
            assert_eq!(markup, format!("<a>{}</a>", "<!---->".repeat(comments)));
        }
    }
}
