//! `check --shard` and `merge`.

use crate::harness::*;

const NAV: &str = "<nav><a href=/>Home</a> <a href=/help>Help</a></nav>";

fn app() -> Project {
    let project = Project::page(&format!(
        "{NAV}<main><a href=/a>A</a> <a href=/b>B</a> <a href=/c>C</a></main>"
    ));
    let dialog = "<button onclick='d.showModal()'>Edit</button><dialog id=d aria-label=Editor><form onsubmit=\"event.preventDefault(); post('/status/500')\">
        <input aria-label=Name required><button>Save</button></form></dialog>";
    for (path, body) in [
        (
            "/a",
            "<button onclick='null.x'>Break</button><a href=/c/deep>Deep</a>",
        ),
        ("/b", dialog),
        (
            "/c",
            "<select aria-label=Size onchange='say(value)'><option>S<option>L</select><button>Delete</button>",
        ),
        (
            "/c/deep",
            "<button onclick='null.x'>Break</button><button onclick='more.hidden = false'>More</button><button id=more hidden>Dead</button>",
        ),
        ("/help", "<button onclick='say(1)'>Ask</button>"),
    ] {
        project.site.set(path, &format!("{NAV}<main>{body}</main>"));
    }
    project
}

/// Runs a shard, moves its folder to `name`, and gives its number of steps.
fn shard(project: &Project, name: &str, flags: &[&str]) -> u64 {
    let ran = project.scout(&[&["check", "--format", "json", "--shard"], flags].concat());
    assert!(ran.code < 2, "{}", ran.err);
    _ = std::fs::remove_dir_all(project.path(name));
    std::fs::rename(project.path(".scout"), project.path(name)).unwrap();
    serde_json::from_str::<Value>(&ran.out).unwrap()["summary"]["steps"]
        .as_u64()
        .unwrap()
}

#[test]
fn merged_shards_give_the_bytes_of_one_run() {
    let project = app();
    project.write(
        "app.rules.ts",
        "import { always, state } from 'scout/rules'\nexport const noHelp = always(() => !state.node.is('/help'))",
    );
    project.check(&["--update"]);
    let compare = || {
        let (whole, stored) = (project.check(&[]), project.read(".scout/run.json"));
        let steps = [("one", "1/3"), ("two", "2/3"), ("three", "3/3")]
            .map(|(name, share)| shard(&project, name, &[share]));
        project.site.forget();
        let merged = project.scout(&["merge", "three", "one", "two", "--format", "json"]);
        assert_eq!(
            (
                merged.code,
                serde_json::from_str::<Value>(&merged.out).unwrap()
            ),
            (1, whole.clone()),
            "{}",
            merged.err
        );
        assert_eq!(
            (project.read(".scout/run.json"), project.site.lines("")),
            (stored, vec![])
        );
        let pictures = std::fs::read_dir(project.path(".scout/screenshots"))
            .unwrap()
            .count();
        assert_eq!(pictures, whole["screens"].as_array().unwrap().len());
        (steps, whole)
    };
    let (steps, whole) = compare();
    assert!(
        steps
            .iter()
            .all(|&part| part < whole["summary"]["steps"].as_u64().unwrap()),
        "{steps:?}"
    );
    assert_eq!(
        strings(&whole["findings"], "oracle"),
        ["network", "rule", "script", "dead-control", "double-submit"]
    );

    // One screen goes, one comes, and another is now reached from a different shard's.
    project.site.set(
        "/",
        &format!("{NAV}<main><a href=/a>A</a> <a href=/b>B</a></main>"),
    );
    project
        .site
        .set("/a", &format!("{NAV}<main><a href=/new>New</a></main>"));
    project.site.set(
        "/new",
        "<button onclick='undefined.y'>Fresh</button><a href=/c/deep>Deep</a>",
    );
    let found = findings(&compare().1).join("\n");
    [
        "The screen /c is gone",
        "The screen /new is new",
        "reading 'y'",
    ]
    .iter()
    .for_each(|part| has(&found, part));
}

#[test]
fn missing_and_mismatched_shards_are_refused() {
    let project = Project::pages(&[("/", "<a href=/a>A</a>"), ("/a", "")]);
    project
        .scout(&["check", "--shard", "1/2"])
        .could_not_run("has no baseline");
    for flags in [&["0/2"][..], &["3/2"], &["1"], &["1/2", "--update"]] {
        assert_eq!(
            project.scout(&[&["check", "--shard"], flags].concat()).code,
            2
        );
    }
    project.check(&["--update"]);
    project
        .scout(&["check", "--shard", "1/2", "--mode", "record"])
        .could_not_run("cannot record");
    for (name, flags) in [
        ("one", &["1/2"][..]),
        ("two", &["2/2"]),
        ("third", &["2/3"]),
        ("deeper", &["2/2", "--depth", "9"]),
        ("blocked", &["2/2", "--block", "**/api/**"]),
    ] {
        shard(&project, name, flags);
    }
    project.write("cut/shard.json", &project.read("two/shard.json")[..200]);
    project.check(&[]);
    let stored = project.read(".scout/run.json");
    for (other, cause) in [
        (&[][..], "missing shards: 2/2"),
        (&["one", "two"], "shard 1/2 is given twice"),
        (&["third"], "differ in their number of shards"),
        (&["deeper"], "differ in their depth"),
        (&["blocked"], "differ in their block"),
        (&["cut"], "is damaged"),
        (&["."], "holds no shard.json"),
    ] {
        project
            .scout(&[&["merge", "one"], other].concat())
            .could_not_run(cause);
    }
    assert_eq!(project.read(".scout/run.json"), stored);
    has(
        &project.scout(&["merge", "one", "two"]).ok(),
        "Baseline: no change",
    );
    project.configure(json!({ "ignoreConsole": ["noise"] }));
    project
        .scout(&["merge", "one", "two"])
        .could_not_run("differ in their rules");
    project.write(
        "scout/graph.json",
        project.read("scout/graph.json").replace("Test", "Other"),
    );
    project
        .scout(&["merge", "one", "two"])
        .could_not_run("differ in their baseline");
}
