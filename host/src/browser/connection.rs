//! One ordered stream of commands, replies and events. An event is handled before any later reply is delivered.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use chromiumoxide::error::CdpError;
use chromiumoxide::types::{EventMessage, Message, MethodId};
use chromiumoxide::{Command, Method};
use futures::StreamExt;
use parking_lot::Mutex;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::unix::pipe;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::framing::{Framer, repair};
use super::router::Router;
use crate::refusal;

/// Far past what any command takes, unless the page is stuck.
const DEADLINE: Duration = Duration::from_secs(12);

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Session(pub Option<Arc<str>>);

impl Session {
    pub const BROWSER: Self = Self(None);
}

/// Why a command has no result.
#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    /// The document went away, usually by navigating.
    Gone,
    Crashed,
    Hung,
    BrowserGone,
    Refused(String),
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Gone => "the page navigated away or closed\nhint: take a new snapshot",
            Self::Crashed => "the page crashed\nhint: open a new tab",
            Self::Hung => "the page stopped responding\nhint: look for an endless loop in the app, and open a new tab",
            Self::BrowserGone => {
                "the browser exited\nhint: try again; Scout starts a new one, in which tabs have to be opened again"
            }
            Self::Refused(reason) => reason,
        })
    }
}

impl std::error::Error for Fault {}

pub fn fault_of(error: &anyhow::Error) -> Option<&Fault> {
    error.downcast_ref()
}

type Reply = Result<Box<RawValue>, Fault>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outgoing {
    id: u64,
    method: MethodId,
    #[serde(skip_serializing_if = "crate::model::is_default")]
    session_id: Session,
    params: Box<RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming<'a> {
    id: Option<u64>,
    method: Option<&'a str>,
    #[serde(default)]
    session_id: Session,
    #[serde(borrow, alias = "result")]
    params: Option<&'a RawValue>,
    error: Option<chromiumoxide::types::Error>,
}

#[derive(Default)]
struct Waiting {
    last_id: u64,
    replies: HashMap<u64, (Session, oneshot::Sender<Reply>)>,
}

#[derive(Clone)]
pub struct Cdp {
    outbox: mpsc::UnboundedSender<Outgoing>,
    waiting: Arc<Mutex<Waiting>>,
    closed: CancellationToken,
}

/// A command that has been sent. Dropping this ignores its reply.
pub struct Sent(oneshot::Receiver<Reply>);

impl Cdp {
    fn new() -> (Self, mpsc::UnboundedReceiver<Outgoing>) {
        let (outbox, commands) = mpsc::unbounded_channel();
        (
            Self {
                outbox,
                waiting: Arc::default(),
                closed: CancellationToken::new(),
            },
            commands,
        )
    }

    pub fn over_pipes(
        (mut writer, mut reader): (pipe::Sender, pipe::Receiver),
        router: Arc<Router>,
    ) -> Self {
        let (cdp, mut commands) = Self::new();
        let write = async move {
            let mut batch = Vec::new();
            while commands.recv_many(&mut batch, 64).await > 0 {
                let framed = batch
                    .drain(..)
                    .map(|command| serde_json::to_string(&command).unwrap_or_default() + "\0");
                writer
                    .write_all(framed.collect::<String>().as_bytes())
                    .await?;
            }
            std::io::Result::Ok(())
        };
        let (handle, handler) = (cdp.clone(), router.clone());
        let read = async move {
            let (mut framer, mut buffer) = (Framer::default(), vec![0; 1 << 16]);
            while let Ok(length @ 1..) = reader.read(&mut buffer).await {
                framer.feed(&buffer[..length], |message| {
                    handle.receive(message, &handler)
                });
            }
        };
        cdp.run(router, async {
            tokio::select! { _ = write => {}, () = read => {} }
        })
    }

    pub async fn over_socket(address: &str, router: Arc<Router>) -> Result<Self> {
        let unreachable = |cause: String| refusal!("cannot reach the browser at {address}: {cause}"; "start it with --remote-debugging-port, and pass its http:// or ws:// address as --cdp");
        let connect = async {
            anyhow::Ok(
                chromiumoxide::Connection::<SocketEvent>::connect(socket_address(address).await?)
                    .await?,
            )
        };
        let connected = tokio::time::timeout(DEADLINE, connect)
            .await
            .map_err(|_| unreachable("no answer".into()))?;
        let mut socket = connected.map_err(|error| unreachable(error.root_cause().to_string()))?;
        let (cdp, mut commands) = Self::new();
        let (handle, handler) = (cdp.clone(), router.clone());
        Ok(cdp.run(router, async move {
            loop {
                tokio::select! {
                    // The connection numbers commands from 0 in the order in which they are submitted, as `send` does.
                    Some(Outgoing { method, session_id, params, .. }) = commands.recv() => {
                        let params = serde_json::from_str(params.get()).unwrap_or_default();
                        _ = socket.submit_command(method, session_id.0.map(|id| id.to_string().into()), params);
                    }
                    message = socket.next() => match message {
                        Some(Ok(Message::Event(event))) => handler.handle(&handle, &event.session_id, &event.method, &event.params.to_string()),
                        Some(Ok(Message::Response(reply))) => {
                            let text = serde_json::json!({ "id": reply.id, "result": reply.result, "error": reply.error.map(|error| serde_json::json!({ "code": error.code, "message": error.message })) });
                            handle.receive(&text.to_string(), &handler);
                        }
                        Some(Err(CdpError::InvalidMessage(text, _))) => handle.receive(&repair(text.as_bytes()), &handler),
                        _ => break,
                    }
                }
            }
        }))
    }

    fn run(
        self,
        router: Arc<Router>,
        transport: impl Future<Output = ()> + Send + 'static,
    ) -> Self {
        let cdp = self.clone();
        tokio::spawn(async move {
            cdp.closed.run_until_cancelled(transport).await;
            cdp.close();
            router.browser_gone();
        });
        self
    }

    /// Sends at once, so that commands whose replies are awaited later travel together.
    pub fn send<C: Command>(&self, session: &Session, command: &C) -> Sent {
        let (sender, receiver) = oneshot::channel();
        let mut waiting = self.waiting.lock();
        if let (true, Ok(params)) = (self.is_open(), serde_json::value::to_raw_value(command)) {
            let id = waiting.last_id;
            waiting.last_id += 1;
            waiting.replies.insert(id, (session.clone(), sender));
            tracing::trace!("→ {id} {}", command.identifier());
            _ = self.outbox.send(Outgoing {
                id,
                method: command.identifier(),
                session_id: session.clone(),
                params,
            });
        }
        Sent(receiver)
    }

    fn receive(&self, text: &str, router: &Router) {
        let Ok(Incoming {
            id,
            method,
            session_id,
            params,
            error,
        }) = serde_json::from_str(text)
        else {
            return tracing::debug!("ignored an unreadable message from the browser");
        };
        tracing::trace!(
            "← {}",
            method.map_or_else(|| id.unwrap_or_default().to_string(), str::to_owned)
        );
        if let (Some(method), Some(params)) = (method, params) {
            return router.handle(self, &session_id, method, params.get());
        }
        let Some((_, sender)) = id.and_then(|id| self.waiting.lock().replies.remove(&id)) else {
            return;
        };
        const GONE: [&str; 6] = [
            "context was destroyed",
            "navigated or closed",
            "Cannot find context",
            "uniqueContextId not found",
            "Session with given id",
            "was collected",
        ];
        _ = sender.send(match error.map(|error| error.message) {
            Some(message) if GONE.iter().any(|part| message.contains(part)) => Err(Fault::Gone),
            Some(message) if message.contains("crashed") => Err(Fault::Crashed),
            Some(message) => Err(Fault::Refused(message)),
            None => Ok(params.unwrap_or(RawValue::NULL).to_owned()),
        });
    }

    /// Answers the commands that a target will never answer.
    pub fn fail_session(&self, session: &Session, fault: &Fault) {
        let mut waiting = self.waiting.lock();
        waiting
            .replies
            .extract_if(|_, (asked, _)| asked == session)
            .for_each(|(_, (_, sender))| _ = sender.send(Err(fault.clone())));
    }

    pub fn is_open(&self) -> bool {
        !self.closed.is_cancelled()
    }

    pub fn close(&self) {
        self.closed.cancel();
        self.waiting.lock().replies.clear();
    }
}

impl Sent {
    pub async fn done(self) -> Result<()> {
        self.reply::<IgnoredAny>().await.map(drop)
    }

    pub async fn reply<T: DeserializeOwned>(self) -> Result<T> {
        self.reply_within(DEADLINE).await
    }

    pub async fn reply_within<T: DeserializeOwned>(self, deadline: Duration) -> Result<T> {
        let reply = tokio::time::timeout(deadline, self.0)
            .await
            .map_err(|_| Fault::Hung)?
            .map_err(|_| Fault::BrowserGone)??;
        Ok(serde_json::from_str(reply.get())?)
    }
}

/// chromiumoxide's own event type loses the session.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SocketEvent {
    method: String,
    #[serde(default)]
    session_id: Session,
    params: serde_json::Value,
}

impl Method for SocketEvent {
    fn identifier(&self) -> MethodId {
        self.method.clone().into()
    }
}

impl EventMessage for SocketEvent {
    fn session_id(&self) -> Option<&str> {
        self.session_id.0.as_deref()
    }
}

async fn socket_address(address: &str) -> Result<String> {
    if !address.starts_with("http") {
        return Ok(address.to_owned());
    }
    let client = reqwest::Client::builder().no_proxy().build()?;
    let answer = client
        .get(url::Url::parse(address)?.join("/json/version")?)
        .send()
        .await?
        .bytes()
        .await?;
    let version: serde_json::Value = serde_json::from_slice(&answer)?;
    version["webSocketDebuggerUrl"]
        .as_str()
        .map(str::to_owned)
        .ok_or_else(|| anyhow::anyhow!("it is not a DevTools endpoint"))
}
