//! The files that a check writes. A new format is a module here, and a line in [`FORMATS`].

mod html;
mod junit;
mod markdown;
mod sarif;

use scout_model::error::Result;

use super::contents::Report;
use crate::project::Project;

pub const FORMATS: &[Format] = &[
    PAGE,
    Format::new("report.md", markdown::render),
    Format::new("report.sarif", sarif::render),
    Format::new("junit.xml", junit::render),
];

/// `scout graph` writes this one alone.
pub const PAGE: Format = Format::new("report.html", html::render);

pub struct Format {
    /// Its name in the run's folder.
    pub file: &'static str,
    pub render: Render,
}

type Render = fn(&Report, &Project) -> Result<String>;

impl Format {
    const fn new(file: &'static str, render: Render) -> Self {
        Self { file, render }
    }
}
