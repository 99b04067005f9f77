//! Links a tool plugin to the capabilities, and calls it.

use std::sync::LazyLock;

use scout_model::error::{Explanation, Result};
use tokio_util::sync::CancellationToken;
use wasmtime::component::{HasSelf, Linker};

use crate::plugins::bindings::tool::ToolPlugin;
use crate::plugins::bindings::wit;
use crate::plugins::{Plugin, guest};
use crate::server::call::{Call, Host};
use crate::server::reply::Reply;

/// How many bytes a plugin may pass to the host at once.
const LARGEST_TRANSFER: usize = 16 << 20;

static LINKER: LazyLock<Linker<Host>> = LazyLock::new(|| {
    let mut linker = guest::linker();
    ToolPlugin::add_to_linker::<_, HasSelf<_>>(&mut linker, |host| host)
        .expect("a new linker has no names to clash with");
    linker
});

/// Blocks. The registry has checked that the plugin imports only what it is granted.
pub fn run_tool(
    plugin: &Plugin,
    call: Call,
    input: &str,
    cancel: CancellationToken,
) -> Result<Reply> {
    let component = plugin.code.component()?;
    let tool = call.tool.clone();
    let answer = guest::run(&plugin.name, call, cancel, |store| {
        store.set_hostcall_fuel(LARGEST_TRANSFER);
        let instance = ToolPlugin::instantiate(&mut *store, component, &LINKER)?;
        instance
            .scout_plugin_tool()
            .call_call(store, &tool, input, &plugin.options_json())
    })?;
    // A plugin words its own refusal, hint and all.
    let reply = answer.map_err(|cause| Explanation { cause, hint: None })?;
    Ok(Reply::checked(&tool, reply)?)
}

// These interfaces have only types.
impl wit::atlas::Host for Host {}
impl wit::fixture_types::Host for Host {}
impl wit::observation::Host for Host {}
impl wit::rule_types::Host for Host {}
