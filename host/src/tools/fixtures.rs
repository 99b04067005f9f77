//! The `fixtures` capability.

use super::call::Host;
use crate::sandbox::bindings::wit::fixtures;
use crate::sandbox::plugin::Kind;

impl fixtures::Host for Host {
    fn kinds(&mut self) -> wasmtime::Result<Vec<fixtures::Kind>> {
        let record = |Kind {
                          name,
                          extensions,
                          mime_types,
                          rank,
                      }| fixtures::Kind {
            name,
            extensions,
            mime_types,
            rank,
        };
        self.outside(|call, _| {
            call.current
                .registry
                .fixtures()
                .into_iter()
                .map(|(kind, _)| record(kind.clone()))
                .collect()
        })
    }
}
