//! Signing in, contexts, and staying signed in.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use axum::response::Response;

use crate::harness::*;

fn redirect(location: &str) -> Response {
    answer(303, &[("location", location)], "")
}

fn with_cookie(mut response: Response, cookie: &str) -> Response {
    let header = format!("{cookie}; Path=/; HttpOnly").parse().unwrap();
    response.headers_mut().insert("set-cookie", header);
    response
}

/// An app with one session at a time, which `/admin/leave` ends.
fn admin_app() -> Project {
    let session = AtomicU32::new(0);
    Project::with_backend("sign-in/session", move |request| {
        let line = request.line.as_str();
        let cookie = format!("sid=planted-session-{}", session.load(SeqCst));
        if line == "POST /admin/login" && request.body == b"user=kim&password=planted-hunter2" {
            return Some(with_cookie(redirect("/admin/"), &cookie));
        }
        if line == "GET /admin/leave" {
            session.fetch_add(1, SeqCst);
            return Some(redirect("/admin/login"));
        }
        let is_public = line.ends_with("/admin/login") || !line.contains("/admin/");
        let is_allowed = is_public || request.cookie == cookie;
        (!is_allowed).then(|| redirect("/admin/login"))
    })
}

fn sign_in_with(project: &Project, password_field: &str, password: &str) {
    let steps = json!([
        { "goto": "/admin/login" },
        { "fill": "User", "text": "kim" },
        { "fill": password_field, "text": password },
        { "click": "Log in" },
    ]);
    project.configure(json!({
        "url": project.site.url("/admin/"),
        "auth": { "steps": steps, "waitFor": "/admin/" },
    }));
}

#[test]
fn a_walk_stays_signed_in_and_every_tool_signs_in() {
    let project = admin_app();
    sign_in_with(&project, "Password", "${TEST_PASSWORD}");
    assert_eq!(
        project.check(&[])["screens"],
        json!(["/admin", "/admin/deep", "/admin/users"])
    );
    let uncovered = project.call("get_uncovered", json!({}));
    has(
        &uncovered["reasons"]["destructive"].to_string(),
        "link:leave",
    );
    assert_eq!(project.site.lines("POST /api/password"), NONE);

    let edge = project.call(
        "run_edge",
        json!({ "from": "/admin/deep", "element": "Go" }),
    );
    assert_eq!(edge["observed"][0]["api"], json!(["GET /api/deep"]));
    has(&project.open().snapshot(), "Users");
}

#[test]
fn a_wrong_password_names_the_last_step_and_not_the_text() {
    let project = admin_app();
    sign_in_with(&project, "Password", "wrong-secret");
    let ran = project.scout(&["check", "-vvv"]);
    lacks(
        &ran.could_not_run("sign-in failed after step 4 (click \"Log in\")"),
        "wrong-secret",
    );
}

#[test]
fn a_missing_field_names_its_step_and_not_the_text() {
    let project = admin_app();
    sign_in_with(&project, "Passphrase", "wrong-secret");
    let ran = project.scout(&["check"]);
    lacks(
        &ran.could_not_run("step 3 (fill \"Passphrase\")"),
        "wrong-secret",
    );
}

#[test]
fn contexts_have_their_own_state_and_set_up() {
    let project = Project::app("sign-in/contexts");
    let cookie = json!({
        "name": "a", "value": "b", "domain": "127.0.0.1", "path": "/", "sameSite": "Lax",
    });
    let storage = json!({
        "origin": project.site.origin,
        "localStorage": [{ "name": "role", "value": "admin" }],
    });
    let state = json!({ "cookies": [cookie], "origins": [storage] });
    project.write(".auth/admin.json", state.to_string());
    let guest_setup = json!([{ "eval": "document.title = 'Set up'" }, { "route": "/#/start" }]);
    project.configure(json!({ "contexts": [
        { "name": "guest", "setup": guest_setup },
        { "name": "admin", "auth": { "storageState": ".auth/admin.json" } },
        { "name": "lost", "setup": [{ "click": "Missing" }] },
    ] }));

    let result = project.check(&[]);
    assert_eq!(result["screens"], json!(["/", "/#/start"]));
    assert_eq!(
        result["findings"][0]["at"],
        json!(["[admin] / → click /.button:go"])
    );
    has(
        &findings(&result)[1],
        "error transition: The set-up of context \"lost\" failed: step 1 (click \"Missing\")",
    );
}

/// An app whose every page uses up the token that it was loaded with, and sets another.
fn rotating_token_app() -> Project {
    let issued = AtomicU32::new(0);
    let live = Mutex::new(HashSet::new());
    Project::with_backend("sign-in/rotating-token", move |request| {
        let mut live = live.lock().unwrap();
        let response = match request.line.as_str() {
            "POST /login" => redirect("/app/"),
            line if !line.starts_with("GET /app/") => return None,
            _ if !live.remove(&request.cookie) => return Some(redirect("/login")),
            "GET /app/a" => page("sign-in/rotating-token/app/a.html"),
            "GET /app/b" => page("sign-in/rotating-token/app/b.html"),
            _ => page("sign-in/rotating-token/app/index.html"),
        };
        let token = format!("token={}", issued.fetch_add(1, SeqCst));
        live.insert(token.clone());
        Some(with_cookie(response, &token))
    })
}

#[test]
fn a_token_that_each_load_swaps_is_fetched_for_each_clean_start() {
    let project = rotating_token_app();
    project.configure(json!({
        "url": project.site.url("/app/"),
        "auth": { "steps": [{ "fill": "User", "text": "kim" }, { "click": "Log in" }] },
    }));
    let result = project.check(&[]);
    assert_eq!(strings(&result["findings"], "oracle"), ["script"]);
    assert_eq!(result["screens"], json!(["/app", "/app/a", "/app/b"]));
}
