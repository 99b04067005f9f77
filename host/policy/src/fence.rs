//! The fence: which requests may leave the browser, and which Scout answers itself.
//!
//! [`Fence::decide`] is a pure function of the request and its [`Scope`].

use globset::{GlobSet, GlobSetBuilder};
use scout_model::network::{
    BLANK_PATH, HoldReason, OutgoingRequest, ResourceKind, Response, is_read_method,
};
use scout_model::write::Write;
use url::{Origin, Position, Url};

use crate::dev_tools::{is_dev_tool_request, maps_a_stack};
use crate::settings::{NetworkMode, Policy, Writes};
use crate::site::Site;
use crate::writes::{Additions, Gesture, Permit, is_delete};

pub struct Fence {
    site: Site,
    policy: Policy,
    block: GlobSet,
}

/// What a request's browser context is being used for.
#[derive(Debug, Clone, Copy)]
pub enum Scope<'a> {
    /// Its writes leave even where no others may, since nothing works without them.
    SigningIn,
    /// An agent chose the action, or the person who wrote the config's steps.
    Directed,
    /// Scout itself reads the app's scripts and source maps.
    ReadingCode,
    /// Scout chose the action, so each write has to show that it is harmless.
    Exploring(&'a Gesture, &'a Additions),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    pub decision: Decision,
    /// The writes in a request that was made while Scout was exploring.
    pub writes: Vec<Write>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    Allow,
    /// Allow it, and keep its answer for later replays.
    Record,
    /// Answer it from the recording, or else hold it for this reason.
    Replay(HoldReason),
    Hold(HoldReason),
    Fulfil(Response),
}

/// Which WebSockets may connect. Only their messages come before [`Fence::decide`].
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
            policy: policy.clone(),
            block: block.build()?,
        })
    }

    pub fn decide(&self, request: &OutgoingRequest, scope: Scope) -> Ruling {
        let without_writes = |decision| Ruling {
            decision,
            writes: Vec::new(),
        };
        if request.url.path() == BLANK_PATH {
            return without_writes(Decision::Fulfil(blank_page()));
        }
        if let Some(reason) = self.objection_to_address(request) {
            return without_writes(Decision::Hold(reason));
        }
        let only_reads = is_read_method(&request.method) || maps_a_stack(&request.url);
        if only_reads && is_dev_tool_request(&request.url) && request.kind != ResourceKind::Document
        {
            return without_writes(Decision::Allow);
        }
        // It may name a link that a walk keeps off, and a page works without it.
        if is_prefetch(request) {
            return without_writes(Decision::Fulfil(nothing_to_keep()));
        }
        let permit = match scope {
            // A redirect may lead anywhere, and nothing of this belongs in a recording.
            Scope::ReadingCode if self.site.owns(&request.url) && request.method == "GET" => {
                return without_writes(Decision::Allow);
            }
            Scope::ReadingCode => return without_writes(Decision::Hold(HoldReason::Origin)),
            Scope::Exploring(gesture, additions) => {
                Permit::for_request(&self.policy, &self.site, request, gesture, additions)
            }
            Scope::SigningIn | Scope::Directed => Permit {
                objection: self.objection_to_write(request, scope),
                writes: Vec::new(),
            },
        };
        let is_recorded = request.kind.is_call() && request.method != "OPTIONS";
        let decision = match (self.policy.network, permit.objection) {
            (NetworkMode::Replay, objection) => decide_in_replay(request, scope, objection),
            (_, Some(reason)) => Decision::Hold(reason),
            (NetworkMode::Record, None) if is_recorded => Decision::Record,
            (_, None) => Decision::Allow,
        };
        Ruling {
            decision,
            writes: permit.writes,
        }
    }

    pub fn socket_rule(&self) -> SocketRule {
        if self.policy.network == NetworkMode::Replay {
            SocketRule::None
        } else if self.policy.sealed {
            SocketRule::OwnOrigins
        } else {
            SocketRule::All
        }
    }

    /// Not all of a browser's traffic comes before the fence. So where the config is sealed, all
    /// of it goes to a proxy that does not exist, except what these rules let past it.
    pub fn proxy_bypass(&self) -> Option<String> {
        if !self.policy.sealed {
            return None;
        }
        let own = self.site.origins.iter().map(Origin::ascii_serialization);
        let allowed: Vec<String> = own
            .flat_map(|origin| [origin.replacen("http", "ws", 1), origin])
            .collect();
        Some(format!("<-loopback>,{}", allowed.join(",")))
    }

    fn objection_to_address(&self, request: &OutgoingRequest) -> Option<HoldReason> {
        if self.is_blocked(&request.url) {
            Some(HoldReason::Block)
        } else if self.site.owns(&request.url) {
            None
        } else if request.is_main_frame && request.kind == ResourceKind::Document {
            Some(HoldReason::Origin)
        } else if self.policy.sealed {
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

    /// Whoever chose the action means it, so only what plainly deletes is held.
    fn objection_to_write(&self, request: &OutgoingRequest, scope: Scope) -> Option<HoldReason> {
        match self.policy.writes {
            _ if request.kind == ResourceKind::WebSocket => None,
            Writes::All => None,
            Writes::None if !is_read_or_sign_in(request, scope) => Some(HoldReason::Write),
            Writes::None | Writes::Safe | Writes::Change => {
                is_delete(request).then_some(HoldReason::Delete)
            }
        }
    }
}

/// Pages and assets still come from the app. Nothing else reaches it, but for the sign-in.
fn decide_in_replay(
    request: &OutgoingRequest,
    scope: Scope,
    objection: Option<HoldReason>,
) -> Decision {
    if request.kind.is_call() && request.method == "OPTIONS" {
        let no_content = Response {
            status: 204,
            headers: Vec::new(),
            body: Vec::new(),
        };
        Decision::Fulfil(readable_by(request, no_content))
    } else if request.kind.is_call() {
        // What was held while recording is missing by right. A destructive control was not even
        // used then, and that is worth a word.
        let was_tried = matches!(scope, Scope::Exploring(gesture, _) if !gesture.warns);
        Decision::Replay(
            objection
                .filter(|_| was_tried)
                .unwrap_or(HoldReason::NotRecorded),
        )
    } else if request.kind == ResourceKind::EventSource || !is_read_or_sign_in(request, scope) {
        Decision::Hold(HoldReason::Write)
    } else {
        Decision::Allow
    }
}

fn is_read_or_sign_in(request: &OutgoingRequest, scope: Scope) -> bool {
    is_read_method(&request.method) || matches!(scope, Scope::SigningIn)
}

fn is_prefetch(request: &OutgoingRequest) -> bool {
    let purpose = request.header("sec-purpose");
    purpose.is_some_and(|purpose| purpose.starts_with("prefetch"))
}

fn nothing_to_keep() -> Response {
    Response {
        status: 204,
        headers: vec![("cache-control".into(), "no-store".into())],
        body: Vec::new(),
    }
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
