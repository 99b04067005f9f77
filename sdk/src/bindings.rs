//! Generated from the WIT. The export macros need these to be public; nothing else should name
//! them.
#![allow(clippy::too_many_arguments, missing_docs)]

pub mod tool {
    wit_bindgen::generate!({
        path: "../wit",
        world: "tool-plugin",
        pub_export_macro: true,
        export_macro_name: "export_tool_plugin",
        default_bindings_module: "scout_sdk::bindings::tool",
        generate_unused_types: true,
        additional_derives: [PartialEq],
    });
}

pub mod fixture {
    wit_bindgen::generate!({
        path: "../wit",
        world: "fixture-plugin",
        pub_export_macro: true,
        export_macro_name: "export_fixture_plugin",
        default_bindings_module: "scout_sdk::bindings::fixture",
        with: {
            "scout:plugin/log@1.1.0": crate::bindings::tool::scout::plugin::log,
            "scout:plugin/fixture-types@1.1.0": crate::bindings::tool::scout::plugin::fixture_types,
        },
    });
}

pub mod rule {
    wit_bindgen::generate!({
        path: "../wit",
        world: "rule-plugin",
        pub_export_macro: true,
        export_macro_name: "export_rule_plugin",
        default_bindings_module: "scout_sdk::bindings::rule",
        additional_derives: [PartialEq],
        with: {
            "scout:plugin/log@1.1.0": crate::bindings::tool::scout::plugin::log,
            "scout:plugin/observation@1.1.0": crate::bindings::tool::scout::plugin::observation,
            "scout:plugin/atlas@1.1.0": crate::bindings::tool::scout::plugin::atlas,
            "scout:plugin/rule-types@1.1.0": crate::bindings::tool::scout::plugin::rule_types,
        },
    });
}

pub mod probe {
    wit_bindgen::generate!({
        path: "../wit",
        world: "probe-plugin",
        pub_export_macro: true,
        export_macro_name: "export_probe_plugin",
        default_bindings_module: "scout_sdk::bindings::probe",
        additional_derives: [PartialEq],
        with: {
            "scout:plugin/log@1.1.0": crate::bindings::tool::scout::plugin::log,
            "scout:plugin/observation@1.1.0": crate::bindings::tool::scout::plugin::observation,
        },
    });
}

pub use tool::scout::plugin as imports;
