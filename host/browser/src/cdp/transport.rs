//! Carries messages to and from a browser, over pipes or a WebSocket, without reading them.

use std::error::Error;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use serde::Deserialize;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use url::Url;

use super::framing::{Framer, TERMINATOR};
use crate::error::LaunchError;
use crate::platform::Pipes;

/// Commands that are waiting go out in one write, up to this many.
const LARGEST_BATCH: usize = 64;
const READ_SIZE: usize = 1 << 16;
const CONNECT_LIMIT: Duration = Duration::from_secs(12);

/// The messages that are to be sent.
pub type Outbox = UnboundedReceiver<String>;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;
type AnyError = Box<dyn Error + Send + Sync>;

pub enum Transport {
    Pipes(Pipes),
    Socket(Box<Socket>),
}

impl Transport {
    /// Connects to a browser that runs elsewhere, by its `http://` or `ws://` address.
    pub async fn connect(address: &str) -> Result<Self, LaunchError> {
        let cause = match tokio::time::timeout(CONNECT_LIMIT, open_socket(address)).await {
            Ok(Ok(socket)) => return Ok(Self::Socket(Box::new(socket))),
            Ok(Err(error)) => root_cause(error.as_ref()).to_string(),
            Err(_) => "no answer".to_owned(),
        };
        Err(LaunchError::Unreachable {
            address: without_credentials(address),
            cause,
        })
    }

    /// Sends what comes into `outbox` and hands each arriving message to `deliver`, until either
    /// direction ends.
    pub async fn run(self, outbox: Outbox, deliver: impl FnMut(&str)) {
        match self {
            Self::Pipes(pipes) => run_pipes(pipes, outbox, deliver).await,
            Self::Socket(socket) => run_socket(*socket, outbox, deliver).await,
        }
    }
}

async fn run_pipes(mut pipes: Pipes, mut outbox: Outbox, mut deliver: impl FnMut(&str)) {
    let write = async {
        let mut batch = Vec::new();
        while outbox.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
            let mut bytes = Vec::new();
            for message in batch.drain(..) {
                bytes.extend_from_slice(message.as_bytes());
                bytes.push(TERMINATOR);
            }
            pipes.to_browser.write_all(&bytes).await?;
        }
        std::io::Result::Ok(())
    };
    let read = async {
        let mut framer = Framer::default();
        let mut buffer = vec![0; READ_SIZE];
        while let Ok(length @ 1..) = pipes.from_browser.read(&mut buffer).await {
            framer.feed(&buffer[..length], &mut deliver);
        }
    };
    tokio::select! {
        _ = write => {}
        () = read => {}
    }
}

async fn run_socket(socket: Socket, mut outbox: Outbox, mut deliver: impl FnMut(&str)) {
    let (mut sink, mut stream) = socket.split();
    let write = async {
        let mut batch = Vec::new();
        while outbox.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
            for message in batch.drain(..) {
                sink.feed(Message::text(message)).await?;
            }
            sink.flush().await?;
        }
        tungstenite::Result::<()>::Ok(())
    };
    let read = async {
        // A socket delivers whole messages, but they need the same cutting and repair.
        let mut framer = Framer::default();
        while let Some(Ok(message)) = stream.next().await {
            if let Message::Text(text) = message {
                framer.feed(text.as_bytes(), &mut deliver);
                framer.feed(&[TERMINATOR], &mut deliver);
            }
        }
    };
    tokio::select! {
        _ = write => {}
        () = read => {}
    }
}

async fn open_socket(address: &str) -> Result<Socket, AnyError> {
    let address = socket_address(address).await?;
    // One event can hold a whole upload.
    let config = WebSocketConfig::default()
        .max_message_size(None)
        .max_frame_size(None);
    let disable_nagle = true;
    let (socket, _) =
        tokio_tungstenite::connect_async_with_config(address, Some(config), disable_nagle).await?;
    Ok(socket)
}

/// A browser's HTTP endpoint says where its WebSocket is.
async fn socket_address(address: &str) -> Result<String, AnyError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Endpoint {
        web_socket_debugger_url: Option<String>,
    }

    if !address.starts_with("http") {
        return Ok(address.to_owned());
    }
    let client = reqwest::Client::builder().no_proxy().build()?;
    let url = Url::parse(address)?.join("/json/version")?;
    let answer = client.get(url).send().await?.bytes().await?;
    let endpoint: Endpoint = serde_json::from_slice(&answer)?;
    let address = endpoint.web_socket_debugger_url;
    Ok(address.ok_or("it is not a DevTools endpoint")?)
}

/// A hosted browser takes its key before the `@` of its address, or in the query.
fn without_credentials(address: &str) -> String {
    let start = address.find("://").map_or(0, |at| at + "://".len());
    let (scheme, rest) = address.split_at(start);
    let rest = rest.rsplit_once('@').map_or(rest, |(_, place)| place);
    let place = rest.split_once('?').map_or(rest, |(place, _)| place);
    format!("{scheme}{place}")
}

fn root_cause<'a>(mut error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    while let Some(source) = error.source() {
        error = source;
    }
    error
}
