//! Carries out the fence's decisions on the requests of one browser context.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::Mutex;
use scout_browser::{BodyWanted, Gate, Passage, ResponseReceiver};
use scout_model::network::{
    Credentials, Headers, HoldReason, InnerError, OutgoingRequest, ResourceKind, Response,
};
use scout_model::write::{Write, WriteEffect};
use scout_policy::fence::{Decision, Fence, Ruling, Scope, readable_by};
use scout_policy::inner_errors::{error_inside, may_fail_inside};
use scout_policy::mocks::MadeUp;
use scout_policy::recording::{Call, CallHistory, Recording};
use scout_policy::writes::Additions;
use url::Url;

use super::write_log::WriteLog;
use crate::step::{Exploration, StepSetup};

/// What the gates of all contexts share.
pub struct Network {
    pub setup: Arc<StepSetup>,
    pub fence: Fence,
    pub recording: Mutex<Recording>,
    pub writes: WriteLog,
}

/// What a browser context is opened for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    SigningIn,
    Browsing,
    /// Scout fetches the app's scripts and their maps, and the app does not run.
    ReadingCode,
}

pub struct ContextGate {
    pub exploration: Arc<Exploration>,
    network: Arc<Network>,
    purpose: Purpose,
    history: Mutex<CallHistory>,
}

impl ContextGate {
    /// `context` is the name under which its calls are recorded.
    pub fn new(network: &Arc<Network>, context: &str, purpose: Purpose) -> Arc<Self> {
        Arc::new(Self {
            exploration: Arc::default(),
            network: network.clone(),
            purpose,
            history: Mutex::new(CallHistory::new(context)),
        })
    }

    /// A recording's order counts from each clean start. So does what is Scout's own, since an ID
    /// may mean another record once the data has been put back.
    pub fn start_over(&self) {
        self.history.lock().clear();
        self.exploration
            .with_additions(|additions| *additions = Additions::default());
    }

    fn decide(&self, request: &OutgoingRequest) -> Ruling {
        let fence = &self.network.fence;
        match self.purpose {
            Purpose::SigningIn => fence.decide(request, Scope::SigningIn),
            Purpose::ReadingCode => fence.decide(request, Scope::ReadingCode),
            Purpose::Browsing => self
                .exploration
                .with_scope(|scope| fence.decide(request, scope)),
        }
    }

    fn carry_out(&self, request: &OutgoingRequest, Ruling { decision, writes }: Ruling) -> Passage {
        let is_for_data = request.kind.is_call() || request.kind == ResourceKind::Document;
        if request.method == "GET" && is_for_data {
            self.exploration
                .with_additions(|additions| additions.note_visit(&request.url));
        }
        let learner = self.learner(request, &writes);
        let learner = learner.or_else(|| self.answer_keeper(request));
        let passage = match decision {
            Decision::Allow => match learner {
                Some(learner) => Passage::Capture(BodyWanted::IfJsonOrFailed, learner),
                None if may_fail_inside(request) => {
                    Passage::Capture(BodyWanted::IfJsonOrFailed, Box::new(drop))
                }
                // The body of a failure is a finding's evidence.
                None if is_for_data => Passage::Capture(BodyWanted::IfFailed, Box::new(drop)),
                None => Passage::Allow,
            },
            Decision::Record => self.record(request, learner),
            Decision::Replay(otherwise) => self.replay(request, otherwise),
            Decision::Hold(reason) => self.hold(request, reason),
            Decision::Fulfil(response) => Passage::Fulfil(response),
        };
        self.log(writes, &passage);
        passage
    }

    fn note(&self, request: &OutgoingRequest) -> Call {
        let setup = &self.network.setup;
        self.history
            .lock()
            .add(request, &setup.site, &setup.secrets)
    }

    /// Learns from the answer to a request what that has added, if it adds anything.
    fn learner(&self, request: &OutgoingRequest, writes: &[Write]) -> Option<ResponseReceiver> {
        if !writes.iter().any(|write| write.effect == WriteEffect::Adds) {
            return None;
        }
        let gesture = self.exploration.gesture()?;
        let exploration = self.exploration.clone();
        let request = request.clone();
        Some(Box::new(move |answer| {
            exploration.with_additions(|additions| additions.learn(&request, &gesture, &answer));
        }))
    }

    fn answer_keeper(&self, request: &OutgoingRequest) -> Option<ResponseReceiver> {
        let is_read = request.method == "GET" && request.kind.is_call();
        if !is_read || !self.network.setup.keeps_answers {
            return None;
        }
        let exploration = self.exploration.clone();
        let url = request.url.to_string();
        Some(Box::new(move |answer| {
            exploration.note_answer(url, answer.body)
        }))
    }

    fn record(&self, request: &OutgoingRequest, learner: Option<ResponseReceiver>) -> Passage {
        let call = self.note(request);
        let network = self.network.clone();
        let receiver: ResponseReceiver = Box::new(move |response| {
            if let Some(learn) = learner {
                learn(response.clone());
            }
            let secrets = &network.setup.secrets;
            network.recording.lock().add(call, response, secrets);
        });
        Passage::Capture(BodyWanted::Always, receiver)
    }

    fn replay(&self, request: &OutgoingRequest, otherwise: HoldReason) -> Passage {
        let call = self.note(request);
        match self.network.recording.lock().find(&call) {
            Some(recorded) => Passage::Fulfil(readable_by(request, recorded.to_response())),
            None => self.hold(request, otherwise),
        }
    }

    fn hold(&self, request: &OutgoingRequest, reason: HoldReason) -> Passage {
        let setup = &self.network.setup;
        let route = setup.secrets.redacted_url(&setup.site.route(&request.url));
        tracing::debug!("blocked {} {route} ({reason})", request.method);
        Passage::Hold(reason)
    }

    /// A write that a recording answers is neither sent nor held.
    fn log(&self, writes: Vec<Write>, passage: &Passage) {
        let held = match passage {
            Passage::Allow | Passage::Capture(..) => false,
            Passage::Hold(_) => true,
            Passage::Fulfil(_) | Passage::Fail | Passage::Late(..) => return,
        };
        for write in writes {
            self.network.writes.add(Write { held, ..write });
        }
    }
}

impl Gate for ContextGate {
    fn admit(&self, request: &OutgoingRequest) -> Passage {
        let ruling = self.decide(request);
        if request.kind == ResourceKind::WebSocket {
            return self.carry_out(request, ruling);
        }
        let (made_up, delay_ms) = self
            .exploration
            .with_mocks(|mocks| (mocks.made_up(request), mocks.delay_ms(request)));
        // A made-up answer sends nothing, but a made-up page would still take the tab from the app.
        let stays = ruling.decision != Decision::Hold(HoldReason::Origin);
        let passage = match made_up.filter(|_| stays) {
            Some(MadeUp::Answer(response)) => Passage::Fulfil(response),
            Some(MadeUp::Failure) => Passage::Fail,
            None => self.carry_out(request, ruling),
        };
        match delay_ms {
            0 => passage,
            _ => Passage::Late(Duration::from_millis(delay_ms.into()), Box::new(passage)),
        }
    }

    fn headers_for(&self, url: &Url) -> Headers {
        self.network.setup.access.headers_for(url)
    }

    fn credentials_for(&self, url: &Url) -> Option<Credentials> {
        self.network.setup.access.credentials_for(url)
    }

    fn keeps_bodies(&self) -> bool {
        let is_wanted = &self.network.setup.keeps_bodies;
        self.purpose == Purpose::Browsing && is_wanted.load(Ordering::Relaxed)
    }

    fn error_inside(&self, response: &Response) -> Option<InnerError> {
        error_inside(response)
    }
}
