//! What a check reaches, and how it names it.

use crate::harness::*;

fn screens(project: &Project, flags: &[&str]) -> Vec<String> {
    let result = project.check(flags);
    assert_eq!(findings(&result), NONE);
    strings(&result["screens"], "")
}

#[test]
fn every_kind_of_control_is_walked() {
    let project = Project::pages(&[
        ("/frame", "<button onclick=\"hit('frame')\">Framed</button><script src=/hit.js></script>"),
        ("/far", "<button onclick=\"hit('cross-site')\">Far</button><script src=/hit.js></script>"),
        ("/hit.js", "var hit = (name) => fetch('/api/hit/' + name)"),
        ("/", "<script src=/hit.js></script><iframe title=a src=/frame></iframe><iframe title=b src=OTHER/far></iframe>
          <x-a id=host></x-a><script>host.attachShadow({ mode: 'closed' }).innerHTML = `<button onclick=\"hit('shadow')\">Shadow</button>`</script>
          <div id=plain>Plain</div><script>plain.addEventListener('click', () => hit('plain'))</script>
          <select aria-label=Size onchange='hit(value)'><option>s<option>m<option>l</select>
          <input type=checkbox aria-label=Tick onchange=\"hit('tick')\"><input type=range aria-label=Level oninput=\"hit('slide')\">
          <details><summary>More</summary><button onclick=\"hit('accordion')\">Inner</button></details>
          <a href=# onclick=\"event.preventDefault(); tab.hidden = false\">Tab</a><button id=tab hidden onclick=\"hit('tab')\">Tabbed</button>
          <input aria-label=City oninput='tip.hidden = false' onkeydown=\"if (event.key == 'Enter') tip.hidden = true\">
          <button id=tip hidden onclick=\"hit('suggestion')\">Paris</button>
          <p style=height:3000px></p><button onclick=\"hit('below')\">Below</button>
          <script>Array.prototype.toJSON = () => 'broken'; var Map = 1, Node = 2; document.title = '🙂'.slice(0, 1)</script>"),
    ]);
    project.configure(json!({ "origins": [project.site.other_origin()] }));
    assert_eq!(screens(&project, &[]), ["/"]);
    let hits = project.site.lines("GET /api/hit/");
    for name in
        "frame cross-site shadow plain m l tick slide accordion tab suggestion below".split(' ')
    {
        assert!(
            hits.contains(&format!("GET /api/hit/{name}")),
            "{name} is not in {hits:?}"
        );
    }
}

const APP: [(&str, &str); 7] = [
    ("/", "<nav><a href=/>Home</a> <a href=/help>Help</a></nav><a href=#part>Anchor</a> <a href=#/>Root</a> <a href=#/active>Active</a>
      <ul><li><a href=/orders/1>One</a><li><a href=/orders/2>Two</a></ul><a href=/?sort=name>Sort</a><p id=part></p>
      <button onclick='d.showModal()'>New</button><dialog id=d aria-label='New order'><button onclick='d.close()'>Close</button></dialog>
      <button onclick='m.hidden = false'>Open</button><div id=m role=menu aria-label=Tools hidden style=position:absolute><a role=menuitem href=/blog/a>Blog</a></div>
      <button onclick=\"setTimeout(() => (location = '/late'), 3000)\">Later</button><button disabled>Off</button>
      <a href=OTHER/>Away</a> <a href=/help?x target=_blank>Tab</a><time id=t></time><script>setInterval(() => (t.innerText = Date.now()), 500)</script>"),
    ("/orders/1", "<nav><a href=/>Home</a> <a href=/help>Help</a></nav>"),
    ("/orders/2", ""),
    ("/help", "<a href=/blog/b>Post</a>"),
    ("/late", ""),
    ("/blog/a", ""),
    ("/blog/b", ""),
];

#[test]
fn screens_are_named_without_their_data_and_can_be_read_back() {
    let project =
        Project::pages(&APP).with(json!({ "routes": ["/blog/:slug"], "seeds": ["/api/secret"] }));
    let expected = [
        "/",
        "/ [New order]",
        "/ [Tools]",
        "/#/active",
        "/#/active [New order]",
        "/#/active [Tools]",
        "/api/secret",
        "/blog/:slug",
        "/help",
        "/late",
        "/orders/:id",
    ];
    assert_eq!(screens(&project, &[]), expected);

    let graph = project.call("get_graph", json!({}));
    let unreachable: Vec<_> = graph["screens"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|screen| screen["reachable"] == false)
        .collect();
    assert_eq!(
        (&graph["entry"], strings(&json!(unreachable), "id")),
        (&json!("/"), vec!["/api/secret".into()])
    );
    let node = project.call("get_node", json!({ "id": "/" }));
    assert_eq!(
        node["actions"]
            .as_array()
            .unwrap()
            .iter()
            .find(|action| action["to"] == "/late")
            .unwrap()["delayed"],
        true
    );
    let path = project.call(
        "plan_path",
        json!({ "from": "/orders/:id", "to": "/blog/:slug" }),
    );
    assert_eq!(
        strings(&path["steps"], "action"),
        ["click /orders/:id.link:help@nav", "click /help.link:post"]
    );
    let reasons = &project.call("get_uncovered", json!({}))["reasons"];
    for (reason, element) in [
        ("disabled", "/.button:off"),
        ("external", "/.link:away"),
        ("repeat", "/.link:two"),
    ] {
        has(&reasons[reason].to_string(), element);
    }
    has(
        &project.call("get_graph", json!({ "limit": 2 }))["omitted"].to_string(),
        "pass offset 2",
    );
    let mut client = project.mcp();
    client.refused(
        "get_node",
        json!({ "id": "/order" }),
        "the nearest are /orders/:id",
    );
    client.refused(
        "plan_path",
        json!({ "to": "/api/secret" }),
        "no observed way",
    );
}

#[test]
fn the_run_is_the_same_at_any_concurrency_also_when_the_budget_runs_out() {
    let project = Project::pages(&APP);
    for budget in ["1000", "12"] {
        let [one, many] = ["1", "4"].map(|workers| {
            project.check(&["--concurrency", workers, "--max-steps", budget]);
            project.read(".scout/run.json")
        });
        assert_eq!(one, many);
        assert_eq!(one.contains("raise maxSteps"), budget == "12");
    }
}

#[test]
fn forms_get_values_that_pass_their_validation() {
    let project = Project::pages(&[
        ("/done", ""),
        ("/", "<form action=/done oninput='b.disabled = !checkValidity()'><input name=mail type=email required aria-label=a>
          <input name=code pattern='[A-Z]{2}-\\d{3,}' required aria-label=b><input name=n type=number min=5 max=9 required aria-label=c>
          <input name=day type=date min=2031-02-01 required aria-label=d><input name=zip aria-label=e><input name=long minlength=8 aria-label=f>
          <select name=s required aria-label=g><option><option>x</select><input name=ok type=checkbox required aria-label=h>
          <button id=b disabled>Go</button></form>"),
    ]);
    assert_eq!(screens(&project, &[]), ["/", "/done"]);
    assert_eq!(
        project.site.lines("GET /done"),
        [
            "GET /done?mail=scout%40example.com&code=AA-111&n=5&day=2031-02-01&zip=12345&long=scoutxxx&s=x&ok=on"
        ]
    );
}

#[test]
fn a_long_poll_is_waited_for_once() {
    let project = Project::page(
        "<script>fetch('/never')</script><button onclick='say(1)'>A</button><button onclick='say(2)'>B</button>",
    );
    let result = project.check(&[]);
    assert_eq!(
        (
            findings(&result),
            &result["summary"]["steps"],
            &result["notes"]
        ),
        (vec![], &json!(2), &json!([]))
    );
}

#[test]
fn the_page_sees_the_configured_time_zone_and_viewport() {
    let project = Project::page(
        "<script>fetch(`/api/seen?${new Date().getFullYear()}-${new Date().getHours()}-${innerWidth}`)</script>",
    );
    project.configure(json!({ "now": "2031-01-01T00:10:00Z", "timezone": "Asia/Tokyo", "viewport": { "width": 500 }, "clock": "real" }));
    project.check(&[]);
    assert_eq!(
        project.site.lines("GET /api/seen"),
        ["GET /api/seen?2031-9-500"]
    );
}

#[test]
fn the_full_browser_gives_the_same_map() {
    let project = Project::pages(&APP);
    let full = [
        "chromium",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ]
    .into_iter()
    .find_map(|name| which::which(name).ok());
    let ran = run(project
        .command(&["check", "--format", "json", "--depth", "0"])
        .env(
            "SCOUT_BROWSER",
            full.expect("the tests need a full browser"),
        ));
    assert_eq!(
        serde_json::from_str::<Value>(&ran.ok()).unwrap(),
        project.check(&["--depth", "0"])
    );
}

#[test]
fn a_screen_that_an_interval_builds_is_restored_for_each_control() {
    let project = Project::page(
        "<p id=later hidden><button onclick=\"fetch('/api/a'); say('a')\">A</button><button onclick=\"fetch('/api/b'); say('b')\">B</button></p>
         <script>let ticks = 0; setInterval(() => (later.hidden = ++ticks < 2), 1500)</script>",
    );
    assert_eq!(
        (project.findings(), project.site.lines("GET /api")),
        (vec![], vec!["GET /api/a".into(), "GET /api/b".into()])
    );
}

/// How often a check loads the page. It must find nothing, and make `api_call` and no other.
fn loads_to_check(page: &str, api_call: &str) -> usize {
    let project = Project::page(page);
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("GET /api"), [api_call]);
    project.site.lines("GET /").len() - 1
}

#[test]
fn a_step_is_undone_only_where_that_gives_the_same_page() {
    let page = |on_change: &str| {
        format!(
            "<label><input id=c type=checkbox onchange=\"{on_change}\"> Wrap</label><button onclick='d.showModal()'>Open</button><dialog id=d>Hello</dialog>
             <button onclick=\"fetch(`/api/${{c.checked}}-${{d.open}}-${{localStorage.length}}`)\">Report</button>"
        )
    };
    assert_eq!(loads_to_check(&page(""), "GET /api/false-false-0"), 2);
    assert_eq!(
        loads_to_check(&page("localStorage.touched = 1"), "GET /api/false-false-0"),
        3
    );
}

#[test]
fn a_dialog_is_opened_again_only_where_that_gives_the_same_page() {
    let page = |on_close: &str| {
        format!(
            "<button onclick='d.showModal()'>Open</button><dialog id=d aria-label=Note><input id=t aria-label=Text>
             <button onclick=\"d.close(); {on_close}\">Close</button><button onclick=\"d.close(); fetch('/api/' + t.value)\">Report</button></dialog>"
        )
    };
    assert_eq!(loads_to_check(&page(""), "GET /api/"), 3);
    assert_eq!(
        loads_to_check(&page("t.value = 'left over'"), "GET /api/"),
        4
    );
}

#[test]
fn the_apps_own_back_button_follows_the_way_and_a_scaled_frame_takes_clicks() {
    let back = "<button onclick='history.back()'>Back</button>";
    let frame = "<iframe title=Preview style='transform:scale(.5)' src=/inner></iframe>";
    let inner = "<div style=padding:60px><button onclick=\"fetch('/api/inner')\">Go</button></div>";
    let project = Project::pages(&[
        ("/", &format!("{back}<a href=/next>Next</a>{frame}")),
        ("/next", back),
        ("/inner", inner),
    ]);
    let result = project.check(&[]);
    assert_eq!(
        (findings(&result), &result["screens"]),
        (vec![], &json!(["/", "/next"]))
    );
    assert_eq!(
        project.call("get_node", json!({ "id": "/next" }))["actions"][0]["to"],
        "/"
    );
    assert_eq!(project.site.lines("GET /api/inner").len(), 1);
}
