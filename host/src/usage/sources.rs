//! Turns what ran in the served scripts into the project's files and lines.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::SystemTime;

use scout_model::text::digest;
use scout_plan::affected::{StepUsage, Usage};
use scout_policy::site::Site;
use url::Url;

use super::recorder::{Record, Recorder, ScriptRecord, StepRecord};
use super::side_effects::digest_of_side_effects;
use super::tally::FunctionTally;
use crate::app::App;
use crate::evidence::{Source, SourceFiles, Tracer, Unbundled};

/// A script whose sources have been looked for among the project's files.
struct Placed<'a> {
    unbundled: Unbundled,
    /// By the source.
    files: BTreeMap<u32, Vec<&'a str>>,
}

/// Takes all that has been recorded. The browser has to be there still, to fetch the source maps.
pub async fn resolve(app: &App, tracer: &Tracer, recorder: &Recorder) -> (Usage, FunctionTally) {
    let record = recorder.take();
    let site = &app.setup.site;
    let mut tally = FunctionTally::default();
    let Some(files) = tracer.files().await else {
        return (Usage::default(), tally);
    };
    let served = record.served.iter();
    let served: Vec<Url> = served.filter_map(|url| site.entry.join(url).ok()).collect();
    let served_paths: BTreeSet<&str> = served.iter().map(Url::path).collect();

    let mut scripts = Vec::new();
    for script in &record.scripts {
        let address = Url::parse(&script.url).ok().filter(|url| site.owns(url));
        let is_in_page = address
            .as_ref()
            .is_some_and(|url| !served_paths.contains(url.path()));
        // One that is named so is a module which a bundle has evaluated.
        let is_own = address.is_some() || script.url.starts_with("webpack");
        let unbundled = if is_in_page {
            Unbundled::plain(&script.url, "", &script.functions)
        } else if is_own {
            let (url, functions) = (script.url.clone(), script.functions.clone());
            tracer
                .unbundle(&script.visitor, url, &served, functions)
                .await
        } else {
            Unbundled::default()
        };
        // Many pages hold the same script, whose functions then lie at the same offsets.
        let path = address.as_ref().map_or(&*script.url, Url::path);
        add_to_tally(
            &mut tally,
            if is_in_page { "" } else { path },
            script,
            &unbundled,
        );
        let sources = unbundled.sources.iter().filter(|_| !is_in_page);
        let files = sources
            .map(|(&id, source)| (id, files.identify(source)))
            .collect();
        scripts.push(Placed { unbundled, files });
    }

    let steps = steps_of(&record, &scripts, &shown_files(&record, site, files));
    let used: BTreeSet<&String> = steps.iter().flat_map(StepUsage::files).collect();
    let mut usage = Usage::default();
    for path in used {
        let text = app.project.files.read_source(path).unwrap_or_default();
        let stamp = app.project.files.stamp(path);
        if stamp
            .is_some_and(|stamp| (recorder.started..SystemTime::now()).contains(&stamp.modified))
        {
            // No text has this digest, so the next recheck takes the file for changed.
            usage.files.insert(path.clone(), String::new());
            continue;
        }
        if let Some(effects) = digest_of_side_effects(path, &text) {
            usage.side_effects.insert(path.clone(), effects);
        }
        usage.files.insert(path.clone(), digest(text));
    }
    (Usage { steps, ..usage }, tally)
}

fn add_to_tally(
    tally: &mut FunctionTally,
    name: &str,
    script: &ScriptRecord,
    unbundled: &Unbundled,
) {
    let functions = script.functions.iter().zip(&unbundled.lines).zip(0..);
    let own = functions.filter(|((_, lines), _)| !lines.is_empty());
    tally.add(
        name,
        own.map(|((span, _), index)| (*span, script.ran.contains(&index))),
    );
}

/// The files of the style sheets and the pages, by the names that the steps have for them.
fn shown_files<'a>(
    record: &'a Record,
    site: &Site,
    files: &'a SourceFiles,
) -> HashMap<&'a str, Vec<&'a str>> {
    let identify = |name: String| files.identify(&Source { name, text: None });
    let steps = record.steps.values();
    let sheets: BTreeSet<&str> = steps
        .clone()
        .flat_map(|step| &step.sheets)
        .map(String::as_str)
        .collect();
    let sheets = sheets
        .into_iter()
        .filter(|name| !name.starts_with("http") || site.owns_text(name));
    // Such a style of Vue's shows only where its component's functions run.
    let sheets = sheets.filter(|name| !name.contains("&scoped="));
    let mut shown: HashMap<_, _> = sheets.map(|name| (name, identify(name.into()))).collect();

    let pages: BTreeSet<&str> = steps.map(|step| &*step.page).collect();
    let pages: Vec<_> = pages
        .into_iter()
        .map(|url| (url, identify(file_of_page(url))))
        .collect();
    // Where a server makes some pages, it may make them from any file.
    if pages.iter().all(|(_, files)| !files.is_empty()) {
        shown.extend(pages);
    }
    shown
}

fn file_of_page(url: &str) -> String {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    match path.ends_with('/') {
        true => format!("{path}index.html"),
        false => path.into(),
    }
}

fn steps_of(
    record: &Record,
    scripts: &[Placed],
    shown: &HashMap<&str, Vec<&str>>,
) -> Vec<StepUsage> {
    let mut steps = Vec::new();
    for (at, step) in &record.steps {
        let loaded = step
            .loaded
            .iter()
            .flat_map(|&index| scripts[index].files.values());
        let names = step.sheets.iter().chain([&step.page]);
        let shown = names.filter_map(|name| shown.get(name.as_str()));
        steps.push(StepUsage {
            at: at.clone(),
            to: step.to.clone(),
            new_document: step.new_document,
            functions: functions_of(step, scripts),
            loaded: loaded.flatten().map(|&path| path.into()).collect(),
            shown: shown.flatten().map(|&path| path.into()).collect(),
        });
    }
    steps
}

fn functions_of(step: &StepRecord, scripts: &[Placed]) -> BTreeMap<String, BTreeSet<u32>> {
    let mut functions: BTreeMap<String, BTreeSet<u32>> = BTreeMap::new();
    for (&index, ran) in &step.ran {
        let Placed { unbundled, files } = &scripts[index];
        let lines = ran
            .iter()
            .filter_map(|&function| unbundled.lines.get(function as usize));
        for (source, &line) in lines.flatten() {
            for &path in files.get(source).into_iter().flatten() {
                functions.entry(path.into()).or_default().insert(line);
            }
        }
    }
    functions
}
