//! The part of an app that falls to one walk.

use scout_model::action::Action;
use scout_model::control::Control;
use scout_model::id::ScreenId;

pub trait Scope: Sync {
    /// Whether the screen is this walk's own, or new.
    fn covers(&self, screen: &ScreenId, context: &str) -> bool;

    /// Whether this walk takes the actions that a check has for a control, or for a whole page.
    fn walks(
        &self,
        screen: &ScreenId,
        context: &str,
        control: Option<&Control>,
        actions: &[Action],
    ) -> bool;

    /// Whether this walk begins at one of the config's seeds.
    fn loads(&self, _context: &str, _load: &Action) -> bool {
        true
    }
}
