//! `scout check --watch`: checks what is affected after each save, in one browser.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_model::finding::Severity;
use scout_platform::stop_on_signal;
use tokio_util::sync::CancellationToken;

use super::output::{Exit, print_aside, print_error};
use super::progress;
use super::verdict::{OutputFlags, conclude};
use super::web_server::WebServer;
use crate::app::App;
use crate::check::{self, Purpose};
use crate::project::files::Stamp;
use crate::project::{Project, ProjectSource};
use crate::report::Report;
use crate::store::measurements;
use crate::usage::{Changes, is_of_the_app};
use crate::walk::Progress;

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// In a large project, looking for changes takes at most this part of a core.
const PAUSE_PER_LOOK: u32 = 5;

/// The state of each of the project's files.
struct Stamps(BTreeMap<String, Stamp>);

struct Watcher<'a> {
    source: &'a ProjectSource,
    output: OutputFlags,
    stop: CancellationToken,
    /// That of the latest check.
    app: Option<Arc<App>>,
    /// Files that each check changes, such as the app's database.
    written_by_app: BTreeSet<String>,
}

/// Ends at a signal.
pub async fn watch(source: &ProjectSource, first: Purpose, output: OutputFlags) -> Result<Exit> {
    let project = Arc::new(source.open()?);
    let stop = stop_on_signal().into_diagnostic()?;
    let Some(server) = stop.run_until_cancelled(WebServer::start(&project)).await else {
        return Ok(Exit::Clean);
    };
    let _server = server?;
    let mut watcher = Watcher {
        source,
        output,
        stop,
        app: None,
        written_by_app: BTreeSet::new(),
    };
    let ended = watcher.run(&project, first).await;
    if let Some(app) = &watcher.app {
        app.stop_browser().await;
    }
    ended.map(|()| Exit::Clean)
}

impl Watcher<'_> {
    async fn run(&mut self, project: &Project, first: Purpose) -> Result<()> {
        let mut stamps = Stamps::of(project);
        let mut unmended = files_in_doubt(&self.check(&first).await?);
        let mut changed_last_time = BTreeSet::new();
        loop {
            let changed_meanwhile = Stamps::of(project).changed_since(&stamps);
            let twice = changed_meanwhile.intersection(&changed_last_time);
            self.note_written_by_app(project, twice.cloned().collect())?;
            changed_last_time = changed_meanwhile;

            if self.stop.is_cancelled() {
                return Ok(());
            }
            print_aside("Waiting for a file to be saved; Ctrl-C ends this")?;
            let waiting = self.next_change(project, &mut stamps);
            let Some(changed) = self.stop.run_until_cancelled(waiting).await else {
                return Ok(());
            };
            unmended.extend(changed);
            let purpose = Purpose::Affected(Changes::Files(unmended.clone()));
            match self.check(&purpose).await {
                Ok(report) => unmended = files_in_doubt(&report),
                // The next save may mend it.
                Err(error) => print_error(error),
            }
        }
    }

    async fn check(&mut self, purpose: &Purpose) -> Result<Report> {
        let app = self.app_for(purpose).await?;
        let progress = Progress::default();
        let report = tokio::select! {
            report = check::run_in(&app, purpose, &progress, &self.stop) => report?,
            never = progress::show(&progress) => never,
        };
        if !self.stop.is_cancelled() {
            conclude(&app.project, &report, self.output)?;
        }
        Ok(report)
    }

    /// Reads the project afresh, and keeps the browser if the config allows that.
    async fn app_for(&mut self, purpose: &Purpose) -> Result<Arc<App>> {
        let mut project = self.source.open()?;
        // A fixed date runs on from the browser's start.
        let fits = |earlier: &&Arc<App>| {
            earlier.project.config == project.config && project.config.now.is_none()
        };
        let earlier = self.app.as_ref().filter(fits);
        if let Some(earlier) = earlier {
            project.secrets = earlier.project.secrets.clone();
        }
        let mut app = check::app_for(Arc::new(project), purpose)?;
        match (earlier, &self.app) {
            (Some(earlier), _) if earlier.setup.site.edition == app.setup.site.edition => {
                app = app.warmed_by(earlier);
            }
            (_, Some(unfit)) => unfit.stop_browser().await,
            (_, None) => {}
        }
        Ok(self.app.insert(app).clone())
    }

    /// `files` have changed during two checks in a row. Of a file that the browser uses, that was a
    /// person's doing.
    fn note_written_by_app(
        &mut self,
        project: &Project,
        mut files: BTreeSet<String>,
    ) -> Result<()> {
        let usage = measurements::usage(project).unwrap_or_default();
        files.retain(|file| !usage.files.contains_key(file) && !self.written_by_app.contains(file));
        for file in files {
            print_aside(format!(
                "{file} changes during each check, so that alone starts no other"
            ))?;
            self.written_by_app.insert(file);
        }
        Ok(())
    }

    /// Waits until some files have changed and then come to rest.
    async fn next_change(&self, project: &Project, known: &mut Stamps) -> BTreeSet<String> {
        let mut previous = Stamps::of(project);
        let mut pause = SHORTEST_PAUSE;
        loop {
            tokio::time::sleep(pause).await;
            let started = Instant::now();
            let now = Stamps::of(project);
            pause = SHORTEST_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK);
            let changed = &now.changed_since(known) - &self.written_by_app;
            if !changed.is_empty() && now.changed_since(&previous).is_disjoint(&changed) {
                *known = now;
                return changed;
            }
            previous = now;
        }
    }
}

/// An error must not drop out of sight because another file is saved.
fn files_in_doubt(report: &Report) -> BTreeSet<String> {
    let run = &report.run;
    let is_in_doubt = run.count(Severity::Error) > 0 || run.partial.is_some();
    let affected = run.affected.iter().filter(|_| is_in_doubt);
    affected
        .flat_map(|affected| affected.files.clone())
        .collect()
}

impl Stamps {
    fn of(project: &Project) -> Self {
        let paths = project.files.find(".", &["**".into()]).unwrap_or_default();
        let own = paths
            .into_iter()
            .filter(|path| is_of_the_app(project, path));
        let stamped = own.filter_map(|path| Some((project.files.stamp(&path)?, path)));
        Self(stamped.map(|(stamp, path)| (path, stamp)).collect())
    }

    fn changed_since(&self, earlier: &Self) -> BTreeSet<String> {
        let paths = self.0.keys().chain(earlier.0.keys());
        paths
            .filter(|&path| self.0.get(path) != earlier.0.get(path))
            .cloned()
            .collect()
    }
}
