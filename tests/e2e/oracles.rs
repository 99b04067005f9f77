//! Each oracle, with a broken page and its clean twin.

use crate::harness::*;

#[track_caller]
fn twins(broken: &str, expected: &[&str], clean: &str) {
    assert_eq!(Project::page(broken).findings(), expected);
    assert_eq!(Project::page(clean).findings(), NONE);
}

#[test]
fn script() {
    twins(
        "<button onclick='null.x'>A</button><button onclick=\"Promise.reject(new Error('late'))\">B</button>
         <button onclick=\"console.error('bad %s at', 'thing', location.origin, Date.now())\">C</button>",
        &[
            "error script: Uncaught TypeError: Cannot read properties of null (reading 'x')",
            "error script: Unhandled rejection: Error: late",
            "error script: console.error: bad thing at http://127.0.0.1 <id>",
        ],
        "<button onclick=\"Promise.reject(new Error('late')).catch(() => say('Handled')); console.warn('fine')\">B</button>",
    );
}

#[test]
fn network_and_its_echo_are_one_finding() {
    twins(
        "<button onclick=\"fetch('/status/500').then((r) => { console.error('Could not load'); return r.json() })\">A</button>
         <img alt=Logo src=/logo.png><button onclick=\"fetch('OTHER/status/503')\">B</button>",
        &["error network: GET /logo.png returned 404", "error network: GET /status/:id returned 500", "warning network: GET //localhost/status/:id returned 503"],
        "<link rel=icon href=/favicon.ico><a href=/status/204>Nothing</a><button onclick=\"fetch('/status/204')\">A</button>
         <button onclick=\"const stop = new AbortController(); fetch('/never', stop).catch(() => {}); stop.abort()\">B</button>
         <form onsubmit=\"post('/status/422'); b.disabled = true; return false\"><input aria-label=Name><button id=b>Save</button></form>",
    );
}

#[test]
fn expected_answers_and_messages_can_be_allowed() {
    let project = Project::page(
        "<script>console.error('known noise'); fetch('/status/401'); fetch('/gone')</script>",
    );
    assert_eq!(project.findings().len(), 3);
    assert_eq!(
        project
            .with(json!({ "allow4xx": [401, "GET /gone"], "ignoreConsole": ["noise"] }))
            .findings(),
        NONE
    );
}

#[test]
fn dead_control() {
    twins(
        "<button>Nothing</button><p id=spinner>*</p><script>(function spin(time) { spinner.style.rotate = time + 'deg'; requestAnimationFrame(spin) })()</script>",
        &["warning dead-control: The button \"Nothing\" does nothing"],
        "<button onclick=\"navigator.clipboard.writeText('x')\">Copy</button><button onclick='f.click()'>Choose</button>
         <input id=f type=file hidden><button onclick=\"localStorage.x = 1\">Keep</button><button onclick='t.focus()'>Focus</button>
         <input id=t aria-label=Text><button role=tab aria-selected=true>Tab</button><a href=/>Here</a>
         <button onclick=\"alert('Hi')\">Alert</button><button onclick=\"confirm('Sure?')\">Ask</button>
         <button onclick=\"window.open('/api/x')\">Popup</button><a href=/api/file download>Download</a>
         <button onclick=\"Object.assign(document.createElement('a'), { href: 'data:,x', download: 'x.txt' }).click()\">Export</button>
         <button onclick='Notification.requestPermission()'>Notify</button><button onclick='navigator.geolocation.getCurrentPosition(() => {})'>Locate</button>
         <p><span onclick='u.focus()' style='position:absolute;pointer-events:none'>User</span><input id=u aria-label=User></p>
         <button onclick='scrollTo(0, 500)'>Down</button><button onclick=\"t.value = 'x'\">Set</button><p style=height:2000px>",
    );
}

#[test]
fn a_banner_is_named_once_and_what_it_covered_is_walked_after_it() {
    let project = Project::page(
        "<button onclick=\"post('/api/a'); disabled = true\">A</button><button onclick=\"say('b')\">B</button>
         <div id=cookies style='position:fixed;inset:0;background:#eee'>Cookies <button style=margin:200px onclick='cookies.remove()'>OK</button></div>",
    );
    assert_eq!(
        project.findings(),
        ["error dead-control: A click cannot land: div#cookies \"Cookies OK\" covers the control"]
    );
    assert!(!project.site.lines("POST /api/a").is_empty());
}

#[test]
fn a_popover_may_cover_what_it_hides_from_screen_readers() {
    let page = |attribute| {
        format!(
            "<main {attribute}><button onclick='say(1)'>Save</button></main><ul role=listbox style='position:fixed;inset:0;margin:0'></ul>"
        )
    };
    twins(
        &page(""),
        &["error dead-control: A click cannot land: ul covers the control"],
        &page("aria-hidden=true"),
    );
}

#[test]
fn layout() {
    twins(
        "<button onclick='say(1)'>First</button><button onclick='say(2)' style='margin-left:-22px'>Other</button>
         <p style='width:60px;overflow:hidden;white-space:nowrap'>A long sentence that is cut</p><div id=wide style='width:3000px'>Wide</div>",
        &[
            "warning layout: The button \"First\" overlaps the button \"Other\"",
            "warning layout: The page scrolls sideways, because of div#wide",
            "warning layout: The text \"A long sentence that is cut\" is cut off with no ellipsis",
        ],
        "<a href=#main style='position:absolute;left:-999px'>Skip</a>
         <header style='position:sticky;top:0;height:300px;background:#fff'><button onclick='say(1)'>Menu</button></header>
         <label style=position:relative><input type=checkbox style='position:absolute;opacity:0'><span>Styled</span></label>
         <p style='width:60px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis'>A long sentence that is cut</p>
         <span style='position:absolute;width:1px;height:1px;overflow:hidden'>For screen readers</span>
         <input aria-label=Search style=width:300px><button onclick='say(2)' aria-label=Go style=margin-left:-30px>›</button>
         <div style='height:30px;overflow:auto'><p style=height:40px></p><button onclick='say(3)'>Scrolled</button></div>
         <p id=main style=height:2000px></p><button onclick='say(4)'>Far below</button>",
    );
}

#[test]
fn a11y() {
    twins(
        "<!doctype html><button class=menu onclick='hidden = true'><svg width=9 height=9></svg></button><img src=\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>\">",
        &[
            "warning a11y: A button has no name: button:menu",
            "warning a11y: An image has no alt text: an inline image",
            "warning a11y: The page has no lang attribute",
            "warning a11y: The page has no title",
        ],
        "<style>.next::after { content: 'Next' }</style><button class=next onclick='say(1)'></button>
         <button onclick='say(2)'><svg width=9 height=9><title>Close</title></svg></button><input placeholder=Search>",
    );
}

#[test]
fn axe_runs_where_the_project_has_it() {
    let project = Project::page("<main><h1>Title</h1><p style='color:#eee'>Faint text</p></main>");
    assert_eq!(project.findings(), NONE);
    let axe = "node_modules/axe-core/axe.min.js";
    project.write(
        axe,
        std::fs::read(repository("tests/tools").join(axe)).unwrap(),
    );
    has(&project.findings().concat(), "(axe: color-contrast)");
    assert_eq!(findings(&project.check(&["--no-a11y"])), NONE);
}

#[test]
fn upload() {
    twins(
        "<input type=file aria-label=Photo accept=image/* onchange='send(files)'><input type=file aria-label=Any onchange=\"post('/status/500', files[0])\">
         <form method=post enctype=multipart/form-data action=/api/later><input type=file name=f aria-label=Later accept=.csv><button>Save</button></form>",
        &[
            "error upload: Upload \"Any\": POST /status/:id returned 500",
            "warning upload: Upload \"Later\" took a .pdf file, though it accepts only .csv",
            "warning upload: Upload \"Photo\" took a .pdf file, though it accepts only image/*",
        ],
        "<input type=file aria-label=Photo accept=image/* onchange=\"files[0].type == 'image/png' ? send(files) : say('Images only')\">
         <input type=file aria-label=Sheet accept=.csv onchange=\"post(files[0].type == 'text/csv' ? '/api/ok' : '/status/415', files[0])\">",
    );
}

#[test]
fn false_success() {
    let page = |text: &str| {
        format!(
            "<button onclick=\"disabled = true; post('/status/500').then(() => say('{text}'))\">Save</button>"
        )
    };
    let failure = "error network: POST /status/:id returned 500";
    assert_eq!(
        Project::page(&page("Saved at 10:42")).findings(),
        [
            "error false-success: The page says \"Saved at #:#\" though POST /status/:id failed",
            failure
        ]
    );
    assert_eq!(Project::page(&page("Not saved")).findings(), [failure]);
}

#[test]
fn double_submit() {
    let broken = "<button onclick=\"post('/api/orders', '1')\">Order</button>";
    twins(
        broken,
        &["warning double-submit: A double click on the button \"Order\" sends POST /api/orders twice"],
        "<button onclick=\"setTimeout(() => (disabled = true)); post('/api/orders').then(() => (disabled = false))\">Order</button>
         <button onclick=\"post('/api/graphql', JSON.stringify({ query: '{ a }' }))\">Query</button>",
    );
    assert_eq!(
        Project::page(broken)
            .with(json!({ "probes": false }))
            .findings(),
        NONE
    );

    // A button that is disabled until the answer is spared the probe, and one that is disabled only briefly is not.
    let guarded = Project::page(
        "<button onclick=\"disabled = true; post('/api/orders').then(() => (disabled = false))\">Order</button>",
    );
    assert_eq!(
        (guarded.findings(), guarded.site.lines("POST").len()),
        (vec![], 1)
    );
    guarded.site.set("/", "<button onclick=\"disabled = true; setTimeout(() => (disabled = false), 90); post('/api/orders')\">Order</button>");
    has(&guarded.findings().concat(), "sends POST /api/orders twice");
}

#[test]
fn early_timers_invent_no_failure() {
    let project = Project::pages(&[
        ("/worker.js", "onmessage = () => setTimeout(() => postMessage(1), 100)"),
        ("/", "<script>
            const race = (start) => { const limit = setTimeout(() => console.error('timed out'), 3000); start(() => (clearTimeout(limit), say('Done'))) };
            const socket = new WebSocket('ws://' + location.host + '/socket'), worker = new Worker('/worker.js');
            new EventSource('/stream'); fetch('/stream').then((r) => r.body.getReader().read());
          </script><i style='display:inline-block;animation:spin 1s infinite'>*</i><style>@keyframes spin { to { rotate: 1turn } }</style>
          <button onclick='race((done) => { worker.onmessage = done; worker.postMessage(1) })'>Worker</button>
          <button onclick='race((done) => { socket.onmessage = done; socket.send(1) })'>Socket</button>
          <button onclick=\"race((done) => (indexedDB.open('db').onsuccess = done))\">Database</button>
          <button onclick='race((done) => scheduler.postTask(done, { delay: 300 }))'>Untracked</button>
          <button onclick=\"setInterval(() => fetch('/api/poll'), 2000)\">Poll</button>"),
    ]);
    let result = project.check(&[]);
    assert_eq!((findings(&result), &result["notes"]), (vec![], &json!([])));
    assert_eq!(project.site.lines("GET /api/poll").len(), 1);
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_fails_nothing() {
    let first = std::sync::atomic::AtomicBool::new(true);
    let once = move |request: &Received| {
        answer(500, &[], "").filter(|_| {
            request.line == "GET /api/a" && first.swap(false, std::sync::atomic::Ordering::SeqCst)
        })
    };
    let result = Project::on(Site::serve(
        &[("/", "<button onclick=\"fetch('/api/a')\">Load</button>")],
        once,
    ))
    .check(&[]);
    assert_eq!(
        (findings(&result), &result["flaky"]),
        (
            vec![],
            &json!(["click /.button:load (GET /api/a returned 500)"])
        )
    );
}

#[test]
fn exit_codes_and_reports_keep_page_text_as_text() {
    let project = Project::page(
        "<button onclick=\"console.error('<b>`x`</b> \\x1b[31m]]> [a](b)')\">Go</button><button>Dead</button>",
    );
    let ran = project.scout(&["check"]);
    assert_eq!(ran.code, 1);
    has(
        &ran.out,
        "error [script] console.error: <b>`x`</b>  [31m]]> [a](b)",
    );
    has(
        &project.read(".scout/report.md"),
        "`` console.error: <b>`x`</b>  [31m]]> [a](b) ``",
    );
    has(&project.read(".scout/junit.xml"), "&lt;b&gt;");
    let sarif: Value = serde_json::from_str(&project.read(".scout/report.sarif")).unwrap();
    assert_eq!(
        strings(&sarif["runs"][0]["results"], "level"),
        ["error", "warning"]
    );
    project.site.set("/", "<button>Dead</button>");
    assert_eq!(
        [&["check"][..], &["check", "--fail-on", "warning"]]
            .map(|arguments| project.scout(arguments).code),
        [0, 1]
    );
}

#[test]
fn an_action_that_uses_up_its_control_keeps_its_edge_and_is_listed_as_flaky() {
    let is_used = std::sync::atomic::AtomicBool::new(false);
    let project = Project::on(Site::serve(
        &[(
            "/",
            "<button onclick=\"fetch('/api/approve').then(() => null.x)\">Approve</button>",
        )],
        move |request| match is_used.fetch_or(
            request.line == "GET /api/approve",
            std::sync::atomic::Ordering::SeqCst,
        ) {
            true => answer(
                200,
                &[("content-type", "text/html")],
                "<!doctype html><html lang=en><title>Done</title>",
            ),
            false => None,
        },
    ));
    let result = project.check(&[]);
    assert_eq!(
        (findings(&result), &result["flaky"]),
        (
            vec![],
            &json!([
                "click /.button:approve (Unhandled rejection: TypeError: Cannot read properties of null (reading 'x'))"
            ])
        )
    );
    assert_eq!(result["summary"]["edges"], 1);
}

#[test]
fn events_carry_the_time_of_the_clock_that_was_moved() {
    let project = Project::page(
        "<button id=b>Next</button><script>setTimeout(() => {
         const attached = performance.now(); b.onclick = (event) => event.timeStamp >= attached && say('Done') }, 800)</script>",
    );
    assert_eq!(project.findings(), NONE);
}

#[test]
fn a_loop_of_frames_is_the_steps_only_if_it_draws() {
    let looping = |work: &str| {
        format!(
            "<button onclick='wanted = true'>Go</button><script>let [wanted, last] = [false, 0];
            (function frame(time) {{ requestAnimationFrame(frame); {work} }})(0)</script>"
        )
    };
    twins(
        &looping("if (time - last > 2000) post('/api/beat', (last = time))"),
        &["warning dead-control: The button \"Go\" does nothing"],
        &looping("if (wanted && !last++) say('Done')"),
    );
}

#[test]
fn what_waits_for_a_rendered_frame_is_part_of_the_step() {
    let project = Project::page(
        "<style>@keyframes fade { to { opacity: 0 } }</style><p id=p>Text</p><script>const hit = (name) => () => fetch('/api/' + name)</script>
         <button onclick=\"p.onanimationend = hit('animation'); p.style.animation = 'fade .4s'\">A</button>
         <button onclick=\"new IntersectionObserver(hit('intersection')).observe(p)\">B</button>
         <button onclick=\"new ResizeObserver(hit('resize')).observe(p)\">C</button>
         <button onclick=\"document.startViewTransition(() => say('New')).finished.then(hit('transition'))\">D</button>",
    );
    assert_eq!(project.findings(), NONE);
    let expected = ["animation", "intersection", "resize", "transition"]
        .map(|name| format!("GET /api/{name}"));
    assert_eq!(project.site.lines("GET /api"), expected);
    let broken =
        Project::page("<button onclick='document.startViewTransition(() => null.x)'>Next</button>");
    has(
        &broken.findings().concat(),
        "TypeError: Cannot read properties of null",
    );
}

#[test]
fn a_transition_between_documents_takes_no_click_and_raises_nothing() {
    // There is a transition only from a page that has been rendered, which the observer makes Scout wait for.
    let page = |body| {
        format!(
            "<style>@view-transition {{ navigation: auto }}</style>{body}<script>new ResizeObserver(() => {{}}).observe(document.body)</script>"
        )
    };
    // The dead button's finding is confirmed by the whole way, and not by loading its page.
    let (entry, next) = (
        page("<a href=/next>Next</a>"),
        page("<button>Dead</button>"),
    );
    let result = Project::pages(&[("/", &entry), ("/next", &next)]).check(&[]);
    assert_eq!(
        findings(&result),
        ["warning dead-control: The button \"Dead\" does nothing"]
    );
    assert_eq!(result["flaky"], json!([]));
}

#[test]
fn a_probes_failure_counts_only_if_it_repeats() {
    let has_failed = std::sync::atomic::AtomicBool::new(false);
    let page = "<input type=file aria-label=Attach accept=.pdf onchange='send(files)'>";
    let project = Project::on(Site::serve(&[("/", page)], move |request| {
        let is_wrong = request.line.starts_with("POST") && !request.line.ends_with(".pdf");
        let fails = is_wrong && !has_failed.swap(true, std::sync::atomic::Ordering::SeqCst);
        answer(if fails { 500 } else { 415 }, &[], "").filter(|_| is_wrong)
    }));
    assert_eq!(project.findings(), NONE);
}

#[test]
fn an_error_after_a_write_that_cannot_be_made_twice_counts() {
    let is_taken = std::sync::atomic::AtomicBool::new(false);
    let page = "<button onclick=\"disabled = true; post('/api/teams').then((answer) => answer.ok && null.x)\">Create</button>";
    let project = Project::on(Site::serve(&[("/", page)], move |request| {
        answer(409, &[], "").filter(|_| {
            request.line == "POST /api/teams"
                && is_taken.swap(true, std::sync::atomic::Ordering::SeqCst)
        })
    }));
    assert_eq!(
        project.findings(),
        [
            "error script: Unhandled rejection: TypeError: Cannot read properties of null (reading 'x')"
        ]
    );
}

#[test]
fn a_brief_message_is_read_and_analytics_are_not_what_it_speaks_of() {
    let page = |writes| {
        format!(
            "<button onclick=\"disabled = true; Promise.all([{writes}]).then(() => (say('Saved'), setTimeout(say, 600, '')))\">Save</button>"
        )
    };
    let project = Project::page(&page("post('/lost'), post('/api/track')"))
        .with(json!({ "allow4xx": [404] }));
    assert_eq!(
        project.findings(),
        ["error false-success: The page says \"Saved\" though POST /lost failed"]
    );
    project.site.set("/", &page("post('/analytics')"));
    assert_eq!(project.findings(), NONE);
}

#[test]
fn a_polite_refusal_is_not_taken_for_an_upload() {
    let page = |text| {
        format!(
            "<input type=file aria-label=Photo accept=.png onchange=\"send(files); say('{text}')\">"
        )
    };
    twins(
        &page("Uploaded. Only you can see it."),
        &["warning upload: Upload \"Photo\" took a .pdf file, though it accepts only .png"],
        &page("Please choose a PNG image."),
    );
}
