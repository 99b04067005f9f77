//! Rules in TypeScript, intent files, and trials of drafts.

use crate::harness::*;

const IMPORT: &str = "import { always, eventually, state, when } from 'scout/rules';\n";

#[test]
fn rules_judge_state_and_time_and_intent_shows_how_they_fared() {
    let project = Project::app("rules").with_files("rules/project");
    // An editor on Windows may leave a byte order mark, and ends lines with a carriage return.
    let mut intent = String::from("\u{feff}");
    for rule in ["positive", "inTime", "idle", "gone", "pending"] {
        intent += &format!("* Line <!--rule:{rule}-->\r\n");
    }
    project.write("app.intent.md", intent);
    assert_eq!(
        project.findings(),
        [
            "error rule: Rule positive (src/app.rules.ts) does not hold",
            "error rule: Rule soon (src/app.rules.ts) does not hold"
        ]
    );
    assert_eq!(
        strings(&project.call("get_intent", json!({}))["lines"], "state"),
        ["failing", "linked", "unchecked", "stale", "pending"]
    );
    has(
        &project.read(".scout/report.md"),
        "Intent: 2 of 5 lines checked",
    );
}

/// The staff's answer has `extra` among its keys, and a long note ends in it.
fn staff_with(extra: &'static str) -> Project {
    let project = Project::with_backend("rules/answers.html", move |request| {
        let json = [("content-type", "application/json")];
        let text = [("content-type", "text/plain")];
        match (request.line.as_str(), request.body.ends_with(b"staff }\"}")) {
            ("POST /graphql", true) => Some(answer(
                200,
                &json,
                &json!({ "data": { extra: 1 } }).to_string(),
            )),
            ("POST /graphql", false) => Some(answer(200, &json, r#"{ "data": {} }"#)),
            ("GET /note", _) => Some(answer(200, &text, &("word ".repeat(100) + extra))),
            _ => None,
        }
    });
    let rules = "
        export const json = always(() => state.requests.every((one) => !one.body?.data?.salary));
        export const plain = always(() => !state.requests.some((one) =>
            one.method === 'GET' && one.url === '/note' && one.status === 200 && one.body.endsWith('salary')));
        export const shown = always(() => !state.text.includes('salary'));";
    project.write("a.rules.ts", format!("{IMPORT}{rules}"));
    project
}

#[test]
fn rules_see_all_of_the_text_and_each_answer_of_their_own_step() {
    let result = staff_with("salary").check(&[]);
    let mut places = Vec::new();
    for finding in list(&result["findings"]) {
        places.push(format!("{} {}", finding["message"], finding["at"]).replace('"', ""));
    }
    places.sort();
    assert_eq!(
        places,
        [
            "Rule json (a.rules.ts) does not hold [/ → click /.button:show-staff]",
            "Rule plain (a.rules.ts) does not hold [/ → click /.button:show-the-note]",
            "Rule shown (a.rules.ts) does not hold [/ → click /.button:show-the-note]",
        ]
    );
    assert_eq!(staff_with("name").findings(), NONE);
}

#[test]
fn a_draft_about_answers_does_not_hold_on_a_run_that_stores_none() {
    let project = Project::app("rules");
    project.check(&[]);
    let draft = json!({ "name": "none", "code": "always(() => state.requests.length === 0)" });
    let tried = project.call("propose_rule", draft).to_string();
    has(&tried, "cannot be tried as a draft");
}

#[test]
fn no_rules_skips_the_rule_files() {
    let project = Project::app("rules").with_files("rules/project");
    assert_eq!(findings(&project.check(&["--no-rules"])), NONE);
}

#[test]
fn a_faulty_rule_is_named_with_its_place_and_the_run_goes_on() {
    let project = Project::app("rules");
    for (name, code) in [
        ("a", "export const x = always(() => 1 +);"),
        ("b", "enum Size { Small }"),
        (
            "c",
            "export const throws = always((): boolean => {\n  throw new Error('no luck') });",
        ),
        (
            "d",
            "export const endless = always(() => { while (true) {} });",
        ),
        ("e", "import fs from 'node:fs'; fs.x"),
        ("f", "export const never = eventually(() => false);"),
        ("g", "import { x } from '../outside'; x"),
        ("h", "const a = 1;\nthrow new Error('at load')"),
    ] {
        project.write(&format!("{name}.rules.ts"), format!("{IMPORT}{code}"));
    }
    let result = project.check(&[]);
    let all = findings(&result).join("\n");
    for expected in [
        "a.rules.ts:2:34: syntax error",
        "b.rules.ts:2:1: enum cannot be used",
        "Rule throws threw at c.rules.ts:3:",
        "no luck",
        "Rule endless threw",
        "e.rules.ts:2:16: cannot import 'node:fs'",
        "warning rule: f.rules.ts: never uses eventually without within",
        "cannot import '../outside'",
        "h.rules.ts:3:",
    ] {
        has(&all, expected);
    }
    assert_eq!(result["summary"]["steps"], 2);
    snapshot("errors-rule-files", &all);
}

/// Tries a draft where no browser can start.
fn trial(project: &Project, code: &str) -> Value {
    let input = json!({ "name": "draft", "code": code }).to_string();
    let mut call = project.command(&["call", "propose_rule", &input]);
    let reply = run(call.env("SCOUT_BROWSER", project.path("no-browser"))).ok();
    parse(&reply)["proposal"]["trial"].take()
}

#[test]
fn a_draft_has_no_outcome_before_the_first_run() {
    assert_eq!(
        trial(&Project::blank(), "always(() => true)")["outcome"],
        "no-run"
    );
}

#[test]
fn a_draft_is_tried_on_the_last_run_without_a_browser() {
    let project = Project::app("rules");
    project.check(&[]);

    let violated = trial(
        &project,
        "always(() => (state.read('total') as number) >= 0)",
    );
    assert_eq!(violated["outcome"], "violated");
    assert_eq!(violated["steps"], json!(["load /", "click spend"]));

    let unparsed = trial(&project, "always(() =>\n  1 +)");
    assert_eq!(unparsed["outcome"], "invalid");
    assert_eq!(unparsed["line"], 2);
    assert_eq!(unparsed["column"], 6);

    let module = format!("{IMPORT}export const a = always(() => state.element('spend').exists)");
    for (code, outcome) in [
        (module.as_str(), "holds"),
        (
            "always(when(() => false).then(() => false))",
            "never-triggered",
        ),
        ("always(() => missing.x)", "invalid"),
    ] {
        assert_eq!(trial(&project, code)["outcome"], outcome, "{code}");
    }
}

#[test]
fn a_uiscout_project_runs_unchanged() {
    let project = Project::app("rules").with_files("rules/uiscout-project");
    project.remove("scout.config.json");
    let config = json!({ "url": project.site.origin, "baseline": "uiscout" });
    project.write("uiscout.config.json", config.to_string());
    assert_eq!(
        findings(&project.check(&["--update"])),
        ["error rule: Rule positive (app.rules.mjs) does not hold"]
    );
    assert!(project.path("scout/graph.json").exists());
    assert!(!project.path("uiscout").exists());
}

#[test]
fn an_intent_file_that_cannot_be_read_stops_the_check_before_the_walk() {
    let project = Project::blank();
    project.write("app.intent.md", b"- Caf\xe9 orders are saved");
    project
        .scout(&["check"])
        .could_not_run("app.intent.md is not text");
    assert_eq!(project.site.lines(""), NONE);
}
