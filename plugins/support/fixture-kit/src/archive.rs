//! ZIP archives of an exact size, which is also what DOCX and XLSX files are.

use std::io::{Cursor, Write};

use scout_sdk::Result;
use scout_sdk::fixture::padding;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// An uncompressed archive of `members`, followed by a member `filler` that is as long as `size` demands.
pub fn build(members: &[(&str, &str)], filler: &str, size: Option<usize>) -> Result<Vec<u8>> {
    let smallest = write(members, filler, 0, 0)?.len();
    let missing = padding(smallest, size)?;
    write(members, filler, missing, smallest + missing)
}

/// An Office Open XML package whose main part is the first of `parts`, each given as path, content type and XML.
///
/// The filler is a part of its own that nothing refers to. Readers skip it, whereas XML parsers limit the length
/// of white space.
pub fn office(parts: &[(&str, &str, &str)], size: Option<usize>) -> Result<Vec<u8>> {
    let overrides: String = (parts.iter().filter(|(_, kind, _)| !kind.is_empty()))
        .map(|(path, kind, _)| {
            format!(r#"<Override PartName="/{path}" ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>"#)
        })
        .collect();
    let types = format!(
        r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Default Extension="txt" ContentType="text/plain"/>{overrides}</Types>"#
    );
    let root = relationship("officeDocument", parts[0].0);
    let mut members = vec![
        ("[Content_Types].xml", types.as_str()),
        ("_rels/.rels", root.as_str()),
    ];
    members.extend(parts.iter().map(|&(path, _, xml)| (path, xml)));
    build(&members, "padding.txt", size)
}

/// A relationships part with the one relationship `rId1`.
pub fn relationship(kind: &str, target: &str) -> String {
    format!(
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
    )
}

fn write(
    members: &[(&str, &str)],
    filler: &str,
    mut missing: usize,
    capacity: usize,
) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::with_capacity(capacity)));
    for (path, text) in members {
        archive.start_file(*path, options)?;
        archive.write_all(text.as_bytes())?;
    }
    archive.start_file(filler, options)?;
    let block = crate::BLANK_LINE.repeat(1024);
    while missing > 0 {
        missing -= archive.write(&block[..missing.min(block.len())])?;
    }
    Ok(archive.finish()?.into_inner())
}
