//! The requests that a development server's own tools make. They are no part of the app.

use url::Url;

/// Parts of the paths of the sockets over which pages are reloaded.
pub const SOCKET_PATHS: [&str; 6] = [
    "/_next/webpack-hmr",
    "/_next/hmr",
    "/__webpack_hmr",
    "/ng-cli-ws",
    "/livereload",
    "/browser-sync/",
];

/// Parts of paths.
const TOOL_PATHS: [&str; 12] = [
    "/__nextjs_",
    "/_next/static/development/_dev",
    ".hot-update.",
    "/__vite_ping",
    "/__open-in-editor",
    "/__nuxt_devtools__",
    "/__devtools__",
    "/__debug__/",
    "/__reload__/",
    "/_debugbar/",
    "/_wdt/",
    "/mini-profiler-resources/",
];

pub fn is_dev_tool_request(url: &Url) -> bool {
    let mut parts = TOOL_PATHS.iter().chain(&SOCKET_PATHS);
    parts.any(|part| url.path().contains(part))
}

/// Whether it only asks the development server where in the source a frame of a stack lies. That
/// travels as a POST.
pub fn maps_a_stack(url: &Url) -> bool {
    url.path().starts_with("/__nextjs_original-stack-frame")
}
