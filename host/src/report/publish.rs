//! Writes a run and its reports to the run's folder.

use std::path::PathBuf;

use scout_model::error::Result;
use scout_plan::run::Run;

use super::contents::Report;
use super::formats::{FORMATS, Format, PAGE};
use crate::project::{Project, RUN_FOLDER};
use crate::store::runs;

impl Report {
    /// Stores a run as the last one, with its reports.
    pub fn publish(project: &Project, run: Run) -> Result<Self> {
        let mut report = Self::new(project, run)?;
        let saved = runs::save_last_run(project, &report.run).and_then(|()| {
            FORMATS
                .iter()
                .try_for_each(|format| report.write(project, format))
        });
        report.unsaved = saved.err().map(Into::into);
        Ok(report)
    }

    /// Writes only the page.
    pub fn write_page(&self, project: &Project) -> Result<()> {
        self.write(project, &PAGE)
    }

    /// Where the page is written.
    pub fn page_path(project: &Project) -> PathBuf {
        project.files.root().join(RUN_FOLDER).join(PAGE.file)
    }

    fn write(&self, project: &Project, format: &Format) -> Result<()> {
        let text = (format.render)(self, project)?;
        project.write_run_file(format.file, text.as_bytes())
    }
}
