//! The checks on a config that its types cannot make.

use std::collections::HashSet;
use std::path::Path;

use super::context::{Auth, ContextConfig};
use super::keys::Config;

const LONGEST_SETTLE_TIMEOUT_MS: u32 = 600_000;
const LONGEST_VIEWPORT_SIDE: u32 = 10_000;

pub struct Inconsistency {
    pub key: &'static str,
    pub cause: &'static str,
}

/// Finds the first inconsistency. `folder` is the one that holds the config.
pub fn check(config: &Config, folder: &Path) -> Result<(), Inconsistency> {
    let fail = |key, cause| Err(Inconsistency { key, cause });
    let contexts = config.contexts();
    let names: HashSet<&str> = contexts.iter().map(|context| &*context.name).collect();
    if names.len() < contexts.len() {
        return fail("contexts", "two contexts have the same name");
    }
    if !contexts
        .iter()
        .filter_map(ContextConfig::auth)
        .all(has_one_means)
    {
        return fail("auth", "give either `steps` or `storageState`");
    }
    let mut plugins = config.plugins.iter();
    if plugins.any(|entry| entry.name.is_none() && entry.path.is_none()) {
        return fail("plugins", "each entry needs a `path` or a `name`");
    }
    if !config
        .routes
        .iter()
        .all(|route| route.starts_with(['/', '#']))
    {
        return fail("routes", "a pattern starts with /, as /blog/:slug does");
    }
    if config.baseline.is_empty() || leaves_project(&config.baseline) {
        return fail("baseline", "it must name a folder inside the project");
    }
    if leaves_project(&config.root) || !folder.join(&config.root).is_dir() {
        return fail("root", "it must name a folder inside the project");
    }
    let mut screens = config.ignore.screens.iter();
    if !screens.all(|screen| screen.starts_with(['/', '*'])) {
        return fail("screens", "a screen starts with /, as /admin/* does");
    }
    if config.settle_timeout_ms.get() > LONGEST_SETTLE_TIMEOUT_MS {
        return fail("settleTimeoutMs", "it is at most 600000");
    }
    let mut viewports = contexts.iter().map(|context| config.viewport_of(context));
    if viewports.any(|viewport| viewport.width.max(viewport.height).get() > LONGEST_VIEWPORT_SIDE) {
        return fail("viewport", "each side is at most 10000");
    }
    Ok(())
}

fn has_one_means(auth: &Auth) -> bool {
    let has_steps = !auth.steps.is_empty();
    has_steps != auth.storage_state.is_some()
}

fn leaves_project(path: &str) -> bool {
    Path::new(path).is_absolute() || path.split(['/', '\\']).any(|part| part == "..")
}
