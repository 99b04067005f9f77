//! Reads the screenshots that the page embeds.

use std::collections::HashSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_plan::graph::Screen;

use super::data::ShownFinding;
use crate::project::{Project, RUN_FOLDER};
use crate::store::runs::screenshot_file;

/// Browsers are slow to open a page with more. Past it, only screens with findings get pictures.
const BYTES_FOR_PICTURES: usize = 48 << 20;
const LARGEST_PICTURE: u64 = 16 << 20;

/// The picture of each screen in base64, where there is one and it has room.
pub fn pictures(
    project: &Project,
    screens: &[Screen],
    findings: &[ShownFinding],
) -> Vec<Option<String>> {
    let sightings = findings.iter().flat_map(|finding| &finding.sightings);
    let with_findings: HashSet<usize> = sightings.map(|sighting| sighting.screen).collect();
    let mut used = 0;
    let mut pictures = vec![None; screens.len()];
    for (index, screen) in screens.iter().enumerate() {
        let has_room = used < BYTES_FOR_PICTURES || with_findings.contains(&index);
        if has_room && let Some(bytes) = read(project, screen) {
            used += bytes.len();
            pictures[index] = Some(BASE64.encode(bytes));
        }
    }
    pictures
}

/// A picture that cannot be read is left out, since the report is of use without it.
fn read(project: &Project, screen: &Screen) -> Option<Vec<u8>> {
    let file = screenshot_file(&screen.id, &screen.context);
    let path = format!("{RUN_FOLDER}/{file}");
    project.files.read(&path, LARGEST_PICTURE).ok()?
}
