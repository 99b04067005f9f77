//! Writes Office Open XML packages, the ZIP archives that DOCX, XLSX and PPTX files are.

use scout_sdk::Result;

use crate::archive;

/// The namespace in which one part refers to another.
pub const RELATIONSHIP_TYPES: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE_SCHEMAS: &str = "http://schemas.openxmlformats.org/package/2006";
const VENDOR: &str = "application/vnd.openxmlformats";

/// One XML file in a package.
pub struct Part {
    pub path: &'static str,
    /// The middle of its MIME type, such as `spreadsheetml.worksheet`. Without one, the part has
    /// the type that its extension implies.
    pub content_type: Option<&'static str>,
    pub xml: String,
}

/// A package whose main part is the first of `parts`.
///
/// The filler is a part of its own that nothing refers to. Readers skip it, whereas XML parsers
/// limit the length of white space.
pub fn package(parts: &[Part], size: Option<usize>) -> Result<Vec<u8>> {
    let content_types = content_types(parts);
    let root = relationship("officeDocument", parts[0].path);
    let mut members = vec![
        ("[Content_Types].xml", content_types.as_str()),
        ("_rels/.rels", root.as_str()),
    ];
    for part in parts {
        members.push((part.path, &part.xml));
    }
    archive::build(&members, size)
}

/// The XML of a relationships part with the one relationship `rId1`.
pub fn relationship(kind: &str, target: &str) -> String {
    relationships(&[(kind, target)])
}

/// Likewise with several, each as its kind and its target, from `rId1` on.
pub fn relationships(related: &[(&str, &str)]) -> String {
    let mut entries = String::new();
    for (number, (kind, target)) in (1..).zip(related) {
        let kind = format!("{RELATIONSHIP_TYPES}/{kind}");
        entries += &format!(r#"<Relationship Id="rId{number}" Type="{kind}" Target="{target}"/>"#);
    }
    format!(r#"<Relationships xmlns="{PACKAGE_SCHEMAS}/relationships">{entries}</Relationships>"#)
}

/// The XML that gives the MIME type of every file in the package.
fn content_types(parts: &[Part]) -> String {
    let relationships = format!("{VENDOR}-package.relationships+xml");
    let mut entries = String::new();
    for (extension, mime_type) in [
        ("rels", relationships.as_str()),
        ("xml", "application/xml"),
        ("txt", "text/plain"),
    ] {
        entries += &format!(r#"<Default Extension="{extension}" ContentType="{mime_type}"/>"#);
    }
    for part in parts {
        if let Some(content_type) = part.content_type {
            let path = part.path;
            let mime_type = format!("{VENDOR}-officedocument.{content_type}+xml");
            entries += &format!(r#"<Override PartName="/{path}" ContentType="{mime_type}"/>"#);
        }
    }
    format!(r#"<Types xmlns="{PACKAGE_SCHEMAS}/content-types">{entries}</Types>"#)
}
