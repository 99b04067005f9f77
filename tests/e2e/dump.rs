//! A real database admin, whose data is dumped before and after a check.

use std::collections::BTreeSet;

use crate::harness::*;

const DUMP: &str = "import sqlite3; print('\\n'.join(sqlite3.connect('shop.db').iterdump()))";
const SEED: &str =
    "import sqlite3; sqlite3.connect('shop.db').executescript(open('shop.sql').read())";

fn python(project: &Project, code: &str) -> String {
    run(python_tool("python")
        .args(["-c", code])
        .current_dir(project.path("")))
    .ok()
}

fn dump(project: &Project) -> BTreeSet<String> {
    python(project, DUMP).lines().map(String::from).collect()
}

#[test]
fn a_default_check_of_sqlite_web_only_adds_to_its_database() {
    let project = Project::blank().with_files("writes/sqlite-web");
    python(&project, SEED);
    let before = dump(&project);

    // The port is free again once its reservation is dropped.
    let origin = ClosedPort::reserve().origin;
    let (_, port) = origin.rsplit_once(':').unwrap();
    let program = python_tool("sqlite_web")
        .get_program()
        .to_str()
        .unwrap()
        .to_owned();
    let command = format!("'{program}' --no-browser -H 127.0.0.1 -p {port} shop.db");
    project.configure(json!({
        "url": origin, "webServer": { "command": command }, "sealed": true, "depth": 4,
    }));
    let writes = &project.check(&["--no-a11y"])["writes"];

    let after = dump(&project);
    let lost: Vec<&String> = before.difference(&after).collect();
    assert_eq!(lost, NONE);
    let is_no_row = |line: &&String| !line.starts_with("INSERT INTO ");
    let new_structure: Vec<&String> = after.difference(&before).filter(is_no_row).collect();
    assert_eq!(new_structure, NONE);
    assert_eq!(writes["sent"], json!(["POST /customers/insert"]));
    has(&writes["held"].to_string(), "POST /customers/drop");
}
