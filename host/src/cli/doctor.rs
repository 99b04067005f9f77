//! `scout doctor`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use scout_browser::{Window, find_browser};
use scout_model::error::{Explanation, Result};
use scout_model::finding::Severity;
use scout_model::text::{count, printable};
use scout_policy::secrets::redact_url_passwords;

use super::output::{Exit, print_line};
use super::web_server::answers;
use crate::app::{App, Drawing};
use crate::plugins::{Judge, Registry};
use crate::project::{Project, ProjectSource, cache_folder};
use crate::store::{known, runs};
use crate::walk::find_axe;

/// Starts a line below the text of the one before it, past the mark and the name.
const CONTINUATION: &str = "\n              ";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum Ailment {
    #[error("nothing answers at {0}")]
    #[diagnostic(help("start the app, or correct `url`"))]
    AppIsDown(String),
    /// A rule plugin has found an error in one of its source files.
    #[error("{0}")]
    #[diagnostic(help("correct that file"))]
    BrokenSource(String),
    #[error("cannot write to {}: {error}", folder.display())]
    #[diagnostic(help(
        "Scout works without it, but compiles its plugins at each start; point XDG_CACHE_HOME at \
         a writable folder"
    ))]
    UnwritableCache { folder: PathBuf, error: io::Error },
}

pub async fn run(source: &ProjectSource) -> Result<Exit> {
    let mut results = match source.open() {
        Ok(project) => vec![
            ("config", Ok(config(&project))),
            ("browser", running_browser(source).await),
            ("app", app(&project).await),
            ("plugins", plugins(&project)),
            ("baseline", baseline(&project)),
            ("axe", Ok(axe(&project))),
        ],
        Err(error) => vec![("config", Err(error)), ("browser", installed_browser())],
    };
    results.push(("cache", cache()));

    let mut exit = Exit::Clean;
    for (name, result) in results {
        match result {
            Ok(text) => print_result("ok", name, &text)?,
            Err(error) => {
                print_result("FAIL", name, &Explanation::from(error).to_text())?;
                exit = Exit::Failed;
            }
        }
    }
    Ok(exit)
}

fn print_result(mark: &str, name: &str, text: &str) -> Result<()> {
    let mut text = printable(text).replace('\n', CONTINUATION);
    redact_url_passwords(&mut text);
    print_line(format!("{mark:<4} {name:<8} {text}"))
}

fn config(project: &Project) -> String {
    match &project.config_path {
        Some(path) => path.display().to_string(),
        None => "none, so the defaults apply".into(),
    }
}

fn installed_browser() -> Result<String> {
    Ok(find_browser(Window::Headless)?.display().to_string())
}

async fn running_browser(source: &ProjectSource) -> Result<String> {
    let mut project = source.open()?;
    // The browser can be tried before the project says where its app is. Nothing is loaded.
    if project.config.url.is_none() {
        project.config.url = "http://localhost".parse().ok();
    }
    let app = App::new(Arc::new(project), Drawing::Skipped)?;
    let version = app.browser().await?.version().await;
    app.stop_browser().await;
    Ok(version?)
}

async fn app(project: &Project) -> Result<String> {
    let entry = project.site()?.entry;
    let shown = project.secrets.redacted_url(entry.as_str());
    if answers(&entry).await {
        Ok(format!("{shown} answers"))
    } else if project.config.web_server.is_some() {
        Ok(format!(
            "{shown} is down; `scout check` starts it, and `scout mcp` does not"
        ))
    } else {
        Err(Ailment::AppIsDown(shown).into())
    }
}

fn plugins(project: &Project) -> Result<String> {
    let registry = Arc::new(Registry::load(project)).whole()?;
    for (fault, _) in Judge::prepare(project, &registry)?.faults() {
        if fault.severity == Severity::Error {
            return Err(Ailment::BrokenSource(fault.message).into());
        }
    }
    Ok(format!("{} loaded", registry.plugins.len()))
}

fn baseline(project: &Project) -> Result<String> {
    known::load(project)?;
    Ok(match runs::baseline(project)? {
        Some(baseline) => count(baseline.graph.screen_ids().len(), "screen"),
        None => "none yet".into(),
    })
}

fn axe(project: &Project) -> String {
    match find_axe(project) {
        _ if !project.config.a11y => "does not run, since `a11y` is off".into(),
        Some(path) => format!("runs from {}", path.display()),
        None => {
            "does not run; install axe-core in the project for more accessibility checks".into()
        }
    }
}

fn cache() -> Result<String> {
    let folder = cache_folder().unwrap_or_default();
    match std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)) {
        Ok(_) => Ok(folder.display().to_string()),
        Err(error) => Err(Ailment::UnwritableCache { folder, error }.into()),
    }
}
