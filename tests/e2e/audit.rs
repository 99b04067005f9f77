//! `audit_upload`, on apps that validate in different places.

use crate::harness::*;

/// What a careful app takes: a whole PDF of modest size, named as one.
fn is_sound(request: &Received) -> bool {
    request.line.ends_with(".pdf")
        && request.body.starts_with(b"%PDF")
        && request.body.ends_with(b"%%EOF\n")
        && request.body.len() < 1 << 20
}

fn audit(handler: &str, respond: fn(&Received) -> (u16, &'static str)) -> (String, Vec<String>) {
    let page = format!(
        "<button onclick='d.showModal()'>Open</button><dialog id=d aria-label=D><input type=file aria-label=Doc accept=.pdf onchange=\"{handler}\"><p id=out></p></dialog>"
    );
    let site = Site::serve(&[("/", &page)], move |request| {
        request
            .line
            .starts_with("POST")
            .then(|| respond(request))
            .and_then(|(status, text)| answer(status, &[], text))
    });
    let project = Project::on(site);
    let mut client = project.open();
    client.click("Open");
    let result = client.data("audit_upload", json!({}));
    lacks(&client.snapshot(), "scout-fixture");
    (
        strings(&result["probes"], "verdict")
            .join(" ")
            .replace("rejected-by-", ""),
        findings(&result),
    )
}

const SHOW_ANSWER: &str =
    "send(files)[0].then((r) => r.text()).then((text) => (out.textContent = text)); value = ''";
const SERVER_VERDICTS: &str =
    "accepted server server server server server accepted accepted accepted server accepted";

#[test]
fn validation_in_the_client() {
    let handler = "files[0].name.endsWith('.pdf') && files[0].size && files[0].size < 1e6 ? send(files) : (out.textContent = 'Only small PDFs')";
    let expected = "accepted client accepted accepted client client accepted accepted accepted client accepted";
    assert_eq!(audit(handler, |_| (200, "")), (expected.into(), vec![]));
}

#[test]
fn validation_on_the_server_with_a_4xx() {
    assert_eq!(
        audit(SHOW_ANSWER, |request| if is_sound(request) {
            (201, "Uploaded")
        } else {
            (415, "No")
        }),
        (SERVER_VERDICTS.into(), vec![])
    );
}

#[test]
fn validation_on_the_server_with_an_error_in_a_200() {
    assert_eq!(
        audit(SHOW_ANSWER, |request| (
            200,
            if is_sound(request) {
                "Uploaded"
            } else {
                "Error: not a PDF"
            }
        )),
        (SERVER_VERDICTS.into(), vec![])
    );
}

#[test]
fn an_answer_that_does_not_decide_is_not_guessed_at() {
    let (verdicts, found) = audit(SHOW_ANSWER, |request| {
        (200, if is_sound(request) { "Okey" } else { "Hmm" })
    });
    assert_eq!(
        (verdicts, found),
        (SERVER_VERDICTS.replace("server", "no-reaction"), vec![])
    );
}

#[test]
fn no_validation_at_all() {
    let (verdicts, found) = audit(
        "send(files); out.innerHTML = files[0].name + '<br>' + (files[0].size % 2 ? '1.5 kB' : '658 bytes')",
        |request| match request.body.len() {
            0 => (500, ""),
            1_000_000.. => (413, ""),
            _ => (200, ""),
        },
    );
    assert_eq!(
        verdicts,
        "accepted accepted accepted accepted server-error server accepted accepted accepted accepted accepted"
    );
    for expected in [
        "returned 500",
        "renders a file's name as markup",
        "took a .png file",
        "took a .exe file",
        "showed no message",
    ] {
        has(&found.concat(), expected);
    }
}

#[test]
fn from_and_element_need_no_tab_and_a_refused_valid_file_is_a_finding() {
    let project = Project::page(
        "<form method=post enctype=multipart/form-data action=/no><input name=t required aria-label=Title><input type=file name=f aria-label=Doc><button>Save</button></form>",
    );
    project.site.set("/no", "<p role=alert>Upload failed</p>");
    project.check(&[]);
    let result = project.call(
        "audit_upload",
        json!({ "from": "/", "element": "Doc", "submit": "Save", "probes": ["valid"] }),
    );
    assert_eq!(
        findings(&result),
        ["error upload: Upload \"Doc\" refused a valid file"]
    );
    let undecided = project.call(
        "audit_upload",
        json!({ "from": "/", "element": "Doc", "probes": ["valid"] }),
    );
    has(&undecided["probes"][0].to_string(), "does not decide");
}

#[test]
fn each_probe_starts_from_what_the_agent_typed() {
    let project = Project::page(
        "<input id=p type=password aria-label=Passphrase><input type=file aria-label=Attach onchange=\"post('/api/' + p.value, files[0])\">",
    );
    let mut client = project.open();
    client.text("browser_fill", json!({ "index": 1, "text": "sesame" }));
    client.data("audit_upload", json!({ "probes": ["valid"] }));
    assert_eq!(project.site.lines("POST"), ["POST /api/sesame"]);
}
