//! `scout_upload` and `browser_upload_file`.

use crate::harness::*;

const INPUT: &str = "<input id=f type=file aria-label=Attach onchange='send(files)'>";
const STYLED: &str = "<button onclick='f.click()'>Attach</button><input id=f type=file hidden onchange='event.isTrusted && send(files)'>";
const ZONE: &str = "<div id=z style=padding:3em ondragover='event.preventDefault()'>Attach, or remove one below</div>";

fn upload(client: &mut Client, mut input: Value) -> Value {
    input["ref"] = json!(format!("e{}", client.find("Attach")));
    client.data("scout_upload", input)
}

#[test]
fn every_route_delivers_the_names_and_the_bytes() {
    let shadow = "<p id=h></p><script>const r = h.attachShadow({ mode: 'closed' }); r.innerHTML = '<button>Attach</button><input type=file hidden>';
        r.lastChild.onchange = () => send(r.lastChild.files); r.firstChild.onclick = () => r.lastChild.click()</script>";
    let routes = [
        ("input", INPUT.to_owned()),
        ("input", "<label for=f>Attach</label><input id=f type=file hidden onchange='send(files)'>".into()),
        ("chooser", STYLED.into()),
        ("chooser", format!("<form action=/api/submitted>{STYLED}</form>")),
        ("chooser", "<button onclick=\"const i = document.createElement('input'); i.type = 'file'; i.onchange = () => send(i.files); i.click()\">Attach</button>".into()),
        ("chooser", shadow.into()),
        ("chooser", "<iframe title=f src=/styled></iframe>".into()),
        ("chooser", "<iframe title=f src=OTHER/styled></iframe>".into()),
        ("drop", format!("{ZONE}<script>z.ondrop = (e) => (e.preventDefault(), send(e.dataTransfer.files))</script>")),
        ("paste", "<textarea aria-label=Attach onpaste='send(event.clipboardData.files)'></textarea>".into()),
        ("picker", "<button onclick='showOpenFilePicker().then(async ([h]) => send([await h.getFile()]))'>Attach</button>".into()),
    ];
    let project = Project::pages(&[("/", ""), ("/styled", STYLED)]);
    project.configure(json!({ "origins": [project.site.other_origin()] }));
    project.write("履歴書 🙂.txt", "real bytes");
    let mut client = project.open();
    for (via, page) in routes {
        project.site.set("/", &page);
        client.text("browser_navigate", json!({ "url": "/" }));
        project.site.forget();
        let real = upload(&mut client, json!({ "filePath": "履歴書 🙂.txt" }));
        assert_eq!(
            (&real["via"], &real["files"]),
            (
                &json!(via),
                &json!([{ "name": "履歴書 🙂.txt", "type": "text/plain", "size": 10 }])
            ),
            "{page}"
        );
        let name = "a/b".repeat(170);
        let renamed = upload(
            &mut client,
            json!({ "fixture": "png", "size": 2000, "name": name, "mimeType": "x/y" }),
        );
        assert_eq!(
            renamed["files"],
            json!([{ "name": name, "type": "x/y", "size": 2000 }]),
            "{page}"
        );
        let bodies: Vec<_> = project
            .site
            .received("POST")
            .into_iter()
            .map(|request| request.body)
            .collect();
        assert_eq!(
            (
                &bodies[0][..],
                bodies[1].len(),
                project.site.lines("GET /api/submitted").len()
            ),
            (&b"real bytes"[..], 2000, 0),
            "{page}"
        );
    }
}

#[test]
fn a_drop_has_entries_and_a_folder_keeps_its_paths() {
    let project = Project::page(&format!(
        "{ZONE}<script>z.ondrop = (e) => (e.preventDefault(), e.dataTransfer.items[0].webkitGetAsEntry().file((file) => send([file])))</script>
         <input type=file webkitdirectory aria-label=Folder onchange=\"post('/api/tree', [...files].map((f) => f.webkitRelativePath).sort())\">"
    ));
    ["docs/a.txt", "docs/in/b.txt", "docs/.secret"]
        .iter()
        .for_each(|name| _ = project.write(name, "x"));
    let mut client = project.open();
    assert_eq!(
        upload(&mut client, json!({}))["requests"],
        json!([{ "method": "POST", "url": "/api/files?scout-fixture.pdf", "status": 200 }])
    );
    client.data("scout_upload", json!({ "filePath": "docs" }));
    assert_eq!(
        project.site.received("POST /api/tree")[0].body,
        b"docs/a.txt,docs/in/b.txt"
    );
}

#[test]
fn the_result_says_what_the_app_did() {
    let project = Project::page(
        "<button onclick=\"post('/api/opened').then(() => f.click())\">Attach</button>
         <input id=f type=file hidden multiple accept=' .HEIC, Image/* ' onchange=\"files[0].type == 'image/png' ? send(files) : say('That type is not allowed'); value = ''\">",
    );
    let mut client = project.open();
    let taken = upload(&mut client, json!({ "count": 2 }));
    assert_eq!(
        strings(&taken["files"], "name"),
        ["scout-fixture.png", "scout-fixture-2.png"]
    );
    assert_eq!(
        ["cleared", "stateChanging", "acceptViolation"].map(|key| taken[key] == true),
        [true, true, false]
    );
    assert_eq!(
        (findings(&taken), &taken["input"]),
        (
            vec![],
            &json!({ "name": "Attach", "accept": " .HEIC, Image/* ", "multiple": true })
        )
    );
    let refused = upload(&mut client, json!({ "fixture": "csv" }));
    assert_eq!(
        ["cleared", "stateChanging", "acceptViolation"].map(|key| refused[key] == true),
        [true, false, true]
    );
    assert_eq!(
        (findings(&refused), &refused["messages"]),
        (vec![], &json!(["That type is not allowed"]))
    );
    has(&client.click("Attach"), "opens a chooser");
}

#[test]
fn a_wrong_file_that_a_later_submit_sends_is_a_finding() {
    let project = Project::page(
        "<form method=post enctype=multipart/form-data action=/api/save><input type=file name=f aria-label=Attach accept=.pdf><button>Save</button></form>",
    );
    let mut client = project.open();
    assert_eq!(
        findings(&upload(&mut client, json!({ "fixture": "txt" }))),
        NONE
    );
    has(
        &client.click("Save"),
        "Finding (warning, upload): Upload \"Attach\" took a .txt file",
    );
    has(
        &String::from_utf8_lossy(&project.site.received("POST")[0].body),
        "Scout fixture 1",
    );
}

#[test]
fn bad_input_is_refused_by_name_before_the_page_is_touched() {
    let project = Project::page(&format!(
        "{INPUT}<input type=file disabled aria-label=Off><button>Plain</button><button>Delete</button><iframe title=f src=OTHER/far></iframe>"
    ));
    project.site.set("/far", &INPUT.replace("Attach", "Far"));
    let outside = tempfile::NamedTempFile::with_prefix("outside").unwrap();
    let [good, dotfile, key, _] =
        ["a.txt", ".env", "server.pem", "folder/b.txt"].map(|name| project.write(name, "x"));
    std::os::unix::fs::symlink(outside.path(), project.path("out.txt")).unwrap();
    std::os::unix::fs::symlink(".env", project.path("in.txt")).unwrap();
    std::fs::File::create(project.path("huge.bin"))
        .unwrap()
        .set_len((2 << 30) + 1)
        .unwrap();
    run(std::process::Command::new("mkfifo").arg(project.path("pipe"))).ok();
    let mut client = project.mcp();
    client.data("browser_open_tab", json!({}));
    client.refused("scout_upload", json!({}), "no `task` yet");
    client.refused(
        "scout_upload",
        json!({ "objective": "Trying" }),
        "the page has 3 file inputs",
    );
    let [index, off, plain, delete, far] =
        ["Attach", "Off", "Plain", "Delete", "Far"].map(|name| client.find(name));
    for (mut input, expected) in [
        (
            json!({ "filePath": "missing.txt" }),
            "missing.txt does not exist",
        ),
        (
            json!({ "filePath": format!("../{}", outside.path().file_name().unwrap().display()) }),
            "outside the project",
        ),
        (json!({ "filePath": outside.path() }), "outside the project"),
        (json!({ "filePath": "out.txt" }), "outside the project"),
        (json!({ "filePath": "in.txt" }), "dotfile"),
        (json!({ "filePath": dotfile }), "dotfile"),
        (json!({ "filePath": key }), "key file"),
        (json!({ "filePath": "pipe" }), "not a regular file"),
        (json!({ "filePath": "folder" }), "is a folder"),
        (json!({ "filePath": "huge.bin" }), "past the limit of 2 GiB"),
        (
            json!({ "filePath": "a.txt", "fixture": "pdf" }),
            "cannot go with",
        ),
        (json!({ "fixture": "tiff" }), "the kinds are pdf, png, jpeg"),
        (json!({ "size": 1 << 27 }), "past the limit"),
        (json!({ "size": 5 }), "ask for a size of at least"),
        (json!({ "count": 2 }), "takes a single file"),
        (json!({ "ref": 999 }), "stale"),
        (json!({ "ref": off }), "disabled"),
        (json!({ "ref": delete }), "destructive"),
        (json!({ "ref": plain }), "takes no files"),
        (json!({ "ref": far }), "outside the app"),
        (json!({ "filepath": "a.txt" }), "did you mean \"filePath\""),
    ] {
        input
            .as_object_mut()
            .unwrap()
            .entry("ref")
            .or_insert(json!(index));
        client.refused("scout_upload", input, expected);
    }
    for (index, paths, expected) in [
        (index, json!(["a.txt"]), "relative"),
        (index, json!([good, good]), "single file"),
        (index, json!([good, "/no/such"]), "/no/such"),
        (index, json!([project.path("folder")]), "is a folder"),
        (index, json!([]), "1 to 50"),
        (plain, json!([good]), "scout_upload"),
    ] {
        client.refused(
            "browser_upload_file",
            json!({ "index": index, "paths": paths }),
            expected,
        );
    }
    assert_eq!(project.site.lines("POST"), NONE);
}

#[test]
fn browser_upload_file_replaces_the_files_and_waits() {
    let project = Project::page(
        "<label for=f>Attach</label><input id=f type=file multiple hidden onclick='null.x' onchange=\"setTimeout(() => (ready.hidden = false), 1300)\"><b id=ready hidden>Ready</b>",
    );
    let root = tempfile::tempdir().unwrap();
    std::fs::write(root.path().join("far.txt"), "").unwrap();
    let near = project.write("a.txt", "x");
    project.configure(json!({ "uploadRoots": [root.path()] }));
    let mut client = project.open();
    let index = client.find("label");
    let reply = client.text("browser_upload_file", json!({ "index": index, "paths": [near, root.path().join("far.txt")], "return_state": true, "wait_for_selector": "#ready" }));
    [
        "holds \"a.txt\" (1 bytes), \"far.txt\" (0 bytes)",
        "readiness: met",
        "FILE INPUTS: [2] hidden",
    ]
    .iter()
    .for_each(|part| has(&reply, part));
    let reply = client.text("browser_upload_file", json!({ "index": index, "paths": [near], "return_state": true, "wait_for_selector": "#no", "wait_timeout_ms": 0 }));
    ["holds \"a.txt\" (1 bytes).", "readiness: timeout"]
        .iter()
        .for_each(|part| has(&reply, part));
    lacks(&reply, "Finding");
    client.refused(
        "browser_upload_file",
        json!({ "index": index, "paths": [near], "wait_for_selector": "b" }),
        "needs return_state",
    );
}

#[test]
fn an_uploader_that_works_through_a_loop_of_frames_is_waited_for() {
    let project = Project::page(
        "<input type=file aria-label=Attach onchange='pass(12, files[0])'><script>
         const queue = [];
         const pass = (left, file) => queue.push(() => (left ? setTimeout(pass, 0, left - 1, file) : spring(70, file)));
         const spring = (left, file) => queue.push(() => (left ? spring(say(left) - 1, file) : send([file])));
         (function paint() { requestAnimationFrame(paint); queue.splice(0).forEach((work) => work()) })()</script>",
    );
    assert_eq!(
        strings(&upload(&mut project.open(), json!({}))["requests"], "url"),
        ["/api/files?scout-fixture.pdf"]
    );
}
