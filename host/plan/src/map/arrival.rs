//! How a position came to its screen, and what has been done on that screen since.

use scout_model::action::{Action, ActionKey};
use scout_model::control::Flag;
use scout_model::page::Page;

use super::screens::ScreenKey;
use crate::graph::Screen;
use crate::position::Position;

/// How many actions deep the controls of one screen can lie: a tab, an accordion in it, a menu in
/// that.
const DEEPEST_REVEAL: usize = 3;
/// So many steps through a wizard count as no depth.
const MOST_FREE_ADVANCES: usize = 8;

pub struct Arrival<'a> {
    pub position: &'a Position,
    pub page: &'a Page,
    pub key: ScreenKey,
    /// The index of the step that came to this screen, which is also how many actions from the
    /// first load that is.
    depth: usize,
    /// How many steps have stayed on the screen since.
    reveals: usize,
}

impl<'a> Arrival<'a> {
    /// Nothing before the first load.
    pub fn at(position: &'a Position) -> Option<Self> {
        let page = position.page()?;
        let latest_first = position.steps.iter().rev();
        let on_screen = latest_first
            .take_while(|step| step.page().screen == page.screen)
            .count();
        Some(Self {
            position,
            page,
            key: ScreenKey::new(position, page),
            depth: position.steps.len() - on_screen,
            reveals: on_screen - 1,
        })
    }

    pub fn is_within(&self, depth: u32) -> bool {
        let advances = self.advances();
        let before_screen = advances.iter().filter(|&&index| index <= self.depth);
        let latest = self.position.steps.len() - 1;
        let reveals = advances
            .last()
            .map_or(self.reveals, |index| self.reveals.min(latest - index));
        self.depth - before_screen.count() <= depth as usize && reveals <= DEEPEST_REVEAL
    }

    /// The indices of the steps that went on through a wizard.
    fn advances(&self) -> Vec<usize> {
        let pairs = self.position.steps.array_windows().zip(1..);
        let advancing = pairs.filter(|([before, step], _)| {
            let target = step.action.target();
            let control = target.and_then(|target| before.page().control(target));
            let is_half = matches!(step.action, Action::Complete { .. });
            !is_half && control.is_some_and(|control| control.is(Flag::Advances))
        });
        let indices = advancing.map(|(_, index)| index);
        indices.take(MOST_FREE_ADVANCES).collect()
    }

    /// Whether the last step stayed on its screen.
    pub fn has_stayed(&self) -> bool {
        self.reveals > 0
    }

    /// The actions after the screen's own way that lead here; else the whole way.
    pub fn way_within(&self, screen: &Screen) -> Vec<ActionKey> {
        let way = self.position.way_keys();
        match way.strip_prefix(&screen.way[..]) {
            Some(rest) if rest.len() == self.reveals => rest.to_vec(),
            _ => way,
        }
    }

    /// Whether a field of a form has been changed on this screen, other than by filling blanks.
    pub fn has_changed_form(&self) -> bool {
        self.position.steps[self.depth..]
            .array_windows()
            .any(|[before, step]| {
                let control = step
                    .action
                    .target()
                    .and_then(|target| before.page().control(target));
                let is_in_form = control.is_some_and(|control| {
                    control.is(Flag::Field) && control.detail.form.is_some()
                });
                is_in_form && !matches!(step.action, Action::Complete { .. })
            })
    }
}
