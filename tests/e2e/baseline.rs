//! The baseline, and recording and replay.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use crate::harness::*;

#[test]
fn changes_since_the_baseline_are_findings() {
    let before = "<p><button onclick='say(1)'>Save</button><p><button onclick=\"location = '/a'\">Next</button><p><a href=/old>Old</a><p><button onclick='say(2)'>Low</button>";
    let project = Project::pages(&[
        ("/", before),
        ("/a", "<button onclick='say(1)'>A</button>"),
        ("/b", ""),
        ("/old", ""),
    ]);
    project.check(&["--update"]);
    let stored = project.read("scout/graph.json");
    assert_eq!(
        (
            project.findings(),
            project.scout(&["diff", "baseline", "run"]).ok()
        ),
        (vec![], "No change\n".into())
    );
    assert_eq!(
        findings(&project.check(&["--max-steps", "1"])),
        NONE,
        "a budget makes nothing count as gone"
    );
    has(&project.read(".scout/report.md"), "Baseline: no change");
    project
        .scout(&["check", "--update", "--max-steps", "1"])
        .could_not_run("ran out of steps");

    project.site.set(
        "/",
        &before
            .replace("Save", "Keep")
            .replace("'/a'", "'/b'")
            .replace("<a href=/old>Old</a>", "<br><br><br>"),
    );
    assert_eq!(
        project.findings(),
        [
            "error structure: The button \"Save\" on / was renamed to \"Keep\"",
            "error structure: The link \"Old\" on / is gone",
            "error structure: The screen /a is gone",
            "error structure: The screen /old is gone",
            "error transition: click /.button:next leads to /b; in the baseline it leads to /a",
            "warning structure: The button \"Low\" on / moved",
            "info structure: The screen /b is new",
        ]
    );
    has(
        &project.scout(&["diff", "scout", ".scout/run.json"]).out,
        "renamed control button \"Save\" on / to \"Keep\"",
    );
    has(
        &project
            .call("get_graph", json!({ "source": "baseline" }))
            .to_string(),
        "/old",
    );
    assert_eq!(project.read("scout/graph.json"), stored);
    project.scout(&["check", "--update"]).ok();
    assert_eq!(project.findings(), NONE);
}

#[test]
fn replay_needs_no_backend_keeps_order_and_holds_no_secret() {
    let page = "<form onsubmit=\"event.preventDefault(); signIn(pw.value)\"><input id=pw type=password aria-label=Password><button>Enter</button></form>
      <script>
        const get = (url, options) => fetch(url, { headers: { authorization: localStorage.token }, ...options }).then((r) => r.json());
        const signIn = async (password) => { localStorage.token = (await get('/api/login', { method: 'POST', body: JSON.stringify({ password }) })).token; location = '/home' };
      </script>";
    let home = "<button onclick=\"go()\">Count</button><button onclick=\"fetch('/api/row', { method: 'DELETE' }).catch(() => {})\">Delete</button><script>
        const next = async () => (await (await fetch('/api/next?access_token=' + localStorage.token)).json()).n;
        async function go() { location.hash = `/${await next() < await next() ? 'rising' : 'flat'}` }</script>";
    let count = AtomicU32::new(0);
    let project = Project::on(Site::serve(
        &[("/", page), ("/home", home)],
        move |request| match request.line.split('?').next().unwrap() {
            "POST /api/login" => answer(
                200,
                &[("set-cookie", "sid=planted-cookie; Path=/")],
                r#"{"token": "planted-token", "echo": "planted-hunter2", "link": "/reset?token=planted-link", "xml": "<password>planted-xml</password>"}"#,
            ),
            "GET /api/next" => answer(
                200,
                &[],
                &json!({ "n": count.fetch_add(1, SeqCst) }).to_string(),
            ),
            _ => None,
        },
    ));
    let steps = json!([{ "goto": "/" }, { "fill": "Password", "text": "${TEST_PASSWORD}" }, { "click": "Enter" }]);
    let mut config = json!({ "url": format!("{}/home", project.site.origin), "auth": { "steps": steps }, "depth": 0 });
    project.configure(config.clone());
    project
        .scout(&["check", "--mode", "replay"])
        .could_not_run("there is no recording");
    project.check(&["--mode", "record", "--update"]);
    project.site.forget();

    let result = project.check(&["--mode", "replay"]);
    assert_eq!(result["screens"], json!(["/home", "/home#/rising"]));
    assert_eq!(
        findings(&result),
        ["warning network: DELETE /api/row is not in the recording"]
    );
    config["network"] = json!("replay");
    project.configure(config);
    assert_eq!(
        project.call("run_edge", json!({ "from": "/home", "element": "Delete" }))["observed"][0]["api"],
        json!(["DELETE /api/row"])
    );
    assert_eq!(
        ["GET /api", "POST", "DELETE"]
            .map(|start| project.site.lines(start))
            .concat(),
        NONE
    );
    holds_no_secret(&project);
}

fn holds_no_secret(project: &Project) {
    let files = ignore::WalkBuilder::new(project.path(""))
        .standard_filters(false)
        .build()
        .flatten()
        .filter(|entry| entry.path().is_file());
    files.for_each(|file| {
        lacks(
            &String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()),
            "planted",
        )
    });
}

#[test]
fn a_secret_in_a_seed_or_on_a_page_reaches_no_file() {
    let long = "planted-".repeat(60);
    let page = format!(
        "<button data-testid=row-planted-hunter2 onclick='say(1)'>Accept</button><input aria-label=Key value={long}>
         <select aria-label=Account onchange='say(2)'><option>One<option value=planted-hunter2>Two</select>"
    );
    let project = Project::pages(&[("/", ""), ("/invite", &page)]);
    project.configure(json!({ "seeds": ["/invite?token=${TEST_PASSWORD}", "/status/204?${TEST_PASSWORD}"], "ignoreConsole": ["${LONG}"] }));
    let scout = |arguments: &[&str]| run(project.command(arguments).env("LONG", &long)).ok();
    lacks(
        &(scout(&["check", "--update"]) + &scout(&["check", "--shard", "1/1"])),
        "planted",
    );
    project.site.forget();
    has(
        &scout(&[
            "call",
            "run_edge",
            r#"{"from": "/invite", "element": "Accept"}"#,
        ]),
        "click row-REDACTED",
    );
    assert_eq!(
        project.site.lines("GET /invite"),
        ["GET /invite?token=planted-hunter2"]
    );
    holds_no_secret(&project);
}
