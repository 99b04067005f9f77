//! Turns a stored way, which has only IDs, into one that can be said and exported.

use scout_model::action::ActionKey;
use scout_model::id::ScreenId;
use scout_model::way::{Itinerary, Locator, WayStep};

use super::records::{Graph, KnownControl};

impl Graph {
    pub fn itinerary(&self, context: &str, way: &[ActionKey]) -> Itinerary {
        let mut actions = Vec::new();
        let mut on: Option<&ScreenId> = None;
        for key in way {
            let Some(action) = key.to_action() else {
                continue;
            };
            actions.push(WayStep {
                destination: None,
                action,
                on: on.cloned(),
                control: self.control_of(on, context, key).map(locator),
                fields: Vec::new(),
            });
            on = match on {
                Some(from) => self.edge(from, context, key).map(|edge| &edge.to).or(on),
                None => self.loaded_by(context, key),
            };
        }
        Itinerary {
            context: context.into(),
            actions,
            probe: None,
        }
    }

    /// The control that an action on a screen acts on.
    pub fn control_of(
        &self,
        on: Option<&ScreenId>,
        context: &str,
        action: &ActionKey,
    ) -> Option<&KnownControl> {
        let mut controls = self.screen(on?, context)?.controls.iter();
        controls.find(|control| action.acts_on(&control.id))
    }

    fn loaded_by(&self, context: &str, load: &ActionKey) -> Option<&ScreenId> {
        let mut screens = self
            .screens
            .iter()
            .filter(|screen| screen.context == context);
        let screen = screens.find(|screen| screen.way == std::slice::from_ref(load))?;
        Some(&screen.id)
    }
}

/// A graph keeps the first control of each family, and not whether that has namesakes.
fn locator(control: &KnownControl) -> Locator {
    Locator {
        position: Some(0),
        is_framed: control.framed,
        ..Locator::named(control.role, &control.name)
    }
}
