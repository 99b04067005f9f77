//! Tells the files that are never handed to a page, a plugin or an agent.

use std::path::{Component, Path};

const KEY_NAMES: [&str; 4] = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const KEY_EXTENSIONS: [&str; 11] = [
    "pem", "key", "p12", "pfx", "p8", "jks", "keystore", "ppk", "kdbx", "gpg", "env",
];

/// Whether any part of the path is hidden, or is named like a key.
pub fn is_private(path: &Path) -> bool {
    path.components().any(|part| match part {
        Component::Normal(name) => is_private_name(&name.to_string_lossy().to_lowercase()),
        _ => false,
    })
}

fn is_private_name(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    name.starts_with('.')
        || KEY_NAMES.iter().any(|key| name.starts_with(key))
        || extension.is_some_and(|extension| KEY_EXTENSIONS.contains(&extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dotfiles_and_keys_are_private() {
        for path in [
            ".env",
            "a/.git/config",
            "ID_RSA.pub",
            "tls/site.PEM",
            "prod.env",
            "a.key/b",
        ] {
            assert!(is_private(Path::new(path)), "{path}");
        }
        for path in ["./a.png", "a/../b.txt", "key", "keys.txt", "a.pem.txt"] {
            assert!(!is_private(Path::new(path)), "{path}");
        }
    }
}
