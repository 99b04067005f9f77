//! Reads the paths that a project's router declares, for the seed `auto`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use scout_model::error::Result;

use super::files::ProjectFiles;

pub const AUTO_SEED: &str = "auto";

const ROUTER_FILES: [&str; 3] = [
    "**/app/**/page.{js,jsx,ts,tsx,md,mdx}",
    "**/pages/**/*.{js,jsx,ts,tsx,md,mdx}",
    "**/routeTree.gen.ts",
];

/// The paths without parameters of Next.js's two routers and of TanStack Router, under `root`.
pub fn declared_paths(files: &ProjectFiles, root: &str) -> Result<BTreeSet<String>> {
    let root = root.trim_start_matches("./").trim_end_matches('/');
    let in_root = |name: &str| format!("{root}/{name}");
    let is_next = files
        .list(root)
        .iter()
        .any(|name| name.starts_with("next.config."))
        || files
            .read_source(&in_root("package.json"))
            .is_ok_and(|text| text.contains("\"next\""));
    let mut paths = BTreeSet::new();
    for file in files.find(root, &ROUTER_FILES.map(String::from))? {
        let own = file.strip_prefix(&in_root("")).unwrap_or(&file);
        let own = own.strip_prefix("src/").unwrap_or(own);
        if file.ends_with("routeTree.gen.ts") {
            paths.extend(tanstack_paths(&files.read_source(&file)?));
        } else if is_next {
            paths.extend(next_path(own));
        }
    }
    Ok(paths)
}

/// `file` is from the folder that holds `app` or `pages`.
fn next_path(file: &str) -> Option<String> {
    let (stem, _extension) = file.rsplit_once('.')?;
    let mut segments: Vec<&str> = stem.split('/').collect();
    match segments[..] {
        ["pages", "api", ..] => return None,
        ["app", .., "page"] | ["pages", .., "index"] => _ = segments.pop(),
        ["pages", ..] => {}
        _ => return None,
    }
    segments.retain(|segment| !(segment.starts_with('(') && segment.ends_with(')')));
    let is_fixed = |segment: &&str| !segment.starts_with(['_', '@', '(']) && !segment.contains('[');
    segments
        .iter()
        .all(is_fixed)
        .then(|| format!("/{}", segments[1..].join("/")))
}

fn tanstack_paths(tree: &str) -> Vec<String> {
    static FULL_PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"fullPath: ['"](/[^'"$]*)['"]"#).expect("the pattern is valid")
    });
    FULL_PATH
        .captures_iter(tree)
        .map(|found| found[1].to_owned())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_next_gives_its_path_unless_that_has_a_parameter() {
        for (file, path) in [
            ("app/page.tsx", Some("/")),
            ("app/(shop)/cart/page.tsx", Some("/cart")),
            ("app/posts/[id]/page.tsx", None),
            ("app/_drafts/page.tsx", None),
            ("app/@modal/login/page.tsx", None),
            ("pages/index.js", Some("/")),
            ("pages/help/terms.mdx", Some("/help/terms")),
            ("pages/api/users.ts", None),
            ("pages/_app.tsx", None),
            ("components/pages/Home.tsx", None),
        ] {
            assert_eq!(next_path(file).as_deref(), path, "{file}");
        }
    }

    #[test]
    fn a_route_tree_gives_its_paths_without_parameters() {
        let tree = "fullPath: '/'\n fullPath: '/docs/$docId'\n fullPath: \"/about\"";
        assert_eq!(tanstack_paths(tree), ["/", "/about"]);
    }
}
