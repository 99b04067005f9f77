//! Puts made-up steps before the real plugins, in the real sandbox.

use std::sync::Arc;

use scout_model::action::Action;
use scout_model::control::{Control, Detail, Role};
use scout_model::event::{ConsoleEntry, ConsoleKind};
use scout_model::finding::{Nature, Occurrence, Subject};
use scout_model::layout::{Edges, Image, Layout, OverflowingBox, TextRun, WideDocument};
use scout_model::page::{LiveContent, Page};
use scout_model::step::{AxeViolation, Look, Step};
use scout_plan::graph::Graph;
use serde_json::{Value, json};
use tempfile::TempDir;
use vec1::Vec1;

use super::{Extent, Judge, Offers, Registry, convert, v1_0};
use crate::project::{Project, ProjectSource};

const FROZEN_RULE: &[u8] = include_bytes!("../../../tests/frozen/1.0.0/no-filler.wasm");
const FROZEN_TOOL: &[u8] = include_bytes!("../../../tests/frozen/1.0.0/count-words.wasm");
const FROZEN_FIXTURE: &[u8] = include_bytes!("../../../tests/frozen/1.0.0/note.wasm");

struct Loaded {
    project: Project,
    registry: Arc<Registry>,
    _folder: TempDir,
}

impl Loaded {
    fn new(config: Value, files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("scout.config.json"), config.to_string()).unwrap();
        let source = ProjectSource {
            dir: folder.path().into(),
            config: None,
            overrides: Arc::new(|_| {}),
        };
        let project = source.open().unwrap();
        for (path, bytes) in files {
            project.files.replace(path, bytes).unwrap();
        }
        Self {
            registry: Arc::new(Registry::load(&project)).whole().unwrap(),
            project,
            _folder: folder,
        }
    }

    fn judge(&self) -> Judge {
        Judge::prepare(&self.project, &self.registry).unwrap()
    }
}

fn occurrences(config: Value, step: Step) -> Vec<Occurrence> {
    let judge = Loaded::new(config, &[]).judge();
    judge.judge(&[Arc::new(step)]).occurrences
}

fn messages(config: Value, step: Step) -> Vec<String> {
    let occurrences = occurrences(config, step).into_iter();
    occurrences.map(|one| one.defect.message).collect()
}

fn clean_page(screen: &str) -> Page {
    Page {
        screen: screen.into(),
        title: "Shop".into(),
        lang: "en".into(),
        is_html: true,
        live: LiveContent {
            texts: vec!["Welcome".into()],
            ..LiveContent::default()
        },
        ..Page::default()
    }
}

/// A page with one measurement of each kind.
fn untidy_page(screen: &str) -> Page {
    let edges = |right| Edges {
        left: 0.0,
        top: 0.0,
        right,
        bottom: 20.0,
    };
    let mut page = clean_page(screen);
    page.live.layout = Layout {
        wide_document: Some(WideDocument {
            client_width: 800,
            scroll_width: 900,
            root_overflow: "visible".into(),
            body_overflow: "visible".into(),
            widest: Some("table.prices".into()),
        }),
        overflowing_boxes: vec![OverflowingBox {
            tag: "div".into(),
            edges: edges(100.0),
            client_width: 100,
            client_height: 20,
            scroll_width: 200,
            scroll_height: 20,
            overflow_x: "hidden".into(),
            overflow_y: "auto".into(),
            text_overflow: "clip".into(),
            line_clamp: "none".into(),
            text_indent: "0px".into(),
            has_mask: false,
            font_size: 16.0,
            texts: vec![TextRun {
                text: "Order 12".into(),
                edges: edges(200.0),
            }],
        }],
        images: vec![Image {
            file: Some("cat-7.png".into()),
            width: 50,
            height: 50,
            role: None,
            naming_attributes: Vec::new(),
        }],
    };
    page
}

fn load(page: Page) -> Step {
    let look = Look {
        after_ms: 1000,
        page: Arc::new(page),
    };
    Step::quiet("default", Action::load("/"), Vec1::new(look))
}

#[test]
fn the_geometry_of_a_page_is_judged_where_it_is_new_on_its_screen() {
    let all = [
        "An image has no alt text: cat-#.png",
        "The page scrolls sideways, because of table.prices",
        "The text \"Order #\" is cut off with no ellipsis",
    ];
    for (before, expected) in [
        (None, &all[..]),
        (Some(clean_page("/a")), &all),
        (Some(untidy_page("/other")), &all),
        (Some(untidy_page("/a")), &[]),
    ] {
        let step = Step {
            before: before.map(Arc::new),
            ..load(untidy_page("/a"))
        };
        assert_eq!(messages(json!({}), step), expected);
    }
}

#[test]
fn a_defect_names_its_controls() {
    let button = |id: &str, name: &str| Control {
        id: id.into(),
        detail: Detail {
            bounds: [0, 0, 50, 20],
            ..Detail::default()
        },
        ..Control::new(Role::Button, name)
    };
    let unnamed = Control {
        short_id: Some("short".into()),
        ..button("long", "")
    };
    let page = Page {
        controls: vec![unnamed, button("save", "Save")],
        ..clean_page("/")
    };
    let found = occurrences(json!({}), load(page));
    assert_eq!(found.len(), 2, "{found:?}");
    assert_eq!(found[0].defect.message, "A button has no name: short");
    assert_eq!(found[0].subject, Subject::Page(vec!["long".into()]));
    let both = Subject::Page(vec!["long".into(), "save".into()]);
    assert_eq!(found[1].subject, both);
}

#[test]
fn a_rule_gets_the_keys_of_the_config_that_it_declares() {
    let mut step = load(Page {
        title: String::new(),
        ..clean_page("/")
    });
    step.activity.console.push(ConsoleEntry {
        kind: ConsoleKind::Exception,
        text: "boom".into(),
        own_origin: true,
        order: 1,
        while_leaving: false,
        stack: Vec::new(),
    });
    let untitled = "The page has no title";
    let thrown = "Uncaught boom";
    let own_option = json!([{ "name": "script", "options": { "ignoreConsole": [] } }]);
    for (config, expected) in [
        (json!({}), &[untitled, thrown][..]),
        (json!({ "a11y": false }), &[thrown]),
        (json!({ "ignoreConsole": ["boom"] }), &[untitled]),
        (
            json!({ "ignoreConsole": ["boom"], "plugins": own_option }),
            &[untitled, thrown],
        ),
    ] {
        assert_eq!(messages(config, step.clone()), expected);
    }
}

#[test]
fn a_review_gives_changes_with_their_controls() {
    let graph = |name: &str| -> Graph {
        let control = json!({ "id": name, "role": "button", "name": name, "family": name });
        let screen = json!({
            "id": "/", "context": "guest", "title": "", "way": [], "controls": [control],
        });
        let graph = json!({ "entry": "/", "depth": 1, "screens": [screen], "edges": [] });
        serde_json::from_value(graph).unwrap()
    };
    let judge = Loaded::new(json!({}), &[]).judge();
    let found = judge.review(&graph("Store"), &graph("Save"), Extent::Whole);
    let [(scout_model::finding::Occurrence { defect, .. }, sighting)] = &found[..] else {
        panic!("{found:?}");
    };
    let renamed = "The button \"Save\" on / was renamed to \"Store\"";
    assert_eq!(defect.message, renamed);
    assert_eq!(defect.nature, Nature::Change);
    assert_eq!(sighting.context, "guest");
    assert_eq!(sighting.controls, ["Store".into()]);
}

#[test]
fn a_step_keeps_the_promises_of_the_first_version() {
    let mut page = untidy_page("/");
    page.live.layout.images = vec![page.live.layout.images[0].clone(); 60];
    let mut step = load(page);
    for impact in ["minor", "moderate", "serious", "critical"] {
        step.annotations.axe.push(AxeViolation {
            rule: impact.into(),
            help: String::new(),
            impact: Some(impact.into()),
            targets: Vec::new(),
        });
    }
    let record = convert::step(&step);

    let axe: Vec<_> = record.axe.iter().map(|one| &one.rule).collect();
    assert_eq!(axe, ["serious", "critical"]);
    let measurements = &record.looks[0].page.measurements;
    assert_eq!(measurements.len(), 50);
    for (measurement, (kind, subject)) in measurements.iter().zip([
        ("sideways-scroll", "table.prices"),
        ("clipped-text", "Order #"),
        ("unnamed-image", "cat-#.png"),
    ]) {
        assert_eq!(measurement.kind, kind);
        assert_eq!(measurement.subject, subject);
    }
}

#[test]
fn each_failure_of_the_page_script_is_an_extra() {
    let mut step = load(clean_page("/"));
    step.activity.script_failures = vec!["one".into(), "two".into()];
    let extras = convert::step(&step).extras.into_iter();
    let extras: Vec<_> = extras.map(|one| [one.name, one.value]).collect();
    assert_eq!(
        extras,
        [["script-failure", "one"], ["script-failure", "two"]]
    );
}

#[test]
fn plugins_of_the_first_version_load_and_run() {
    let files = [
        ("scout/plugins/first-rule.wasm", FROZEN_RULE),
        ("scout/plugins/first-tool.wasm", FROZEN_TOOL),
        ("scout/plugins/first-fixture.wasm", FROZEN_FIXTURE),
    ];
    let loaded = Loaded::new(json!({}), &files);
    let plugins = loaded.registry.plugins.iter();
    let frozen: Vec<_> = plugins.filter(|plugin| plugin.path.is_some()).collect();
    assert_eq!(frozen.len(), 3);
    for plugin in frozen {
        let description = plugin.code.describe_afresh(&plugin.name).unwrap();
        assert_eq!(description, plugin.description);
    }

    let (_, note) = loaded.registry.fixture("note").unwrap();
    assert_eq!(note.generate(1, Some(100)).unwrap().len(), 100);

    let step = Step {
        new_text: vec!["Lorem ipsum".into()],
        ..load(clean_page("/"))
    };
    let found = loaded.judge().judge(&[Arc::new(step)]).occurrences;
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].defect.message, "Placeholder text is showing");
    assert_eq!(found[0].subject, Subject::Action);
}

#[test]
fn a_first_version_rule_is_treated_as_the_built_in_that_it_replaces() {
    let mut compared = 0;
    for plugin in &Loaded::new(json!({}), &[]).registry.plugins {
        if let Offers::Rule(info) = &plugin.description.offers
            && v1_0::had_oracle(&info.oracle)
        {
            assert_eq!(v1_0::rule_traits(&info.oracle), info.traits, "{info:?}");
            compared += 1;
        }
    }
    assert_eq!(compared, 11);
}

/// The two hashes are from a shard that Scout 0.1.0 wrote.
#[test]
fn fingerprints_are_those_that_stored_shards_hold() {
    let fingerprints = Loaded::new(json!({}), &[]).judge().fingerprints();
    assert_eq!(
        fingerprints[..2],
        [
            "a77029e6102b7bc465acdfa12aae64ff42800e01890c3438209d776e06f3ea78",
            "e8ba05f6f4be7a963e96b6add06fc34124cc8b7ac9e0f85ac3f67cbd260f6988",
        ]
    );
}
