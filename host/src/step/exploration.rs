//! What Scout is doing in one browser context. Steps write it, and the gate on requests reads it.
//!
//! It outlasts a step on purpose: a write may leave long after the click that asked for it.

use std::collections::HashMap;

use parking_lot::Mutex;
use scout_policy::fence::Scope;
use scout_policy::mocks::Mocks;
use scout_policy::writes::{Additions, Gesture};

const LARGEST_ANSWER: usize = 64 << 10;
const MOST_ANSWERS: usize = 100;

#[derive(Default)]
pub struct Exploration(Mutex<State>);

#[derive(Default)]
struct State {
    /// Nothing while an agent or the config chooses the actions.
    gesture: Option<Gesture>,
    additions: Additions,
    mocks: Mocks,
    /// The JSON that reads have got since the last step ended, by their URLs.
    answers: HashMap<String, String>,
}

impl Exploration {
    /// `next` gets the gesture before it, and gives nothing for an action that Scout did not choose.
    pub fn begin(&self, next: impl FnOnce(Option<&Gesture>) -> Option<Gesture>) {
        let mut state = self.0.lock();
        state.gesture = next(state.gesture.as_ref());
    }

    /// Notes how the action goes on, if Scout chose it.
    pub fn update(&self, change: impl FnOnce(&mut Gesture)) {
        if let Some(gesture) = &mut self.0.lock().gesture {
            change(gesture);
        }
    }

    pub fn with_scope<T>(&self, read: impl FnOnce(Scope) -> T) -> T {
        let state = self.0.lock();
        read(match &state.gesture {
            Some(gesture) => Scope::Exploring(gesture, &state.additions),
            None => Scope::Directed,
        })
    }

    pub fn gesture(&self) -> Option<Gesture> {
        self.0.lock().gesture.clone()
    }

    pub fn with_mocks<T>(&self, act: impl FnOnce(&mut Mocks) -> T) -> T {
        act(&mut self.0.lock().mocks)
    }

    pub fn note_answer(&self, url: String, body: Vec<u8>) {
        let answers = &mut self.0.lock().answers;
        if body.len() <= LARGEST_ANSWER
            && answers.len() < MOST_ANSWERS
            && let Ok(json) = String::from_utf8(body)
        {
            answers.insert(url, json);
        }
    }

    pub fn take_answers(&self) -> HashMap<String, String> {
        std::mem::take(&mut self.0.lock().answers)
    }

    pub fn with_additions<T>(&self, act: impl FnOnce(&mut Additions) -> T) -> T {
        act(&mut self.0.lock().additions)
    }
}
