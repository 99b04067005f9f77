//! All that the command line asks of Unix in particular: signals and file modes.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// A token that is cancelled when the process is interrupted, terminated or hung up on.
pub fn stop_on_signal() -> Result<CancellationToken> {
    let stop = CancellationToken::new();
    for kind in [
        SignalKind::interrupt(),
        SignalKind::terminate(),
        SignalKind::hangup(),
    ] {
        let mut signals = signal(kind).into_diagnostic()?;
        let stop = stop.clone();
        tokio::spawn(async move {
            if signals.recv().await.is_some() {
                stop.cancel();
            }
        });
    }
    Ok(stop)
}

/// Those of an ordinary file. A temporary file has none for other users.
pub fn ordinary_permissions() -> Permissions {
    Permissions::from_mode(0o644)
}
