//! Moves what an agent's tab has downloaded into the project's run folder.

use std::time::Duration;

use miette::IntoDiagnostic;
use scout_browser::Download;
use scout_model::error::Result;

use super::sessions::AgentTab;
use crate::project::{Project, RUN_FOLDER};

const FOLDER: &str = "downloads";
/// With at most four bytes to a character, that fits every file system.
const LONGEST_NAME: usize = 60;

/// Gives the paths of those that ended within `patience`. A later one replaces its namesake.
pub async fn save(project: &Project, tab: &mut AgentTab, patience: Duration) -> Vec<String> {
    let mut paths = Vec::new();
    for download in tab.driver.tab.take_downloads(patience).await {
        match move_in(project, &download).await {
            Ok(path) => paths.extend(path),
            // The action has been taken all the same, and its result says that nothing was saved.
            Err(error) => tracing::warn!("a download was not saved: {error}"),
        }
    }
    tab.downloads.retain(|old| !paths.contains(old));
    tab.downloads.extend(paths.clone());
    paths
}

async fn move_in(project: &Project, download: &Download) -> Result<Option<String>> {
    let Some(file) = &download.file else {
        return Ok(None);
    };
    let bytes = tokio::fs::read(file).await.into_diagnostic()?;
    tokio::fs::remove_file(file).await.into_diagnostic()?;
    let name = format!(
        "{FOLDER}/{}",
        plain_name(&project.secrets.redacted(&download.name))
    );
    project.write_run_file(&name, &bytes)?;
    Ok(Some(format!("{RUN_FOLDER}/{name}")))
}

/// The end of the name is kept, for its extension.
fn plain_name(name: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || ".-_".contains(letter);
    let excess = name.chars().count().saturating_sub(LONGEST_NAME);
    let letters = name.chars().skip(excess);
    let plain: String = letters
        .map(|letter| if is_plain(letter) { letter } else { '_' })
        .collect();
    match plain.trim_matches('.') {
        "" => "download".into(),
        name => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder() {
        for (given, expected) in [
            ("orders.csv", "orders.csv"),
            ("Bericht März.pdf", "Bericht_März.pdf"),
            ("../../run.json", "_.._run.json"),
            (".gitignore", "gitignore"),
            ("..", "download"),
        ] {
            assert_eq!(plain_name(given), expected);
        }
    }
}
