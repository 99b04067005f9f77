//! Finds a Rust compiler that can build guests. The build script uses this file too.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// It has no WASI, so a guest has no clock, files or network to reach for.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// A `cargo` that builds for [`TARGET`], free of the settings of any build that it runs inside.
pub fn cargo() -> Result<Command, String> {
    let rustc = compiler().ok_or(format!(
        "no Rust compiler here has the {TARGET} target\n\
         hint: run `rustup target add {TARGET}`, or `make setup` in Scout's source folder"
    ))?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for (name, _) in env::vars_os() {
        let prefixes = [
            "RUSTC",
            "RUSTFLAGS",
            "CLIPPY",
            "CARGO_ENCODED",
            "CARGO_BUILD_",
            "CARGO_PROFILE_",
            "CARGO_TARGET_",
        ];
        if prefixes
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            cargo.env_remove(name);
        }
    }
    // `getrandom` has no source of randomness on this target, and compiles only if told that the guest brings one.
    cargo.env("RUSTC", rustc).env(
        "CARGO_ENCODED_RUSTFLAGS",
        "--cfg=getrandom_backend=\"custom\"",
    );
    Ok(cargo)
}

/// `SCOUT_RUSTC`, the usual compiler, or the one that `make setup` puts into the cache.
fn compiler() -> Option<PathBuf> {
    let home_cache = env::home_dir().map(|home| home.join(".cache"));
    let caches = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .into_iter()
        .chain(home_cache);
    let usual = env::var_os("SCOUT_RUSTC")
        .into_iter()
        .chain(["rustc".into()])
        .map(PathBuf::from);
    usual
        .chain(caches.map(|cache| cache.join("scout/toolchain/bin/rustc")))
        .find(|rustc| has_target(rustc))
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
