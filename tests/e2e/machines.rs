//! Scout locked in a sandbox.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::harness::*;

const NOBODY: u32 = 65534;

/// Runs a shell script in the sandbox that `docs/ci.md` describes, as someone other than root.
/// The script finds Scout at `./scout-binary`.
fn locked_in(project: &Project, bubblewrap_options: &str, script: &str) -> Ran {
    std::fs::copy(scout_binary(), project.path("scout-binary")).unwrap();
    std::fs::set_permissions(project.path(""), Permissions::from_mode(0o777)).unwrap();
    std::fs::create_dir_all(project.path("home")).unwrap();
    let docs = std::fs::read_to_string(repository("docs/ci.md")).unwrap();
    let from_recipe = &docs[docs.find("bwrap --").unwrap()..];
    let (recipe, _) = from_recipe.split_once("scout check").unwrap();
    let start = format!(r#"{recipe} --ro-bind "$HOME" "$HOME" {bubblewrap_options} sh -c "$0""#);

    let mut command = Command::new("sh");
    command
        .args(["-c", &start, script])
        .current_dir(project.path(""))
        .env("HOME", project.path("home"))
        .env_remove("XDG_CACHE_HOME");
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    run(&mut command)
}

#[test]
fn a_check_needs_no_root_no_home_and_no_network_but_loopback() {
    let project = Project::blank().with_files("machines/scripts");
    copy_folder(&repository("examples/shop/public"), &project.path("public"));
    for file in ["server.mjs", "scout.config.json"] {
        project.copy_in(&format!("examples/shop/{file}"), file);
    }
    let said = locked_in(&project, "", "sh confined-check.sh").exits(1);
    let [user, home, interfaces, result] = said.lines().collect::<Vec<_>>()[..] else {
        panic!("{said}")
    };
    assert_ne!(user, "0");
    has(home, "Read-only file system");
    assert_eq!(interfaces.trim(), "lo");
    assert_eq!(
        strings(&parse(result)["findings"], "oracle"),
        ["false-success", "network", "dead-control", "upload"]
    );
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let project = Project::blank().with_files("machines/scripts");
    project.check(&["--update"]);
    project.call("propose_edge", json!({ "from": "/", "element": "First" }));
    std::fs::rename(project.path("scout"), project.path("kept")).unwrap();
    std::fs::remove_dir_all(project.path(".scout")).unwrap();

    let small_disk = r#"--share-net --size 65536 --tmpfs "$PWD/scout""#;
    locked_in(&project, small_disk, "sh full-disk.sh").ok();
    let update = project.read("update.log");
    has(&update, "scout/graph.json: No space left on device");
    has(&update, "exit 2");
    let propose = project.read("propose.log");
    has(&propose, "scout/proposals.json: No space left on device");
    has(&propose, "exit 1");
    assert_eq!(
        project.read("left.log"),
        "filler\ngraph.json\nproposals.json\n"
    );
    for file in ["graph.json", "proposals.json"] {
        assert_eq!(project.read(file), project.read(&format!("kept/{file}")));
    }
}

#[test]
fn a_read_only_project_is_named() {
    let project = Project::blank().with_files("machines/scripts");
    locked_in(&project, "--share-net", "sh read-only-project.sh")
        .could_not_run("Permission denied (os error 13)\nhint: check that the folder is writable");
}

#[test]
fn an_unreadable_file_is_refused_by_name() {
    let project = Project::app("common/file-input.html");
    let file = project.write("shut.txt", "x");
    std::fs::set_permissions(file, Permissions::from_mode(0o000)).unwrap();
    let input = json!({ "filePath": "shut.txt", "task": "Testing" });
    let script = format!("./scout-binary call scout_upload '{input}'");
    let said = locked_in(&project, "--share-net", &script).exits(1);
    has(&said, "cannot read shut.txt: Permission denied");
}
