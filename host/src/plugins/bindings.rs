//! The host's side of the WIT, generated.
//!
//! It is the newest version. Wasmtime matches imports and exports by major version, and a minor
//! version only adds imports, so these bindings serve the plugins of every earlier one too.

pub mod tool {
    wasmtime::component::bindgen!({
        path: "../wit",
        world: "tool-plugin",
        imports: { default: trappable },
    });
}

pub mod fixture {
    wasmtime::component::bindgen!({
        path: "../wit",
        world: "fixture-plugin",
        with: {
            "scout:plugin/log": super::wit::log,
            "scout:plugin/fixture-types": super::wit::fixture_types,
        },
    });
}

pub mod rule {
    wasmtime::component::bindgen!({
        path: "../wit",
        world: "rule-plugin",
        with: {
            "scout:plugin/log": super::wit::log,
            "scout:plugin/observation": super::wit::observation,
            "scout:plugin/atlas": super::wit::atlas,
            "scout:plugin/rule-types": super::wit::rule_types,
        },
    });
}

pub mod probe {
    wasmtime::component::bindgen!({
        path: "../wit",
        world: "probe-plugin",
        with: {
            "scout:plugin/log": super::wit::log,
            "scout:plugin/observation": super::wit::observation,
        },
    });
}

pub use probe::exports::scout::plugin::probe as probe_exports;
pub use rule::exports::scout::plugin::rule as rule_exports;
pub use rule::scout::plugin::layout;
pub use tool::exports::scout::plugin::tool as tool_exports;
pub use tool::scout::plugin as wit;
