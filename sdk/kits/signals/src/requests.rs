//! What a request is for, and what its answer means.

use scout_sdk::observation::Step;

/// How a server rightly refuses the values and files that Scout makes up.
pub const REFUSALS: [u16; 9] = [400, 401, 403, 409, 413, 415, 419, 422, 429];

/// A route with one of these segments collects metrics, and a page never speaks of such writes.
const METRICS_SEGMENTS: [&str; 8] = [
    "analytics",
    "beacon",
    "collect",
    "log",
    "metrics",
    "telemetry",
    "track",
    "tracking",
];

pub fn collects_metrics(route: &str) -> bool {
    route
        .split('/')
        .any(|segment| METRICS_SEGMENTS.contains(&segment))
}

/// Whether the step's action typed something, or sent a form.
pub fn has_typed(step: &Step) -> bool {
    matches!(
        step.action.verb.as_str(),
        "fill" | "type" | "submit" | "complete"
    )
}
