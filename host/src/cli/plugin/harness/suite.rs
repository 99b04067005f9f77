//! Runs all of a plugin's tests, and prints how each went.

use std::path::Path;
use std::sync::Arc;

use scout_model::error::{Explanation, Result};
use scout_model::text::one_line;

use super::cases::{Cases, CasesError, Tested};
use super::test_project::TestProject;
use super::{fixture, pages, tool};
use crate::cli::output::{Exit, print_line};
use crate::cli::plugin::examine::examine;
use crate::plugins::{Offers, Registry};
use crate::project::ProjectSource;

/// Of `source`, only the command line's overrides are used.
pub async fn run(source: ProjectSource, component: &Path) -> Result<Exit> {
    let tests = run_all(source, component).await?;
    let mut passed = 0;
    let mut failed = 0;
    for Tested { name, result } in tests {
        let name = one_line(&name);
        match result {
            Ok(()) => {
                passed += 1;
                print_line(format!("ok   {name}"))?;
            }
            Err(error) => {
                failed += 1;
                let why = one_line(&Explanation::from(error).to_text());
                print_line(format!("FAIL {name}: {why}"))?;
            }
        }
    }
    print_line(format!("{passed} passed, {failed} failed"))?;
    Ok(if failed == 0 {
        Exit::Clean
    } else {
        Exit::Failed
    })
}

async fn run_all(source: ProjectSource, component: &Path) -> Result<Vec<Tested>> {
    let description = examine(component)?.description;
    let folder = component.with_file_name("tests");
    let path = folder.join("cases.json");
    let cases = Cases::read(&path)?;
    let project = TestProject::start(source, component, &folder, &description, &cases).await?;
    let registry = Arc::new(Registry::load(&project.at("")?.open()?)).whole()?;

    let mut tests = vec![Tested::new("loads, with a valid description", Ok(()))];
    match &description.offers {
        Offers::Fixture(kind) => {
            let (_, plugin) = registry.fixture(&kind.name)?;
            tests.extend(fixture::test(kind, plugin, &cases.sizes));
        }
        Offers::Rule(_) | Offers::Probe(_) if cases.pages.is_empty() => {
            return Err(CasesError::NoPages { path }.into());
        }
        Offers::Rule(_) | Offers::Probe(_) => {
            for case in &cases.pages {
                let result = pages::test(&project, &folder, &description.offers, case).await;
                tests.push(Tested::new(&case.page, result));
            }
        }
        Offers::Tools(_) => tests.extend(tool::test(project.at("")?, &cases.calls).await),
    }
    Ok(tests)
}
