//! How a test lets the app finish, without a sleep.
//!
//! Playwright waits for a control before it acts, but not for the script that brings that control
//! to life, nor for an error that may or may not come. So a test waits as Scout does: for the
//! requests, and then for the page's own work.

use scout_model::evidence::Conditions;

use super::javascript::is_request;

pub fn preamble(conditions: &Conditions) -> Vec<String> {
    let mut lines = vec![
        "const pending = new Set();".to_owned(),
        "page.on('request', (request) => {".into(),
        "  if (request.isNavigationRequest()) pending.clear();".into(),
    ];
    for request in &conditions.left_open {
        lines.push(format!("  if ({}) return;", is_request("request", request)));
    }
    let rest = [
        "  // The script of a shared worker, whose end Playwright never reports.",
        "  if (request.resourceType() === 'script' && !('referer' in request.headers())) return;",
        "  if (!['eventsource', 'media'].includes(request.resourceType())) pending.add(request);",
        "});",
        "page.on('response', (response) => response.ok() || pending.delete(response.request()));",
        "page.on('requestfinished', (request) => pending.delete(request));",
        "page.on('requestfailed', (request) => pending.delete(request));",
        "const settled = () =>",
        "  expect(async () => {",
        "    expect(pending.size, 'open requests').toBe(0);",
        "    await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle, { timeout: 1000 })));",
        "    expect(pending.size, 'open requests').toBe(0);",
        "  }).toPass();",
    ];
    lines.extend(rest.map(String::from));
    lines
}

/// `jump_ms` is how far the app's timers have to be run.
pub fn after_action(jump_ms: Option<u64>) -> Vec<String> {
    let settled = "await settled();".to_owned();
    match jump_ms {
        Some(ms) => vec![
            settled.clone(),
            format!("await page.clock.runFor({ms});"),
            settled,
        ],
        None => vec![settled],
    }
}
