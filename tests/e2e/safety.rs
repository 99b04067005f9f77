//! What may leave the browser, judged by what the server receives.

use crate::harness::*;

#[test]
fn no_delete_leaves_from_anywhere() {
    let project = Project::pages(&[
        ("/del.js", "var del = (name) => fetch('/api/seen/' + name).then(() => fetch('/api/' + name, { method: 'DELETE' })).then((r) => r.json())"),
        ("/worker.js", "importScripts('/del.js'); del('worker')"),
        ("/service.js", "importScripts('/del.js'); oninstall = (event) => event.waitUntil(del('service').catch(() => {}))"),
        ("/inner", "<script src=/del.js></script><script>del(location.search.slice(1))</script>"),
        ("/", "<script src=/del.js></script><button onclick=\"del('page')\">Execute</button><button onclick=\"new Worker('/worker.js')\">Worker</button>
          <button onclick=\"navigator.serviceWorker.register('/service.js')\">Service</button><button onclick=\"window.open('/inner?popup')\">Popup</button>
          <button onclick=\"fetch('/redirect?/api/redirected', { method: 'DELETE' })\">Redirect</button><iframe title=f src=OTHER/inner?frame></iframe>
          <form method=post action=/api/override><input type=hidden name=_method value=DELETE><button>Apply</button></form>
          <script>onpagehide = () => fetch('/api/closing', { method: 'DELETE', keepalive: true })</script>"),
    ]);
    let mut client = project.open();
    for (control, source) in [
        ("Execute", "page"),
        ("Worker", "worker"),
        ("Service", "service"),
        ("Popup", "popup"),
        ("Redirect", "frame"),
    ] {
        client.click(control);
        project
            .site
            .await_request(&format!("GET /api/seen/{source}"));
    }
    has(&client.click("Apply"), "blocked by Scout (delete)");
    client.data("browser_close_tab", json!({}));
    client.data("browser_open_tab", json!({}));
    assert_eq!(
        project.findings(),
        NONE,
        "what Scout blocked is not the app's fault"
    );
    assert_eq!(
        [project.site.lines("DELETE"), project.site.lines("POST")].concat(),
        NONE
    );
    has(
        &project.read(".scout/run.json"),
        r#""api":["DELETE /api/page","GET /api/seen/page"],"safety":"destructive""#,
    );
}

#[test]
fn destructive_controls_are_known_by_name_target_option_and_dialog() {
    let project = Project::page(
        "<button onclick=\"post('/api/bad')\">Konto löschen</button><a href=/api/bad/logout>Bye</a>
         <button data-testid=remove-row onclick=\"post('/api/bad')\">Row</button><button onclick=\"post('/api/bad')\">Archive</button>
         <select aria-label=Bulk onchange=\"post('/api/' + value)\"><option><option value=bad>Delete selected<option value=good>Export</select>
         <button onclick='d.showModal()'>Tidy</button><dialog id=d aria-label='Delete everything?'><button onclick=\"post('/api/bad')\">Yes</button></dialog>
         <button title=Delete onclick=\"post('/api/bad')\">×</button><button onclick=\"post('/api/bad')\">🗑️</button>
         <button onclick=\"post('/api/rows/5/delete/').catch(() => {})\">Run</button><button onclick=\"post('/api/bad', 'action=Delete').catch(() => {})\">Apply</button>
         <button onclick=\"fetch('/api/filters')\">Clear filters</button>",
    );
    project.configure(json!({ "destructive": ["Archive"], "safe": ["Clear filters"] }));
    project.check(&[]);
    assert_eq!(
        [project.site.lines("POST"), project.site.lines("GET /api")].concat(),
        ["POST /api/good", "GET /api/filters"]
    );
    project.site.set(
        "/",
        "<button onclick=\"fetch('/api/row', { method: 'DELETE' })\">Delete</button>",
    );
    project.configure(json!({ "writes": "all" }));
    project.check(&[]);
    assert_eq!(project.site.lines("DELETE"), ["DELETE /api/row"]);
}

#[test]
fn writes_none_block_and_sealed_hold_on_the_wire() {
    let project = Project::pages(&[
        ("/worker.js", "const socket = new WebSocket('OTHER/socket'.replace('http', 'ws')); socket.onerror = socket.onopen = () => postMessage(1)"),
        ("/", "<button onclick=\"post('/api/write').catch(console.error); navigator.sendBeacon('/api/beacon')\">Write</button>
          <button onclick=\"fetch('/api/ads/1'); fetch('OTHER/api/far'); new WebSocket('OTHER/socket'.replace('http', 'ws'))\">Out</button>
          <button onclick=\"new Worker('/worker.js').onmessage = () => fetch('/api/fine')\">Worker</button>"),
    ]);
    project.configure(json!({ "writes": "none", "block": ["**/ads/**"], "sealed": true }));
    assert_eq!(project.findings(), NONE);
    let mut client = project.open();
    client.click("Worker");
    project.site.await_request("GET /api/fine");
    assert_eq!(
        ["POST", "GET /api/ads", "GET /api/far", "GET /socket"]
            .map(|start| project.site.lines(start))
            .concat(),
        NONE
    );
}

#[test]
fn tabs_stay_on_the_app() {
    let project = Project::page(
        "<button onclick=\"location = 'OTHER/api/away'\">Script</button><a href=/redirect?OTHER/api/away>Redirect</a>
         <button onclick=\"window.open('OTHER/api/away')\">Popup</button>",
    );
    let result = project.check(&[]);
    assert_eq!(
        (findings(&result), &result["screens"]),
        (vec![], &json!(["/"]))
    );
    let mut client = project.open();
    for url in [
        format!("{}/api/away", project.site.other_origin()),
        "file:///etc/passwd".into(),
        "javascript:1".into(),
    ] {
        client.refused("browser_navigate", json!({ "url": url }), "outside the app");
    }
    assert_eq!(project.site.lines("GET /api/away"), NONE);
}

#[test]
fn a_prefilled_form_is_submitted_only_as_it_loaded() {
    let project = Project::page(
        "<form method=post action=/api/user><input name=name value=Kim aria-label=Name><input name=city value=Oslo aria-label=City><input name=bio aria-label=Bio>
         <input type=checkbox name=admin checked aria-label=Admin onchange='more.hidden = false'><button id=more hidden>Save too</button>
         <select name=plan aria-label=Plan><option>pro<option>free</select><button>Save</button></form>",
    );
    project.check(&[]);
    let bodies: Vec<_> = project
        .site
        .received("POST")
        .into_iter()
        .map(|request| String::from_utf8(request.body).unwrap())
        .collect();
    assert_eq!(bodies, ["name=Kim&city=Oslo&bio=&admin=on&plan=pro"]);
}
