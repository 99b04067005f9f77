//! `scout export` and `export_test`, with the real Playwright running what they write.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::harness::*;

/// Behind a sign-in, each page of `tests/apps/export` has one defect until the app is mended.
struct Shop {
    project: Project,
    is_mended: Arc<AtomicBool>,
}

impl Shop {
    fn new(password: &str) -> Self {
        let is_mended = Arc::new(AtomicBool::new(false));
        let state = is_mended.clone();
        let project = Project::with_backend("export", move |request| {
            if request.body == b"user=kim&pw=planted-hunter2" {
                return Some(answer(
                    303,
                    &[("location", "/"), ("set-cookie", "sid=1; Path=/")],
                    "",
                ));
            }
            if request.cookie != "sid=1" && !request.line.ends_with("/login") {
                return Some(answer(303, &[("location", "/parts/login")], ""));
            }
            let code = if state.load(SeqCst) { 201 } else { 500 };
            request
                .line
                .starts_with("POST /flaky")
                .then(|| status(code))
        });
        let steps = json!([
            { "goto": "/parts/login" },
            { "fill": "user", "text": "kim" },
            { "fill": "Passwort", "text": password },
            { "click": "Sign in" },
        ]);
        project.configure(json!({
            "auth": { "steps": steps },
            "allowWrites": ["POST /status/:id", "POST /flaky/photos"],
            "allow4xx": [422],
        }));
        Self { project, is_mended }
    }

    fn set_mended(&self, is_mended: bool) {
        self.is_mended.store(is_mended, SeqCst);
        let file = if is_mended {
            "parts/mended.js"
        } else {
            "parts/state.js"
        };
        self.project.site.replace("/parts/state.js", file);
    }

    /// Whether each test file passed, and all that Playwright said.
    fn run_playwright(&self) -> (BTreeMap<String, bool>, Value) {
        let mut playwright = self
            .project
            .playwright(json!({ "workers": 2, "reporter": "json" }));
        let report = parse(&run(playwright.env("TEST_PASSWORD", "planted-hunter2")).out);
        let verdict = |suite: &Value| {
            (
                suite["file"].as_str().unwrap().to_owned(),
                suite["specs"][0]["ok"] == true,
            )
        };
        (
            list(&report["suites"]).iter().map(verdict).collect(),
            report,
        )
    }
}

#[test]
fn each_oracles_test_is_red_while_its_defect_is_there_and_green_once_that_is_mended() {
    let shop = Shop::new("${TEST_PASSWORD}");
    let project = &shop.project;
    let seeds: Vec<String> = cases("export")
        .iter()
        .map(|name| format!("/{name}"))
        .collect();
    let seeds = seeds.join(",");
    shop.set_mended(true);
    assert_eq!(
        findings(&project.check(&["--seeds", &seeds, "--update"])),
        NONE
    );
    shop.set_mended(false);
    let result = project.check(&["--seeds", &seeds]);

    let mut files = Vec::new();
    let mut oracles = Vec::new();
    for finding in list(&result["findings"])
        .iter()
        .filter(|finding| finding["severity"] != "info")
    {
        let [id, oracle] = ["id", "oracle"].map(|key| finding[key].as_str().unwrap());
        // The same text has to serve as either language.
        let language = ["ts", "js"][files.len() % 2];
        let file = format!("{oracle}-{id}.spec.{language}");
        project
            .scout(&["export", id, "-o", &format!("tests/{file}")])
            .ok();
        let test = project.read(&format!("tests/{file}"));
        for unwanted in ["planted-hunter2", "waitForTimeout", "127.0.0.1"] {
            lacks(&test, unwanted);
        }
        files.push(file);
        oracles.push(oracle);
    }
    oracles.sort_unstable();
    oracles.dedup();
    let exported = "a11y content dead-control double-submit false-success layout link network script structure transition upload";
    assert_eq!(oracles.join(" "), exported);

    for is_mended in [false, true] {
        shop.set_mended(is_mended);
        let (passed, report) = shop.run_playwright();
        let expected = files.iter().map(|file| (file.clone(), is_mended)).collect();
        assert_eq!(passed, expected, "{report:#}");
    }
}

#[test]
fn a_test_reads_as_a_person_would_write_it() {
    let shop = Shop::new("planted-hunter2");
    let result = shop.project.check(&["--seeds", "/form"]);
    let input = json!({ "id": result["findings"][0]["id"] });
    let test = shop.project.mcp().text("export_test", input);
    snapshot("exported-test", &test);
}

#[test]
fn what_no_test_can_assert_is_refused_with_the_reason() {
    let project = yardstick();
    let result = project.check(&[]);
    for (oracle, why) in [
        ("rule", "does not say what a test could assert"),
        ("layout", "depends on fonts"),
    ] {
        let finding = list(&result["findings"])
            .iter()
            .find(|finding| finding["oracle"] == oracle);
        let id = finding.unwrap()["id"].as_str().unwrap();
        project
            .scout(&["export", id, "-o", "a.spec.ts"])
            .could_not_run(why);
        assert!(!project.path("a.spec.ts").exists());
    }
}
