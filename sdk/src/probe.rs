//! Say what else Scout should try after a step. Rules judge what comes of it.
//!
//! ```
//! use scout_sdk::probe::{Phase, Probe, Subject, Trial, Variation};
//!
//! struct RetiredCodes;
//!
//! impl Probe for RetiredCodes {
//!     const NAME: &str = "retired-codes";
//!     const PHASE: Phase = Phase::Values;
//!
//!     fn vary(subject: &Subject) -> scout_sdk::Result<Vec<Trial>> {
//!         let codes = subject.inputs.iter().filter(|input| input.name == "Code");
//!         Ok(codes.map(|input| Trial::new(Self::NAME, input.given("XX-0000"))).collect())
//!     }
//! }
//!
//! scout_sdk::export_probe!(RetiredCodes);
//! # fn main() {}
//! ```

use std::marker::PhantomData;

pub use crate::bindings::probe::exports::scout::plugin::probe::{
    Answer, Entry, Fault, Input, MadeUpAnswer, Phase, Subject, Trial, Variation,
};
use crate::bindings::probe::exports::scout::plugin::probe::{Guest, ProbeInfo};
use crate::call;
use crate::error::Result;
use crate::observation::Request;

/// One kind of thing to try.
pub trait Probe {
    /// Letters, digits, `_` and `-`.
    const NAME: &str;
    /// When it is asked.
    const PHASE: Phase;

    /// The trials that are worth taking in place of a step. Equal steps must give equal trials.
    fn vary(subject: &Subject) -> Result<Vec<Trial>>;
}

impl Trial {
    /// A trial of the first rank. Rules see `name` as the step's `probe`.
    pub fn new(name: &str, variation: Variation) -> Self {
        Self {
            name: name.into(),
            variations: vec![variation],
            rank: 0,
        }
    }

    /// The same trial with one more variation.
    #[must_use]
    pub fn and(mut self, variation: Variation) -> Self {
        self.variations.push(variation);
        self
    }

    /// The same trial, to be taken after all of a lower rank.
    #[must_use]
    pub fn ranked(self, rank: u32) -> Self {
        Self { rank, ..self }
    }
}

impl Input {
    /// Whether it is a part of the page's address, and no field.
    pub fn is_parameter(&self) -> bool {
        self.kind == "parameter"
    }

    /// The variation in which it gets this text.
    pub fn given(&self, text: impl Into<String>) -> Variation {
        let entry = Entry {
            name: self.name.clone(),
            text: text.into(),
        };
        if self.is_parameter() {
            Variation::SetParameter(entry)
        } else {
            Variation::Enter(entry)
        }
    }
}

impl Request {
    /// The variation in which requests with its method and route get this answer.
    pub fn answered(&self, answer: Answer) -> Variation {
        let request = self.label();
        Variation::Answer(Fault { request, answer })
    }
}

impl Answer {
    /// An answer in place of the app's.
    pub fn made_up(status: u16, body: impl Into<String>) -> Self {
        let body = body.into();
        Self::MadeUp(MadeUpAnswer { status, body })
    }
}

/// Makes a [`Probe`] this component's export.
#[macro_export]
macro_rules! export_probe {
    ($probe:ty) => {
        #[doc(hidden)]
        #[allow(private_interfaces, unsafe_code)]
        pub mod __scout {
            use super::*;
            pub type Export = $crate::probe::Export<$probe>;
            #[cfg(target_family = "wasm")]
            $crate::bindings::probe::export_probe_plugin!(Export);
        }
    };
}

#[doc(hidden)]
pub struct Export<P>(PhantomData<P>);

impl<P: Probe> Guest for Export<P> {
    fn describe() -> ProbeInfo {
        ProbeInfo {
            name: P::NAME.into(),
            phase: P::PHASE,
            extras: Vec::new(),
        }
    }

    fn vary(subject: Subject, options: String) -> Result<Vec<Trial>, String> {
        call::enter(options);
        let trials = P::vary(&subject).map_err(|error| error.message().to_owned());
        // The instance is thrown away next.
        std::mem::forget(subject);
        trials
    }
}
