//! Which requests leave the browser, where an agent or a person chose the action.

use globset::Glob;
use scout_model::network::ResourceKind::{self, Document, EventSource, Fetch, Ping, Script, Xhr};
use scout_model::network::{BLANK_PATH, HoldReason, OutgoingRequest, Response};
use scout_policy::NetworkMode::{self, Live, Record, Replay};
use scout_policy::fence::Decision::{self, Allow, Fulfil, Hold};
use scout_policy::fence::Scope::{self, Directed, SigningIn};
use scout_policy::fence::{Fence, SocketRule, readable_by};
use scout_policy::{Policy, Writes};

use crate::build::{fetch, pairs, policy, request, site};

const MODES: [NetworkMode; 3] = [Live, Record, Replay];
const LEVELS: [Writes; 4] = [Writes::None, Writes::Safe, Writes::Change, Writes::All];
const SCOPES: [Scope<'static>; 2] = [Directed, SigningIn];
const CALLS: [ResourceKind; 2] = [Fetch, Xhr];
const HELD_WRITE: Decision = Hold(HoldReason::Write);
const HELD_DELETE: Decision = Hold(HoldReason::Delete);

/// What becomes of a GET, a POST and a DELETE that are neither recorded nor replayed.
const BY_LEVEL: [(Writes, Scope<'static>, [Decision; 3]); 7] = [
    (Writes::None, Directed, [Allow, HELD_WRITE, HELD_WRITE]),
    (Writes::None, SigningIn, [Allow, Allow, HELD_DELETE]),
    (Writes::Safe, Directed, [Allow, Allow, HELD_DELETE]),
    (Writes::Safe, SigningIn, [Allow, Allow, HELD_DELETE]),
    (Writes::Change, Directed, [Allow, Allow, HELD_DELETE]),
    (Writes::All, Directed, [Allow, Allow, Allow]),
    (Writes::All, SigningIn, [Allow, Allow, Allow]),
];

fn fence(policy: &Policy) -> Fence {
    Fence::new(policy, site()).unwrap()
}

fn get_post_delete(policy: &Policy, scope: Scope, kind: &ResourceKind) -> [Decision; 3] {
    let lines = ["GET /a", "POST /a", "DELETE /a"];
    lines.map(|line| {
        fence(policy)
            .decide(&request(kind.clone(), line), scope)
            .decision
    })
}

fn no_calls() -> [ResourceKind; 5] {
    [
        Document,
        Script,
        Ping,
        ResourceKind::Other("image".into()),
        EventSource,
    ]
}

/// Asserts a decision in every mode, at every level and in both scopes.
#[track_caller]
fn assert_always(base: &Policy, request: &OutgoingRequest, expected: &Decision) {
    for network in MODES {
        for writes in LEVELS {
            for scope in SCOPES {
                let policy = Policy {
                    network,
                    writes,
                    ..base.clone()
                };
                let decision = fence(&policy).decide(request, scope).decision;
                assert_eq!(
                    &decision, expected,
                    "{network:?} {writes:?} {scope:?} {request:?}"
                );
            }
        }
    }
}

fn sealed() -> Policy {
    Policy {
        sealed: true,
        ..Policy::default()
    }
}

fn blocking(glob: &str) -> Policy {
    Policy {
        block: vec![Glob::new(glob).unwrap()],
        ..Policy::default()
    }
}

#[test]
fn live_requests_of_every_kind_go_by_the_level() {
    for (writes, scope, expected) in BY_LEVEL {
        for kind in CALLS.into_iter().chain(no_calls()) {
            let decisions = get_post_delete(&policy(Live, writes), scope, &kind);
            assert_eq!(decisions, expected, "{writes:?} {scope:?} {kind}");
        }
    }
}

#[test]
fn recording_keeps_each_call_that_the_level_lets_out() {
    for (writes, scope, live) in BY_LEVEL {
        let expected = live.map(|decision| match decision {
            Allow => Decision::Record,
            held => held,
        });
        for kind in CALLS {
            let decisions = get_post_delete(&policy(Record, writes), scope, &kind);
            assert_eq!(decisions, expected, "{writes:?} {scope:?} {kind}");
        }
    }
}

#[test]
fn recording_keeps_nothing_but_calls() {
    for (writes, scope, expected) in BY_LEVEL {
        for kind in no_calls() {
            let decisions = get_post_delete(&policy(Record, writes), scope, &kind);
            assert_eq!(decisions, expected, "{writes:?} {scope:?} {kind}");
        }
    }
}

#[test]
fn a_preflight_is_not_recorded() {
    let fence = fence(&policy(Record, Writes::Safe));
    assert_eq!(fence.decide(&fetch("OPTIONS /a"), Directed).decision, Allow);
}

#[test]
fn in_replay_the_level_makes_no_difference() {
    let replayed = [const { Decision::Replay(HoldReason::NotRecorded) }; 3];
    for (kind, scope, expected) in [
        (Fetch, Directed, replayed.clone()),
        (Fetch, SigningIn, replayed.clone()),
        (Xhr, Directed, replayed),
        (Document, Directed, [Allow, HELD_WRITE, HELD_WRITE]),
        (Document, SigningIn, [Allow, Allow, Allow]),
        (Ping, Directed, [Allow, HELD_WRITE, HELD_WRITE]),
        (Script, Directed, [Allow, HELD_WRITE, HELD_WRITE]),
        (EventSource, Directed, [HELD_WRITE; 3]),
        (EventSource, SigningIn, [HELD_WRITE; 3]),
    ] {
        for writes in LEVELS {
            let decisions = get_post_delete(&policy(Replay, writes), scope, &kind);
            assert_eq!(decisions, expected, "{writes:?} {scope:?} {kind}");
        }
    }
}

#[test]
fn in_replay_a_preflight_is_granted_what_it_asks() {
    let preflight = OutgoingRequest {
        headers: pairs(&[
            ("Origin", "http://app.test:8080"),
            ("Access-Control-Request-Method", "PUT"),
            ("Access-Control-Request-Headers", "x-token"),
        ]),
        ..fetch("OPTIONS https://api.test/a")
    };
    let granted = Response {
        status: 204,
        headers: pairs(&[
            ("access-control-allow-origin", "http://app.test:8080"),
            ("access-control-allow-credentials", "true"),
            ("access-control-allow-methods", "PUT"),
            ("access-control-allow-headers", "x-token"),
        ]),
        body: Vec::new(),
    };
    let fence = fence(&policy(Replay, Writes::Safe));
    assert_eq!(fence.decide(&preflight, Directed).decision, Fulfil(granted));
}

#[test]
fn an_answer_keeps_its_own_headers_and_allows_anyone_who_did_not_ask() {
    let response = Response {
        status: 200,
        headers: pairs(&[("content-type", "text/plain")]),
        body: Vec::new(),
    };
    let expected = pairs(&[
        ("content-type", "text/plain"),
        ("access-control-allow-origin", "*"),
    ]);
    assert_eq!(
        readable_by(&fetch("GET /a"), response).headers[..2],
        expected
    );
}

#[test]
fn with_no_writes_only_the_method_makes_a_read() {
    let fence = fence(&policy(Live, Writes::None));
    for (line, expected) in [
        ("HEAD /a", Allow),
        ("OPTIONS /a", Allow),
        ("PUT /a", HELD_WRITE),
        ("PATCH /a", HELD_WRITE),
        ("PROPFIND /a", HELD_WRITE),
        (r#"POST /graphql {"query":"{ me }"}"#, HELD_WRITE),
        ("GET /a?_method=DELETE", HELD_DELETE),
    ] {
        assert_eq!(
            fence.decide(&fetch(line), Directed).decision,
            expected,
            "{line}"
        );
    }
}

#[test]
fn a_delete_is_held_in_disguise_and_on_other_origins() {
    for line in ["POST /a _method=delete", "DELETE http://other.test/a"] {
        let decision = fence(&Policy::default())
            .decide(&fetch(line), Directed)
            .decision;
        assert_eq!(decision, HELD_DELETE, "{line}");
    }
}

#[test]
fn the_tab_never_leaves_the_apps_origins() {
    for address in [
        "http://other.test/",
        "http://app.test:8081/",
        "https://app.test:8080/",
        "http://www.app.test:8080/",
        "http://app.test:8080@other.test/",
    ] {
        let load = request(Document, &format!("GET {address}"));
        assert_always(&Policy::default(), &load, &Hold(HoldReason::Origin));
        assert_always(&sealed(), &load, &Hold(HoldReason::Origin));
    }
}

#[test]
fn the_tab_may_go_to_each_of_the_apps_origins() {
    for line in ["GET /a", "GET https://api.test/a"] {
        assert_always(&sealed(), &request(Document, line), &Allow);
    }
}

#[test]
fn frames_and_assets_of_other_origins_load_unless_sealed() {
    let frame = OutgoingRequest {
        is_main_frame: false,
        ..request(Document, "GET http://other.test/")
    };
    for request in [frame, request(Script, "GET http://other.test/a.js")] {
        assert_always(&Policy::default(), &request, &Allow);
        assert_always(&sealed(), &request, &Hold(HoldReason::Sealed));
    }
}

#[test]
fn a_sealed_call_is_neither_recorded_nor_replayed() {
    let call = fetch("GET http://other.test/a");
    assert_always(&sealed(), &call, &Hold(HoldReason::Sealed));
}

#[test]
fn a_block_matches_the_url_the_url_without_its_query_or_the_path() {
    for glob in [
        "*?plan=pro",
        "http://app.test:8080/api/pay",
        "/api/pay",
        "**/pay",
    ] {
        assert_always(
            &blocking(glob),
            &fetch("GET /api/pay?plan=pro"),
            &Hold(HoldReason::Block),
        );
        assert_always(
            &blocking(glob),
            &request(Script, "GET /api/payroll"),
            &Allow,
        );
    }
}

#[test]
fn a_block_is_named_before_the_origin() {
    let load = request(Document, "GET http://other.test/a");
    assert_always(&blocking("/a"), &load, &Hold(HoldReason::Block));
}

#[test]
fn the_blank_page_is_answered_even_if_everything_is_blocked() {
    let blank = Response {
        status: 200,
        headers: pairs(&[("content-type", "text/html")]),
        body: b"<link rel=icon href=data:,>".into(),
    };
    let load = request(Document, &format!("GET {BLANK_PATH}"));
    assert_always(&blocking("**"), &load, &Fulfil(blank));
}

#[test]
fn sockets_and_the_proxy_go_by_the_mode_and_the_seal() {
    let all_own = "<-loopback>,ws://app.test:8080,http://app.test:8080,\
                   wss://api.test,https://api.test";
    for (network, sealed, rule, bypass) in [
        (Live, false, SocketRule::All, None),
        (Record, false, SocketRule::All, None),
        (Live, true, SocketRule::OwnOrigins, Some(all_own)),
        (Record, true, SocketRule::OwnOrigins, Some(all_own)),
        (Replay, false, SocketRule::None, None),
        (Replay, true, SocketRule::None, Some(all_own)),
    ] {
        let fence = fence(&Policy {
            network,
            sealed,
            ..Policy::default()
        });
        assert_eq!(fence.socket_rule(), rule, "{network:?} {sealed}");
        assert_eq!(fence.proxy_bypass().as_deref(), bypass);
    }
}
