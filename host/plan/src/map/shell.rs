//! The controls of the navigation, header and footer, which are walked on one screen for all.

use std::collections::{BTreeSet, HashMap};

use scout_model::action::{ActionKey, Verb};
use scout_model::control::{Control, Flag};
use scout_model::id::{ControlId, Family, ScreenId};

use super::screens::{ScreenKey, Screens};
use crate::graph::{Graph, SkipReason};

/// The control that stands for each family, by context and family.
#[derive(Default)]
pub struct Shell(HashMap<(String, Family), Representative>);

struct Representative {
    screen: ScreenId,
    control: ControlId,
    is_link: bool,
}

impl Shell {
    /// Whether the control is of the shell, and one of its family is walked already.
    pub fn has_twin_of(&self, screen: &ScreenKey, control: &Control) -> bool {
        control.is(Flag::Shell) && self.0.contains_key(&family_key(screen, control))
    }

    /// Lets a control stand for its family, if it is of the shell.
    pub fn claim(&mut self, screen: &ScreenKey, control: &Control) {
        if control.is(Flag::Shell) {
            let representative = Representative {
                screen: screen.id.clone(),
                control: control.id.clone(),
                is_link: control.leads_to.is_some(),
            };
            self.0.insert(family_key(screen, control), representative);
        }
    }

    pub fn release(&mut self, controls: &BTreeSet<ControlId>) {
        self.0
            .retain(|_, representative| !controls.contains(&representative.control));
    }

    /// Lets each link of the shell lead, from every screen, to where it led from the first.
    pub fn link(&self, graph: &mut Graph, screens: &Screens) {
        let mut destinations = HashMap::new();
        for (key @ (context, _), representative) in &self.0 {
            if let Some(to) = representative.destination(context, graph, screens) {
                destinations.insert(key.clone(), to);
            }
        }
        for screen in &mut graph.screens {
            for control in &mut screen.controls {
                if control.skipped == Some(SkipReason::Repeat) {
                    let key = (screen.context.clone(), control.family.clone());
                    control.leads_to = destinations.get(&key).cloned();
                }
            }
        }
    }
}

impl Representative {
    /// A button counts as a link if it led to another page. A dialog belongs to the page under it.
    fn destination(&self, context: &str, graph: &Graph, screens: &Screens) -> Option<ScreenId> {
        let click = ActionKey::new(Verb::Click, &self.control);
        let to = ScreenKey {
            id: graph.edge(&self.screen, context, &click)?.to.clone(),
            context: context.into(),
        };
        let has_left_page = to.id != self.screen && !screens.is_overlay(&to);
        (self.is_link || has_left_page).then_some(to.id)
    }
}

fn family_key(screen: &ScreenKey, control: &Control) -> (String, Family) {
    (screen.context.clone(), control.family.clone())
}
