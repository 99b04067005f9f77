//! How often a hunt has met each control, pair of actions, screen and kind of request.

use std::collections::HashMap;

use scout_model::action::{Action, Verb};
use scout_model::control::Flag;
use scout_model::id::{Family, ScreenId};
use scout_model::page::Page;
use scout_policy::queries::parameters;
use url::Url;

use crate::position::Position;

/// An action by what it is done to, whichever row that is in.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// The shared navigation is the same on every screen.
    screen: Option<ScreenId>,
    verb: Verb,
    family: Option<Family>,
    /// An option, or a direction in the history.
    choice: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Feature {
    Move(Move),
    /// One of a family's controls, by its name.
    Member(Move, String),
    Pair(Move, Move),
    View(View),
    /// An action on a list that is already filtered, sorted or turned in some way.
    MoveInView(Move, View),
    /// `METHOD ROUTE`
    Request(String),
}

/// A screen, with the names of its parameters.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View(ScreenId, Vec<String>);

#[derive(Debug, Clone, Default)]
pub struct Novelty(HashMap<Feature, u32>);

impl Move {
    pub fn of(page: &Page, action: &Action) -> Self {
        let control = action.target().and_then(|target| page.control(target));
        let is_shared = control.is_some_and(|control| control.is(Flag::Shell));
        let key = action.key();
        Self {
            screen: (!is_shared).then(|| page.screen.clone()),
            verb: key.verb,
            family: control.map(|control| control.family.clone()),
            choice: key.value.or(control.is_none().then_some(key.target)),
        }
    }

    /// That of the last step, unless that was the first load.
    pub fn before(position: &Position) -> Option<Self> {
        let [.., before, last] = &position.steps[..] else {
            return None;
        };
        Some(Self::of(before.page(), &last.action))
    }
}

impl Feature {
    /// Whether it is a new part of the app, and not only a new order or another row.
    pub fn is_discovery(&self) -> bool {
        !matches!(
            self,
            Self::Member(..) | Self::Pair(..) | Self::MoveInView(..)
        )
    }
}

impl Novelty {
    pub fn count(&self, feature: &Feature) -> u32 {
        self.0.get(feature).copied().unwrap_or(0)
    }

    /// Takes in the last step of a position, and gives what was new in it.
    pub fn note(&mut self, position: &Position) -> Vec<Feature> {
        let mut features = features_of(position);
        features.retain(|feature| {
            let count = self.0.entry(feature.clone()).or_default();
            *count += 1;
            *count == 1
        });
        features
    }
}

fn features_of(position: &Position) -> Vec<Feature> {
    let Some((step, earlier)) = position.steps.split_last() else {
        return Vec::new();
    };
    let mut features = vec![Feature::View(View::of(step.page()))];
    features.extend(step.traffic.calls.iter().cloned().map(Feature::Request));
    let start = Position {
        context: position.context.clone(),
        steps: earlier.to_vec(),
    };
    if let Some(own) = Move::before(position) {
        let control = start.control_for(&step.action);
        features.extend(control.map(|one| Feature::Member(own.clone(), one.name.clone())));
        features.extend(Move::before(&start).map(|first| Feature::Pair(first, own.clone())));
        features.extend(
            start
                .page()
                .map(|page| Feature::MoveInView(own.clone(), View::of(page))),
        );
        features.push(Feature::Move(own));
    }
    features
}

impl View {
    pub fn of(page: &Page) -> Self {
        let pairs = Url::parse(&page.url).map(|url| parameters(&url));
        let mut names: Vec<String> = pairs.into_iter().flatten().map(|(name, _)| name).collect();
        names.sort();
        Self(page.screen.clone(), names)
    }

    pub fn parameter_count(&self) -> usize {
        self.1.len()
    }
}
