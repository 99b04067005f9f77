//! Recognises the names that tools make up, which say nothing about a control and do not last.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Emotion, styled-components, styled-jsx, JSS, Svelte, Astro, Angular and StyleX.
static WHOLLY_GENERATED: LazyLock<Regex> = LazyLock::new(|| {
    let prefixed = r"(css|sc|jsx|svelte|astro|emotion|ng-tns|r)-[\w-]{5,}|jss\d+";
    let jumbled = r"[a-z]+([A-Z]{2,}[a-z]*|([A-Z][a-z]?){2,})[a-zA-Z]?|[a-z_]?[a-z]*\d[a-z\d]*[a-z][a-z\d]{2,}";
    Regex::new(&format!("^({prefixed}|{jumbled})$")).expect("the pattern is valid")
});

/// CSS modules, as webpack and Vite name them: `Button_close__a1B2c`, `_close_1x2y3_12`.
static WITH_HASH: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:(\w+_[a-zA-Z\d]+)__[\w-]{5}|_([a-zA-Z][\w-]*)_[a-z\d]{5}_\d+|[\w-]+-module__[\w-]{6}__(\w+))$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The part of a class name that its author wrote, if any.
pub fn lasting_class(class: &str) -> Option<&str> {
    if let Some(parts) = WITH_HASH.captures(class) {
        return parts
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map(|part| part.as_str());
    }
    (!WHOLLY_GENERATED.is_match(class)).then_some(class)
}

/// Whether a name is a piece of JSON, as a viewer of data makes each of its lines clickable.
pub fn is_json_fragment(name: &str) -> bool {
    let is_key = name.starts_with('"') && name.contains("\":");
    let is_bracket = name.starts_with(['{', '}', ']']) || name.ends_with(['{', '[']);
    is_key || is_bracket
}
