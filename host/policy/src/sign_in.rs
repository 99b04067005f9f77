//! Recognises that a session no longer holds: a page asks to sign in, or a form's token is refused.

use std::sync::LazyLock;

use scout_model::control::{Control, Flag, Role};
use scout_model::page::Page;
use scout_model::step::Step;

use crate::vocabulary::SIGNS_OUT;
use crate::words::Phrases;

static SIGNS_IN: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(&[
        "sign in, signin, log in, login, log on, logon, sso",
        "anmelden, einloggen, se connecter, connexion, iniciar sesión, entrar, accedi, inloggen",
        "войти, đăng nhập, 登录, ログイン",
    ])
});

static ABOUT_FORGERY: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::new(&["csrf, xsrf, forgery, authenticity"]));
static ABOUT_TOKENS: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(&["csrf, xsrf, forgery, authenticity, token, expired, rejected"])
});

pub fn is_sign_in_route(route: &str) -> bool {
    SIGNS_IN.are_in(route)
}

/// Any two of these will do: its address, a button that says so, and a single password field. A
/// page that offers to sign out asks for nothing.
pub fn asks_to_sign_in(page: &Page) -> bool {
    let controls = || page.controls.iter();
    let says_so =
        |control: &Control| control.role == Role::Button && SIGNS_IN.are_in(&control.name);
    let signs = [
        is_sign_in_route(&page.route),
        controls().any(says_so),
        controls()
            .filter(|control| control.is(Flag::Password))
            .count()
            == 1,
    ];
    signs.into_iter().filter(|&sign| sign).count() >= 2
        && !controls().any(|control| SIGNS_OUT.are_in(&control.name))
}

/// Whether a write was refused as frameworks refuse one with the wrong token against forgery.
pub fn may_have_stale_token(step: &Step) -> bool {
    let names_token = || step.new_text.iter().any(|text| ABOUT_TOKENS.are_in(text));
    let mut writes = step
        .caused_requests()
        .filter(|request| request.write && request.own_origin);
    writes.any(|write| match write.true_status() {
        Some(403 | 419) => true,
        Some(400 | 422 | 500) => names_token(),
        Some(200..400) => step.new_text.iter().any(|text| ABOUT_FORGERY.are_in(text)),
        _ => false,
    })
}
