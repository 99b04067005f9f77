//! Reads the screenshots that the page embeds.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_model::finding::Finding;
use scout_plan::graph::Screen;

use crate::project::{Project, RUN_FOLDER};
use crate::store::runs::{evidence_file, screenshot_file};

/// Browsers are slow to open a page with more.
const BYTES_FOR_PICTURES: usize = 48 << 20;
const LARGEST_PICTURE: u64 = 16 << 20;

/// Gives each in base64, where there is one, until the page has no more room.
pub struct Pictures<'a> {
    project: &'a Project,
    used: usize,
}

impl<'a> Pictures<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, used: 0 }
    }

    pub fn of_finding(&mut self, finding: &Finding) -> Option<String> {
        self.read(&evidence_file(&finding.particulars.evidence)?)
    }

    pub fn of_screen(&mut self, screen: &Screen) -> Option<String> {
        self.read(&screenshot_file(&screen.id, &screen.context))
    }

    /// A picture that cannot be read is left out, since the report is of use without it.
    fn read(&mut self, file: &str) -> Option<String> {
        if self.used >= BYTES_FOR_PICTURES {
            return None;
        }
        let bytes = self
            .project
            .files
            .read(&format!("{RUN_FOLDER}/{file}"), LARGEST_PICTURE)
            .ok()??;
        self.used += bytes.len();
        Some(BASE64.encode(bytes))
    }
}
