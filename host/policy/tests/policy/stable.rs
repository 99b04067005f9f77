//! What is taken out of a text because it differs from run to run.

use scout_policy::stable::stable;

#[test]
fn ports_times_and_identifiers_are_replaced() {
    for (text, expected) in [
        ("GET http://127.0.0.1:4312/a", "GET http://127.0.0.1/a"),
        ("ws://[::1]:80/a", "ws://[::1]/a"),
        ("no answer from localhost:3000", "no answer from localhost"),
        ("at 2030-01-02T10:00:00.123Z, late", "at <time>, late"),
        ("at 9:05:59.5", "at <time>"),
        ("0B5C7D1E-9f3a-4c2b-8d6e-1a2b3c4d5e6f", "<id>"),
        ("hash 0123456789abcdef", "hash <id>"),
        ("id 1767225600000, r=0.4821", "id <id>, r=<id>"),
        ("took 12 ms, then 3.5ms", "took <n> ms, then <n> ms"),
    ] {
        assert_eq!(stable(text), expected);
    }
}

#[test]
fn short_numbers_stay() {
    for text in [
        "status 500",
        "zip 12345",
        "costs 9.99",
        "opens 10:30",
        "2030-01-02",
    ] {
        assert_eq!(stable(text), text);
    }
}
