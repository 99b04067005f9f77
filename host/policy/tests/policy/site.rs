//! The names of screens and requests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scout_policy::site::{Site, screen_id};

use crate::build::{site, url};

fn screen(address: &str) -> String {
    let routes = ["/blog/:slug", "/blog/new/", "/docs/*", "/#/tags/:tag", "/"];
    let site = Site {
        routes: routes.map(str::to_owned).into(),
        ..site()
    };
    site.page_route(&url(address))
}

#[test]
fn identifiers_are_left_out() {
    for segment in [
        "7",
        "2030-01-15",
        "0b5c7d1e-9f3a-4c2b-8d6e-1a2b3c4d5e6f",
        "deadbee1",
        "ORD-1042",
        "xyz123",
        "cus_9s8d7f6g5h",
        "xy1zw2vu",
    ] {
        assert_eq!(
            screen(&format!("/x/{segment}/edit")),
            "/x/:id/edit",
            "{segment}"
        );
    }
}

#[test]
fn words_with_digits_are_kept() {
    for segment in [
        "v2",
        "x12",
        "oauth2",
        "html5-guide",
        "deadbeef",
        "decade1",
        "page404",
        "x1y2z",
        "web2print",
        "123.json",
    ] {
        assert_eq!(screen(&format!("/{segment}")), format!("/{segment}"));
    }
}

#[test]
fn a_path_is_decoded_and_loses_its_query_and_last_slash() {
    for (address, expected) in [
        ("/", "/"),
        ("/orders/17/?sort=asc", "/orders/:id"),
        ("/caf%C3%A9", "/café"),
        ("/a%0Ab%1B", "/a b "),
    ] {
        assert_eq!(screen(address), expected);
    }
}

#[test]
fn a_fragment_is_a_route_unless_it_is_empty_or_state() {
    for (address, expected) in [
        ("/#/", "/"),
        ("/#tab=2", "/"),
        ("/#/orders/17", "/#/orders/:id"),
        ("/#/active&x=1", "/#/active"),
        ("/app.html#!/active?x=1", "/app.html#/active"),
    ] {
        assert_eq!(screen(address), expected);
    }
}

#[test]
fn the_closest_of_the_configs_routes_names_a_screen() {
    for (address, expected) in [
        ("/blog/hello", "/blog/:slug"),
        ("/blog/new", "/blog/new"),
        ("/blog", "/blog"),
        ("/blog//", "/blog/"),
        ("/blog/hello/edit", "/blog/hello/edit"),
        ("/docs", "/docs"),
        ("/docs/a", "/docs/*"),
        ("/docs/a/b", "/docs/*"),
        ("/#/tags/red", "/#/tags/:tag"),
    ] {
        assert_eq!(screen(address), expected);
    }
}

#[test]
fn other_origins_are_named_by_their_host_or_scheme() {
    for (address, expected) in [
        ("http://other.test:9000/a/1", "//other.test/a/:id"),
        ("https://api.test/a", "//api.test/a"),
        ("about:blank", "about:"),
        ("blob:http://app.test:8080/1234", "blob:"),
    ] {
        assert_eq!(screen(address), expected);
    }
}

#[test]
fn a_dialog_is_named_without_its_numbers() {
    assert_eq!(
        screen_id("/a", Some("Order 1042 of 7")).as_str(),
        "/a [Order n of n]"
    );
    assert_eq!(screen_id("/a", None).as_str(), "/a");
}

#[test]
fn only_the_entrys_origin_is_cut_from_a_url() {
    assert_eq!(site().relative(&url("/a/1?b#c")), "/a/1?b#c");
    for address in ["https://api.test/a", "blob:http://app.test:8080/1"] {
        assert_eq!(site().relative(&url(address)), address);
    }
}

#[test]
fn the_app_owns_exactly_its_origins() {
    for (address, expected) in [
        ("http://app.test:8080/a", true),
        ("https://api.test:443/", true),
        ("http://api.test/", false),
        ("/a", false),
    ] {
        assert_eq!(site().owns_text(address), expected, "{address}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbers_and_queries_never_make_a_new_screen(
        word in "[g-z]{1,8}",
        number: u64,
        query in r"[^#\p{C}]{0,12}",
    ) {
        let address = format!("/x/{word}/{number}?{query}");
        prop_assert_eq!(screen(&address), format!("/x/{word}/:id"));
    }
}
