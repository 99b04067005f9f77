//! The lines by which a file can act on a whole page without any of its functions being called.

use std::sync::LazyLock;

use regex_lite::Regex;
use scout_model::text::digest;

const COMPONENTS: [&str; 3] = ["vue", "svelte", "astro"];
const SCRIPTS: [&str; 7] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"];

/// Nothing for a file that has none.
pub fn digest_of_side_effects(path: &str, text: &str) -> Option<String> {
    let (_, ending) = path.rsplit_once('.')?;
    let parts = if COMPONENTS.contains(&ending) {
        global_styles(text, ending)
    } else if SCRIPTS.contains(&ending) {
        top_level_statements(text)
    } else {
        Vec::new()
    };
    (!parts.is_empty()).then(|| digest(parts.join("\n")))
}

/// The first line of each that declares nothing.
fn top_level_statements(script: &str) -> Vec<&str> {
    static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
        let declares = "export|function|async|const|let|var|class|type|interface|enum";
        Regex::new(&format!(
            r#"^($|[\s)\]}}<`/]|import\s*[^\s'"]|({declares})\b)"#
        ))
        .expect("the pattern is valid")
    });
    script
        .lines()
        .filter(|line| !HARMLESS.is_match(line))
        .collect()
}

fn global_styles<'a>(component: &'a str, ending: &str) -> Vec<&'a str> {
    let blocks = component.split("<style").skip(1);
    let blocks = blocks.filter_map(|rest| rest.split("</style>").next());
    let is_global = |block: &&str| {
        let attributes = block.split('>').next().unwrap_or_default();
        let is_scoped =
            ending != "vue" || attributes.contains("scoped") || attributes.contains("module");
        !is_scoped || block.contains("global")
    };
    blocks.filter(is_global).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_acts_without_a_call_counts() {
        for (path, text, has_any) in [
            (
                "a.js",
                "import a from 'a';\n// Note\n\nexport function b() {\n  a();\n}\n",
                false,
            ),
            ("a.js", "addEventListener('click', log);", true),
            ("a.tsx", "import './a.css';", true),
            (
                "a.vue",
                "<script setup>\ngo();\n</script><style scoped>a {}</style>",
                false,
            ),
            ("a.vue", "<style>a {}</style>", true),
            ("a.svelte", "<style>a {}</style>", false),
            ("a.svelte", "<style>:global(a) {}</style>", true),
            ("a.css", "a {}", false),
        ] {
            assert_eq!(
                digest_of_side_effects(path, text).is_some(),
                has_any,
                "{text}"
            );
        }
    }
}
