//! Names in stacks, the places on error pages, and what evidence may show.

use scout_policy::redaction::{shown_body, shown_text};
use scout_policy::secrets::Secrets;
use scout_policy::source_names::{
    is_dependency, segments, server_frames, shared_ending, short_name,
};

#[test]
fn each_tools_name_for_a_file_ends_as_its_path_does() {
    for name in [
        "http://app:3000/src/my%20cart.ts?t=17",
        "webpack://shop/./src/my cart.ts?3f9a",
        "webpack-internal:///(app-pages-browser)/./src/my cart.ts",
        "turbopack:///[project]/src/my cart.ts",
        "file:///srv/shop/src/my%20cart.ts",
        "../../src/my cart.ts",
        r"C:\shop\src\my cart.ts",
    ] {
        assert_eq!(
            shared_ending(&segments(name), "src/my cart.ts"),
            2,
            "{name}"
        );
        assert!(!is_dependency(name), "{name}");
    }
}

#[test]
fn a_dependency_is_named_from_its_package() {
    for (name, short) in [
        (
            "http://app/node_modules/.vite/deps/react.js?v=1",
            "node_modules/.vite/deps/react.js",
        ),
        (
            "file:///a/node_modules/.pnpm/b@1/node_modules/b/c.js",
            "node_modules/b/c.js",
        ),
        (
            "webpack://shop/webpack/runtime/jsonp",
            "webpack/runtime/jsonp",
        ),
        ("http://app/@vite/client", "/@vite/client"),
    ] {
        assert!(is_dependency(name), "{name}");
        assert_eq!(short_name(name), short);
    }
}

#[test]
fn the_innermost_place_of_the_apps_own_comes_first() {
    let python = "File \"/a/site-packages/django/base.py\", line 9, in get\n\
                  File \"/a/shop/views.py\", line 4, in cart\nFile \"/a/shop/tax.py\", line 12, in vat";
    for (text, place) in [
        (python, "/a/shop/tax.py:12:1"),
        (
            "Error: no\nat f (/a/node_modules/b.js:1:2)\nat g (file:///a/api.mjs:7:3)",
            "///a/api.mjs:7:3",
        ),
        (
            "app/models/cart.rb:8:in `total'\napp/controllers/a.rb:2:in `show'",
            "app/models/cart.rb:8:1",
        ),
        (
            "Fatal error: Uncaught Error in /a/cart.php on line 5",
            "/a/cart.php:5:1",
        ),
        (r#"{"trace":"File \"/a/api.py\", line 3"}"#, "/a/api.py:3:1"),
    ] {
        let first = &server_frames(text)[0];
        assert_eq!(
            format!("{}:{}:{}", first.name, first.line, first.column),
            place
        );
    }
    assert_eq!(server_frames("Something broke at 12:30"), []);
}

#[test]
fn evidence_shows_no_secret() {
    let secrets = Secrets::default();
    secrets.add("hunter22");
    let part = |name, value| {
        format!("--x\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
    };
    let multipart = format!("{}{}--x--", part("title", "Hi"), part("csrf_token", "abc"));
    for (body, shown) in [
        (
            r#"{"name":"a","password":"b"}"#,
            r#"{"name":"a","password":"REDACTED"}"#,
        ),
        (
            "name=hunter22&csrfmiddlewaretoken=abc",
            "name=REDACTED&csrfmiddlewaretoken=REDACTED",
        ),
        (&multipart, "title=Hi\ncsrf_token=REDACTED"),
    ] {
        assert_eq!(shown_body(&secrets, body), shown);
    }
    for (text, shown) in [
        ("const apiKey = 'sk-1';", "const apiKey = 'REDACTED';"),
        (
            "SECRET_KEY=0123456789 DEBUG=true",
            "SECRET_KEY=REDACTED DEBUG=true",
        ),
        (
            "Authorization: Bearer 0123456789",
            "Authorization: Bearer REDACTED",
        ),
        ("GET /a?token=1&page=2", "GET /a?token=REDACTED&page=2"),
        ("const label = 'Total';", "const label = 'Total';"),
    ] {
        assert_eq!(shown_text(&secrets, text), shown);
    }
}
