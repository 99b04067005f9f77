//! A web server on loopback that serves a folder of `tests/apps` and remembers what it receives.
//!
//! `tests/apps/README.md` says which file answers which path, and lists the built-in routes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex};

use axum::body::Body;
use axum::extract::ws::WebSocket;
use axum::extract::{FromRequestParts, Request, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::response::Response;
use futures::{StreamExt, stream};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

use super::paths::app_file;
use super::process::NEVER;

/// What a page writes where it means [`Site::other_origin`].
const OTHER_ORIGIN: &str = "http://other-origin.invalid";
const ANY_ORIGIN: [(&str, &str); 1] = [("access-control-allow-origin", "*")];

#[derive(Clone, Debug)]
pub struct Received {
    /// `METHOD /path?query`
    pub line: String,
    pub cookie: String,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Received {
    /// Empty if it has no such header.
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }
}

type Backend = dyn Fn(&Received) -> Option<Response> + Send + Sync;

/// The files that a site serves.
struct Files {
    folder: PathBuf,
    /// The files that answer a path in place of what the folder has for it.
    replaced: HashMap<String, PathBuf>,
}

struct State {
    files: Mutex<Files>,
    backend: Box<Backend>,
    other_origin: String,
    received: Mutex<Vec<Received>>,
    arrival: Condvar,
}

pub struct Site {
    pub origin: String,
    state: Arc<State>,
    runtime: Mutex<Option<Runtime>>,
}

/// A loopback port that refuses connections, and that nothing else can take while this lives.
pub struct ClosedPort {
    pub origin: String,
    _socket: TcpSocket,
}

impl ClosedPort {
    pub fn reserve() -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        Self {
            origin: format!("http://{}", socket.local_addr().unwrap()),
            _socket: socket,
        }
    }
}

pub fn answer(status: u16, headers: &[(&str, &str)], body: &str) -> Response {
    let mut builder = Response::builder().status(status);
    for (name, value) in headers {
        builder = builder.header(*name, *value);
    }
    builder.body(body.to_owned().into()).unwrap()
}

/// An answer with no headers and no body.
pub fn status(code: u16) -> Response {
    answer(code, &[], "")
}

/// A page of `tests/apps`, for a backend to answer with.
pub fn page(name: &str) -> Response {
    let html = std::fs::read_to_string(app_file(name)).unwrap();
    answer(200, &[("content-type", "text/html")], &html)
}

impl Files {
    #[track_caller]
    fn of(app: &Path) -> Self {
        let path = app_file(app);
        if path.is_dir() {
            return Self {
                folder: path,
                replaced: HashMap::new(),
            };
        }
        Self {
            folder: path.parent().unwrap().into(),
            replaced: HashMap::from([("/".into(), path)]),
        }
    }

    fn find(&self, path: &str) -> Option<PathBuf> {
        if let Some(file) = self.replaced.get(path) {
            return Some(file.clone());
        }
        let found = ["", ".html", ".json", "/index.html"]
            .into_iter()
            .map(|ending| self.folder.join(format!(".{path}{ending}")))
            .find(|file| file.is_file());
        if found.is_none() && path == "/" {
            return Some(app_file("blank/index.html"));
        }
        found
    }
}

impl Site {
    #[track_caller]
    pub fn serve(
        app: &str,
        backend: impl Fn(&Received) -> Option<Response> + Send + Sync + 'static,
    ) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listen = || runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let own = listen();
        let other = listen();
        let origin = format!("http://{}", own.local_addr().unwrap());
        let state = Arc::new(State {
            files: Mutex::new(Files::of(app.as_ref())),
            backend: Box::new(backend),
            other_origin: format!("http://localhost:{}", other.local_addr().unwrap().port()),
            received: Mutex::default(),
            arrival: Condvar::new(),
        });
        for listener in [own, other] {
            let state = state.clone();
            let router = axum::Router::new().fallback(move |request| respond(state, request));
            runtime.spawn(axum::serve(listener, router).into_future());
        }
        Self {
            origin,
            state,
            runtime: Mutex::new(Some(runtime)),
        }
    }

    /// A second server with the same files and the same log. To a browser it is another site.
    pub fn other_origin(&self) -> &str {
        &self.state.other_origin
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn folder(&self) -> PathBuf {
        self.state.files.lock().unwrap().folder.clone()
    }

    /// Serves another app from now on, at the same address.
    #[track_caller]
    pub fn switch_to(&self, app: impl AsRef<Path>) {
        *self.state.files.lock().unwrap() = Files::of(app.as_ref());
    }

    /// Answers `path` with another file of the app's folder from now on.
    #[track_caller]
    pub fn replace(&self, path: &str, file: &str) {
        let file = app_file(self.folder().join(file));
        self.state
            .files
            .lock()
            .unwrap()
            .replaced
            .insert(path.into(), file);
    }

    /// The requests whose line begins with `start`, in the order of their arrival.
    pub fn received(&self, start: &str) -> Vec<Received> {
        let all = self.state.received.lock().unwrap();
        all.iter()
            .filter(|request| request.line.starts_with(start))
            .cloned()
            .collect()
    }

    pub fn lines(&self, start: &str) -> Vec<String> {
        self.received(start)
            .into_iter()
            .map(|request| request.line)
            .collect()
    }

    /// The bodies of the same requests, as text.
    pub fn bodies(&self, start: &str) -> Vec<String> {
        let text = |request: &Received| String::from_utf8_lossy(&request.body).into_owned();
        self.received(start).iter().map(text).collect()
    }

    pub fn forget(&self) {
        self.state.received.lock().unwrap().clear();
    }

    #[track_caller]
    pub fn await_request(&self, start: &str) {
        let is_missing =
            |all: &mut Vec<Received>| !all.iter().any(|request| request.line.starts_with(start));
        let received = self.state.received.lock().unwrap();
        let waited = self
            .state
            .arrival
            .wait_timeout_while(received, NEVER, is_missing);
        assert!(!waited.unwrap().1.timed_out(), "{start} never came");
    }

    /// Closes both servers and their connections.
    pub fn stop(&self) {
        if let Some(runtime) = self.runtime.lock().unwrap().take() {
            runtime.shutdown_background();
        }
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.stop();
    }
}

async fn respond(state: Arc<State>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    let cookie = parts.headers.get("cookie");
    let body = axum::body::to_bytes(body, usize::MAX).await;
    let received = Received {
        line: format!("{} {}", parts.method, parts.uri),
        cookie: cookie.map_or("", |cookie| cookie.to_str().unwrap()).into(),
        headers: parts.headers.clone(),
        body: body.unwrap_or_default().to_vec(),
    };
    state.received.lock().unwrap().push(received.clone());
    state.arrival.notify_all();

    let shared = state.clone();
    let from_backend = tokio::task::spawn_blocking(move || (shared.backend)(&received));
    if let Some(response) = from_backend.await.unwrap() {
        return response;
    }
    let file = state.files.lock().unwrap().find(parts.uri.path());
    match file {
        Some(file) => send_file(&file, &state.other_origin),
        None => built_in_route(parts).await,
    }
}

fn send_file(file: &Path, other_origin: &str) -> Response {
    let text = std::fs::read_to_string(file).unwrap();
    let kind = mime_guess::from_path(file).first_or_text_plain();
    answer(
        200,
        &[("content-type", kind.as_ref())],
        &text.replace(OTHER_ORIGIN, other_origin),
    )
}

async fn built_in_route(mut parts: Parts) -> Response {
    match parts.uri.path() {
        "/redirect" => answer(307, &[("location", parts.uri.query().unwrap())], ""),
        "/never" => std::future::pending().await,
        "/stream" => endless_stream(),
        "/socket" => {
            let upgrade = WebSocketUpgrade::from_request_parts(&mut parts, &()).await;
            upgrade.unwrap().on_upgrade(echo)
        }
        path if path.starts_with("/api/") => answer(200, &ANY_ORIGIN, "{}"),
        path => {
            let code = path.strip_prefix("/status/");
            answer(
                code.map_or(404, |code| code.parse().unwrap()),
                &ANY_ORIGIN,
                "",
            )
        }
    }
}

fn endless_stream() -> Response {
    let events = stream::iter([std::io::Result::Ok("data: 1\n\n")]).chain(stream::pending());
    Response::builder()
        .header("content-type", "text/event-stream")
        .body(Body::from_stream(events))
        .unwrap()
}

async fn echo(mut socket: WebSocket) {
    while let Some(Ok(message)) = socket.recv().await {
        _ = socket.send(message).await;
    }
}
