//! Configs as text, and what Scout makes of them.

use std::path::Path;

use scout_model::error::Explanation;
use serde_json::json;

use super::file::ConfigFile;
use super::keys::Config;

const SYNTAX_HINT: &str =
    "the config is JSON with comments and trailing commas; keys and text need double quotes";

fn parse(text: &str) -> Result<ConfigFile, Explanation> {
    let environment = |name: &str| match name {
        "DEPTH" => Some("7".to_owned()),
        "SECRET" => Some("hunter2".to_owned()),
        "ODD" => Some("a\"b\n// c,]".to_owned()),
        _ => None,
    };
    ConfigFile::parse(text, Path::new("./c"), &environment).map_err(|error| Explanation::of(&error))
}

fn config(text: &str) -> Config {
    parse(text).unwrap().config
}

#[test]
fn comments_and_trailing_commas_change_nothing() {
    let plain = config(r#"{ "depth": 7, "seeds": ["//a/*b*/,]"] }"#);
    for text in [
        "// größer\n{ \"depth\": 7, \"seeds\": [\"//a/*b*/,]\"] } // the end",
        "/* it's\n\"here */ { \"depth\" /**/ : 7, \"seeds\": [\"//a/*b*/,]\",], }",
        "{ \"seeds\": [\"//a/*b*/,]\"],\r\n\"depth\": 7, // last\r\n}",
        "{ \"depth\": ${DEPTH}, /* ${UNSET} */ \"seeds\": [\"//a/*b*/,]\"], } // ${SECRET}",
    ] {
        assert_eq!(config(text), plain, "{text}");
    }
}

#[test]
fn variables_are_expanded_outside_comments() {
    let file = parse(r#"{ "fillText": "${ODD} $${ODD}" /* ${SECRET} */ }"#).unwrap();
    assert_eq!(file.config.fill_text, "a\"b\n// c,] ${ODD}");
    let values: Vec<&str> = file
        .from_environment
        .iter()
        .map(|one| &*one.value)
        .collect();
    assert_eq!(values, ["a\"b\n// c,]"]);
}

#[test]
fn all_else_that_json_forbids_is_refused_at_its_line() {
    for (line, cause) in [
        ("'depth': 1", "key must be a string"),
        ("depth: 1", "key must be a string"),
        (",", "key must be a string"),
        ("# a comment", "key must be a string"),
        ("/* never closed", "key must be a string"),
        (r#""depth": 1,,"#, "key must be a string"),
        (r#""depth": 1 "a11y": true"#, "expected `,` or `}`"),
        (r#""depth": 0x1"#, "expected `,` or `}`"),
        (r#""depth": +1"#, "expected value"),
        (r#""depth": NaN"#, "expected value"),
        (r#""depth": 01"#, "invalid number"),
        (r#""depth": 1/**/2"#, "expected `,` or `}`"),
        (r#""seeds": [,]"#, "expected value"),
        (r#""fillText": "\x41""#, "invalid escape"),
        ("} {", "trailing characters"),
    ] {
        let error = parse(&format!("/* one\ntwo */ {{\n{line} }}")).unwrap_err();
        assert_eq!(
            error.to_text(),
            format!("./c:3: {cause}\nhint: {SYNTAX_HINT}"),
            "{line}"
        );
    }
}

#[test]
fn an_unknown_key_is_named_with_the_nearest_known_one() {
    for (line, key, hint) in [
        (r#""maxStep": 3"#, "maxStep", r#"did you mean "maxSteps"?"#),
        (
            r#""a`b": 3, "depth": ]"#,
            "a`b",
            "the keys here are $schema, url, origins,",
        ),
        (r#""headed": true"#, "headed", ""),
        (
            r#""webServer": { "comand": "x" }"#,
            "webServer.comand",
            r#"did you mean "command"?"#,
        ),
        (
            r#""viewport": { "x": 1 }"#,
            "viewport.x",
            "the keys here are width, height",
        ),
        (
            r#""auth": { "steps": [{ "goto": "/" }, { "clik": "a" }] }"#,
            "auth.steps[1].clik",
            r#"did you mean "click"?"#,
        ),
        (
            r#""contexts": [{ "name": "a", "auth": { "step": [] } }]"#,
            "contexts[0].auth.step",
            r#"did you mean "steps"?"#,
        ),
    ] {
        let error = parse(&format!("// one\n{{\n{line} }}")).unwrap_err();
        assert_eq!(error.cause, format!("./c:3: unknown key \"{key}\""));
        assert!(error.hint.unwrap().starts_with(hint), "{line}");
    }
}

#[test]
fn a_bad_value_is_named_by_its_line_and_key() {
    for (line, cause) in [
        (
            r#""depth": "deep""#,
            r#""depth": invalid type: string "deep", expected u32"#,
        ),
        (
            r#""depth": "${SECRET}""#,
            r#""depth": invalid type: string "${…}", expected u32"#,
        ),
        (
            r#""origins": ["a:1"]"#,
            r#""origins[0]": "a:1" is not a URL such as http://localhost:3000"#,
        ),
        (
            r#""webServer": {}"#,
            r#""webServer": missing field `command`"#,
        ),
        (
            r#""auth": { "steps": [{ "fill": "a" }] }"#,
            r#""auth.steps[0]": `fill` and `text` go together"#,
        ),
        (
            r#""contexts": [{ "name": "a", "auth": true }]"#,
            r#""contexts[0].auth": invalid type: boolean `true`, expected struct Auth"#,
        ),
        (
            r#""contexts": [{ "name": "a" }, { "name": "a" }]"#,
            r#""contexts": two contexts have the same name"#,
        ),
        (
            r#""auth": {}"#,
            r#""auth": give either `steps` or `storageState`"#,
        ),
        (
            r#""plugins": [{}]"#,
            r#""plugins": each entry needs a `path` or a `name`"#,
        ),
        (
            r#""routes": ["a"]"#,
            r#""routes": a pattern starts with /, as /blog/:slug does"#,
        ),
        (
            r#""baseline": "../x""#,
            r#""baseline": it must name a folder inside the project"#,
        ),
        (
            r#""root": "nowhere""#,
            r#""root": it must name a folder inside the project"#,
        ),
        (
            r#""viewport": { "width": 10001 }"#,
            r#""viewport": each side is at most 10000"#,
        ),
    ] {
        let error = parse(&format!("// \"root\" \"auth\"\n{{\n{line} }}")).unwrap_err();
        assert_eq!(
            error.to_text(),
            format!("./c:3: {cause}\nhint: correct that value")
        );
    }
}

#[test]
fn what_is_no_object_or_lacks_a_variable_is_refused() {
    let text = |config: &str| parse(config).unwrap_err().to_text();
    for config in ["", "// {", "[]"] {
        assert_eq!(
            text(config),
            "./c:1: the config must be a JSON object\n\
             hint: start with { \"url\": \"http://localhost:3000\" }"
        );
    }
    assert_eq!(
        text("{\n\"fillText\": \"${UNSET}\" }"),
        "./c:2: the environment variable UNSET is not set\n\
         hint: set it (for an MCP server, under `env` in the client's entry), or write $${UNSET} for that text itself"
    );
}

#[test]
fn a_config_may_have_one_mebibyte_and_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c");
    let largest = format!("{{}}{}", " ".repeat((1 << 20) - 2));
    std::fs::write(&path, &largest).unwrap();
    ConfigFile::read(&path).unwrap();
    std::fs::write(&path, largest + " ").unwrap();
    let error = ConfigFile::read(&path).unwrap_err().to_string();
    assert!(
        error.ends_with("c is larger than the limit of 1 MiB"),
        "{error}"
    );
}

#[test]
fn a_context_inherits_the_sign_in_unless_it_says_otherwise() {
    let text = json!({
        "auth": { "storageState": "all" },
        "contexts": [
            { "name": "a" },
            { "name": "b", "auth": false },
            { "name": "c", "auth": null },
            { "name": "d", "auth": { "storageState": "own" } },
        ],
    });
    let contexts = config(&text.to_string()).contexts();
    let states = contexts
        .iter()
        .map(|context| context.auth()?.storage_state.as_deref());
    assert_eq!(
        states.collect::<Vec<_>>(),
        [Some("all"), None, None, Some("own")]
    );
}

#[test]
fn what_shards_digest_keeps_its_form() {
    let Config {
        timezone,
        viewport,
        clock,
        ..
    } = Config::default();
    assert_eq!(
        format!("{timezone:?} {viewport:?} {clock:?}"),
        r#"TimeZone("UTC") Viewport { width: 1280, height: 800 } Fast"#
    );
}
