//! Tells which controls of a screen were added, removed, renamed or moved.
//!
//! The `structure` rule and `scout graph diff` both ask here, so they cannot disagree.

mod wording;

pub use wording::{TAG_LETTERS, TAG_START, steady_name, without_tags};

/// Fonts differ a little between machines.
pub const MOVE_TOLERANCE_PX: u32 = 16;

/// What a comparison needs to know about a control.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Control<'a> {
    pub id: &'a str,
    /// The same for all rows of a list, whatever their data.
    pub family: &'a str,
    pub role: &'a str,
    pub name: &'a str,
    /// `[x, y, width, height]`
    pub bounds: [i32; 4],
    /// Whether it stands for the rows of a list, whose names and places change with their data.
    pub is_row: bool,
    /// How many actions it takes to reveal it.
    pub depth: usize,
}

/// One difference. `old` and `new` are positions in the two lists that were compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ControlChange {
    Added { new: usize },
    Removed { old: usize },
    Renamed { old: usize, new: usize },
    Moved { old: usize, new: usize },
}

/// What became of each old control, in their order, and then the controls that are new.
///
/// A control lives on in one with its ID, its family, or its role and words. Failing that, a new
/// control of its role in its place is that control renamed: an ID that is made from a name changes
/// with the name.
pub fn compare_controls(old: &[Control], new: &[Control]) -> Vec<ControlChange> {
    let is_unknown = |&index: &usize| !old.iter().any(|before| before.is_same_as(&new[index]));
    let mut unknown: Vec<usize> = (0..new.len()).filter(is_unknown).collect();
    let mut changes = Vec::new();
    for (old, before) in old.iter().enumerate() {
        let is_namesake = |&index: &usize| before.is_namesake_of(&new[index]);
        let is_replacement = |&index: &usize| before.is_replaced_by(&new[index]);
        if let Some(twin) = before.find_twin(new) {
            let after = &new[twin];
            if before.is_row {
                continue;
            }
            if !before.has_same_words_as(after) {
                changes.push(ControlChange::Renamed { old, new: twin });
            } else if before.distance_to(after) > MOVE_TOLERANCE_PX {
                changes.push(ControlChange::Moved { old, new: twin });
            }
        } else if let Some(position) = unknown.iter().position(is_namesake) {
            unknown.remove(position);
        } else if let Some(position) = unknown.iter().position(is_replacement) {
            let new = unknown.remove(position);
            changes.push(ControlChange::Renamed { old, new });
        } else {
            changes.push(ControlChange::Removed { old });
        }
    }
    changes.extend(unknown.into_iter().map(|new| ControlChange::Added { new }));
    changes
}

/// Whether two names differ only in their data: counts, times and hashes.
pub fn have_same_words(one: &str, other: &str) -> bool {
    let words = |name| steady_name(name).replace(|letter: char| letter.is_ascii_digit(), "");
    one == other || words(one) == words(other)
}

impl Control<'_> {
    fn is_same_as(&self, other: &Control) -> bool {
        self.id == other.id || self.family == other.family
    }

    /// The position of the control with this one's ID, or else of the first of its family.
    fn find_twin(&self, among: &[Control]) -> Option<usize> {
        let likeness = |other: &Control| (other.id == self.id, other.family == self.family);
        let twins = among
            .iter()
            .enumerate()
            .filter(|(_, other)| self.is_same_as(other));
        // Of several that are equally alike, `max` gives the last.
        let (position, _) = twins.rev().max_by_key(|(_, other)| likeness(other))?;
        Some(position)
    }

    fn is_namesake_of(&self, other: &Control) -> bool {
        self.role == other.role && !self.name.is_empty() && self.has_same_words_as(other)
    }

    fn has_same_words_as(&self, other: &Control) -> bool {
        have_same_words(self.name, other.name)
    }

    /// How far its corner is from the other's, along the axis where that is further.
    fn distance_to(&self, other: &Control) -> u32 {
        let [x, y, ..] = self.bounds;
        let [other_x, other_y, ..] = other.bounds;
        x.abs_diff(other_x).max(y.abs_diff(other_y))
    }

    /// A longer name shifts a centred or right-aligned control, so any overlap on the same line
    /// counts as the same place.
    fn is_replaced_by(&self, other: &Control) -> bool {
        let [x, y, width, _] = self.bounds.map(i64::from);
        let [other_x, other_y, other_width, _] = other.bounds.map(i64::from);
        let is_on_same_line = y.abs_diff(other_y) <= u64::from(MOVE_TOLERANCE_PX);
        let overlaps = x <= other_x + other_width && other_x <= x + width;
        self.role == other.role && self.depth == other.depth && is_on_same_line && overlaps
    }
}

#[cfg(test)]
mod tests {
    use super::ControlChange::{Added, Moved, Removed, Renamed};
    use super::*;

    const SAVE: Control = button("Save", 100, 100);
    const RENAMED: &[ControlChange] = &[Renamed { old: 0, new: 0 }];
    const MOVED: &[ControlChange] = &[Moved { old: 0, new: 0 }];
    const UNRELATED: &[ControlChange] = &[Removed { old: 0 }, Added { new: 0 }];

    /// A button whose ID and family are made from its name.
    const fn button(name: &str, x: i32, y: i32) -> Control<'_> {
        Control {
            id: name,
            family: name,
            role: "button",
            name,
            bounds: [x, y, 80, 20],
            is_row: false,
            depth: 0,
        }
    }

    #[test]
    fn a_control_that_keeps_its_id_is_renamed_or_moved() {
        for (name, x, y, expected) in [
            ("Save", 100, 100, &[][..]),
            ("Save", 116, 84, &[]),
            ("Save", 117, 100, MOVED),
            ("Save", 100, 83, MOVED),
            ("Save12", 100, 100, &[]),
            ("Store", 100, 100, RENAMED),
            ("Store", 500, 500, RENAMED),
        ] {
            let after = Control {
                id: SAVE.id,
                ..button(name, x, y)
            };
            assert_eq!(compare_controls(&[SAVE], &[after]), expected, "{after:?}");
        }
    }

    #[test]
    fn a_new_control_of_the_same_role_in_the_same_place_is_a_rename() {
        for (role, x, y, expected) in [
            ("button", 100, 116, RENAMED),
            ("button", 100, 117, UNRELATED),
            ("button", 180, 100, RENAMED),
            ("button", 181, 100, UNRELATED),
            ("button", 20, 100, RENAMED),
            ("button", 19, 100, UNRELATED),
            ("link", 100, 100, UNRELATED),
        ] {
            let after = Control {
                role,
                ..button("Store", x, y)
            };
            assert_eq!(compare_controls(&[SAVE], &[after]), expected, "{after:?}");
        }
    }

    #[test]
    fn a_row_may_change_its_name_and_place() {
        let row = |name, y| Control {
            family: "row",
            is_row: true,
            ..button(name, 0, y)
        };
        assert_eq!(compare_controls(&[row("Ann", 0)], &[row("Bob", 90)]), []);
        assert_eq!(
            compare_controls(&[row("Ann", 0)], &[]),
            [Removed { old: 0 }]
        );
    }

    #[test]
    fn the_same_id_counts_for_more_than_the_same_family() {
        let relative = Control {
            family: SAVE.family,
            ..button("Other", 0, 0)
        };
        assert_eq!(compare_controls(&[SAVE], &[relative, SAVE]), []);
        assert_eq!(compare_controls(&[SAVE], &[relative]), RENAMED);
    }

    #[test]
    fn a_new_control_replaces_one_old_one_and_additions_come_last() {
        let old = [SAVE, button("Keep", 110, 100)];
        let new = [button("Help", 0, 400), button("Store", 100, 100)];
        let expected = [
            Renamed { old: 0, new: 1 },
            Removed { old: 1 },
            Added { new: 0 },
        ];
        assert_eq!(compare_controls(&old, &new), expected);
    }

    #[test]
    fn the_largest_bounds_do_not_overflow() {
        let at = |name, edge| Control {
            bounds: [edge; 4],
            ..button(name, 0, 0)
        };
        let far = [at("a", i32::MAX)];
        assert_eq!(compare_controls(&far, &[at("b", i32::MAX)]), RENAMED);
        assert_eq!(compare_controls(&far, &[at("b", i32::MIN)]), UNRELATED);
        assert_eq!(compare_controls(&far, &[at("a", i32::MIN)]), MOVED);
    }

    #[test]
    fn a_control_does_not_replace_one_that_only_an_action_reveals() {
        let shown = Control {
            id: "count",
            family: "count",
            role: "button",
            name: "Count",
            bounds: [0, 0, 50, 20],
            is_row: false,
            depth: 0,
        };
        let revealed = Control {
            id: "unselect",
            family: "unselect",
            name: "Unselect",
            depth: 1,
            ..shown
        };
        assert_eq!(
            compare_controls(&[revealed], &[shown]),
            [
                ControlChange::Removed { old: 0 },
                ControlChange::Added { new: 0 }
            ]
        );
    }
}
