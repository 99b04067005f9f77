//! Pages that ask to sign in.

use scout_model::control::Flag;
use scout_model::page::Page;
use scout_policy::sign_in::asks_to_sign_in;

use crate::build::{ControlBuilder, button, page, textbox};

#[test]
fn it_takes_two_signs_and_no_way_to_sign_out() {
    let password = || textbox("Password", "").flagged(Flag::Password);
    for (route, controls, asks) in [
        ("/login", vec![password(), button("Go")], true),
        ("/", vec![password(), button("Log in")], true),
        (
            "/users/sign_in",
            vec![button("Sign in with a passkey")],
            true,
        ),
        ("/account", vec![password(), button("Save")], false),
        ("/login-history", vec![button("Export")], false),
        ("/login", vec![password(), button("Sign out")], false),
    ] {
        let page = Page {
            route: route.into(),
            ..page(controls)
        };
        assert_eq!(asks_to_sign_in(&page), asks, "{route}");
    }
}
