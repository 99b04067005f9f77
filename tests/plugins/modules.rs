//! Compiles the plugins in this folder for the tests that need them, so that no other build does.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

#[path = "../../host/src/plugins/toolchain.rs"]
mod toolchain;

/// The built-ins are fresh by now. Naming them too keeps the features of the dependencies as they
/// were, which spares compiling those again.
const PACKAGES: [&str; 5] = [
    "scout-test-*",
    "scout-fixture-*",
    "scout-probe-*",
    "scout-rule-*",
    "scout-tool-*",
];

/// The core module of the package `scout-test-NAME`, with `_` for each `-` in the name.
pub fn module(name: &str) -> Vec<u8> {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(compile);
    std::fs::read(FOLDER.join(format!("scout_test_{name}.wasm"))).unwrap()
}

/// Gives the folder that the modules are then in.
fn compile() -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("plugins");
    let mut cargo = toolchain::cargo().unwrap_or_else(|error| panic!("{}", error.hint()));
    cargo
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--locked", "--profile", "plugin"])
        .args(["--target", toolchain::TARGET])
        .arg("--target-dir")
        .arg(&target);
    for package in PACKAGES {
        cargo.args(["--package", package]);
    }
    let output = cargo.output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{messages}");
    target.join(toolchain::TARGET).join("plugin")
}
