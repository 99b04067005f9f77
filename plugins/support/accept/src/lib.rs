//! The `accept` attribute of a file input, read as browsers read it.

/// The valid tokens of an `accept` attribute. With none, every file is accepted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Accept(Vec<Token>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Token {
    /// With its leading dot; it may hold more, as `.tar.gz` does.
    Extension(String),
    /// `image/` for `image/*`, and empty for `*/*`.
    Wildcard(String),
    MimeType(String),
}

/// What a fixture kind can be called and taken for. In each list the usual one comes first.
#[derive(Debug, Clone, Copy)]
pub struct Format<'a> {
    pub extensions: &'a [String],
    pub mime_types: &'a [String],
}

/// The format that fits an `accept`, and the extension to give the file.
#[derive(Debug, PartialEq, Eq)]
pub struct Fit {
    pub index: usize,
    pub extension: String,
    pub mime_type: String,
}

impl Accept {
    /// Ignores case, spaces around tokens, and tokens that are neither an extension nor a MIME type.
    pub fn parse(attribute: Option<&str>) -> Self {
        let tokens = attribute
            .unwrap_or_default()
            .split(',')
            .map(|token| token.trim().to_lowercase());
        Self(tokens.filter_map(Token::parse).collect())
    }

    /// Whether a chooser with this filter would offer the file.
    pub fn allows(&self, name: &str, mime_type: &str) -> bool {
        let (name, mime_type) = (name.to_lowercase(), mime_type.to_lowercase());
        self.0.is_empty() || self.0.iter().any(|token| token.allows(&name, &mime_type))
    }

    /// The first format that satisfies the first token that any format satisfies.
    pub fn first_fit(&self, formats: &[Format]) -> Option<Fit> {
        self.0.iter().find_map(|token| {
            formats
                .iter()
                .enumerate()
                .find_map(|(index, format)| token.fit(index, format))
        })
    }

    /// [`first_fit`](Self::first_fit), else the first format.
    pub fn fit_or_first(&self, formats: &[Format]) -> Option<Fit> {
        self.first_fit(formats)
            .or_else(|| formats.first()?.usual(0))
    }

    /// The first format that is not accepted under any of its names.
    pub fn first_misfit(&self, formats: &[Format]) -> Option<Fit> {
        let fits = |format: &Format| self.0.is_empty() || self.first_fit(&[*format]).is_some();
        formats
            .iter()
            .enumerate()
            .find(|(_, format)| !fits(format))
            .and_then(|(index, format)| format.usual(index))
    }
}

impl Format<'_> {
    fn usual(&self, index: usize) -> Option<Fit> {
        Some(Fit {
            index,
            extension: self.extensions.first()?.clone(),
            mime_type: self.mime_types.first()?.clone(),
        })
    }
}

impl Token {
    fn parse(token: String) -> Option<Self> {
        if token.starts_with('.') {
            return (token.len() > 1).then_some(Self::Extension(token));
        }
        let is_word = |part: &str| {
            !part.is_empty()
                && part
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && !br#"()<>@,;:\"/[]?="#.contains(&byte))
        };
        match token
            .split_once('/')
            .filter(|(group, kind)| is_word(group) && is_word(kind))?
        {
            ("*", "*") => Some(Self::Wildcard(String::new())),
            (group, "*") => Some(Self::Wildcard(format!("{group}/"))),
            _ => Some(Self::MimeType(token)),
        }
    }

    fn allows(&self, name: &str, mime_type: &str) -> bool {
        match self {
            Self::Extension(extension) => name.ends_with(extension),
            Self::Wildcard(group) => mime_type.starts_with(group),
            Self::MimeType(wanted) => mime_type
                .split(';')
                .next()
                .is_some_and(|essence| essence.trim() == wanted),
        }
    }

    fn fit(&self, index: usize, format: &Format) -> Option<Fit> {
        let usual = format.usual(index)?;
        match self {
            // `.data.json` is satisfied by JSON under that whole name.
            Self::Extension(wanted) => (format.extensions.iter())
                .any(|extension| wanted.ends_with(&format!(".{extension}")))
                .then(|| Fit {
                    extension: wanted[1..].to_owned(),
                    ..usual
                }),
            _ => (format.mime_types.iter())
                .find(|mime_type| self.allows("", mime_type))
                .map(|mime_type| Fit {
                    mime_type: mime_type.clone(),
                    ..usual
                }),
        }
    }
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
        let extension = |attribute| {
            with_formats(|all| {
                Accept::parse(Some(attribute))
                    .fit_or_first(all)
                    .unwrap()
                    .extension
            })
        };
        assert_eq!(extension(".heic,.JPEG,.png"), "jpeg");
        assert_eq!(extension("image/*"), "png");
        assert_eq!(extension(".geo.json"), "geo.json");
        assert_eq!(extension(".heic"), "pdf");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_fit_is_allowed_and_a_misfit_is_not(attribute in r"(( ?(\.(pdf|PNG|jpeg|a\.json)|image/(\*|png)|\PC{0,4}) ?),){0,4}") {
            let accept = Accept::parse(Some(&attribute));
            let allows = |fit: Fit| accept.allows(&format!("file.{}", fit.extension), &fit.mime_type);
            prop_assert!(with_formats(|all| accept.first_fit(all)).is_none_or(allows));
            prop_assert!(!with_formats(|all| accept.first_misfit(all)).is_some_and(allows));
        }
    }
}
