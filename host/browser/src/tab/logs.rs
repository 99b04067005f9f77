//! Reads a tab's log, and hands over its downloads.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::base::Tab;
use crate::cdp::events::page::DownloadState;
use crate::state::log::{LoggedLine, LoggedRequest, TabLog};

/// A download that has ended.
pub struct Download {
    /// The one that the page gave it.
    pub name: String,
    /// Nothing if it failed, was refused or grew too large.
    pub file: Option<PathBuf>,
}

impl Tab {
    pub fn logged_requests(&self) -> Vec<LoggedRequest> {
        self.with_log(|log| log.requests.iter().cloned().collect())
    }

    pub fn logged_lines(&self) -> Vec<LoggedLine> {
        self.with_log(|log| log.console.iter().cloned().collect())
    }

    /// Waits for a download that the page has asked for to begin.
    pub async fn await_download(&self, longest: Duration) {
        self.await_log(longest, |log| !log.downloads.is_empty())
            .await;
    }

    /// Waits for the downloads that are under way, and gives those that have ended.
    pub async fn take_downloads(&self, longest: Duration) -> Vec<Download> {
        let has_ended = |state| state != DownloadState::InProgress;
        self.await_log(longest, |log| {
            log.downloads.iter().all(|one| has_ended(one.state))
        })
        .await;
        let folder = self.context().downloads.get();
        self.with_log(|log| {
            let mut ended = Vec::new();
            for download in std::mem::take(&mut log.downloads) {
                if !has_ended(download.state) {
                    log.downloads.push_back(download);
                    continue;
                }
                let folder = folder.filter(|_| download.state == DownloadState::Completed);
                ended.push(Download {
                    name: download.name,
                    file: folder.map(|folder| folder.path().join(download.guid)),
                });
            }
            ended
        })
    }

    async fn await_log(&self, longest: Duration, is_met: impl Fn(&TabLog) -> bool) {
        let deadline = Instant::now() + longest;
        loop {
            // This comes before the log is read, so that no event slips in between.
            let changed = self.state.changed.notified();
            let is_waiting = self.with_log(|log| !is_met(log)) && self.fault().is_none();
            if !is_waiting
                || tokio::time::timeout_at(deadline.into(), changed)
                    .await
                    .is_err()
            {
                return;
            }
        }
    }

    /// A tab without a log gives the default.
    fn with_log<T: Default>(&self, read: impl FnOnce(&mut TabLog) -> T) -> T {
        self.state.log.lock().as_mut().map(read).unwrap_or_default()
    }
}
