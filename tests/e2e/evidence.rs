//! What a finding says about its cause: the line, the request, the element and the picture.

use crate::harness::*;

/// An app with an exception in `src/format.js`, and a request that gets a framework's error page.
fn shop() -> Project {
    let backend = |request: &Received| {
        let page = std::fs::read_to_string(app_file("evidence/error-page.html")).unwrap();
        (request.line == "POST /api/orders")
            .then(|| answer(500, &[("content-type", "text/html")], &page))
    };
    Project::with_backend("evidence/project", backend).with_files("evidence/project")
}

fn built(mode: &str, devtool: &str) -> Project {
    let project = shop();
    project.bundle(mode, devtool);
    project
}

/// The evidence of the request's finding and of the exception's.
#[track_caller]
fn evidence_of(project: &Project) -> [Value; 2] {
    let result = project.check(&[]);
    assert_eq!(
        strings(&result["findings"], "oracle"),
        ["network", "script"],
        "{result}"
    );
    [0, 1].map(|index| result["findings"][index]["evidence"].clone())
}

fn line_of(source: &Value) -> String {
    format!(
        "{}:{}",
        source["file"].as_str().unwrap_or_default(),
        source["line"]
    )
}

#[track_caller]
fn assert_traced(project: &Project, how: &str) {
    let lines = evidence_of(project).map(|evidence| line_of(&evidence["source"]));
    assert_eq!(lines, ["src/main.js:10", "src/format.js:3"], "{how}");
}

#[test]
fn a_script_that_is_served_as_it_was_written_needs_no_map() {
    let [request, exception] = evidence_of(&shop());
    let expected = json!({ "file": "src/format.js", "line": 3, "column": 21, "text": "return item.price.toFixed(2);" });
    assert_eq!(exception["source"], expected);
    assert_eq!(exception["stack"][0], "formatPrice (src/format.js:3:21)");
    assert_eq!(exception["stack"][1], "each (vendor/client.js:4:46)");
    assert_eq!(exception["element"]["selector"], "button#total");
    assert_eq!(line_of(&request["source"]), "src/main.js:10");
}

#[test]
fn each_kind_of_webpacks_maps_leads_to_the_line() {
    for (mode, devtool) in [
        ("production", "source-map"),
        ("development", "inline-source-map"),
        ("development", "eval-source-map"),
        ("production", "hidden-source-map"),
    ] {
        assert_traced(&built(mode, devtool), devtool);
    }
}

#[test]
fn vites_development_server_leads_to_the_line() {
    let project = shop();
    let proxy = json!({ "server": { "proxy": { "/api": project.site.origin } } });
    project.write("vite.config.mjs", format!("export default {proxy}"));
    // Vite takes the types out, and so moves each line.
    let typed = format!(
        "interface Item {{\n  price: number;\n}}\n{}",
        project.read("src/format.js")
    );
    project.remove("src/format.js");
    project.write("src/format.ts", typed);
    project.write(
        "src/main.js",
        project
            .read("src/main.js")
            .replace("format.js", "format.ts"),
    );
    project.serve_with_vite();
    let lines = evidence_of(&project).map(|evidence| line_of(&evidence["source"]));
    assert_eq!(lines, ["src/main.js:10", "src/format.ts:6"]);
}

#[test]
fn a_missing_or_broken_map_costs_only_the_mapping() {
    let project = built("production", "source-map");
    let map = project.read("dist/bundle.js.map");
    let astray = map.replace("price.toFixed(2)", "another.line()");
    for broken in [
        &map[..map.len() / 2],
        r#"{"version":3,"mappings":"!!","sources":[]}"#,
        "<html>",
        &astray,
    ] {
        project.write("dist/bundle.js.map", broken);
        let [request, exception] = evidence_of(&project);
        assert_ne!(exception["source"]["file"], "src/format.js");
        assert!(!list(&exception["stack"]).is_empty());
        assert_eq!(request["request"]["status"], 500);
    }
    project.remove("dist/bundle.js.map");
    let [_, exception] = evidence_of(&project);
    assert_eq!(exception["source"], Value::Null);
    has(exception["stack"][0].as_str().unwrap(), "/bundle.js:1:");
}

#[test]
fn a_request_shows_what_was_sent_and_the_gist_of_its_answer_without_secrets() {
    let project = shop();
    let [evidence, _] = evidence_of(&project);
    let sent = parse(evidence["request"]["sent"].as_str().unwrap());
    has(sent["email"].as_str().unwrap(), "@");
    assert_eq!(sent["csrf_token"], "REDACTED");
    let body = evidence["request"]["body"].as_str().unwrap();
    has(body, "KeyError at /api/orders\nFile");
    lacks(body, "color");
    assert_eq!(line_of(&evidence["serverSource"]), "server/orders.py:2");
    for file in files_under(&project.path(".scout")) {
        lacks(
            &String::from_utf8_lossy(&std::fs::read(file).unwrap()),
            "planted-",
        );
    }
}

#[test]
fn each_report_has_the_line_the_id_and_the_command() {
    let project = shop();
    let printed = project.scout(&["check"]).exits(1);
    let id = parse(&project.read(".scout/run.json"))["findings"][1]["id"].clone();
    let sarif = project.read(".scout/report.sarif");
    for report in [
        &printed,
        &project.read(".scout/report.md"),
        &project.read(".scout/junit.xml"),
    ] {
        has(report, "src/format.js:3:21");
        has(report, &format!("scout repro {}", id.as_str().unwrap()));
    }
    has(&printed, r#"Open / › Fill "Email" with ""#);
    let location = &parse(&sarif)["runs"][0]["results"][1]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "src/format.js");
    assert_eq!(location["region"]["startLine"], 3);
}

#[test]
fn an_inline_script_is_found_in_its_template_and_a_link_that_is_gone_is_still_described() {
    let project = Project::app("evidence/inline");
    let page = std::fs::read_to_string(app_file("evidence/inline/index.html")).unwrap();
    project.write(
        "templates/home.jinja",
        format!("{{% block page %}}\n{page}"),
    );
    let [request, exception] = evidence_of(&project);
    assert_eq!(line_of(&exception["source"]), "templates/home.jinja:13");
    assert_eq!(
        request["element"]["html"],
        r#"<a href="/status/500" class="report">Report</a>"#
    );
}

#[test]
fn the_picture_marks_the_element_and_covers_a_secret() {
    let project = Project::app("evidence/inline");
    let colours = || {
        let result = project.scout(&["check", "--format", "json"]).result();
        let file = result["findings"][1]["evidence"]["screenshot"]
            .as_str()
            .unwrap();
        let mut count = python_tool("python");
        count
            .arg(repository("tests/tools/count_colours.py"))
            .arg(project.path(file));
        parse(&run(&mut count).ok())
    };
    let plain = colours();
    assert!(plain["red"].as_u64().unwrap() > 200, "{plain}");

    project.configure(json!({ "headers": { "x-token": "${TEST_PASSWORD}" } }));
    let covered = colours();
    assert!(
        covered["dark"].as_u64().unwrap() > plain["dark"].as_u64().unwrap() + 1500,
        "{covered}"
    );
    assert_eq!(files_under(&project.path(".scout/evidence")).len(), 2);
}
