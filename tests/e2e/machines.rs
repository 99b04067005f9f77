//! Scout away from its checkout: packaged, locked in a sandbox, or with its browser elsewhere.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::harness::*;

const NOBODY: u32 = 65534;

#[test]
fn each_package_holds_one_binary_that_works_alone() {
    let project = Project::page("<button onclick='null.x'>Go</button>");
    let made = run(Command::new(repository("scripts/package"))
        .arg(env!("CARGO_BIN_EXE_scout"))
        .arg(project.path("dist")))
    .ok();
    let [tarball, deb] = made.lines().collect::<Vec<_>>()[..] else {
        panic!("{made}")
    };
    run(Command::new("tar")
        .args(["--strip-components=1", "-xf", tarball, "-C"])
        .arg(project.path("dist")))
    .ok();
    run(Command::new("dpkg-deb")
        .args(["--extract", deb])
        .arg(project.path("deb")))
    .ok();
    has(
        &run(Command::new("dpkg-deb").args(["--field", deb])).ok(),
        concat!("Version: ", env!("CARGO_PKG_VERSION")),
    );
    for (binary, plugin) in [("dist/scout", "one"), ("deb/usr/bin/scout", "two")] {
        let scout = |arguments: &[&str]| {
            let mut command = Command::new(project.path(binary));
            command.current_dir(project.path("")).args(arguments);
            command
        };
        has(&run(&mut scout(&["check"])).out, "Uncaught TypeError");
        assert_eq!(
            Client::start(scout(&["mcp"])).data("get_graph", json!({}))["edges"],
            1
        );
        run(&mut scout(&["plugin", "new", "rule", plugin])).ok();
        has(
            &project.read(&format!("{plugin}/src/lib.rs")),
            "export_rule!",
        );
    }
}

/// The recipe of `docs/ci.md`, run by someone other than root, with `more` of bubblewrap's options.
fn locked_in(project: &Project, more: &str, script: &str) -> Ran {
    std::fs::copy(env!("CARGO_BIN_EXE_scout"), project.path("scout-binary")).unwrap();
    std::fs::set_permissions(project.path(""), std::fs::Permissions::from_mode(0o777)).unwrap();
    std::fs::create_dir_all(project.path("home")).unwrap();
    let docs = std::fs::read_to_string(repository("docs/ci.md")).unwrap();
    let recipe = docs[docs.find("bwrap --").unwrap()..]
        .split_once("scout check")
        .unwrap()
        .0;
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("{recipe} --ro-bind \"$HOME\" \"$HOME\" {more} sh -c \"$0\""),
        script,
    ]);
    command
        .current_dir(project.path(""))
        .env("HOME", project.path("home"))
        .env_remove("XDG_CACHE_HOME");
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    run(&mut command)
}

fn shop() -> Project {
    let project = Project::page("");
    run(Command::new("cp")
        .arg("-r")
        .args(["server.mjs", "public", "scout.config.json"])
        .arg(project.path(""))
        .current_dir(repository("examples/shop")))
    .ok();
    project
}

#[test]
fn a_check_needs_no_root_no_home_and_no_network_but_loopback() {
    let script = "id -u; touch ~/x 2>&1; tail -n +3 /proc/net/dev | cut -d: -f1; ./scout-binary check --format json";
    let ran = locked_in(&shop(), "", script);
    let [user, home, network, result] = ran.out.lines().collect::<Vec<_>>()[..] else {
        panic!("{}{}", ran.out, ran.err)
    };
    assert_eq!(
        (
            user == "0",
            home.ends_with("Read-only file system"),
            network.trim(),
            ran.code
        ),
        (false, true, "lo", 1)
    );
    let result: Value = serde_json::from_str(result).unwrap();
    assert_eq!(
        strings(&result["findings"], "oracle"),
        ["false-success", "network", "dead-control", "upload"]
    );
}

#[test]
fn a_full_or_read_only_disk_is_named_and_loses_nothing() {
    let project = Project::page("<h1>Hello</h1>");
    project.check(&["--update"]);
    project.call("propose_edge", json!({ "from": "/", "element": "First" }));
    let stored = project.read("scout/graph.json") + &project.read("scout/proposals.json");
    std::fs::rename(project.path("scout"), project.path("kept")).unwrap();
    std::fs::remove_dir_all(project.path(".scout")).unwrap();
    let script = r#"exec 2>&1; export XDG_CACHE_HOME=/tmp/cache; cp kept/* scout; cat /dev/zero > scout/filler 2>/dev/null
        ./scout-binary check --update; echo "exit $?"
        ./scout-binary call propose_edge '{"from": "/", "element": "Second"}'; echo "exit $?"
        mkdir shut; cp scout.config.json shut; chmod a-w shut; ./scout-binary check --dir shut; echo "exit $?"; chmod u+w shut
        ls scout; cat scout/graph.json scout/proposals.json"#;
    let said = locked_in(
        &project,
        "--share-net --size 65536 --tmpfs \"$PWD/scout\"",
        script,
    )
    .ok();
    let [update, propose, shut, left] = said.split("exit ").collect::<Vec<_>>()[..] else {
        panic!("{said}")
    };
    has(update, "scout/graph.json: No space left on device");
    has(propose, "scout/proposals.json: No space left on device");
    has(
        shut,
        "Permission denied (os error 13)\nhint: check that the folder is writable",
    );
    assert_eq!(
        (&propose[..1], &shut[..1], left),
        (
            "2",
            "1",
            &format!("2\nfiller\ngraph.json\nproposals.json\n{stored}")[..]
        )
    );
}

#[test]
fn an_unreadable_file_is_refused_by_name() {
    let project = Project::page("<input type=file aria-label=Attach onchange='send(files)'>");
    std::fs::set_permissions(
        project.write("shut.txt", "x"),
        std::fs::Permissions::from_mode(0o000),
    )
    .unwrap();
    let script =
        r#"./scout-binary call scout_upload '{"filePath": "shut.txt", "task": "Testing"}'"#;
    has(
        &locked_in(&project, "--share-net", script).out,
        "cannot read shut.txt: Permission denied",
    );
}

#[test]
fn a_browser_elsewhere_checks_and_is_sent_the_bytes_of_uploads() {
    let project = Project::page(
        "<input type=file aria-label=Attach onchange='send(files)'><button onclick=\"fetch('/api/row', { method: 'DELETE' }).catch(() => {})\">Run</button>
         <div style=padding:3em ondragover='event.preventDefault()' ondrop='event.preventDefault(); send(event.dataTransfer.files)'>Zone</div>
         <button onclick='null.x'>Break</button>",
    );
    // With a temporary folder of its own, it can see neither the project nor a copy.
    let start = "exec bwrap --ro-bind / / --dev /dev --proc /proc --tmpfs /tmp --unshare-pid --die-with-parent --setenv HOME /tmp \
        $(command -v chromium || command -v google-chrome) --headless --no-sandbox --remote-debugging-port=0 --user-data-dir=/tmp/profile";
    let mut browser = Command::new("sh")
        .args(["-c", start])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(browser.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let socket = log
        .find_map(|line| Some(line.strip_prefix("DevTools listening on ")?.to_owned()))
        .unwrap();
    std::thread::spawn(move || log.for_each(drop));
    let address = format!("http://{}", socket.split('/').nth(2).unwrap());

    assert_eq!(project.check(&["--cdp", &address]), project.check(&[]));
    assert_eq!(project.site.lines("DELETE"), NONE);
    let bytes: Vec<u8> = (0..7_000_000u32).map(|index| (index % 251) as u8).collect();
    project.write("履歴書.bin", &bytes);
    let mut client = Client::start(project.command(&["mcp", "--cdp", &socket]));
    client.data("browser_open_tab", json!({ "task": "Testing" }));
    for (control, via) in [("Attach", "input"), ("Zone", "drop")] {
        project.site.forget();
        let index = client.find(control);
        let result = client.data(
            "scout_upload",
            json!({ "ref": index.to_string(), "filePath": "履歴書.bin" }),
        );
        assert_eq!(
            (&result["via"], &result["files"][0]["name"]),
            (&json!(via), &json!("履歴書.bin"))
        );
        assert!(project.site.received("POST")[0].body == bytes);
    }
    drop(client);
    assert!(
        browser.try_wait().unwrap().is_none(),
        "the browser is not Scout's to stop"
    );
    browser.kill().unwrap();
    browser.wait().unwrap();
    project
        .scout(&["check", "--cdp", &project.site.origin])
        .could_not_run("cannot reach the browser");
}
