//! Browsers that run elsewhere.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use crate::harness::*;

/// A browser that Scout did not start, and that can see neither the project nor a copy of it.
struct RemoteBrowser {
    process: Child,
    /// Its `ws://` address.
    socket: String,
}

impl RemoteBrowser {
    fn start() -> Self {
        Self::start_as("Remote")
    }

    fn start_as(user_agent: &str) -> Self {
        let mut process = Command::new("sh")
            .arg(app_file("machines/scripts/remote-browser.sh"))
            .arg(format!("--user-agent={user_agent}"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap());
        let socket = (&mut log)
            .lines()
            .find_map(|line| {
                Some(
                    line.ok()?
                        .strip_prefix("DevTools listening on ")?
                        .to_owned(),
                )
            })
            .unwrap();
        // The browser would block on a pipe that nobody reads.
        std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::sink()));
        Self { process, socket }
    }

    fn http_address(&self) -> String {
        format!("http://{}", self.socket.split('/').nth(2).unwrap())
    }

    fn assert_still_runs(&mut self) {
        let status = self.process.try_wait().unwrap();
        assert_eq!(status, None, "the browser is not Scout's to stop");
    }
}

impl Drop for RemoteBrowser {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn a_browser_elsewhere_gives_the_same_check() {
    let project = Project::app("machines/remote-browser");
    let mut browser = RemoteBrowser::start();
    let remote = project.check(&["--cdp", &browser.http_address()]);
    has(&findings(&remote).concat(), "Uncaught TypeError");
    assert_eq!(remote, project.check(&[]));
    assert_eq!(project.site.lines("DELETE"), NONE);
    browser.assert_still_runs();
}

#[test]
fn a_browser_elsewhere_is_sent_the_bytes_of_uploads() {
    let project = Project::app("machines/remote-browser");
    let mut browser = RemoteBrowser::start();
    let bytes: Vec<u8> = (0..7_000_000u32).map(|index| (index % 251) as u8).collect();
    let name = "履歴書.bin";
    project.write(name, &bytes);
    let mut client = Client::start(project.command(&["mcp", "--cdp", &browser.socket]));
    client.data("browser_open_tab", json!({ "task": "Testing" }));
    for (control, via) in [("Attach", "input"), ("Zone", "drop")] {
        project.site.forget();
        let number = client.find(control).to_string();
        let result = client.data("scout_upload", json!({ "ref": number, "filePath": name }));
        assert_eq!(result["via"], via);
        assert_eq!(result["files"][0]["name"], name);
        assert!(project.site.received("POST")[0].body == bytes, "{via}");
    }
    drop(client);
    browser.assert_still_runs();
}

#[test]
fn a_hosted_browser_is_reached_over_tls_by_name_and_its_token_is_never_shown() {
    let project = Project::app("machines/remote-browser");
    let browser = RemoteBrowser::start();
    let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
                   -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE";
    let mut openssl = Command::new("openssl");
    run(openssl
        .args(request.split(' '))
        .current_dir(project.path("")))
    .ok();
    let address = browser.http_address();
    let (_, port) = address.rsplit_once(':').unwrap();
    let mut proxy = Command::new("node")
        .arg(repository("tests/tools/tls-proxy.mjs"))
        .args(["key.pem", "cert.pem", port, "planted-token"])
        .current_dir(project.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(proxy.stdout.take().unwrap()).lines();
    let host = format!("localhost:{}", lines.next().unwrap().unwrap());
    let check = |address: &str| {
        let mut command = project.command(&["check", "-vv", "--format", "json", "--cdp", address]);
        let ran = run(command.env("SSL_CERT_FILE", project.path("cert.pem")));
        lacks(&format!("{}{}", ran.out, ran.err), "planted-");
        ran
    };

    let expected = project.findings();
    let (_, path) = browser.socket.split_once(port).unwrap();
    for address in [format!("https://{host}"), format!("wss://{host}{path}")] {
        let result = check(&format!("{address}?token=planted-token")).result();
        assert_eq!(findings(&result), expected);
    }
    for file in files_under(&project.path(".scout")) {
        lacks(
            &String::from_utf8_lossy(&std::fs::read(file).unwrap()),
            "planted-",
        );
    }
    check(&format!("https://{host}?token=planted-wrong")).could_not_run("it answered 401");
    let untrusted = format!("https://{host}?token=planted-token");
    project
        .scout(&["check", "--cdp", &untrusted])
        .could_not_run("certificate");
    drop(proxy.stdin.take());
    proxy.wait().unwrap();
}

#[test]
fn a_pool_shares_one_check_and_survives_the_loss_of_a_browser() {
    let lasting = RemoteBrowser::start_as("Lasting");
    let doomed = RemoteBrowser::start_as("Doomed");
    let pool = [
        "--cdp",
        &lasting.http_address(),
        "--cdp",
        &doomed.http_address(),
    ]
    .map(String::from);
    let pool = pool.each_ref().map(String::as_str);
    let to_end = Arc::new(Mutex::new(None::<RemoteBrowser>));
    let slot = to_end.clone();
    let project = Project::with_backend("affected/pages", move |request| {
        if request.header("user-agent") == "Doomed" {
            slot.lock().unwrap().take();
        }
        None
    });
    let alone = project.check(&[]);

    project.site.forget();
    assert_eq!(project.check(&pool), alone);
    for name in ["Lasting", "Doomed"] {
        let requests = project.site.received("GET");
        assert!(
            requests.iter().any(|one| one.header("user-agent") == name),
            "{name}"
        );
    }

    *to_end.lock().unwrap() = Some(doomed);
    // It is lost in the middle of the first of these, and before the second.
    for _ in 0..2 {
        let mut result = project.check(&pool);
        has(
            &result["notes"].to_string(),
            &format!("{} was lost or could not be reached", pool[3]),
        );
        result["notes"] = alone["notes"].clone();
        assert_eq!(result, alone);
    }
}
