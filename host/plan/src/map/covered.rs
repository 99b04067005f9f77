//! Controls that something covered, and the positions from which they may be within reach.
//!
//! A cookie banner covers a button, and its "Accept" makes the banner go. The button then gets a
//! second chance, behind that click.

use std::collections::{BTreeMap, BTreeSet};

use scout_model::id::ControlId;

use super::screens::ScreenKey;
use crate::position::Position;

#[derive(Default)]
pub struct CoveredControls {
    controls: BTreeMap<ScreenKey, BTreeSet<ControlId>>,
    /// For each screen, the first position of this round at which a control had made itself go.
    dismissals: BTreeMap<ScreenKey, Position>,
}

impl CoveredControls {
    pub fn note_covered(&mut self, screen: ScreenKey, control: ControlId) {
        self.controls.entry(screen).or_default().insert(control);
    }

    pub fn note_dismissal(&mut self, screen: ScreenKey, position: Position) {
        self.dismissals.entry(screen).or_insert(position);
    }

    /// The controls that are worth another try, with the position to try them from.
    pub fn take_second_chances(&mut self) -> Vec<(Position, BTreeSet<ControlId>)> {
        std::mem::take(&mut self.dismissals)
            .into_iter()
            .filter_map(|(screen, position)| Some((position, self.controls.remove(&screen)?)))
            .collect()
    }
}
