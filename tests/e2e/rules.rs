//! Rules in TypeScript, intent files, and trials of drafts.

use crate::harness::*;

const IMPORT: &str = "import { always, eventually, state, when } from 'scout/rules';\n";

fn app() -> Project {
    Project::page(
        "<p data-testid=notice id=n hidden>Notice</p><button data-testid=spend onclick='say(total -= 5)'>Spend</button>
         <button onclick='n.hidden = false; setTimeout(() => (n.hidden = true), 8000)'>Show</button>
         <script>var total = 1; window.__uiscout.read = () => ({ total })</script>",
    )
}

#[test]
fn rules_judge_state_and_time_and_intent_shows_how_they_fared() {
    let project = app();
    project.write(
        "src/limits.ts",
        "export interface Limit { least: number }\nexport const limit = { least: 0 } satisfies Limit",
    );
    let notice = "when(() => state.element('notice').visible).then(eventually(() => !state.element('notice').visible)";
    project.write("src/app.rules.ts", format!("{IMPORT}import {{ limit, Limit }} from './limits.js';
        const read = <T,>(key: string): T => state.read(key)! as T;
        export const positive = always(() => read<number>('total') >= (limit as Limit).least);
        export const soon = always({notice}.within(2, 'seconds')));
        export const inTime = always({notice}.within(1, 'minutes')));
        export const sane = always(() => state.context.is('default') && state.node.is('/*') && state.url.startsWith('http') && state.element('spend').name === 'Spend');
        export const idle = always(when(() => state.node.id === '/admin').then(() => false));"));
    let links = ["positive", "inTime", "idle", "gone", "pending"]
        .map(|rule| format!("* Line <!--rule:{rule}-->\r\n"));
    project.write("app.intent.md", format!("\u{feff}{}", links.concat()));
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
    assert_eq!(findings(&project.check(&["--no-rules"])), NONE);
}

#[test]
fn a_faulty_rule_is_named_with_its_place_and_the_run_goes_on() {
    let project = app();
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
}

#[test]
fn a_draft_is_tried_on_the_last_run_without_a_browser() {
    let project = app();
    let trial = |code: &str| {
        let input = json!({ "name": "draft", "code": code }).to_string();
        let reply = run(project
            .command(&["call", "propose_rule", &input])
            .env("SCOUT_BROWSER", "/no/such/browser"))
        .ok();
        serde_json::from_str::<Value>(&reply).unwrap()["proposal"]["trial"].take()
    };
    assert_eq!(trial("always(() => true)")["outcome"], "no-run");
    project.check(&[]);
    let violated = trial("always(() => (state.read('total') as number) >= 0)");
    assert_eq!(
        (&violated["outcome"], &violated["steps"]),
        (&json!("violated"), &json!(["load /", "click spend"]))
    );
    assert_eq!(
        trial(&format!(
            "{IMPORT}export const a = always(() => state.element('spend').exists)"
        ))["outcome"],
        "holds"
    );
    assert_eq!(
        trial("always(when(() => false).then(() => false))")["outcome"],
        "never-triggered"
    );
    let invalid = trial("always(() =>\n  1 +)");
    assert_eq!(
        [&invalid["outcome"], &invalid["line"], &invalid["column"]],
        [&json!("invalid"), &json!(2), &json!(6)]
    );
    assert_eq!(trial("always(() => missing.x)")["outcome"], "invalid");
}

#[test]
fn a_uiscout_project_runs_unchanged() {
    let project = app();
    std::fs::remove_file(project.path("scout.config.json")).unwrap();
    project.write(
        "uiscout.config.json",
        json!({ "url": project.site.origin, "baseline": "uiscout" }).to_string(),
    );
    project.write(
        "a.rules.mjs",
        "import { always, state } from 'uiscout/rules'; export const positive = always(() => state.read('total') > 0)",
    );
    assert_eq!(
        findings(&project.check(&["--update"])),
        ["error rule: Rule positive (a.rules.mjs) does not hold"]
    );
    assert!(project.path("scout/graph.json").exists() && !project.path("uiscout").exists());
}

#[test]
fn an_intent_file_that_cannot_be_read_stops_the_check_before_the_walk() {
    let project = Project::page("");
    project.write("app.intent.md", b"- Caf\xe9 orders are saved");
    project
        .scout(&["check"])
        .could_not_run("app.intent.md is not text");
    assert_eq!(project.site.lines(""), NONE);
}
