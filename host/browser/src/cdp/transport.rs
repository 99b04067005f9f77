//! Carries messages to and from a browser, over pipes or a WebSocket, without reading them.

use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_tungstenite::tungstenite::{self, Message};

use super::framing::{Framer, TERMINATOR};
use super::remote::Socket;
use scout_platform::Pipes;

/// Commands that are waiting go out in one write, up to this many.
const LARGEST_BATCH: usize = 64;
const READ_SIZE: usize = 1 << 16;

/// The messages that are to be sent.
pub type Outbox = UnboundedReceiver<String>;

pub enum Transport {
    Pipes(Pipes),
    Socket(Box<Socket>),
}

impl Transport {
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
