//! Tells whether two defects have one cause, though their messages quote different values.

use scout_model::action::Verb;
use scout_model::evidence::{Culprit, Expectation, StackFrame};
use scout_model::finding::Occurrence;
use scout_model::probe::Probe;
use scout_model::step::Step;

/// A library throws from one place for many callers.
const TELLING_FRAMES: usize = 3;

#[derive(Debug, Clone)]
pub struct Symptom {
    oracle: String,
    message: String,
    origin: Option<Origin>,
}

#[derive(Debug, Clone, PartialEq)]
enum Origin {
    /// The innermost calls of what was thrown.
    Stack(Vec<StackFrame>),
    /// What must not be on any page.
    Element(String),
    /// A request that broke on an input's text, which may be a part of its route.
    Request {
        action: (Verb, String),
        input: String,
        method: String,
        status: Option<u16>,
    },
}

impl Symptom {
    /// `step` is where it occurred, if that could be taken.
    pub fn of(occurrence: &Occurrence, step: Option<&Step>) -> Self {
        let origin = |(culprit, step)| origin_of(culprit, step);
        let element = match &occurrence.particulars.expectation {
            Some(Expectation::NothingMatches { selector }) => {
                Some(Origin::Element(selector.clone()))
            }
            _ => None,
        };
        Self {
            origin: occurrence.culprit.zip(step).and_then(origin).or(element),
            ..Self::named(&occurrence.defect.oracle, &occurrence.defect.message)
        }
    }

    pub fn named(oracle: &str, message: &str) -> Self {
        Self {
            oracle: oracle.into(),
            message: message.into(),
            origin: None,
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let has_same_origin = self.origin.is_some() && self.origin == other.origin;
        self.oracle == other.oracle && (self.message == other.message || has_same_origin)
    }
}

fn origin_of(culprit: Culprit, step: &Step) -> Option<Origin> {
    match culprit {
        Culprit::ConsoleEntry(order) => {
            let mut entries = step.activity.console.iter();
            let stack = &entries.find(|entry| entry.order == order)?.stack;
            let frames = stack.iter().take(TELLING_FRAMES).map(without_query);
            (!stack.is_empty()).then(|| Origin::Stack(frames.collect()))
        }
        Culprit::Request(order) => {
            let input = step.probe.as_ref().and_then(Probe::entry)?.name.clone();
            let mut requests = step.activity.requests.iter();
            let request = requests.find(|request| request.order == order)?;
            let key = step.action.key();
            let target = match key.verb {
                Verb::Load => step.page().route.clone(),
                _ => key.target,
            };
            Some(Origin::Request {
                action: (key.verb, target),
                input,
                method: request.method.clone(),
                status: request.status,
            })
        }
    }
}

/// A script that stands in a page has that page's address.
fn without_query(frame: &StackFrame) -> StackFrame {
    let url = frame.url.split(['?', '#']).take(1).collect();
    StackFrame {
        url,
        ..frame.clone()
    }
}
