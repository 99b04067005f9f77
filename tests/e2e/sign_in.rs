//! Signing in, contexts, and staying signed in.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use crate::harness::*;

/// "Leave" ends every session, as an innocently named sign-out does.
fn app() -> Project {
    let session = AtomicU32::new(0);
    let pages = [
        (
            "/admin/login",
            "<form method=post><input name=user placeholder=User><label>Password: <input name=pw type=password></label><button>Log in</button></form>",
        ),
        (
            "/admin/",
            "<a href=/admin/leave>Leave</a> <a href=/admin/users>Users</a>",
        ),
        (
            "/admin/users",
            "<form method=post action=/api/password><input type=password aria-label=New><button>Change</button></form><a href=/admin/deep>Deep</a>",
        ),
        (
            "/admin/deep",
            "<button onclick=\"fetch('/api/deep')\">Go</button>",
        ),
    ];
    let site = Site::serve(&pages, move |request| {
        let cookie = format!("sid=planted-session-{}", session.load(SeqCst));
        match request.line.as_str() {
            "POST /admin/login" if request.body == b"user=kim&pw=planted-hunter2" => answer(
                303,
                &[
                    ("set-cookie", &format!("{cookie}; Path=/")),
                    ("location", "/admin/"),
                ],
                "",
            ),
            line if line.ends_with("/admin/login") || !line.contains("/admin/") => None,
            line if line == "GET /admin/leave" || request.cookie != cookie => {
                session.fetch_add(u32::from(line == "GET /admin/leave"), SeqCst);
                answer(303, &[("location", "/admin/login")], "")
            }
            _ => None,
        }
    });
    Project::on(site)
}

fn config(project: &Project, password: &str) -> Value {
    let steps = json!([{ "goto": "/admin/login" }, { "fill": "User", "text": "kim" }, { "fill": "Password", "text": password }, { "click": "Log in" }]);
    json!({ "url": format!("{}/admin/", project.site.origin), "auth": { "steps": steps, "waitFor": "/admin/" } })
}

#[test]
fn a_walk_stays_signed_in_and_every_tool_signs_in() {
    let project = app();
    project.configure(config(&project, "${TEST_PASSWORD}"));
    assert_eq!(
        project.check(&[])["screens"],
        json!(["/admin", "/admin/deep", "/admin/users"])
    );
    has(
        &project.call("get_uncovered", json!({}))["reasons"]["destructive"].to_string(),
        "link:leave",
    );
    assert_eq!(project.site.lines("POST /api/password"), NONE);
    assert_eq!(
        project.call(
            "run_edge",
            json!({ "from": "/admin/deep", "element": "Go" })
        )["observed"][0]["api"],
        json!(["GET /api/deep"])
    );
    has(&project.open().snapshot(), "Users");
}

#[test]
fn a_failed_sign_in_names_the_step_and_not_the_text() {
    let project = app();
    let mut settings = config(&project, "wrong-secret");
    project.configure(settings.clone());
    lacks(
        &project
            .scout(&["check", "-vvv"])
            .could_not_run("sign-in failed after step 4 (click \"Log in\")"),
        "wrong-secret",
    );
    settings["auth"]["steps"][2]["fill"] = json!("Passphrase");
    project.configure(settings);
    lacks(
        &project
            .scout(&["check"])
            .could_not_run("step 3 (fill \"Passphrase\")"),
        "wrong-secret",
    );
}

#[test]
fn contexts_have_their_own_state_and_set_up() {
    let project = Project::page(
        "<button onclick=\"localStorage.role && document.cookie == 'a=b' ? null.x : say('Guest')\">Go</button>",
    );
    let state = json!({ "cookies": [{ "name": "a", "value": "b", "domain": "127.0.0.1", "path": "/", "sameSite": "Lax" }],
        "origins": [{ "origin": project.site.origin, "localStorage": [{ "name": "role", "value": "admin" }] }] });
    project.write(".auth/admin.json", state.to_string());
    project.configure(json!({ "contexts": [
        { "name": "guest", "setup": [{ "eval": "document.title = 'Set up'" }, { "route": "/#/start" }] },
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

#[test]
fn a_token_that_each_load_swaps_is_fetched_for_each_clean_start() {
    let (last, live) = (AtomicU32::new(0), std::sync::Mutex::new(Vec::new()));
    let pages = [
        (
            "/login",
            "<form method=post><input name=user placeholder=User><button>Log in</button></form>",
        ),
        ("/app/", "<a href=/app/a>A</a> <a href=/app/b>B</a>"),
        ("/app/a", "<button onclick='null.x'>Break</button>"),
        ("/app/b", "<h1>B</h1>"),
    ];
    let site = Site::serve(&[pages[0]], move |request| {
        let (mut live, token) = (
            live.lock().unwrap(),
            format!("token={}", last.fetch_add(1, SeqCst)),
        );
        let page = pages[1..]
            .iter()
            .find(|(path, _)| request.line == format!("GET {path}"));
        let was_live = page.is_some()
            && live
                .extract_if(.., |known| *known == request.cookie)
                .count()
                > 0;
        let cookie = format!("{token}; Path=/; HttpOnly");
        let headers = [
            ("set-cookie", &cookie[..]),
            ("location", "/app/"),
            ("content-type", "text/html"),
        ];
        live.push(token);
        match page {
            Some((_, body)) if was_live => answer(
                200,
                &headers,
                &format!("<html lang=en><title>App</title>{body}"),
            ),
            Some(_) => answer(303, &[("location", "/login")], ""),
            None => answer(303, &headers, "").filter(|_| request.line == "POST /login"),
        }
    });
    let project = Project::on(site);
    let steps = json!([{ "fill": "User", "text": "kim" }, { "click": "Log in" }]);
    project.configure(
        json!({ "url": format!("{}/app/", project.site.origin), "auth": { "steps": steps } }),
    );
    let result = project.check(&[]);
    assert_eq!(
        (strings(&result["findings"], "oracle"), &result["screens"]),
        (vec!["script".into()], &json!(["/app", "/app/a", "/app/b"]))
    );
}
