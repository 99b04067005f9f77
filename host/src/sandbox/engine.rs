//! The one wasmtime engine, and the cache of what it has compiled.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use wasmtime::component::Component;
use wasmtime::{Config, Engine};

/// How often a running guest is checked against its time limit and for cancellation.
const TICK: Duration = Duration::from_millis(100);

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut config = Config::new();
    // Half of the 2 MiB that a thread has, which the JavaScript parser needs for nested code.
    config
        .epoch_interruption(true)
        .max_wasm_stack(1 << 20)
        .cranelift_nan_canonicalization(true);
    let engine = Engine::new(&config).expect("the engine's settings are valid");
    let ticking = engine.clone();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(TICK);
            ticking.increment_epoch();
        }
    });
    engine
});

/// From the cache where possible. `hash` is that of `bytes`.
pub fn compile(hash: &str, bytes: &[u8]) -> Result<Component> {
    let mut hasher = DefaultHasher::new();
    ENGINE.precompile_compatibility_hash().hash(&mut hasher);
    let name = format!("{hash}-{:016x}.cwasm", hasher.finish());
    #[allow(unsafe_code)]
    // SAFETY: only `remember` writes this file, whole and by renaming, in the user's own cache. No project can supply it.
    let cached = cache_path(&name)
        .and_then(|path| unsafe { Component::deserialize_file(&ENGINE, path) }.ok());
    if let Some(component) = cached {
        return Ok(component);
    }
    let component = Component::from_binary(&ENGINE, bytes)?;
    remember(&name, &component.serialize()?);
    Ok(component)
}

pub fn recall(name: &str) -> Option<Vec<u8>> {
    std::fs::read(cache_path(name)?).ok()
}

/// A cache that cannot be written only costs time.
pub fn remember(name: &str, bytes: &[u8]) {
    let Some(path) = cache_path(name) else { return };
    let write = || {
        let folder = path.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        std::io::Result::Ok(file.persist(&path)?)
    };
    if let Err(error) = write() {
        tracing::debug!("cannot cache {}: {error}", path.display());
    }
}

fn cache_path(name: &str) -> Option<PathBuf> {
    Some(crate::project::cache_folder()?.join("plugins").join(name))
}
