//! Builds the built-in plugins, wraps each as a component, and writes the tables that embed them
//! and the SDK.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};

#[path = "src/plugins/toolchain.rs"]
mod toolchain;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A folder `plugins/KINDs/NAME`, whose package is `scout-KIND-NAME`.
struct Plugin {
    name: String,
    package: String,
}

fn main() {
    if let Err(error) = build() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn build() -> Result<()> {
    let host = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = host.parent().ok_or("the package has no parent folder")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for watched in ["plugins", "sdk", "wit", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }
    // `out` is TARGET/PROFILE/build/PACKAGE/out, with the platform before the profile if one was
    // named. All platforms and profiles, and clippy, share one build of the plugins.
    let platform = env::var("TARGET")?;
    let mut above_profile = out.ancestors().skip(4);
    let target = above_profile.find(|folder| !folder.ends_with(&platform));
    let target = target.ok_or("OUT_DIR is not inside a target folder")?;

    let plugins = find_plugins(root)?;
    let modules = compile(root, &plugins, &target.join("plugins"))?;
    let tables = plugin_table(&plugins, &modules, &out)? + &sdk_table(root)?;
    Ok(fs::write(out.join("built_in.rs"), tables)?)
}

/// Rules are run in this order, and shards store their fingerprints in it.
fn find_plugins(root: &Path) -> Result<Vec<Plugin>> {
    let mut plugins = Vec::new();
    for kind in ["fixture", "rule", "probe", "tool"] {
        for name in sorted_names(&root.join(format!("plugins/{kind}s")))? {
            let package = format!("scout-{kind}-{name}");
            plugins.push(Plugin { name, package });
        }
    }
    Ok(plugins)
}

/// Gives the folder that the plugins' core modules are then in.
fn compile(root: &Path, plugins: &[Plugin], target: &Path) -> Result<PathBuf> {
    let mut cargo =
        toolchain::cargo().map_err(|error| format!("{error}\nhint: {}", error.hint()))?;
    cargo
        .current_dir(root)
        .args(["build", "--locked", "--profile", "plugin"])
        .args(["--target", toolchain::TARGET])
        .arg("--target-dir")
        .arg(target);
    for plugin in plugins {
        cargo.args(["--package", &plugin.package]);
    }
    if !cargo.status()?.success() {
        return Err("the built-in plugins did not compile".into());
    }
    Ok(target.join(toolchain::TARGET).join("plugin"))
}

/// Writes each component into `out`, from where the table includes it.
fn plugin_table(plugins: &[Plugin], modules: &Path, out: &Path) -> Result<String> {
    let mut table = String::from("pub static PLUGINS: &[BuiltIn] = &[\n");
    for Plugin { name, package } in plugins {
        let module = modules.join(format!("{}.wasm", package.replace('-', "_")));
        let component = wit_component::ComponentEncoder::default()
            .module(&fs::read(module)?)?
            .encode()?;
        let path = out.join(format!("{name}.wasm"));
        fs::write(&path, &component)?;
        let hash = Sha256::digest(&component);
        writeln!(
            table,
            "BuiltIn {{ name: {name:?}, hash: \"{hash:x}\", bytes: include_bytes!({path:?}) }},"
        )?;
    }
    Ok(table + "];\n")
}

/// The files that `scout plugin new` puts into a scaffold's `vendor/`.
fn sdk_table(root: &Path) -> Result<String> {
    let mut table = String::from("pub static SDK: &[(&str, &str)] = &[\n");
    for file in [files_under(root, "wit")?, files_under(root, "sdk")?].concat() {
        writeln!(table, "({file:?}, include_str!({:?})),", root.join(&file))?;
    }
    Ok(table + "];\n")
}

/// Paths from `root`, without tests.
fn files_under(root: &Path, path: &str) -> Result<Vec<String>> {
    if !root.join(path).is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for name in sorted_names(&root.join(path))? {
        if name != "tests" {
            files.extend(files_under(root, &format!("{path}/{name}"))?);
        }
    }
    Ok(files)
}

/// What is in a folder, without dotfiles.
fn sorted_names(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}
