//! Which requests a mock takes.

use scout_model::probe::{Answer, Fault};
use scout_model::staging::Mock;
use scout_policy::mocks::Mocks;
use serde_json::{Value, from_value, json};

fn mocks_of(given: &[Value]) -> Mocks {
    let mut mocks = Mocks::default();
    for mock in given {
        mocks
            .apply(&from_value::<Mock>(mock.clone()).unwrap())
            .unwrap();
    }
    mocks
}

#[test]
fn a_glob_is_tried_on_the_url_and_on_its_path_each_with_and_without_its_query() {
    let url = "http://localhost:3000/api/orders?page=2".parse().unwrap();
    for (glob, expected) in [
        ("/api/orders", true),
        ("/api/*", true),
        ("**/orders", true),
        ("/api/orders?page=2", true),
        ("http://localhost:3000/api/orders", true),
        ("/api/orders?page=3", false),
        ("/api", false),
        ("orders", false),
    ] {
        let mocks = mocks_of(&[json!({ "url": glob, "fail": true })]);
        assert_eq!(mocks.makes_up("GET", &url), expected, "{glob}");
    }
}

#[test]
fn the_latest_mock_for_a_method_decides() {
    let url = "http://localhost:3000/a".parse().unwrap();
    let failing = json!({ "url": "/a", "fail": true });
    for (later, expected) in [
        (json!({ "url": "/a", "method": "POST", "delayMs": 5 }), true),
        (json!({ "url": "/*", "method": "get", "delayMs": 5 }), false),
        (json!({ "url": "/a", "clear": true }), false),
        (json!({ "url": "**", "clear": true }), false),
    ] {
        let mocks = mocks_of(&[failing.clone(), later.clone()]);
        assert_eq!(mocks.makes_up("GET", &url), expected, "{later}");
    }
}

#[test]
fn a_fault_strikes_one_method_and_route_until_the_next_is_staged() {
    for (request, path, expected) in [
        ("GET /api/orders/:id", "/api/orders/7?full=1", true),
        ("GET /api/orders/:id", "/api/orders/7/", true),
        ("GET /api/orders/:id", "/api/orders/7/lines", false),
        ("POST /api/orders/:id", "/api/orders/7", false),
        ("GET //api.test/a[1]", "/a[1]", true),
        ("GET /", "/", true),
    ] {
        let url = crate::build::url(path);
        let mut mocks = Mocks::default();
        mocks.stage(Some(&Fault {
            request: request.into(),
            answer: Answer::Broken,
        }));
        assert_eq!(mocks.makes_up("GET", &url), expected, "{request} {path}");
        mocks.stage(None);
        assert!(!mocks.makes_up("GET", &url));
    }
}
