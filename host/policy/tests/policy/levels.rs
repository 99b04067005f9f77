//! Which writes each level lets out where Scout chose the action, and how one more is allowed.

use scout_model::network::HoldReason;
use scout_policy::fence::Decision::{self, Allow, Hold};
use scout_policy::writes::{Additions, Gesture};
use scout_policy::{NetworkMode, Policy, Writes};

use crate::build::{fetch, policy};
use crate::gestures::*;

const LEVELS: [Writes; 4] = [Writes::None, Writes::Safe, Writes::Change, Writes::All];
const BATCH: &str = r#"POST /graphql {"query":"mutation { createNote deleteNote }"}"#;

fn decision(policy: &Policy, gesture: &Gesture, line: &str) -> Decision {
    ruling(policy, gesture, &Additions::default(), &fetch(line)).decision
}

fn allowing(entry: &str) -> Policy {
    Policy {
        allow_writes: vec![entry.into()],
        ..Policy::default()
    }
}

#[test]
fn each_level_lets_out_more_than_the_one_before() {
    for (gesture, line, lowest) in [
        (press("Go"), "POST /api/search", Writes::None),
        (load(), "POST /api/dashboard", Writes::Safe),
        (blank_form("Add"), "POST /api/notes", Writes::Safe),
        (form_as_loaded("Save"), "PUT /api/notes/1", Writes::Safe),
        (flip("Done"), "PATCH /api/notes/1", Writes::Change),
        (press("Go"), "POST /api/go", Writes::All),
        (press("Go"), "DELETE /api/notes/1", Writes::All),
        (press("Go"), "GET /logout", Writes::All),
    ] {
        let is_let_out = |writes: &Writes| {
            decision(&policy(NetworkMode::Live, *writes), &gesture, line) == Allow
        };
        let passed: Vec<Writes> = LEVELS.into_iter().filter(is_let_out).collect();
        let expected: Vec<Writes> = LEVELS
            .into_iter()
            .skip_while(|level| *level != lowest)
            .collect();
        assert_eq!(passed, expected, "{line}");
    }
}

#[test]
fn the_reason_says_whether_the_action_was_for_the_write() {
    for (gesture, line, reason) in [
        (press("Go"), "DELETE /a", HoldReason::Delete),
        (press("Go"), "PATCH /a", HoldReason::Write),
        (load(), "PATCH /a", HoldReason::PageWrite),
        (follow("Inbox"), "PATCH /a", HoldReason::PageWrite),
    ] {
        assert_eq!(
            decision(&Policy::default(), &gesture, line),
            Hold(reason),
            "{line}"
        );
    }
}

#[test]
fn one_operation_holds_its_whole_batch_and_each_is_listed() {
    let writes = ruling(
        &Policy::default(),
        &press("Go"),
        &Additions::default(),
        &fetch(BATCH),
    )
    .writes;
    let listed: Vec<(String, bool)> = writes
        .iter()
        .map(|write| (write.name.to_string(), write.held))
        .collect();
    assert_eq!(
        listed,
        [
            ("POST /graphql createNote".into(), true),
            ("POST /graphql deleteNote".into(), true)
        ]
    );
}

#[test]
fn one_write_can_be_allowed_by_its_name() {
    for (entry, line, is_allowed) in [
        ("PATCH /members/:id", "PATCH /members/7?a=1", true),
        ("PATCH /members/:id", "DELETE /members/7", false),
        ("PATCH /members/:id", "PATCH /members/7/role", false),
        ("POST /graphql deleteNote", BATCH, true),
        ("POST /graphql createNote", BATCH, false),
        ("POST /graphql", BATCH, true),
    ] {
        let decided = decision(&allowing(entry), &press("Go"), line);
        assert_eq!(decided == Allow, is_allowed, "{entry} for {line}");
    }
}

#[test]
fn a_control_that_is_listed_as_safe_may_send_all_but_a_delete() {
    let trusted = Gesture {
        is_trusted: true,
        ..press("Archive")
    };
    let none = policy(NetworkMode::Live, Writes::None);
    assert_eq!(decision(&Policy::default(), &trusted, "PATCH /a"), Allow);
    assert_ne!(decision(&Policy::default(), &trusted, "DELETE /a"), Allow);
    assert_ne!(decision(&none, &trusted, "PATCH /a"), Allow);
}

#[test]
fn a_replay_does_not_miss_what_the_recording_had_to_hold() {
    for (gesture, line, reason) in [
        (flip("Done"), "PATCH /a", HoldReason::Write),
        (blank_form("Add"), "POST /notes", HoldReason::NotRecorded),
        (press("Delete"), "DELETE /a", HoldReason::NotRecorded),
    ] {
        let decided = decision(&policy(NetworkMode::Replay, Writes::Safe), &gesture, line);
        assert_eq!(decided, Decision::Replay(reason), "{line}");
    }
}
