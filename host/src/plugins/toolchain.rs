//! Finds a Rust compiler that can build guests.
//!
//! The build script and the tests use this file too, so it needs nothing but `std`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

/// It has no WASI, so a guest has no clock, files or network to reach for.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// How the variables start that belong to an outer build.
const OUTER_SETTINGS: [&str; 7] = [
    "RUSTC",
    "RUSTFLAGS",
    "CLIPPY",
    "CARGO_ENCODED",
    "CARGO_BUILD_",
    "CARGO_PROFILE_",
    "CARGO_TARGET_",
];

/// `getrandom` has no source of randomness on this target, and compiles only if told that the guest
/// brings one.
const GUEST_FLAGS: &str = "--cfg=getrandom_backend=\"custom\"";

/// No compiler on this machine has the [`TARGET`].
#[derive(Debug)]
pub struct NoCompiler;

impl NoCompiler {
    pub fn hint(&self) -> String {
        format!("run `rustup target add {TARGET}`, or `make setup` in Scout's source folder")
    }
}

impl fmt::Display for NoCompiler {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "no Rust compiler here has the {TARGET} target")
    }
}

impl std::error::Error for NoCompiler {}

/// A `cargo` that builds for [`TARGET`], free of the settings of any build that it runs inside.
pub fn cargo() -> Result<Command, NoCompiler> {
    let rustc = compiler().ok_or(NoCompiler)?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if OUTER_SETTINGS.iter().any(|start| text.starts_with(start)) {
            cargo.env_remove(name);
        }
    }
    cargo.env("RUSTC", rustc);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", GUEST_FLAGS);
    Ok(cargo)
}

/// `SCOUT_RUSTC`, the usual compiler, or the one that `make setup` puts into the cache.
fn compiler() -> Option<PathBuf> {
    let in_cache = |cache: PathBuf| cache.join("scout/toolchain/bin/rustc");
    let candidates = [
        env::var_os("SCOUT_RUSTC").map(PathBuf::from),
        Some(PathBuf::from("rustc")),
        env::var_os("XDG_CACHE_HOME").map(|cache| in_cache(cache.into())),
        env::home_dir().map(|home| in_cache(home.join(".cache"))),
    ];
    candidates
        .into_iter()
        .flatten()
        .find(|rustc| has_target(rustc))
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
