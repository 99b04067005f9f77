//! The `files` capability.

use super::call::{Answer, Host};
use crate::sandbox::bindings::wit::files;

impl files::Host for Host {
    fn find(&mut self, glob: String) -> Answer<Vec<String>> {
        self.serve(|call| {
            call.current
                .project
                .fence
                .find(&call.current.project.config.root, &[glob])
        })
    }

    fn read(&mut self, path: String) -> Answer<String> {
        self.serve(|call| {
            Ok(call
                .current
                .project
                .secrets
                .redacted(&call.current.project.fence.read_source(&path)?))
        })
    }
}
