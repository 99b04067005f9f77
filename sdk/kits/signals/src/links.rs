//! Recognises an address that no link could have been meant to have.

/// What JavaScript makes of a value that is missing.
const MISSING_VALUES: [&str; 4] = [
    "undefined",
    "NaN",
    "[object%20Object]",
    "%5Bobject%20Object%5D",
];
/// The starts of placeholders in templates, as a browser escapes them in a path.
const PLACEHOLDERS: [&str; 5] = ["%7B%7B", "$%7B", "#%7B", "%3C%=", "%7B%%20"];
/// Schemes that are one slip away from the web's.
const MISSPELT_SCHEMES: [&str; 7] = ["htp", "htps", "htttp", "htttps", "ttp", "ttps", "hhttps"];

/// Why a link with this absolute URL and this name cannot work, as the end of a sentence about it.
pub fn flaw_of(href: &str, name: &str) -> Option<String> {
    let (scheme, rest) = href.split_once(':')?;
    let place = rest.split(['?', '#']).next().unwrap_or_default();
    match scheme {
        // Without a recipient it shares the page, if it has something to say.
        "mailto" if place.is_empty() && rest.contains('=') => None,
        "mailto" if !place.contains('@') && !place.contains("%40") => {
            Some("has no email address".into())
        }
        "tel" if !place.contains(|letter: char| letter.is_ascii_digit()) => {
            Some("has no phone number".into())
        }
        "http" | "https" => flaw_of_place(place, name),
        _ if MISSPELT_SCHEMES.contains(&scheme) => Some(format!("starts with \"{scheme}:\"")),
        _ => None,
    }
}

/// `place` is `//HOST/PATH`.
fn flaw_of_place(place: &str, name: &str) -> Option<String> {
    let mut parts = place.split('/').skip(2);
    if matches!(parts.clone().next(), Some("http" | "https")) {
        return Some("has its scheme twice".into());
    }
    // A manual links to its own page about `undefined` by that name.
    let is_missing = |part: &&str| MISSING_VALUES.contains(part) && !name.contains(*part);
    if let Some(value) = parts.find(is_missing) {
        let value = if value.contains("object") {
            "[object Object]"
        } else {
            value
        };
        return Some(format!("has \"{value}\" in its address"));
    }
    PLACEHOLDERS
        .iter()
        .any(|start| place.contains(start))
        .then(|| "has a template's placeholder in its address".into())
}

#[cfg(test)]
mod tests {
    use super::flaw_of;

    #[test]
    fn only_an_address_that_cannot_work_has_a_flaw() {
        for (href, flaw) in [
            (
                "http://app/users/undefined/edit",
                Some("has \"undefined\" in its address"),
            ),
            (
                "https://undefined/a",
                Some("has \"undefined\" in its address"),
            ),
            (
                "http://app/[object%20Object]",
                Some("has \"[object Object]\" in its address"),
            ),
            (
                "http://app/a/%7B%7B%20id%20%7D%7D",
                Some("has a template's placeholder in its address"),
            ),
            ("http://https//example.com", Some("has its scheme twice")),
            ("htps://example.com", Some("starts with \"htps:\"")),
            ("mailto:", Some("has no email address")),
            ("mailto:undefined", Some("has no email address")),
            ("tel:", Some("has no phone number")),
            ("mailto:?subject=Look", None),
            ("mailto:ann@example.com?subject=Hi", None),
            ("tel:+12025550142", None),
            ("http://app/undefined-behaviour", None),
            ("http://app/a?q=undefined", None),
            ("vscode://file/a", None),
        ] {
            assert_eq!(flaw_of(href, "Open").as_deref(), flaw, "{href}");
        }
        assert_eq!(flaw_of("http://app/docs/NaN", "NaN"), None);
    }
}
