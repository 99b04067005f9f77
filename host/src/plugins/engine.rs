//! The one wasmtime engine, which compiles each component once for each machine.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use wasmtime::component::Component;
use wasmtime::{Config, Engine};

use super::cache;

/// How often a running guest is checked against its time limit and for cancellation.
const TICK: Duration = Duration::from_millis(100);

/// Half of the 2 MiB that a thread has, which the JavaScript parser needs for nested code.
const GUEST_STACK: usize = 1 << 20;

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut config = Config::new();
    config
        .epoch_interruption(true)
        .max_wasm_stack(GUEST_STACK)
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

/// Takes the component from the cache where possible. `hash` is that of `bytes`.
pub fn compile(hash: &str, bytes: &[u8]) -> wasmtime::Result<Component> {
    let mut hasher = DefaultHasher::new();
    ENGINE.precompile_compatibility_hash().hash(&mut hasher);
    let name = format!("{hash}-{:016x}.cwasm", hasher.finish());
    if let Some(component) = read_compiled(&name) {
        return Ok(component);
    }
    let component = Component::from_binary(&ENGINE, bytes)?;
    let compiled = component.serialize()?;
    cache::write(&name, &compiled);
    cache::write(
        &checksum_name(&name),
        &crc32fast::hash(&compiled).to_le_bytes(),
    );
    Ok(component)
}

#[allow(unsafe_code)]
fn read_compiled(name: &str) -> Option<Component> {
    let path = cache::path(name)?;
    // A power cut can leave blocks of zeros in a file, and this one would be run as it is.
    if cache::read(&checksum_name(name))? != checksum_of(&path).ok()?.to_le_bytes() {
        return None;
    }
    // SAFETY: only `compile` writes this file, whole and by renaming, in the user's own cache, and
    // it is as it was written. No project can supply it.
    unsafe { Component::deserialize_file(&ENGINE, path) }.ok()
}

fn checksum_name(name: &str) -> String {
    format!("{name}.crc")
}

/// Reads piece by piece, so that the file takes no memory twice.
fn checksum_of(path: &Path) -> io::Result<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(hasher.finalize())
}
