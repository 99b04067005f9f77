//! What a request asks the server to do.

use scout_model::network::OutgoingRequest;
use scout_policy::writes::{is_delete, is_write};

use crate::build::{fetch, pairs};

#[test]
fn every_method_but_the_three_that_read_is_a_write() {
    for method in ["GET", "HEAD", "OPTIONS"] {
        assert!(!is_write(method, ""), "{method}");
    }
    for method in ["POST", "PUT", "PATCH", "DELETE", "MKCOL"] {
        assert!(is_write(method, ""), "{method}");
    }
}

#[test]
fn a_graphql_query_is_no_write() {
    for body in [
        r#"{"query":"query Me { me }"}"#,
        r#"{"variables":{},"query":"\n  { me }"}"#,
    ] {
        assert!(!is_write("POST", body), "{body}");
    }
}

#[test]
fn what_only_resembles_a_graphql_query_is_a_write() {
    for body in [
        r#"{"query":"mutation { pay }"}"#,
        r#"{"query":"red shoes"}"#,
        r#"{"query":{"match":1}}"#,
        r#"{"saved":{"query":"{ me }"}}"#,
        r#"["query logs"]"#,
        r#"{"query":"{ me }""#,
        "query={me}",
    ] {
        assert!(is_write("POST", body), "{body}");
    }
}

#[test]
fn a_delete_is_known_by_its_method_its_fields_or_its_path() {
    for line in [
        "DELETE /a",
        "delete /a",
        "GET /a?_method=DELETE",
        "PUT /a _method=delete",
        "POST /a name=x&_METHOD=Destroy",
        "POST /a %5Fmethod=%64elete",
        r#"POST /a {"id":1,"_method":"DELETE"}"#,
        "POST /a --b\r\nContent-Disposition: form-data; name=\"_method\"\r\n\r\nDELETE\r\n--b--",
        "POST /a action=delete",
        "POST /a _action=destroy",
        "POST /a?intent=Delete",
        "POST /orders/1/delete",
        "POST /orders/1/Destroy/?next=/",
    ] {
        assert!(is_delete(&fetch(line)), "{line}");
    }
}

#[test]
fn the_word_alone_makes_no_delete() {
    for line in [
        "POST /a",
        "GET /orders/1/delete",
        "GET /a?action=delete",
        "POST /delete/cancel",
        "POST /undelete",
        "POST /a title=delete",
        "POST /a action=save",
        "POST /a _method=put",
    ] {
        assert!(!is_delete(&fetch(line)), "{line}");
    }
}

#[test]
fn a_header_can_override_the_method() {
    for (name, value, expected) in [
        ("X-HTTP-Method-Override", "DELETE", true),
        ("x-http-method", "delete", true),
        ("X-Method-Override", "Delete", true),
        ("X-HTTP-Method-Override", "PATCH", false),
        ("X-Reason", "delete", false),
    ] {
        let request = OutgoingRequest {
            headers: pairs(&[(name, value)]),
            ..fetch("POST /a")
        };
        assert_eq!(is_delete(&request), expected, "{name}: {value}");
    }
}
