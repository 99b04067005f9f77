//! The `files` capability: reading the project's text files.

use crate::plugins::bindings::wit::files;
use crate::server::call::{Answer, Host};

impl files::Host for Host {
    fn find(&mut self, glob: String) -> Answer<Vec<String>> {
        self.serve(|call| {
            let project = call.project();
            project.files.find(&project.config.root, &[glob])
        })
    }

    fn read(&mut self, path: String) -> Answer<String> {
        self.serve(|call| {
            let project = call.project();
            Ok(project.secrets.redacted(&project.files.read_source(&path)?))
        })
    }
}
