//! Carries out the fence's decisions on the requests of one browser context.

use std::sync::Arc;

use parking_lot::Mutex;
use scout_browser::{Gate, Passage};
use scout_model::network::{HoldReason, OutgoingRequest};
use scout_policy::fence::{Decision, Fence, Scope, readable_by};
use scout_policy::recording::{Call, CallHistory, Recording};

use crate::step::StepSetup;

/// What the gates of all contexts share.
pub struct Network {
    pub setup: Arc<StepSetup>,
    pub fence: Fence,
    pub recording: Mutex<Recording>,
}

pub struct ContextGate {
    network: Arc<Network>,
    scope: Scope,
    history: Mutex<CallHistory>,
}

impl ContextGate {
    /// `context` is the name under which its calls are recorded.
    pub fn new(network: &Arc<Network>, context: &str, scope: Scope) -> Arc<Self> {
        Arc::new(Self {
            network: network.clone(),
            scope,
            history: Mutex::new(CallHistory::new(context)),
        })
    }

    /// A recording's order counts from each clean start.
    pub fn start_over(&self) {
        self.history.lock().clear();
    }

    fn note(&self, request: &OutgoingRequest) -> Call {
        let setup = &self.network.setup;
        self.history
            .lock()
            .add(request, &setup.site, &setup.secrets)
    }

    fn record(&self, request: &OutgoingRequest) -> Passage {
        let call = self.note(request);
        let network = self.network.clone();
        Passage::Capture(Box::new(move |response| {
            network
                .recording
                .lock()
                .add(call, response, &network.setup.secrets);
        }))
    }

    fn replay(&self, request: &OutgoingRequest) -> Passage {
        let call = self.note(request);
        match self.network.recording.lock().find(&call) {
            Some(recorded) => Passage::Fulfil(readable_by(request, recorded.to_response())),
            None => self.hold(request, HoldReason::NotRecorded),
        }
    }

    fn hold(&self, request: &OutgoingRequest, reason: HoldReason) -> Passage {
        let setup = &self.network.setup;
        let route = setup.secrets.redacted_url(&setup.site.route(&request.url));
        tracing::debug!("blocked {} {route} ({reason})", request.method);
        Passage::Hold(reason)
    }
}

impl Gate for ContextGate {
    fn admit(&self, request: &OutgoingRequest) -> Passage {
        match self.network.fence.decide(request, self.scope) {
            Decision::Allow => Passage::Allow,
            Decision::Record => self.record(request),
            Decision::Replay => self.replay(request),
            Decision::Hold(reason) => self.hold(request, reason),
            Decision::Fulfil(response) => Passage::Fulfil(response),
        }
    }
}
