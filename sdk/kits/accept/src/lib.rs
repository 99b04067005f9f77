//! The `accept` attribute of a file input, read as browsers read it.

/// The valid tokens of an `accept` attribute. With none, every file is accepted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Accept(Vec<Token>);

/// One entry of the attribute's list, in lower case.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Token {
    /// An extension with its leading dot. It may hold more dots, as `.tar.gz` does.
    Extension(String),
    /// The start of a MIME type: `image/` for `image/*`, and nothing for `*/*`.
    Wildcard(String),
    MimeType(String),
}

/// The extensions and MIME types of one kind of file. In each list the usual one comes first.
#[derive(Debug, Clone, Copy)]
pub struct Format<'a> {
    pub extensions: &'a [String],
    pub mime_types: &'a [String],
}

/// A format that was chosen for an `accept`, with the extension and type to give the file.
#[derive(Debug, PartialEq, Eq)]
pub struct Fit {
    /// The format's position in the list that it was chosen from.
    pub index: usize,
    pub extension: String,
    pub mime_type: String,
}

impl Accept {
    /// Reads the attribute. Case, spaces around tokens, and tokens that are neither an extension
    /// nor a MIME type are ignored.
    pub fn parse(attribute: Option<&str>) -> Self {
        let tokens = attribute.unwrap_or_default().split(',');
        Self(tokens.filter_map(Token::parse).collect())
    }

    /// Whether a chooser with this filter would offer the file.
    pub fn allows(&self, name: &str, mime_type: &str) -> bool {
        let name = name.to_lowercase();
        let mime_type = mime_type.to_lowercase();
        self.allows_everything() || self.0.iter().any(|token| token.allows(&name, &mime_type))
    }

    /// The first format that satisfies the first token that any format satisfies.
    pub fn first_fit(&self, formats: &[Format]) -> Option<Fit> {
        for token in &self.0 {
            for (index, format) in formats.iter().enumerate() {
                if let Some(fit) = token.fit(index, format) {
                    return Some(fit);
                }
            }
        }
        None
    }

    /// The [`first_fit`](Self::first_fit), or else the first format.
    pub fn fit_or_first(&self, formats: &[Format]) -> Option<Fit> {
        self.first_fit(formats)
            .or_else(|| formats.first()?.with_usual_names(0))
    }

    /// The first format that is not accepted under any of its names.
    pub fn first_misfit(&self, formats: &[Format]) -> Option<Fit> {
        if self.allows_everything() {
            return None;
        }
        let index = formats
            .iter()
            .position(|format| self.first_fit(&[*format]).is_none())?;
        formats[index].with_usual_names(index)
    }

    fn allows_everything(&self) -> bool {
        self.0.is_empty()
    }
}

impl Format<'_> {
    fn with_usual_names(&self, index: usize) -> Option<Fit> {
        Some(Fit {
            index,
            extension: self.extensions.first()?.clone(),
            mime_type: self.mime_types.first()?.clone(),
        })
    }
}

impl Token {
    fn parse(text: &str) -> Option<Self> {
        let token = text.trim().to_lowercase();
        if token.starts_with('.') && token != "." {
            return Some(Self::Extension(token));
        }
        let (group, subtype) = token.split_once('/')?;
        if !is_mime_word(group) || !is_mime_word(subtype) {
            return None;
        }
        match (group, subtype) {
            ("*", "*") => Some(Self::Wildcard(String::new())),
            (group, "*") => Some(Self::Wildcard(format!("{group}/"))),
            _ => Some(Self::MimeType(token)),
        }
    }

    fn allows(&self, name: &str, mime_type: &str) -> bool {
        match self {
            Self::Extension(extension) => name.ends_with(extension),
            Self::Wildcard(group) => mime_type.starts_with(group),
            Self::MimeType(wanted) => without_parameters(mime_type) == wanted,
        }
    }

    /// The names under which the format satisfies this token, if it can.
    fn fit(&self, index: usize, format: &Format) -> Option<Fit> {
        let mut fit = format.with_usual_names(index)?;
        if let Self::Extension(wanted) = self {
            // `.data.json` is satisfied by JSON under that whole name.
            let is_ending = |extension: &String| wanted.ends_with(&format!(".{extension}"));
            if !format.extensions.iter().any(is_ending) {
                return None;
            }
            fit.extension = wanted[1..].to_owned();
        } else {
            let mut mime_types = format.mime_types.iter();
            fit.mime_type = mime_types
                .find(|mime_type| self.allows("", mime_type))?
                .clone();
        }
        Some(fit)
    }
}

/// Whether the text can stand on one side of the slash in a MIME type.
fn is_mime_word(text: &str) -> bool {
    const SEPARATORS: &[u8] = br#"()<>@,;:\"/[]?="#;
    let is_allowed = |byte: u8| byte.is_ascii_graphic() && !SEPARATORS.contains(&byte);
    !text.is_empty() && text.bytes().all(is_allowed)
}

/// Turns `text/csv; charset=utf-8` into `text/csv`.
fn without_parameters(mime_type: &str) -> &str {
    mime_type.split(';').next().unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn with_formats<T>(work: impl FnOnce(&[Format]) -> T) -> T {
        let owned = |list: &str| list.split(' ').map(String::from).collect::<Vec<_>>();
        let kinds = [
            ("pdf", "application/pdf"),
            ("png", "image/png"),
            ("jpg jpeg", "image/jpeg"),
            ("json", "application/json"),
        ]
        .map(|(extensions, types)| (owned(extensions), owned(types)));
        work(&kinds.each_ref().map(|(extensions, mime_types)| Format {
            extensions,
            mime_types,
        }))
    }

    #[test]
    fn files_are_matched_as_browsers_match_them() {
        for (attribute, name, mime_type, expected) in [
            (" .PDF , image/* ", "A.Pdf", "", true),
            (".pdf,IMAGE/*", "a.bin", "image/png", true),
            (".pdf", "a.pdf.exe", "application/pdf", false),
            (".tar.gz", "a.tar.gz", "", true),
            (".tar.gz", "a.gz", "", false),
            ("text/csv", "a", "text/csv; charset=utf-8", true),
            ("*/*", "a", "", true),
            ("pdf, ., image/", "a.exe", "", true),
        ] {
            assert_eq!(
                Accept::parse(Some(attribute)).allows(name, mime_type),
                expected,
                "{attribute} {name}"
            );
        }
    }

    #[test]
    fn the_first_token_with_a_format_decides() {
        for (attribute, expected) in [
            (".heic,.JPEG,.png", "jpeg"),
            ("image/*", "png"),
            (".geo.json", "geo.json"),
            (".heic", "pdf"),
        ] {
            let accept = Accept::parse(Some(attribute));
            let fit = with_formats(|formats| accept.fit_or_first(formats));
            assert_eq!(fit.unwrap().extension, expected, "{attribute}");
        }
    }

    #[test]
    fn a_misfit_is_the_first_format_that_no_token_takes() {
        for (attribute, expected) in [
            ("", None),
            ("*/*", None),
            (".png", Some("pdf")),
            (".pdf,.png,.jpeg", Some("json")),
        ] {
            let accept = Accept::parse(Some(attribute));
            let misfit = with_formats(|formats| accept.first_misfit(formats));
            let extension = misfit.map(|misfit| misfit.extension);
            assert_eq!(extension.as_deref(), expected, "{attribute}");
        }
    }

    const ATTRIBUTES: &str = r"(( ?(\.(pdf|PNG|jpeg|a\.json)|image/(\*|png)|\PC{0,4}) ?),){0,4}";

    fn seeded() -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_fit_is_allowed_and_a_misfit_is_not(attribute in ATTRIBUTES) {
            let accept = Accept::parse(Some(&attribute));
            let allows = |fit: Fit| {
                accept.allows(&format!("file.{}", fit.extension), &fit.mime_type)
            };
            prop_assert!(with_formats(|all| accept.first_fit(all)).is_none_or(allows));
            prop_assert!(!with_formats(|all| accept.first_misfit(all)).is_some_and(allows));
        }
    }
}
