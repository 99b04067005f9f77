//! The versions of `scout:plugin` that this Scout runs.

/// The package whose interfaces plugins import and export.
pub const PACKAGE: &str = "scout:plugin";

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Version {
    #[strum(serialize = "1.0.0")]
    V1_0,
    #[strum(serialize = "1.1.0")]
    V1_1,
}

impl Version {
    /// The version in `wit/`.
    pub const NEWEST: Self = Self::V1_1;
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    const GATE: &str = "@since(version=1.1.0)";

    /// Every file of a WIT package, without comments and white space.
    fn declarations(folder: &str) -> String {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let entries = std::fs::read_dir(folder).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let mut declarations = String::new();
        for file in files {
            for line in std::fs::read_to_string(file).unwrap().lines() {
                let code = line.split_once("//").map_or(line, |(code, _)| code);
                declarations.extend(code.split_whitespace());
            }
        }
        declarations
    }

    /// What follows the first item, which ends with a semicolon or with its closing brace.
    fn after_item(declarations: &str) -> &str {
        let mut depth = 0;
        for (index, letter) in declarations.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 && matches!(letter, ';' | '}') {
                return &declarations[index + 1..];
            }
        }
        panic!("an item has no end: {declarations}");
    }

    #[test]
    fn the_wit_without_its_additions_is_the_frozen_first_version() {
        let newest = declarations("../wit");
        let package = format!("package{PACKAGE}@{};", Version::NEWEST);
        assert!(newest.contains(&package), "wit/ is not {package}");

        let mut parts = newest.split(GATE);
        let mut first = parts.next().unwrap().to_owned();
        first.extend(parts.map(after_item));
        let first = first.replace(&package, "packagescout:plugin@1.0.0;");
        assert_eq!(first, declarations("../tests/frozen/1.0.0/wit"));
    }

    #[test]
    fn the_wit_is_as_its_version_was_frozen() {
        let frozen = format!("../tests/frozen/{}/wit", Version::NEWEST);
        assert!(
            declarations("../wit") == declarations(&frozen),
            "a released version never changes; give the addition a new minor version"
        );
    }
}
