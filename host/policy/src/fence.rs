//! The fence: which requests may leave the browser, and which Scout answers itself.
//!
//! [`Fence::decide`] is a pure function of the request and its [`Scope`].

use globset::{GlobSet, GlobSetBuilder};
use scout_model::network::{
    BLANK_PATH, HoldReason, OutgoingRequest, ResourceKind, Response, is_read_method,
};
use url::{Origin, Position, Url};

use crate::settings::{NetworkMode, Policy, Writes};
use crate::site::Site;
use crate::writes::is_delete;

pub struct Fence {
    site: Site,
    writes: Writes,
    network: NetworkMode,
    sealed: bool,
    block: GlobSet,
}

/// What a request's browser context is being used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Its writes leave even where no others may, since nothing works without them.
    SigningIn,
    Browsing,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    Allow,
    /// Allow it, and keep its answer for later replays.
    Record,
    /// Answer it from the recording, or else hold it.
    Replay,
    Hold(HoldReason),
    Fulfil(Response),
}

/// Which WebSockets may connect. They never come before [`Fence::decide`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SocketRule {
    All,
    OwnOrigins,
    None,
}

impl Fence {
    pub fn new(policy: &Policy, site: Site) -> Result<Self, globset::Error> {
        let mut block = GlobSetBuilder::new();
        for glob in &policy.block {
            block.add(glob.clone());
        }
        Ok(Self {
            site,
            writes: policy.writes,
            network: policy.network,
            sealed: policy.sealed,
            block: block.build()?,
        })
    }

    pub fn decide(&self, request: &OutgoingRequest, scope: Scope) -> Decision {
        if request.url.path() == BLANK_PATH {
            return Decision::Fulfil(blank_page());
        }
        if let Some(reason) = self.objection_to_address(request) {
            return Decision::Hold(reason);
        }
        if self.network == NetworkMode::Replay {
            return decide_in_replay(request, scope);
        }
        if let Some(reason) = self.objection_to_write(request, scope) {
            return Decision::Hold(reason);
        }
        let is_recorded = request.kind.is_call() && request.method != "OPTIONS";
        if self.network == NetworkMode::Record && is_recorded {
            return Decision::Record;
        }
        Decision::Allow
    }

    pub fn socket_rule(&self) -> SocketRule {
        if self.network == NetworkMode::Replay {
            SocketRule::None
        } else if self.sealed {
            SocketRule::OwnOrigins
        } else {
            SocketRule::All
        }
    }

    /// A worker's WebSockets pass the page script too. So where some must not connect, all traffic
    /// goes to a proxy that does not exist, except what these rules let past it.
    pub fn proxy_bypass(&self) -> Option<String> {
        let own = self.site.origins.iter().map(Origin::ascii_serialization);
        let allowed: Vec<String> = match self.socket_rule() {
            SocketRule::All => return None,
            SocketRule::OwnOrigins => own
                .flat_map(|origin| [origin.replacen("http", "ws", 1), origin])
                .collect(),
            SocketRule::None if self.sealed => own.collect(),
            SocketRule::None => vec!["http://*".into(), "https://*".into()],
        };
        Some(format!("<-loopback>,{}", allowed.join(",")))
    }

    fn objection_to_address(&self, request: &OutgoingRequest) -> Option<HoldReason> {
        if self.is_blocked(&request.url) {
            Some(HoldReason::Block)
        } else if self.site.owns(&request.url) {
            None
        } else if request.is_main_frame && request.kind == ResourceKind::Document {
            Some(HoldReason::Origin)
        } else if self.sealed {
            Some(HoldReason::Sealed)
        } else {
            None
        }
    }

    fn is_blocked(&self, url: &Url) -> bool {
        let without_query = &url[..Position::AfterPath];
        let forms = [url.as_str(), without_query, url.path()];
        forms.iter().any(|form| self.block.is_match(form))
    }

    fn objection_to_write(&self, request: &OutgoingRequest, scope: Scope) -> Option<HoldReason> {
        match self.writes {
            Writes::All => None,
            Writes::None if !is_read_or_sign_in(request, scope) => Some(HoldReason::Write),
            Writes::None | Writes::Safe => is_delete(request).then_some(HoldReason::Delete),
        }
    }
}

/// Pages and assets still come from the app. Nothing else reaches it, but for the sign-in.
fn decide_in_replay(request: &OutgoingRequest, scope: Scope) -> Decision {
    if request.kind.is_call() && request.method == "OPTIONS" {
        let no_content = Response {
            status: 204,
            headers: Vec::new(),
            body: Vec::new(),
        };
        Decision::Fulfil(readable_by(request, no_content))
    } else if request.kind.is_call() {
        Decision::Replay
    } else if request.kind == ResourceKind::EventSource || !is_read_or_sign_in(request, scope) {
        Decision::Hold(HoldReason::Write)
    } else {
        Decision::Allow
    }
}

fn is_read_or_sign_in(request: &OutgoingRequest, scope: Scope) -> bool {
    is_read_method(&request.method) || scope == Scope::SigningIn
}

/// It names an icon, so that the browser asks the app for none.
fn blank_page() -> Response {
    Response {
        status: 200,
        headers: vec![("content-type".into(), "text/html".into())],
        body: b"<link rel=icon href=data:,>".into(),
    }
}

/// An answer of Scout's own, with the CORS headers that let the page that asked read it.
pub fn readable_by(request: &OutgoingRequest, mut response: Response) -> Response {
    let asked = |name| request.header(name).unwrap_or("*");
    let permissions = [
        ("access-control-allow-origin", asked("origin")),
        ("access-control-allow-credentials", "true"),
        (
            "access-control-allow-methods",
            asked("access-control-request-method"),
        ),
        (
            "access-control-allow-headers",
            asked("access-control-request-headers"),
        ),
    ];
    for (name, value) in permissions {
        response.headers.push((name.into(), value.into()));
    }
    response
}
