//! Literals of JavaScript. Whatever a page said gets into a test only through these.

use std::sync::LazyLock;

use regex_lite::Regex;
use url::Url;

/// A string in single quotes.
pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\'' | '\\' => format!("\\{letter}"),
        _ => visible(letter),
    };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}

/// The text as a part of a regular expression that matches just that.
pub fn escaped(text: &str) -> String {
    let escape = |letter: char| {
        if r"\/^$.*+?()[]{}|".contains(letter) {
            format!("\\{letter}")
        } else {
            visible(letter)
        }
    };
    text.chars().map(escape).collect()
}

/// Like [`escaped`], but any number may stand for each of its own.
pub fn with_any_numbers(text: &str) -> String {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\d#]+").expect("the pattern is valid"));
    NUMBER
        .split(text)
        .map(escaped)
        .collect::<Vec<_>>()
        .join(r"#?\d+")
}

/// The longest part of a message in which Scout has replaced nothing, and cut nothing.
pub fn literal_part(message: &str) -> &str {
    static REPLACED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"<(id|time|n)>|REDACTED|…|//[\w.-]+|localhost|127\.0\.0\.1|[{}]")
            .expect("the pattern is valid")
    });
    REPLACED
        .split(message)
        .map(str::trim)
        .max_by_key(|part| part.len())
        .unwrap_or_default()
}

/// A regular expression, without its slashes, for the paths of a route such as `/orders/:id`.
pub fn route_pattern(route: &str) -> String {
    let segment = |segment: &str| match segment {
        "*" => ".*".into(),
        _ if segment.starts_with(':') => "[^/]+".into(),
        _ => escaped(&as_in_url(segment)),
    };
    let segments: Vec<String> = route
        .trim_end_matches('/')
        .split('/')
        .map(segment)
        .collect();
    format!(r"{}\/?", segments.join(r"\/"))
}

/// A regular expression for the whole URLs of a route, which may start with `//HOST`.
pub fn url_pattern(route: &str) -> String {
    let (host, path) = match route.strip_prefix("//") {
        Some(rest) => {
            let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            (format!(r"{}(:\d+)?", escaped(host)), path)
        }
        None => ("[^/]+".into(), route),
    };
    format!(r"/\/\/{host}{}(\?|$)/", route_pattern(path))
}

/// Whether the Playwright request that `request` names is `METHOD ROUTE`.
pub fn is_request(request: &str, label: &str) -> String {
    let (method, route) = label.split_once(' ').unwrap_or(("GET", label));
    format!(
        "{request}.method() === {} && {}.test({request}.url())",
        quoted(method),
        url_pattern(route)
    )
}

pub fn indented(code: &str) -> String {
    let indent = |line: &str| {
        if line.is_empty() {
            String::new()
        } else {
            format!("  {line}")
        }
    };
    code.lines().map(indent).collect::<Vec<_>>().join("\n")
}

fn as_in_url(segment: &str) -> String {
    let mut url = Url::parse("http://app").expect("the URL is valid");
    url.set_path(segment);
    url.path().trim_start_matches('/').into()
}

fn visible(letter: char) -> String {
    match letter {
        '\n' => r"\n".into(),
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => format!("\\u{:04x}", letter as u32),
        _ if letter.is_control() => format!("\\u{:04x}", letter as u32),
        _ => letter.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_end_its_literal() {
        assert_eq!(quoted("it's \\ a\n\u{2028}"), r"'it\'s \\ a\n\u2028'");
        assert_eq!(escaped("a/b (c)\r"), r"a\/b \(c\)\u000d");
    }

    #[test]
    fn a_route_becomes_a_pattern_for_its_urls() {
        for (route, pattern) in [
            ("/", r"/\/\/[^/]+\/?(\?|$)/"),
            ("/orders/:id", r"/\/\/[^/]+\/orders\/[^/]+\/?(\?|$)/"),
            (
                "//api.test/ü/*",
                r"/\/\/api\.test(:\d+)?\/%C3%BC\/.*\/?(\?|$)/",
            ),
        ] {
            assert_eq!(url_pattern(route), pattern);
        }
    }

    #[test]
    fn what_differs_between_runs_is_not_matched() {
        assert_eq!(
            literal_part("Order <id> has no total at <time>"),
            "has no total at"
        );
        assert_eq!(with_any_numbers("Cart (3)"), r"Cart \(#?\d+\)");
    }
}
