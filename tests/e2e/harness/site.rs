//! A web server on loopback that remembers what it receives.
//!
//! Besides its pages it has `/status/CODE`, `/redirect?URL`, `/never`, `/stream` and the WebSocket `/socket`.
//! Anything else under `/api/` gets `{}`.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex};

use axum::body::Body;
use axum::extract::{FromRequestParts, Request, WebSocketUpgrade};
use axum::response::Response;
use futures::StreamExt;

const HEAD: &str = "<!doctype html><html lang=en><meta charset=utf-8><title>Test</title><script>
    const post = (url, body) => fetch(url, { method: 'POST', body });
    const say = (text) => (document.querySelector('[role=status]').textContent = text);
    const send = (files) => [...files].map((file) => post('/api/files?' + encodeURIComponent(file.name), file));
    </script><body>";

#[derive(Clone, Debug)]
pub struct Received {
    /// `METHOD /path?query`
    pub line: String,
    pub cookie: String,
    pub body: Vec<u8>,
}

type Handler = dyn Fn(&Received) -> Option<Response> + Send + Sync;

#[derive(Default)]
struct State {
    pages: Mutex<HashMap<String, String>>,
    received: Mutex<Vec<Received>>,
    arrival: Condvar,
}

pub struct Site {
    pub origin: String,
    state: Arc<State>,
    runtime: Option<tokio::runtime::Runtime>,
}

pub fn answer(status: u16, headers: &[(&str, &str)], body: &str) -> Option<Response> {
    let builder = headers.iter().fold(
        Response::builder().status(status),
        |builder, (name, value)| builder.header(*name, *value),
    );
    builder.body(body.to_owned().into()).ok()
}

impl Site {
    /// `handler` may block, and answers first where it wants to.
    pub fn serve(
        pages: &[(&str, &str)],
        handler: impl Fn(&Received) -> Option<Response> + Send + Sync + 'static,
    ) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime
            .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
            .unwrap();
        let (origin, state) = (
            format!("http://{}", listener.local_addr().unwrap()),
            Arc::<State>::default(),
        );
        let (shared, handler): (_, Arc<Handler>) = (state.clone(), Arc::new(handler));
        let app = axum::Router::new()
            .fallback(move |request| respond(shared.clone(), handler.clone(), request));
        runtime.spawn(axum::serve(listener, app).into_future());
        let site = Self {
            origin,
            state,
            runtime: Some(runtime),
        };
        pages.iter().for_each(|(path, body)| site.set(path, body));
        site
    }

    /// The same server as another site. Pages get it in place of `OTHER`.
    pub fn other_origin(&self) -> String {
        self.origin.replace("127.0.0.1", "localhost")
    }

    pub fn set(&self, path: &str, body: &str) {
        self.state
            .pages
            .lock()
            .unwrap()
            .insert(path.into(), body.replace("OTHER", &self.other_origin()));
    }

    pub fn received(&self, start: &str) -> Vec<Received> {
        self.state
            .received
            .lock()
            .unwrap()
            .iter()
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

    pub fn forget(&self) {
        self.state.received.lock().unwrap().clear();
    }

    pub fn await_request(&self, start: &str) {
        let is_missing =
            |all: &mut Vec<Received>| !all.iter().any(|request| request.line.starts_with(start));
        let waited = self
            .state
            .arrival
            .wait_timeout_while(
                self.state.received.lock().unwrap(),
                super::NEVER,
                is_missing,
            )
            .unwrap()
            .1;
        assert!(!waited.timed_out(), "{start} never came");
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.runtime.take().unwrap().shutdown_background();
    }
}

async fn respond(state: Arc<State>, handler: Arc<Handler>, request: Request) -> Response {
    let (mut parts, body) = request.into_parts();
    let cookie = parts
        .headers
        .get("cookie")
        .map_or("", |cookie| cookie.to_str().unwrap())
        .to_owned();
    let body = axum::body::to_bytes(body, usize::MAX)
        .await
        .unwrap_or_default()
        .to_vec();
    let received = Received {
        line: format!("{} {}", parts.method, parts.uri),
        cookie,
        body,
    };
    state.received.lock().unwrap().push(received.clone());
    state.arrival.notify_all();
    if let Some(response) = tokio::task::spawn_blocking(move || handler(&received))
        .await
        .unwrap()
    {
        return response;
    }
    let (path, query) = (
        parts.uri.path().to_owned(),
        parts.uri.query().unwrap_or_default().to_owned(),
    );
    let page = state.pages.lock().unwrap().get(&path).cloned();
    let response = match (path.as_str(), page) {
        (_, Some(script)) if path.ends_with(".js") => {
            answer(200, &[("content-type", "text/javascript")], &script)
        }
        (_, Some(body)) => {
            let page = if body.starts_with("<!doctype") {
                body
            } else {
                format!("{HEAD}{body}<p role=status></p>")
            };
            answer(200, &[("content-type", "text/html")], &page)
        }
        ("/redirect", _) => answer(307, &[("location", &query)], ""),
        ("/never", _) => std::future::pending().await,
        ("/stream", _) => {
            let events = futures::stream::iter([std::io::Result::Ok("data: 1\n\n")])
                .chain(futures::stream::pending());
            Response::builder()
                .header("content-type", "text/event-stream")
                .body(Body::from_stream(events))
                .ok()
        }
        ("/socket", _) => Some(
            WebSocketUpgrade::from_request_parts(&mut parts, &())
                .await
                .unwrap()
                .on_upgrade(async |mut socket| {
                    while let Some(Ok(message)) = socket.recv().await {
                        _ = socket.send(message).await;
                    }
                }),
        ),
        _ if path.starts_with("/api/") => {
            answer(200, &[("access-control-allow-origin", "*")], "{}")
        }
        _ => answer(
            path.strip_prefix("/status/")
                .map_or(404, |code| code.parse().unwrap()),
            &[("access-control-allow-origin", "*")],
            "",
        ),
    };
    response.unwrap()
}
