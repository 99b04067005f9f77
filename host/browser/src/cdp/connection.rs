//! One ordered stream of commands, replies and events. An event is handled before any later reply
//! is delivered.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::commands::Command;
use super::events::Event;
use super::ids::Session;
use super::transport::{Outbox, Transport};
use crate::error::{BrowserError, Result};

/// Far past what any command takes, unless the page is stuck.
const DEADLINE: Duration = Duration::from_secs(12);

/// The browser has only words for a document that has gone. These are parts of them.
const GONE_MESSAGES: [&str; 6] = [
    "context was destroyed",
    "navigated or closed",
    "Cannot find context",
    "uniqueContextId not found",
    "Session with given id",
    "was collected",
];

/// Hears all that the browser says unasked. Nothing more is read until a method returns.
pub trait Listener: Send + Sync + 'static {
    fn on_event(&self, connection: &Connection, session: &Session, event: Event);
    fn on_close(&self);
}

#[derive(Clone)]
pub struct Connection(Arc<Inner>);

struct Inner {
    outbox: mpsc::UnboundedSender<String>,
    next_id: AtomicU64,
    unanswered: Mutex<HashMap<u64, Unanswered>>,
    closed: CancellationToken,
}

struct Unanswered {
    session: Session,
    on_reply: OnReply,
}

type OnReply = Box<dyn FnOnce(Result<&RawValue>) + Send>;

/// A command that has been sent. Dropping this ignores its reply.
pub struct Sent<R> {
    receiver: oneshot::Receiver<Result<Box<RawValue>>>,
    reply_type: PhantomData<fn() -> R>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outgoing<'a, C> {
    id: u64,
    method: &'static str,
    #[serde(skip_serializing_if = "Session::is_browser")]
    session_id: &'a Session,
    params: &'a C,
}

/// A reply, which has an `id`, or an event, which has a `method`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming<'a> {
    id: Option<u64>,
    method: Option<&'a str>,
    #[serde(default)]
    session_id: Session,
    #[serde(borrow, alias = "result")]
    params: Option<&'a RawValue>,
    error: Option<Rejection>,
}

#[derive(Deserialize)]
struct Rejection {
    message: String,
}

impl Connection {
    /// A connection whose commands go no further than the outbox.
    pub fn unconnected() -> (Self, Outbox) {
        let (sender, outbox) = mpsc::unbounded_channel();
        let inner = Inner {
            outbox: sender,
            next_id: AtomicU64::new(0),
            unanswered: Mutex::default(),
            closed: CancellationToken::new(),
        };
        (Self(Arc::new(inner)), outbox)
    }

    pub fn open(transport: Transport, listener: Arc<dyn Listener>) -> Self {
        let (connection, outbox) = Self::unconnected();
        tokio::spawn(connection.clone().run(transport, outbox, listener));
        connection
    }

    async fn run(self, transport: Transport, outbox: Outbox, listener: Arc<dyn Listener>) {
        let traffic = transport.run(outbox, |message| self.receive(message, listener.as_ref()));
        self.0.closed.run_until_cancelled(traffic).await;
        self.close();
        listener.on_close();
    }

    /// Sends at once, so that commands whose replies are awaited later travel together.
    pub fn send<C: Command>(&self, session: &Session, command: &C) -> Sent<C::Reply> {
        let (sender, receiver) = oneshot::channel();
        // The reply is parsed by whoever awaits it, which keeps that work out of the stream.
        let on_reply = |reply: Result<&RawValue>| _ = sender.send(reply.map(RawValue::to_owned));
        self.submit(session, command, Box::new(on_reply));
        Sent {
            receiver,
            reply_type: PhantomData,
        }
    }

    /// Sends at once, and handles the reply as an event is handled: before any later reply is
    /// delivered. If the connection ends first, `on_reply` is never called.
    pub fn send_then<C: Command>(
        &self,
        session: &Session,
        command: &C,
        on_reply: impl FnOnce(Result<C::Reply>) + Send + 'static,
    ) {
        let on_reply = |reply: Result<&RawValue>| on_reply(reply.and_then(parse_reply));
        self.submit(session, command, Box::new(on_reply));
    }

    fn submit<C: Command>(&self, session: &Session, command: &C, on_reply: OnReply) {
        let id = self.0.next_id.fetch_add(1, Ordering::Relaxed);
        let outgoing = Outgoing {
            id,
            method: C::METHOD,
            session_id: session,
            params: command,
        };
        tracing::trace!("→ {id} {}", C::METHOD);
        match serde_json::to_string(&outgoing) {
            Ok(message) => self.enqueue(id, session.clone(), message, on_reply),
            Err(error) => on_reply(Err(BrowserError::Protocol(error.to_string()))),
        }
    }

    fn enqueue(&self, id: u64, session: Session, message: String, on_reply: OnReply) {
        // The lock keeps `close` from coming between the check and the insertion.
        let mut unanswered = self.0.unanswered.lock();
        if self.is_open() && self.0.outbox.send(message).is_ok() {
            unanswered.insert(id, Unanswered { session, on_reply });
        }
    }

    /// Handles one message from the browser.
    pub fn receive(&self, message: &str, listener: &dyn Listener) {
        let incoming: Incoming = match serde_json::from_str(message) {
            Ok(incoming) => incoming,
            Err(error) => return log_unreadable("a message", &error),
        };
        let params = incoming.params.unwrap_or(RawValue::NULL);
        if let Some(method) = incoming.method {
            tracing::trace!("← {method}");
            match Event::parse(method, params.get()) {
                Ok(Some(event)) => listener.on_event(self, &incoming.session_id, event),
                Ok(None) => {}
                Err(error) => log_unreadable(method, &error),
            }
        } else if let Some(id) = incoming.id {
            tracing::trace!("← {id}");
            match incoming.error {
                Some(rejection) => self.answer(id, Err(rejection.into_error())),
                None => self.answer(id, Ok(params)),
            }
        }
    }

    fn answer(&self, id: u64, reply: Result<&RawValue>) {
        let command = self.0.unanswered.lock().remove(&id);
        if let Some(command) = command {
            (command.on_reply)(reply);
        }
    }

    /// Answers the commands that a target will never answer.
    pub fn fail_session(&self, session: &Session, error: &BrowserError) {
        let mut unanswered = self.0.unanswered.lock();
        let failed: Vec<_> = unanswered
            .extract_if(|_, command| command.session == *session)
            .collect();
        drop(unanswered);
        for (_, command) in failed {
            (command.on_reply)(Err(error.clone()));
        }
    }

    pub fn is_open(&self) -> bool {
        !self.0.closed.is_cancelled()
    }

    pub fn close(&self) {
        self.0.closed.cancel();
        self.0.unanswered.lock().clear();
    }
}

impl std::fmt::Debug for Connection {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Connection").finish_non_exhaustive()
    }
}

impl<R: DeserializeOwned> Sent<R> {
    pub async fn reply(self) -> Result<R> {
        self.reply_within(DEADLINE).await
    }

    /// Waits for a command whose reply says nothing but that it is done.
    pub async fn done(self) -> Result<()> {
        self.reply().await.map(drop)
    }

    pub async fn reply_within(self, deadline: Duration) -> Result<R> {
        match tokio::time::timeout(deadline, self.receiver).await {
            Ok(Ok(reply)) => parse_reply(&reply?),
            Ok(Err(_)) => Err(BrowserError::BrowserGone),
            Err(_) => Err(BrowserError::Hung),
        }
    }
}

impl Rejection {
    fn into_error(self) -> BrowserError {
        if GONE_MESSAGES.iter().any(|part| self.message.contains(part)) {
            BrowserError::Gone
        } else if self.message.contains("crashed") {
            BrowserError::Crashed
        } else {
            BrowserError::Protocol(self.message)
        }
    }
}

fn parse_reply<R: DeserializeOwned>(reply: &RawValue) -> Result<R> {
    serde_json::from_str(reply.get()).map_err(|error| {
        BrowserError::Protocol(format!("the browser's reply cannot be read: {error}"))
    })
}

/// The error's own words are left out, because they can quote a page's secrets.
fn log_unreadable(what: &str, error: &serde_json::Error) {
    let column = error.column();
    tracing::warn!("ignored {what} from the browser, which cannot be read at column {column}");
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::cdp::commands::page::Reload;

    struct Deaf;

    impl Listener for Deaf {
        fn on_event(&self, _: &Connection, _: &Session, _: Event) {}
        fn on_close(&self) {}
    }

    #[tokio::test]
    async fn a_rejection_becomes_the_error_that_it_means() {
        let cases = [
            ("Execution context was destroyed.", BrowserError::Gone),
            ("Session with given id not found.", BrowserError::Gone),
            ("Target crashed", BrowserError::Crashed),
            ("No node", BrowserError::Protocol("No node".into())),
        ];
        let (connection, _outbox) = Connection::unconnected();
        for (id, (message, expected)) in cases.into_iter().enumerate() {
            let sent = connection.send(&Session::BROWSER, &Reload {});
            let reply = json!({ "id": id, "error": { "code": -32000, "message": message } });
            connection.receive(&reply.to_string(), &Deaf);
            assert_eq!(sent.done().await, Err(expected));
        }
    }

    #[tokio::test]
    async fn a_dead_target_fails_only_its_own_commands() {
        let (connection, _outbox) = Connection::unconnected();
        let dead = connection.send(&Session::named("dead"), &Reload {});
        let alive = connection.send(&Session::named("alive"), &Reload {});

        connection.fail_session(&Session::named("dead"), &BrowserError::Crashed);
        connection.receive(r#"{"id":1,"result":{}}"#, &Deaf);

        assert_eq!(dead.done().await, Err(BrowserError::Crashed));
        assert_eq!(alive.done().await, Ok(()));
    }

    #[tokio::test]
    async fn closing_fails_earlier_and_later_commands() {
        let (connection, _outbox) = Connection::unconnected();
        let earlier = connection.send(&Session::BROWSER, &Reload {});
        connection.close();
        let later = connection.send(&Session::BROWSER, &Reload {});

        assert_eq!(earlier.done().await, Err(BrowserError::BrowserGone));
        assert_eq!(later.done().await, Err(BrowserError::BrowserGone));
    }
}
