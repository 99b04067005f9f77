//! `report.html`, looked at in the browser.

use std::os::unix::fs::PermissionsExt;

use crate::harness::*;

const MARKUP: &str = "</script><img src=x onerror=alert(1)><!--";

/// The report of an app with something in every section, as an app of its own.
fn report() -> Project {
    let faulty = format!(
        "<button style='position:absolute;left:128px;top:400px;width:256px;height:80px' onclick=\"post('/status/500')\">Save</button>
         <button onclick=\"console.error('{}')\">Log</button><button>Delete</button>",
        MARKUP.replace('<', "\\x3c")
    );
    let project = Project::pages(&[
        ("/", "<a href=/orders>Orders</a> <a href=/help>Help</a>"),
        ("/orders", &faulty),
        ("/help", ""),
    ]);
    project
        .configure(json!({ "contexts": [{ "name": "guest" }, { "name": "staff", "setup": [{ "goto": "/orders" }] }] }));
    project.write("app.intent.md", "- Orders are saved");
    project.check(&["--update"]);
    project.site.set(
        "/help",
        "<button onclick='say(1)' style=padding:1em></button>",
    );
    assert_eq!(project.scout(&["check"]).code, 1);
    Project::page(&project.read(".scout/report.html"))
}

#[test]
fn scout_finds_nothing_wrong_with_its_own_report_and_it_asks_for_nothing() {
    let report = report();
    report.write(
        "node_modules/axe-core/axe.min.js",
        std::fs::read(repository("tests/tools/node_modules/axe-core/axe.min.js")).unwrap(),
    );
    let result = report.check(&[]);
    assert_eq!(
        (findings(&result), strings(&result["screens"], "")),
        (vec![], vec!["/".into(), "/#/screen/:id".to_owned()])
    );
    assert!(report.site.lines("").iter().all(|line| line == "GET /"));
    report.configure(json!({ "viewport": { "width": 390, "height": 800 }, "contexts": [{ "name": "dark", "setup": [{ "click": "Dark theme" }] }], "depth": 0 }));
    assert_eq!(report.findings(), NONE);
}

#[test]
fn a_screen_is_chosen_by_keyboard_and_shows_its_faults() {
    let report = report();
    let mut client = report.open();
    let shows = |client: &mut Client, selector: &str| {
        has(
            &client.text(
                "browser_snapshot",
                json!({ "wait_for_selector": selector, "wait_timeout_ms": 0 }),
            ),
            "readiness: met",
        );
    };
    let press = |client: &mut Client, keys: &[&str]| {
        keys.iter()
            .map(|key| client.text("browser_press_key", json!({ "key": key })))
            .collect::<String>()
    };
    // Past the context, the filter and the three zoom buttons.
    press(
        &mut client,
        &[
            "/",
            "Tab",
            "Tab",
            "Tab",
            "Tab",
            "Tab",
            "Tab",
            "ArrowRight",
            "Enter",
        ],
    );
    shows(
        &mut client,
        "#nodes [aria-current][title='/help'] [aria-label='1 warning']",
    );
    shows(&mut client, ".picture .warning");
    has(
        &press(&mut client, &["ArrowDown", "Enter"]),
        "POST /status/:id",
    );
    shows(
        &mut client,
        ".picture img[alt='Screenshot of /orders, with 3 faults outlined']",
    );
    shows(
        &mut client,
        ".picture .error[style='left:10%;top:50%;width:20%;height:10%']",
    );
    shows(&mut client, "body:not(:has([onerror]))");
    shows(
        &mut client,
        ".picture .error[title$='onerror=alert(1)><!--']",
    );
    shows(&mut client, "#findings li:first-child .chip.error");
    shows(
        &mut client,
        "body:has(#changes .added):has(#intent .pending):has(#uncovered summary)",
    );

    let search = client.find("Search screens");
    client.text("browser_fill", json!({ "index": search, "text": "ORD" }));
    shows(
        &mut client,
        "#canvas:has(.passed[title='/']):has(.error[title='/orders']):not(:has([title='/help']))",
    );
    let context = client.find("\"Context\"");
    client.text("browser_fill", json!({ "index": context, "text": "staff" }));
    shows(&mut client, "#nodes li:only-child [title='/orders']");
    has(&client.click("Zoom out"), "80%");
}

#[test]
fn graph_writes_the_page_from_the_baseline_and_opens_it() {
    let project = Project::page("<h1>Hello</h1>");
    project.scout(&["graph"]).could_not_run("no run yet");
    let opened = project.path("opened");
    run(std::process::Command::new("mkfifo").arg(&opened)).ok();
    let opener = project.write("opener", "#!/bin/sh\necho \"$1\" > opened");
    std::fs::set_permissions(&opener, std::fs::Permissions::from_mode(0o755)).unwrap();
    let page = format!(
        "{}\n",
        project
            .path("")
            .canonicalize()
            .unwrap()
            .join(".scout/report.html")
            .display()
    );

    run(project
        .command(&["check", "--update", "--open"])
        .env("BROWSER", &opener))
    .ok();
    assert_eq!(project.read("opened"), page);
    std::fs::remove_dir_all(project.path(".scout")).unwrap();
    assert_eq!(
        run(project
            .command(&["graph", "--open"])
            .env("BROWSER", &opener))
        .ok(),
        page
    );
    assert_eq!(project.read("opened"), page);
    has(
        &project.read(".scout/report.html"),
        r#""screens":[{"id":"/""#,
    );
    run(project
        .command(&["graph", "--open"])
        .env("BROWSER", "no-such-opener"))
    .could_not_run("report.html yourself");
}
