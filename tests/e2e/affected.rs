//! Script coverage, `check --affected` and `check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::harness::process::Watched;
use crate::harness::*;

const ORDERS: &str = "src/orders.js";
const BUG: [&str; 2] = ["say(main, 'Sorted')", "say(main, main.no.such)"];

/// A project that is served from its own folder.
fn served(app: &str) -> Project {
    let project = Project::blank().with_files(app);
    project.write(".gitignore", ".vite\ndist\nnode_modules\n");
    project.site.switch_to(project.path(""));
    project
}

fn commit(project: &Project) {
    let author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"];
    for words in [&["init"][..], &["add", "."], &["commit", "-m", "Work"]] {
        let mut git = Command::new("git");
        run(git.args(author).args(words).current_dir(project.path(""))).ok();
    }
}

fn with_baseline(project: Project) -> Project {
    assert_eq!(findings(&project.check(&["--update"])), NONE);
    commit(&project);
    project
}

fn edit(project: &Project, file: &str, [old, new]: [&str; 2]) {
    let text = project.read(file);
    has(&text, old);
    project.write(file, text.replace(old, new));
}

#[track_caller]
fn assert_only_the_bug_in_orders(result: &Value) {
    assert_eq!(
        result["affected"]["screens"],
        json!(["/#/orders"]),
        "{result}"
    );
    assert_eq!(result["summary"]["steps"], 2);
    let [finding] = &findings(result)[..] else {
        panic!("{result}")
    };
    has(finding, "reading 'such'");
}

#[test]
fn coverage_counts_the_functions_of_the_apps_own_scripts() {
    let expected = json!({ "ran": 10, "functions": 11 });
    let project = served("affected/spa");
    assert_eq!(project.check(&[])["coverage"]["script"], expected);
    let usage = parse(&project.read(".scout/usage.json"));
    let is_click = |step: &&Value| step["at"]["screen"] == "/#/orders";
    let click = list(&usage["steps"]).iter().find(is_click).unwrap();
    assert_eq!(
        click["functions"],
        json!({ ORDERS: [5], "src/say.js": [1] })
    );
    assert_eq!(click["shown"], json!(["index.html", "src/all.css"]));

    let without_files = Project::app("affected/spa");
    assert_eq!(without_files.check(&[])["coverage"]["script"], expected);
    without_files.configure(json!({ "scriptCoverage": false }));
    assert_eq!(without_files.check(&[])["coverage"]["script"], Value::Null);
}

#[test]
fn each_kind_of_file_reaches_its_own_screens() {
    let all = ["/", "/#/help", "/#/orders", "/#/people"];
    for (app, table) in [
        (
            "affected/spa",
            &[
                (ORDERS, &["/#/orders"][..]),
                ("src/say.js", &["/#/orders", "/#/people"]),
                ("src/help.js", &["/#/help", "/#/people"]),
                ("src/main.js", &all),
                ("src/all.css", &all),
            ][..],
        ),
        (
            "affected/pages",
            &[
                ("a.css", &["/a.html"]),
                ("a.html", &["/a.html"]),
                ("b.js", &["/b.html"]),
            ],
        ),
    ] {
        let project = with_baseline(served(app));
        for (file, screens) in table {
            project.write(file, project.read(file) + "\n");
            let result = project.check(&["--affected"]);
            let expected = json!({ "files": [file], "screens": screens, "everything": null });
            assert_eq!(result["affected"], expected);
            assert_eq!(findings(&result), NONE, "{file}");
            commit(&project);
        }
    }
}

#[test]
fn only_what_is_affected_is_compared_and_the_map_stays_whole() {
    let project = with_baseline(served("affected/spa"));
    edit(
        &project,
        ORDERS,
        [
            "Show orders</button>",
            "Sort</button><a href=\"#/\">Home</a>",
        ],
    );
    let whole = project.check(&[]);
    assert_ne!(findings(&whole), NONE);
    let affected = project.check(&["--affected"]);
    assert_eq!(findings(&affected), findings(&whole));
    assert_eq!(affected["screens"], whole["screens"]);
    assert_eq!(affected["summary"]["steps"], 3);
}

#[test]
fn a_committed_change_counts_until_it_has_been_checked_or_where_an_older_commit_is_named() {
    let project = with_baseline(served("affected/spa"));
    edit(&project, ORDERS, BUG);
    commit(&project);
    assert_only_the_bug_in_orders(&project.check(&["--affected"]));
    assert_eq!(project.check(&["--affected"])["summary"]["steps"], 0);
    assert_only_the_bug_in_orders(&project.check(&["--affected", "HEAD~1"]));
    project
        .scout(&["check", "--affected", "nowhere"])
        .could_not_run("git knows no commit \"nowhere\"");
}

#[test]
fn what_cannot_be_placed_has_everything_walked_with_the_reason() {
    let project = served("affected/spa");
    let assert_everything = |reason: &str| {
        let result = project.check(&["--affected"]);
        has(result["affected"]["everything"].as_str().unwrap(), reason);
        assert_eq!(result["summary"]["steps"], 6);
    };
    assert_everything("git cannot say which files have changed");
    commit(&project);
    project.remove(".scout/usage.json");
    assert_everything("no whole check has left .scout/usage.json");
    // It has the name of a script, and not its text.
    project.write("server/src/orders.js", "module.exports = [];");
    assert_everything("server/src/orders.js has changed, and the browser was not seen");
    commit(&project);
    edit(&project, "server.py", ["8000", "8001"]);
    let said = project.scout(&["check", "--affected"]).ok();
    has(&said, "Walked everything, because server.py has changed");
}

#[test]
fn a_new_top_level_statement_reaches_every_screen_that_loads_it_at_each_recheck() {
    let project = with_baseline(served("affected/spa"));
    let listener =
        "addEventListener('click', (e) => e.target.innerText === 'Show help' && null.boom);";
    project.write(ORDERS, project.read(ORDERS) + listener);
    for _ in 0..2 {
        has(
            &findings(&project.check(&["--affected"])).concat(),
            "reading 'boom'",
        );
    }
}

#[test]
fn a_bundle_is_followed_to_its_sources() {
    for (mode, devtool) in [
        ("production", "source-map"),
        ("development", "source-map"),
        ("development", "eval-source-map"),
    ] {
        let project = served("affected/spa");
        edit(&project, "index.html", ["/src/all.css", "data:text/css,"]);
        project.bundle(mode, devtool);
        let project = with_baseline(project);
        edit(&project, ORDERS, BUG);
        project.bundle(mode, devtool);
        assert_only_the_bug_in_orders(&project.check(&["--affected"]));
    }
}

#[test]
fn vites_development_server_is_followed_to_its_sources() {
    let project = served("affected/spa");
    project.serve_with_vite();
    let project = with_baseline(project);
    edit(&project, ORDERS, BUG);
    assert_only_the_bug_in_orders(&project.check(&["--affected"]));
}

#[test]
fn an_agent_rechecks_what_it_has_edited_without_a_baseline() {
    let project = served("affected/spa");
    commit(&project);
    let mut client = project.mcp();
    client.data("run_check", json!({}));
    edit(&project, ORDERS, BUG);
    for input in [json!({ "affected": true }), json!({ "since": "HEAD" })] {
        let result = client.data("run_check", input);
        assert_eq!(result["summary"]["steps"], 2);
        has(&findings(&result).concat(), "reading 'such'");
        has(
            &result["notes"].to_string(),
            "Walked only what src/orders.js can reach",
        );
    }
    client.data("get_node", json!({ "id": "/#/people" }));
}

#[test]
fn watching_checks_each_save_with_one_sign_in_and_keeps_an_error_in_sight() {
    let auth = json!({ "steps": [{ "goto": "/?signing-in" }] });
    let project = with_baseline(served("affected/spa").with(json!({ "auth": auth })));
    project.site.forget();
    let mut command = project.command(&["check", "--watch", "--format", "json"]);
    let mut scout = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(scout.stdout.take().unwrap()).lines();
    let mut next_result = || parse(&lines.next().unwrap().unwrap());
    assert_eq!(next_result()["summary"]["steps"], 0);

    edit(&project, ORDERS, BUG);
    assert_only_the_bug_in_orders(&next_result());
    edit(&project, "src/people.js", ["DESK.name", "DESK.name + 1"]);
    let result = next_result();
    assert_eq!(
        result["affected"]["screens"],
        json!(["/#/orders", "/#/people"])
    );
    assert_eq!(result["summary"]["errors"], 1);
    edit(&project, ORDERS, [BUG[1], BUG[0]]);
    assert_eq!(findings(&next_result()), NONE);
    assert_eq!(project.site.lines("GET /?signing-in").len(), 1);

    let browser = Watched::browser_of(&scout);
    run(Command::new("kill").args(["-INT", &scout.id().to_string()])).ok();
    assert_eq!(scout.wait().unwrap().code(), Some(0));
    browser.await_exit();
}

#[test]
fn a_file_that_is_saved_during_a_check_does_not_count_as_checked() {
    let file = std::sync::Arc::new(std::sync::OnceLock::<std::path::PathBuf>::new());
    let to_save = file.clone();
    let project = Project::with_backend("blank", move |request| {
        let file = to_save.get().filter(|_| request.line == "GET /?saving")?;
        std::fs::write(file, std::fs::read(file).unwrap()).unwrap();
        None
    });
    let project = project.with_files("affected/spa");
    project.site.switch_to(project.path(""));
    file.set(project.path(ORDERS)).unwrap();
    let auth = json!({ "steps": [{ "goto": "/?saving" }] });
    let project = with_baseline(project.with(json!({ "auth": auth })));

    let result = project.check(&["--affected"]);
    assert_eq!(result["affected"]["files"], json!([ORDERS]), "{result}");
}
