//! Hears when Scout is asked to end.

use std::io;

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
use tokio_util::sync::CancellationToken;

/// A token that is cancelled at Ctrl-C or Ctrl-Break, or when the console closes.
pub fn stop_on_signal() -> io::Result<CancellationToken> {
    let (mut interrupt, mut pause, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    let stop = CancellationToken::new();
    let to_cancel = stop.clone();
    tokio::spawn(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
        }
        to_cancel.cancel();
    });
    Ok(stop)
}
