//! The screens that a map has so far.

use std::collections::BTreeMap;

use scout_model::action::Action;
use scout_model::id::ScreenId;
use scout_model::page::Page;

use crate::graph::{Screen, SkipReason};
use crate::position::Position;

/// A screen as one context meets it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScreenKey {
    pub id: ScreenId,
    pub context: String,
}

pub struct MappedScreen {
    pub screen: Screen,
    /// Its route, unless it is a dialog or a menu.
    pub route: Option<String>,
}

#[derive(Default)]
pub struct Screens(BTreeMap<ScreenKey, MappedScreen>);

impl ScreenKey {
    /// The key of a page in the context of a position.
    pub fn new(position: &Position, page: &Page) -> Self {
        Self {
            id: page.screen.clone(),
            context: position.context.name.clone(),
        }
    }
}

impl Screens {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, key: &ScreenKey) -> bool {
        self.0.contains_key(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &MappedScreen> {
        self.0.values()
    }

    pub fn is_overlay(&self, key: &ScreenKey) -> bool {
        self.0.get(key).is_some_and(|mapped| mapped.route.is_none())
    }

    /// The screen of the page at a position. A new screen takes the way to that position.
    pub fn enter(&mut self, position: &Position, page: &Page) -> &mut Screen {
        let new_screen = || MappedScreen {
            screen: Screen {
                id: page.screen.clone(),
                context: position.context.name.clone(),
                title: page.title.clone(),
                way: position.way_keys(),
                controls: Vec::new(),
                held: held_on_arrival(position),
                unsteady: position
                    .steps
                    .last()
                    .is_some_and(|step| step.mishaps.unsettled.is_some()),
            },
            route: page.overlay.is_none().then(|| page.route.clone()),
        };
        let entry = self.0.entry(ScreenKey::new(position, page));
        &mut entry.or_insert_with(new_screen).screen
    }

    /// Notes that an action which was planned at a position was not walked after all.
    pub fn mark_skipped(&mut self, position: &Position, action: &Action, reason: SkipReason) {
        self.mark(position, action, Some(reason));
    }

    /// Notes that an action which was put off is to be walked after all.
    pub fn mark_planned(&mut self, position: &Position, action: &Action) {
        self.mark(position, action, None);
    }

    fn mark(&mut self, position: &Position, action: &Action, skipped: Option<SkipReason>) {
        let (Some(page), Some(target)) = (position.page(), action.target()) else {
            return;
        };
        for control in &mut self.enter(position, page).controls {
            if control.id == target.id {
                control.skipped = skipped;
            }
        }
    }

    pub fn to_vec(&self) -> Vec<Screen> {
        self.iter().map(|mapped| mapped.screen.clone()).collect()
    }
}

fn held_on_arrival(position: &Position) -> Vec<String> {
    let last_step = position.steps.last().into_iter();
    last_step
        .flat_map(|step| step.traffic.held.clone())
        .collect()
}
