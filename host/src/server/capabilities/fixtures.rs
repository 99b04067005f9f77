//! The `fixtures` capability: listing the kinds of file that can be generated.

use crate::plugins::FixtureKind;
use crate::plugins::bindings::wit::fixtures;
use crate::server::call::Host;

impl fixtures::Host for Host {
    fn kinds(&mut self) -> wasmtime::Result<Vec<fixtures::Kind>> {
        self.outside(|call, _| {
            let fixtures = call.loaded.registry.fixtures();
            fixtures.into_iter().map(|(kind, _)| record(kind)).collect()
        })
    }
}

fn record(kind: &FixtureKind) -> fixtures::Kind {
    fixtures::Kind {
        name: kind.name.clone(),
        extensions: kind.extensions.clone(),
        mime_types: kind.mime_types.clone(),
        rank: kind.rank,
    }
}
