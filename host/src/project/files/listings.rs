//! Remembers searches of a large project, which an agent's every call would otherwise repeat.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use scout_model::error::Result;

use super::project_files::{ProjectFiles, Stamp};

/// A quicker search is simply made again.
const NOTICEABLE: Duration = Duration::from_millis(10);
/// A result is good for so many times as long as it took.
const LIFE_PER_SEARCH: u32 = 100;

/// By the folder that was searched and the globs.
static LISTINGS: Mutex<BTreeMap<(PathBuf, Vec<String>), Listing>> = Mutex::new(BTreeMap::new());

struct Listing {
    paths: Vec<String>,
    /// The folders in which a new match is most likely. A folder's stamp changes with its entries.
    folders: Vec<(String, Option<Stamp>)>,
    expires: Instant,
}

/// For a check, which must miss no file.
pub fn forget_listings() {
    LISTINGS.lock().clear();
}

impl ProjectFiles {
    /// As `find`, but in a large project a new file may go unseen for some seconds, if it lies deep
    /// in a folder that has no other match.
    pub fn find_recently(&self, folder: &str, globs: &[String]) -> Result<Vec<String>> {
        let key = (self.root().join(folder), globs.to_vec());
        let started = Instant::now();
        let is_unchanged = |(folder, stamp): &(String, Option<Stamp>)| self.stamp(folder) == *stamp;
        if let Some(known) = LISTINGS.lock().get(&key)
            && started < known.expires
            && known.folders.iter().all(is_unchanged)
        {
            return Ok(known.paths.clone());
        }
        let paths = self.find(folder, globs)?;
        let taken = started.elapsed();
        if taken > NOTICEABLE {
            let listing = Listing {
                folders: self.likely_folders(folder, &paths),
                paths: paths.clone(),
                expires: started + taken * LIFE_PER_SEARCH,
            };
            LISTINGS.lock().insert(key, listing);
        }
        Ok(paths)
    }

    fn likely_folders(&self, top: &str, matches: &[String]) -> Vec<(String, Option<Stamp>)> {
        let entries = self
            .list(top)
            .into_iter()
            .filter(|name| !name.starts_with('.'));
        let mut folders: BTreeSet<String> = entries.map(|name| format!("{top}/{name}")).collect();
        folders.insert(top.into());
        let parents = matches.iter().filter_map(|path| path.rsplit_once('/'));
        folders.extend(parents.map(|(parent, _)| parent.into()));
        let stamped = folders
            .into_iter()
            .map(|folder| (self.stamp(&folder), folder));
        stamped.map(|(stamp, folder)| (folder, stamp)).collect()
    }
}
