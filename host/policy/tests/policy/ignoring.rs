//! The screens that the config ignores.

use scout_policy::Policy;

#[test]
fn a_pattern_covers_whole_screens_and_their_dialogs() {
    for (pattern, screen, is_ignored) in [
        ("/feed", "/feed", true),
        ("/feed", "/feed [Share]", true),
        ("/feed", "/feedback", false),
        ("/feed [Share]", "/feed", false),
        ("/feed [Share]", "/feed [Share]", true),
        ("/admin/*", "/admin/users/:id", true),
        ("/admin/*", "/admin", false),
        ("/*/logs/*/raw", "/jobs/logs/:id/raw", true),
        ("/*/logs/*/raw", "/jobs/raw", false),
    ] {
        let policy = Policy {
            ignored_screens: vec![pattern.into()],
            ..Policy::default()
        };
        assert_eq!(
            policy.ignores(&screen.into()),
            is_ignored,
            "{pattern} {screen}"
        );
    }
}
