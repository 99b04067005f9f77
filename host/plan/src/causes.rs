//! Tells the findings that are causes from those that only follow from them.
//!
//! A page that now answers 500 has also lost all its controls, and the screens behind it are gone.
//! That is one defect. Each difference from the baseline that another finding explains stays in the
//! list, but as information that names its cause. Only a finding that is at least as severe and not
//! known can be a cause, so this never turns a failing run into a passing one.

use std::cmp::Reverse;

use scout_model::action::ActionKey;
use scout_model::finding::{Finding, Nature, Place, Severity, Sighting, sort_worst_first};
use scout_model::id::{ControlId, Family, ScreenId};

use crate::graph::{Graph, KnownControl, Screen, SkipReason};

/// A screen that loses this many controls at once has lost a part of itself.
const LOSSES_OF_ONE_PART: usize = 3;

struct Walks<'a> {
    baseline: &'a Graph,
    current: &'a Graph,
}

pub fn mark_consequences(findings: &mut [Finding], baseline: &Graph, current: &Graph) {
    let walks = Walks { baseline, current };
    let counts = |finding: &Finding| !finding.known && finding.severity > Severity::Info;

    // Where two findings explain each other, the one that comes first here is the cause.
    let mut order: Vec<usize> = (0..findings.len())
        .filter(|&index| counts(&findings[index]))
        .collect();
    order.sort_by_cached_key(|&index| {
        let finding = &findings[index];
        let is_change = finding.nature == Nature::Change;
        (
            Reverse(finding.severity),
            is_change,
            !walks.is_renamed_screen(finding),
            walks.depth_of(finding),
        )
    });
    for (position, &index) in order.iter().enumerate() {
        let finding = &findings[index];
        if finding.nature != Nature::Change {
            continue;
        }
        let cause_of = |sighting| {
            let mut earlier = order[..position].iter().map(|&other| &findings[other]);
            earlier.find(|cause| walks.explains(cause, finding, sighting))
        };
        let causes: Option<Vec<&Finding>> = finding.sightings.iter().map(cause_of).collect();
        if let Some(cause) = causes.as_ref().and_then(|causes| causes.first()) {
            let root = cause.follows.as_ref().unwrap_or(&cause.id).clone();
            findings[index].follows = Some(root);
        }
    }

    for finding in findings
        .iter_mut()
        .filter(|finding| finding.follows.is_some())
    {
        finding.severity = Severity::Info;
    }
    sort_worst_first(findings);
}

impl Walks<'_> {
    fn explains(&self, cause: &Finding, effect: &Finding, sighting: &Sighting) -> bool {
        if cause.nature == Nature::Fault && cause.severity < Severity::Error {
            return false;
        }
        self.lies_behind(cause, sighting)
            || self.is_same_detour(cause, effect)
            || match cause.nature {
                Nature::Change => self.is_same_change(cause, effect, sighting),
                Nature::Fault | Nature::PluginFailure => self.has_wrecked(cause, sighting),
            }
    }

    /// Whether the baseline reached what is sighted through the control or the screen of the cause.
    fn lies_behind(&self, cause: &Finding, sighting: &Sighting) -> bool {
        let Some(before) = self.before(sighting) else {
            return false;
        };
        let mut way: Vec<&ActionKey> = Vec::new();
        // A screen that was reached all the same has lost nothing by a detour.
        if self.now(sighting).is_none() {
            way.extend(&before.way);
        }
        way.extend(concerned(before, sighting).flat_map(|control| &control.behind));
        let is_on_way = |control: &ControlId| way.iter().any(|action| action.acts_on(control));
        let is_past_screen = |other: &Sighting| {
            let lost = self.before(other).filter(|_| other.controls.is_empty());
            lost.is_some_and(|lost| {
                self.now(sighting).is_none() && before.way.starts_with(&lost.way)
            })
        };
        let is_obstacle = |other: &Sighting| {
            let has_failed = cause.severity == Severity::Error;
            has_failed && (other.controls.iter().any(is_on_way) || is_past_screen(other))
        };
        cause.sightings.iter().any(is_obstacle)
    }

    /// Whether an action leads elsewhere because it fails, or for the same reason as another does.
    fn is_same_detour(&self, cause: &Finding, effect: &Finding) -> bool {
        let Some(Place::Action { screen, action, .. }) = effect.places.first() else {
            return false;
        };
        let is_same_action = |place: &Place| matches!(place, Place::Action { screen: other_screen, action: other, .. } if other_screen == screen && other == action);
        let has_same_ends = cause.screen == effect.screen
            && (self.is_renamed_screen(cause)
                || self
                    .former_end(cause)
                    .is_some_and(|end| Some(end) == self.former_end(effect)));
        match cause.nature {
            Nature::Change => has_same_ends,
            Nature::Fault | Nature::PluginFailure => cause.places.iter().any(is_same_action),
        }
    }

    /// Whether two changes are one: to a control that many screens share, to a part of one screen,
    /// or a shift of the controls on a screen.
    fn is_same_change(&self, cause: &Finding, effect: &Finding, sighting: &Sighting) -> bool {
        let is_same = |other: &Sighting| {
            if (&other.screen, &other.context) != (&sighting.screen, &sighting.context) {
                let family = self.family_of(sighting);
                return cause.oracle == effect.oracle
                    && family.is_some()
                    && family == self.family_of(other);
            }
            let is_shift = effect.severity == Severity::Warning;
            is_shift
                || (self.is_loss(other)
                    && self.is_loss(sighting)
                    && self.losses(sighting) >= LOSSES_OF_ONE_PART)
        };
        cause.sightings.iter().any(is_same)
    }

    /// Whether a fault shows on the sighted screen, and has cost it half of its controls or more.
    fn has_wrecked(&self, cause: &Finding, sighting: &Sighting) -> bool {
        let shows_there = |place: &Place| match place {
            Place::Action { shows_on, .. } => shows_on.as_ref() == Some(&sighting.screen),
            _ => place.screen() == Some(&sighting.screen),
        };
        let own_controls = |before: &Screen| {
            let controls = before.controls.iter();
            controls
                .filter(|control| control.skipped != Some(SkipReason::Repeat))
                .count()
        };
        let has_lost_half = |before| self.losses(sighting) * 2 >= own_controls(before);
        cause.places.iter().any(shows_there) && self.before(sighting).is_some_and(has_lost_half)
    }

    /// A change to a screen as a whole, which only this walk has.
    fn is_renamed_screen(&self, finding: &Finding) -> bool {
        let is_new =
            |sighting: &Sighting| sighting.controls.is_empty() && self.before(sighting).is_none();
        finding.nature == Nature::Change && finding.sightings.first().is_some_and(is_new)
    }

    /// How many actions lie before the place of a finding. An action on a screen comes after that
    /// screen's own changes, and before the next screen's.
    fn depth_of(&self, finding: &Finding) -> usize {
        let Some(sighting) = finding.sightings.first() else {
            return 0;
        };
        let Some(screen) = self.before(sighting).or(self.now(sighting)) else {
            return 0;
        };
        let reveals = concerned(screen, sighting)
            .map(|control| control.behind.len())
            .max();
        2 * (screen.way.len() + reveals.unwrap_or(0)) + usize::from(!sighting.controls.is_empty())
    }

    /// Where the action of a finding led in the baseline.
    fn former_end(&self, finding: &Finding) -> Option<&ScreenId> {
        let Place::Action { screen, action, .. } = finding.places.first()? else {
            return None;
        };
        let context = &finding.sightings.first()?.context;
        Some(&self.baseline.edge(screen, context, action)?.to)
    }

    fn family_of(&self, sighting: &Sighting) -> Option<&Family> {
        let screens = self.before(sighting).into_iter().chain(self.now(sighting));
        let control = screens
            .flat_map(|screen| concerned(screen, sighting))
            .next();
        control.map(|control| &control.family)
    }

    fn is_loss(&self, sighting: &Sighting) -> bool {
        let is_there = |now| concerned(now, sighting).next().is_some();
        !sighting.controls.is_empty() && !self.now(sighting).is_some_and(is_there)
    }

    /// How many of its controls the sighted screen has lost.
    fn losses(&self, sighting: &Sighting) -> usize {
        let now = self.now(sighting);
        let before = self
            .before(sighting)
            .into_iter()
            .flat_map(|screen| &screen.controls);
        before
            .filter(|control| now.and_then(|now| now.twin_of(control)).is_none())
            .count()
    }

    fn before(&self, sighting: &Sighting) -> Option<&Screen> {
        self.baseline.screen(&sighting.screen, &sighting.context)
    }

    fn now(&self, sighting: &Sighting) -> Option<&Screen> {
        self.current.screen(&sighting.screen, &sighting.context)
    }
}

fn concerned<'a>(
    screen: &'a Screen,
    sighting: &Sighting,
) -> impl Iterator<Item = &'a KnownControl> {
    let controls = screen.controls.iter();
    controls.filter(|control| sighting.controls.contains(&control.id))
}
