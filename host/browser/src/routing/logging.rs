//! The entries of a tab's log that take a command of their own.

use std::sync::Arc;

use crate::cdp::commands::browser::CancelDownload;
use crate::cdp::commands::network::GetKeptBody;
use crate::cdp::connection::Connection;
use crate::cdp::events::network::NetworkEvent;
use crate::cdp::events::page::DownloadProgress;
use crate::cdp::ids::Session;
use crate::state::held::HeldRequests;
use crate::state::tab_state::TabState;

const LARGEST_DOWNLOAD: f64 = (100 << 20) as f64;

/// A body is fetched at once, since the browser forgets it with its document.
pub fn note_request(
    connection: &Connection,
    tab: &Arc<TabState>,
    session: &Session,
    event: &NetworkEvent,
    held: &HeldRequests,
) {
    let finished = tab
        .log
        .lock()
        .as_mut()
        .and_then(|log| log.note_request(event, held));
    let Some(request_id) = finished else {
        return;
    };
    let sent = connection.send(
        session,
        &GetKeptBody {
            request_id: &request_id,
        },
    );
    let tab = tab.clone();
    tokio::spawn(async move {
        if let Ok(body) = sent.reply().await
            && let Some(log) = &mut *tab.log.lock()
        {
            log.keep_body(&request_id, body.into_bytes().into());
        }
    });
}

pub fn note_progress(connection: &Connection, tab: &TabState, progress: &DownloadProgress) {
    if let Some(log) = &mut *tab.log.lock() {
        log.note_progress(progress);
    }
    if progress.received_bytes > LARGEST_DOWNLOAD {
        let command = CancelDownload {
            guid: &progress.guid,
            browser_context_id: &tab.context_id,
        };
        connection.send(&Session::BROWSER, &command);
    }
}
