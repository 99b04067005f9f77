//! Joins the page scripts into the one that runs in every document before the app does.

use crate::model::identity::Site;
use crate::model::text::join_modules;
use crate::project::config::{Config, Network};

/// The function through which pages tell the host something at once.
pub const BINDING: &str = "__scoutTell";

/// In an order in which each needs only earlier ones while it starts.
const MODULES: [&str; 15] = [
    include_str!("page/host.js"),
    include_str!("page/clock.js"),
    include_str!("page/effects.js"),
    include_str!("page/guard.js"),
    include_str!("page/work.js"),
    include_str!("page/dom.js"),
    include_str!("page/settle.js"),
    include_str!("page/names.js"),
    include_str!("page/control.js"),
    include_str!("page/measure.js"),
    include_str!("page/scan.js"),
    include_str!("page/act.js"),
    include_str!("page/values.js"),
    include_str!("page/files.js"),
    include_str!("page/main.js"),
];

/// Bound before the app runs, since apps replace them or reuse their names.
const BUILT_INS: &str = "Array,Boolean,DataTransfer,DOMRect,Element,Event,File,Map,Math,Node,Number,Object,Promise,Reflect,\
    Set,String,Text,URL,WeakMap,WeakRef,WeakSet,getComputedStyle";

pub fn assemble(config: &Config, site: &Site) -> String {
    let sockets = match (config.network, config.sealed) {
        (Network::Replay, _) => "none",
        (_, true) => "own",
        _ => "all",
    };
    let hosts: Vec<String> = site
        .origins
        .iter()
        .filter_map(|origin| Some(origin.ascii_serialization().split_once("://")?.1.to_owned()))
        .collect();
    let settings = serde_json::json!({
        "now": config.now.as_ref().map(|now| now.0.as_millisecond()),
        "startedAt": jiff::Timestamp::now().as_millisecond(),
        "allowOverlap": config.allow_overlap.clone().unwrap_or_default(),
        "sockets": sockets,
        "hosts": hosts,
    });
    let code = join_modules(&MODULES);
    format!(
        "if (!globalThis.__scoutRunner) {{ globalThis.__scoutSettings = {settings}; (({BUILT_INS}) => {{ 'use strict';\n{code}}})({BUILT_INS}) }}"
    )
}
