//! Which of the controls at a position are walked, and why each of the others is not.

use std::collections::{HashMap, HashSet};

use scout_model::action::{Action, ActionKey};
use scout_model::control::{Control, Flag};
use scout_model::id::Family;
use scout_model::page::Page;
use scout_policy::actions::{actions_for, may_hold_record};

use super::arrival::Arrival;
use super::lookalikes::Lookalikes;
use super::screens::ScreenKey;
use super::settings::MapSettings;
use super::shell::Shell;
use crate::graph::{KnownControl, Screen, SkipReason};
use crate::scope::Scope;

/// What all selections of one map draw on.
pub struct Selector<'a> {
    settings: &'a MapSettings,
    scope: Option<&'a dyn Scope>,
    pub shell: Shell,
    pub lookalikes: Lookalikes,
    /// The families that were met past the depth, which a shorter way may yet bring within it.
    too_deep: HashSet<(ScreenKey, Family)>,
    scrolled: HashSet<ScreenKey>,
    /// How many steps have been planned.
    pub planned: u32,
    /// Whether a control was left for lack of steps.
    pub out_of_steps: bool,
}

pub struct Selection<'a> {
    pub actions: Vec<Action>,
    /// Controls for which another of their family, with another ID, stands on this screen.
    pub repeats: Vec<&'a Control>,
}

impl<'a> Selector<'a> {
    pub fn new(settings: &'a MapSettings, scope: Option<&'a dyn Scope>) -> Self {
        Self {
            settings,
            scope,
            shell: Shell::default(),
            lookalikes: Lookalikes::new(settings),
            too_deep: HashSet::new(),
            scrolled: HashSet::new(),
            planned: 0,
            out_of_steps: false,
        }
    }

    /// Adds to a screen the controls of the families that it does not have yet.
    pub fn select<'p>(&mut self, arrival: &Arrival<'p>, screen: &mut Screen) -> Selection<'p> {
        let behind = arrival.way_within(screen);
        let families = screen.controls.iter().map(|known| known.family.clone());
        let mut indices: HashMap<Family, usize> = families.zip(0..).collect();
        let mut selection = Selection {
            actions: Vec::new(),
            repeats: Vec::new(),
        };
        for control in arrival
            .page
            .controls
            .iter()
            .filter(|control| !control.is(Flag::Behind))
        {
            let index = indices.get(&control.family).copied();
            if let Some(known) = index.map(|index| &screen.controls[index])
                && !is_better_representative(control, known)
                && !self.has_come_within_depth(arrival, control)
            {
                if known.id != control.id {
                    selection.repeats.push(control);
                }
                continue;
            }
            let plan = self.plan(arrival, control);
            let record = known_control(control, &behind, plan.as_ref().err().copied());
            if let Some(index) = index {
                screen.controls[index] = record;
            } else {
                indices.insert(control.family.clone(), screen.controls.len());
                screen.controls.push(record);
            }
            selection.actions.extend(plan.unwrap_or_default());
        }
        selection.actions.extend(self.plan_scroll(arrival));
        selection
    }

    /// Takes steps from the budget, if it has that many left.
    pub fn spend(&mut self, steps: usize) -> bool {
        let can_afford = self.can_afford(steps);
        if can_afford {
            self.planned += steps as u32;
        }
        can_afford
    }

    fn can_afford(&mut self, steps: usize) -> bool {
        let can_afford = self.planned + steps as u32 <= self.settings.max_steps;
        self.out_of_steps |= !can_afford;
        can_afford
    }

    fn has_come_within_depth(&mut self, arrival: &Arrival, control: &Control) -> bool {
        !self.too_deep.is_empty()
            && arrival.is_within(self.settings.depth)
            && (self.too_deep).remove(&(arrival.key.clone(), control.family.clone()))
    }

    /// Each screen that may load more is scrolled to its end, once.
    fn plan_scroll(&mut self, arrival: &Arrival) -> Option<Action> {
        let scroll = [Action::scroll_to_end()];
        let is_planned = arrival.page.may_load_more
            && arrival.is_within(self.settings.depth)
            && self.scrolled.insert(arrival.key.clone())
            && self.is_own(&arrival.key, None, &scroll)
            && self.spend(scroll.len());
        scroll.into_iter().find(|_| is_planned)
    }

    /// Whether the actions fall to this walk.
    fn is_own(&self, key: &ScreenKey, control: Option<&Control>, actions: &[Action]) -> bool {
        self.scope
            .is_none_or(|scope| scope.walks(&key.id, &key.context, control, actions))
    }

    /// Whether the screen's picture is this walk's to take.
    pub fn wants_picture(&self, arrival: &Arrival) -> bool {
        let key = &arrival.key;
        self.settings.screenshots
            && self
                .scope
                .is_none_or(|scope| scope.covers(&key.id, &key.context))
    }

    fn plan(&mut self, arrival: &Arrival, control: &Control) -> Result<Vec<Action>, SkipReason> {
        let key = &arrival.key;
        let visitor = arrival.position.context.visitor;
        let actions = actions_for(&self.settings.policy, visitor, arrival.page, control)?;
        if self.shell.has_twin_of(key, control) || is_shadowed(arrival.page, control) {
            return Err(SkipReason::Repeat);
        }
        if would_save_a_change(arrival, control, &actions) {
            return Err(SkipReason::Input);
        }
        if !arrival.is_within(self.settings.depth) {
            if self.settings.policy.goes_deep() {
                self.too_deep.insert((key.clone(), control.family.clone()));
            }
            return Err(SkipReason::Budget);
        }
        if !self.can_afford(actions.len()) {
            return Err(SkipReason::Budget);
        }
        // Every shard has to agree on which control stands for a family, whoever walks it.
        self.shell.claim(key, control);
        let surplus = self.lookalikes.count(arrival, control, self.planned);
        if !self.is_own(key, Some(control), &actions) {
            return Err(SkipReason::Budget);
        }
        if let Some(likeness) = surplus {
            self.lookalikes
                .postpone(likeness, arrival.position, actions);
            return Err(SkipReason::Budget);
        }
        self.spend(actions.len());
        Ok(actions)
    }
}

/// Whether a control can be walked where the one that stands for its family could not: that one
/// was disabled, opened a new tab, or looked destructive where this one does not.
fn is_better_representative(control: &Control, known: &KnownControl) -> bool {
    // "Delete" is harmless on the page of a record that Scout added. Rows stand or fall together.
    let is_same_control = || control.id == known.id && !control.is(Flag::Row) && !known.row;
    let was_unusable = match known.skipped {
        Some(SkipReason::Disabled | SkipReason::NewTab) => true,
        Some(SkipReason::Ignored) => control.leads_to.is_none() || control.id != known.id,
        Some(SkipReason::Destructive) => control.leads_to.is_some() || is_same_control(),
        _ => false,
    };
    was_unusable && !control.is(Flag::Disabled | Flag::NewTab | Flag::Destructive | Flag::Ignored)
}

/// Whether the control's ID means a control of another family, as when links to different screens
/// share a test ID. Edges, stored ways and journals name only the ID, and would mix the two up.
fn is_shadowed(page: &Page, control: &Control) -> bool {
    let first = page.control_by_id(&control.id);
    first.is_some_and(|first| first.family != control.family)
}

/// A form that may hold a record is submitted only as it loaded, plus Scout's values.
pub(crate) fn would_save_a_change(
    arrival: &Arrival,
    control: &Control,
    actions: &[Action],
) -> bool {
    matches!(actions, [Action::Submit { .. }])
        && arrival.has_changed_form()
        && may_hold_record(arrival.page, control)
}

fn known_control(
    control: &Control,
    behind: &[ActionKey],
    skipped: Option<SkipReason>,
) -> KnownControl {
    KnownControl {
        id: control.id.clone(),
        role: control.role,
        name: control.name.clone(),
        family: control.family.clone(),
        bounds: control.detail.bounds,
        framed: control.is(Flag::Framed),
        row: control.is(Flag::Row),
        behind: behind.to_vec(),
        skipped,
        leads_to: None,
        varies: None,
    }
}
