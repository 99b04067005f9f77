//! Findings that a team has accepted, and where they stop being the same.

use scout_model::finding::Finding;
use scout_plan::known::KnownFindings;

use crate::app::{App, button, crashes, link};
use crate::walk::{settings, walk};

fn findings(app: &App, known: &KnownFindings) -> Vec<Finding> {
    known.sort_out(walk(app, &settings(), None).0.run.findings)
}

fn accepting(app: &App) -> KnownFindings {
    let mut known = KnownFindings::default();
    for finding in findings(app, &known) {
        known.accept(&finding, Some("Old"));
    }
    known
}

fn standings(app: &App, known: &KnownFindings) -> Vec<(bool, Vec<String>)> {
    let all = findings(app, known).into_iter();
    all.map(|finding| (finding.known, finding.worded_places()))
        .collect()
}

#[test]
fn the_same_message_at_another_control_is_a_new_finding_with_its_own_id() {
    let old = App::home([button("a").then(crashes)]);
    let worse = App::home([button("a").then(crashes), button("b").then(crashes)]);
    let mut known = accepting(&old);
    assert_eq!(
        standings(&worse, &known),
        [
            (false, vec!["/ → click b".into()]),
            (true, vec!["/ → click a".into()])
        ]
    );

    let [new, accepted] = &findings(&worse, &known)[..] else {
        panic!("there are not two findings");
    };
    assert_eq!(accepted.id, findings(&old, &KnownFindings::default())[0].id);
    assert_ne!(new.id, accepted.id);
    known.accept(new, None);
    let later = findings(&worse, &known);
    assert!(later.iter().all(|finding| finding.known));
    assert!(later.iter().any(|finding| finding.id == new.id));
}

#[test]
fn a_broken_screen_stays_known_by_whichever_link_it_is_reached() {
    let known = accepting(&App::home([link("a", "/broken").then(crashes)]));
    for (screen, is_known) in [("/broken", true), ("/other", false)] {
        let app = App::home([link("b", screen).then(crashes)]);
        assert_eq!(findings(&app, &known)[0].known, is_known, "{screen}");
    }
}

#[test]
fn a_screen_or_a_star_among_the_places_covers_more() {
    let app = App::home([button("a").then(crashes), button("b").then(crashes)]);
    for place in ["/", "*"] {
        let mut known = accepting(&app);
        known.findings[0].places = [place.to_owned()].into();
        assert!(
            findings(&app, &known).iter().all(|finding| finding.known),
            "{place}"
        );
    }
}

#[test]
fn an_entry_that_no_longer_shows_is_named_and_keeps_its_reason_until_then() {
    let broken = App::home([button("a").then(crashes)]);
    let mut known = accepting(&broken);
    let still_there = findings(&broken, &known);
    assert_eq!(known.unseen(&still_there).count(), 0);
    known.accept(&still_there[0], None);
    assert_eq!(known.findings[0].reason.as_deref(), Some("Old"));

    let mended = findings(&App::home([button("a")]), &known);
    assert_eq!(known.unseen(&mended).count(), 1);
}
