//! The app that the files in `tests/released` were written for.

use super::command::parse;
use super::project::Project;
use super::site::{answer, status};

/// A project for `tests/apps/yardstick`, with its backend, config, rules and intent.
pub fn yardstick() -> Project {
    let project = Project::with_backend("yardstick", |request| match request.line.as_str() {
        "POST /api/items" => Some(answer(
            201,
            &[("content-type", "application/json")],
            r#"{"code":"K7"}"#,
        )),
        "GET /api/export" => Some(status(500)),
        _ => None,
    });
    let project = project.with_files("yardstick/project");
    project.configure(parse(&project.read("scout.config.json")));
    project
}
