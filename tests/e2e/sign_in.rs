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
        ("/admin/", "<a href=/admin/leave>Leave</a> <a href=/admin/users>Users</a>"),
        (
            "/admin/users",
            "<form method=post action=/api/password><input type=password aria-label=New><button>Change</button></form><a href=/admin/deep>Deep</a>",
        ),
        ("/admin/deep", "<button onclick=\"fetch('/api/deep')\">Go</button>"),
    ];
    let site = Site::serve(&pages, move |request| {
        let cookie = format!("sid=planted-session-{}", session.load(SeqCst));
        match request.line.as_str() {
            "POST /admin/login" if request.body == b"user=kim&pw=planted-hunter2" => {
                answer(303, &[("set-cookie", &format!("{cookie}; Path=/")), ("location", "/admin/")], "")
            }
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
    assert_eq!(project.check(&[])["screens"], json!(["/admin", "/admin/deep", "/admin/users"]));
    has(&project.call("get_uncovered", json!({}))["reasons"]["destructive"].to_string(), "link:leave");
    assert_eq!(project.site.lines("POST /api/password"), NONE);
    assert_eq!(
        project.call("run_edge", json!({ "from": "/admin/deep", "element": "Go" }))["observed"][0]["api"],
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
        &project.scout(&["check", "-vvv"]).could_not_run("sign-in failed after step 4 (click \"Log in\")"),
        "wrong-secret",
    );
    settings["auth"]["steps"][2]["fill"] = json!("Passphrase");
    project.configure(settings);
    lacks(&project.scout(&["check"]).could_not_run("step 3 (fill \"Passphrase\")"), "wrong-secret");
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
    assert_eq!(result["findings"][0]["at"], json!(["[admin] / → click /.button:go"]));
    has(&findings(&result)[1], "error transition: The set-up of context \"lost\" failed: step 1 (click \"Missing\")");
}
