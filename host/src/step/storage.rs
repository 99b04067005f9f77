//! Reads and replaces what the app's origins have stored in a tab.

use std::collections::{BTreeMap, BTreeSet};

use scout_browser::{ClockMode, Databases, Tab, WebStorage};
use scout_model::network::BLANK_PATH;
use scout_model::step::Activity;

use super::error::Result;
use super::settle::{Horizon, Network, Settler};
use super::setup::StepSetup;

pub type StorageByOrigin = BTreeMap<String, WebStorage>;
pub type DatabasesByOrigin = BTreeMap<String, Databases>;

/// What the current page's origin has stored.
pub async fn read(tab: &Tab) -> Result<StorageByOrigin> {
    let frame = tab.main_frame()?;
    let stored = frame.read_storage().await?;
    if stored.local.is_empty() && stored.session.is_empty() {
        return Ok(StorageByOrigin::new());
    }
    Ok(StorageByOrigin::from([(frame.origin, stored)]))
}

pub async fn read_databases(tab: &Tab) -> Result<DatabasesByOrigin> {
    let mut by_origin = DatabasesByOrigin::new();
    if tab.context().browser().uses_deep_storage() {
        let frame = tab.main_frame()?;
        by_origin.insert(frame.origin.clone(), frame.read_databases().await?);
        by_origin.retain(|_, databases| !databases.0.is_empty());
    }
    Ok(by_origin)
}

/// Their origins must have none yet.
pub async fn write_databases(
    setup: &StepSetup,
    tab: &Tab,
    by_origin: &DatabasesByOrigin,
) -> Result<()> {
    for (origin, databases) in by_origin {
        open_blank_page(setup, tab, origin).await?;
        tab.main_frame()?.write_databases(databases).await?;
    }
    Ok(())
}

/// Stops the app, and replaces the storage of each origin that was visited or that `storage` names.
pub async fn replace(
    setup: &StepSetup,
    tab: &Tab,
    visited: impl IntoIterator<Item = String>,
    storage: &StorageByOrigin,
) -> Result<()> {
    let mut origins: BTreeSet<String> =
        visited.into_iter().chain(storage.keys().cloned()).collect();
    let empty = WebStorage::default();
    let retire = async |origin: &str| {
        let stored = storage.get(origin).unwrap_or(&empty);
        tab.main_frame()?.retire(stored).await
    };
    // The origin that the tab is on needs no load, and so goes first.
    if let Ok(frame) = tab.main_frame()
        && origins.remove(&frame.origin)
    {
        retire(&frame.origin).await?;
    }
    for origin in &origins {
        open_blank_page(setup, tab, origin).await?;
        retire(origin).await?;
    }
    Ok(())
}

/// Takes the tab to an origin without asking the app for anything.
pub async fn open_blank_page(setup: &StepSetup, tab: &Tab, origin: &str) -> Result<()> {
    tab.navigate(&format!("{origin}{BLANK_PATH}")).await?;
    let horizon = Horizon {
        ms: 0,
        clock: ClockMode::Fast,
        network: Network::Await,
    };
    Settler::new()
        .settle(setup, tab, horizon, &mut Activity::default())
        .await
}
