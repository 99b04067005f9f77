//! Each way to install Scout gives one that checks an app, away from the checkout and from Rust.

use std::process::Command;

use crate::harness::*;

/// That of Ubuntu 22.04.
const NEWEST_GLIBC: u32 = 35;

fn in_project(project: &Project, program: &str, arguments: &[&str]) -> Command {
    let all = std::env::var_os("PATH").unwrap();
    let without_rust = std::env::split_paths(&all).filter(|one| !one.join("cargo").exists());
    let mut command = Command::new(program);
    command.args(arguments).current_dir(project.path(""));
    command.env("PATH", std::env::join_paths(without_rust).unwrap());
    command
}

#[test]
fn each_package_holds_one_binary_that_works_alone() {
    let project = Project::app("common/exception.html");
    let mut package = Command::new(repository("scripts/package"));
    let made = run(package.arg(scout_binary()).arg(project.path("dist"))).ok();
    let [tarball, deb, launcher, binary, wheel] = made.lines().collect::<Vec<_>>()[..] else {
        panic!("{made}")
    };
    let ok =
        |program: &str, arguments: &[&str]| run(&mut in_project(&project, program, arguments)).ok();
    let (_, tag) = wheel.split_once("manylinux_2_").unwrap();
    assert!(tag[..2].parse::<u32>().unwrap() <= NEWEST_GLIBC, "{wheel}");

    ok(
        "tar",
        &["--strip-components=1", "-xf", tarball, "-C", "dist"],
    );
    ok("dpkg-deb", &["--extract", deb, "deb"]);
    has(
        &ok("dpkg-deb", &["--field", deb]),
        concat!("Version: ", env!("CARGO_PKG_VERSION")),
    );
    ok("python3", &["-m", "venv", "venv"]);
    ok("venv/bin/pip", &["install", "--no-index", wheel]);
    project.write("package.json", "{}");
    ok(
        "npm",
        &["install", "--offline", "--ignore-scripts", launcher],
    );
    run(&mut in_project(
        &project,
        "node_modules/.bin/scout",
        &["check"],
    ))
    .could_not_run("which holds Scout's binary, is not installed");
    ok(
        "npm",
        &["install", "--offline", "--ignore-scripts", launcher, binary],
    );
    ok("npm", &["ci", "--offline", "--ignore-scripts"]);

    for program in [
        "dist/scout",
        "deb/usr/bin/scout",
        "venv/bin/scout",
        "node_modules/.bin/scout",
    ] {
        let scout = |arguments: &[&str]| in_project(&project, program, arguments);
        has(&run(&mut scout(&["check"])).exits(1), "Uncaught TypeError");
        let graph = Client::start(scout(&["mcp"])).data("get_graph", json!({}));
        assert_eq!(graph["edges"], 1);
    }
    for program in ["venv/bin/scout", "node_modules/.bin/scout"] {
        assert_the_entry_for_vs_code_works(&project, &ok(program, &["init"]));
    }
    assert_the_package_types_a_rule(&project);
}

/// An editor starts the server from a folder of its own.
fn assert_the_entry_for_vs_code_works(project: &Project, said: &str) {
    let entry = said.lines().find(|line| line.contains("\"servers\""));
    let folder = project.path("").display().to_string();
    let entry = parse(&entry.unwrap().replace("${workspaceFolder}", &folder));
    let server = &entry["servers"]["scout"];
    let arguments = list(&server["args"]).iter().flat_map(Value::as_str);
    let mut command = in_project(project, server["command"].as_str().unwrap(), &[]);
    command.args(arguments).current_dir("/");
    assert_eq!(
        Client::start(command).data("get_graph", json!({}))["edges"],
        1
    );
}

fn assert_the_package_types_a_rule(project: &Project) {
    let rule = "import { always, state } from 'scout/rules';
        export const rule = always(() => state.requests[0].method.length < state.text);";
    project.write("a.rules.ts", rule);
    let mut tsc = node_tool("tsc");
    tsc.args(["--noEmit", "--strict", "--module", "preserve", "a.rules.ts"]);
    let errors = run(tsc.current_dir(project.path(""))).exits(2);
    assert_eq!(errors.lines().count(), 1, "{errors}");
    has(&errors, "types 'number' and 'string'");
}
