//! Gives the config of uiscout, another tool, the meaning that it has there.

use super::context::SetupStep;
use super::keys::Config;

/// Also says where Scout still goes about it differently.
pub fn adapt(config: &mut Config) {
    // The folder that it names holds the other tool's files.
    config.baseline = Config::default().baseline;
    // There, the project's sign-in is only for a config without contexts.
    for context in &mut config.contexts {
        context.inherit_nothing();
    }
    config.differences = differences(config);
}

fn differences(config: &Config) -> Vec<&'static str> {
    let contexts = config.contexts();
    let mut steps = contexts.iter().flat_map(|context| {
        let sign_in = context.auth().into_iter().flat_map(|auth| &auth.steps);
        sign_in.chain(&context.setup)
    });
    let mut differences = Vec::new();
    if !config.seeds.is_empty() {
        differences.push(
            "Scout loads each seed as a page, where uiscout enters it through the history API",
        );
    }
    if steps.any(|step| matches!(step, SetupStep::Click(_))) {
        differences.push(
            "A `click` step of Scout's needs a control, where uiscout falls back to any exact text",
        );
    }
    differences
}
