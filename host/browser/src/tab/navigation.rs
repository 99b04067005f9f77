//! Loads pages, and moves through a tab's history.

use std::time::{Duration, Instant};

use scout_model::action::Direction;
use scout_model::network::BLANK_PATH;

use super::base::Tab;
use crate::cdp::commands::page::{
    GetNavigationHistory, History, HistoryEntry, Navigate, NavigateToHistoryEntry, Reload,
    ResetNavigationHistory,
};
use crate::error::{BrowserError, Result};
use crate::script::types::LinkTarget;
use crate::state::requests::ABORTED;

/// Why a load gave no page.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LoadFailure {
    /// The gate held it, or the answer was a download or had no content.
    #[error("{ABORTED}")]
    Aborted,
    /// The browser does not trust the server, for this reason.
    #[error("{0}")]
    Certificate(String),
    /// No answer came, for this reason.
    #[error("{0}")]
    Failed(String),
}

impl Tab {
    /// Starts to load a URL, and waits until the server has answered.
    pub async fn navigate(&self, url: &str) -> Result<Option<LoadFailure>> {
        let referrer = None;
        self.start_load(&Navigate { url, referrer }).await
    }

    /// Likewise, as if the link had been clicked on its own page.
    pub async fn follow(&self, link: &LinkTarget) -> Result<Option<LoadFailure>> {
        let command = Navigate {
            url: &link.url,
            referrer: Some(&link.referrer),
        };
        self.start_load(&command).await
    }

    async fn start_load(&self, command: &Navigate<'_>) -> Result<Option<LoadFailure>> {
        let sent = self.send(command);
        match sent.reply_within(self.navigation_limit()).await {
            Ok(navigated) => Ok(navigated.error_text.and_then(load_failure)),
            Err(BrowserError::Hung) => Ok(Some(LoadFailure::Failed(self.no_answer()))),
            Err(error) => Err(error),
        }
    }

    pub(super) fn navigation_limit(&self) -> Duration {
        self.context().browser().navigation_limit
    }

    /// What is said of a document that has not come within that limit.
    pub(super) fn no_answer(&self) -> String {
        format!("no answer in {} s", self.navigation_limit().as_secs())
    }

    /// Starts to move through the history. Gives false if no page of the web lies that way.
    pub async fn travel(&self, direction: Direction) -> Result<bool> {
        let history = self.send(&GetNavigationHistory {}).reply().await?;
        let Some(entry) = destination(&history, direction) else {
            return Ok(false);
        };
        self.state
            .observed
            .lock()
            .frames
            .expect_navigation(Instant::now());
        let sent = match direction {
            Direction::Reload => self.send(&Reload {}),
            Direction::Back | Direction::Forward => {
                self.send(&NavigateToHistoryEntry { entry_id: entry.id })
            }
        };
        sent.done().await?;
        Ok(true)
    }

    /// Leaves only the current entry, so that the app's own Back cannot lead to an earlier walk or
    /// to a page of Scout's.
    pub fn forget_history(&self) {
        self.send(&ResetNavigationHistory {});
    }
}

fn load_failure(error_text: String) -> Option<LoadFailure> {
    // An error status with an empty body is an answer all the same.
    if error_text.is_empty() || error_text.ends_with("RESPONSE_CODE_FAILURE") {
        None
    } else if error_text == ABORTED {
        Some(LoadFailure::Aborted)
    } else if error_text.starts_with("net::ERR_CERT") {
        Some(LoadFailure::Certificate(error_text))
    } else {
        Some(LoadFailure::Failed(error_text))
    }
}

fn destination(history: &History, direction: Direction) -> Option<&HistoryEntry> {
    let offset = match direction {
        Direction::Back => -1,
        Direction::Reload => 0,
        Direction::Forward => 1,
    };
    let index = usize::try_from(history.current_index + offset).ok()?;
    let entry = history.entries.get(index);
    entry.filter(|entry| entry.url.starts_with("http") && !entry.url.ends_with(BLANK_PATH))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_load_without_an_answer_has_failed() {
        let refused = "net::ERR_CONNECTION_REFUSED";
        let cases = [
            ("", None),
            ("net::ERR_HTTP_RESPONSE_CODE_FAILURE", None),
            ("net::ERR_ABORTED", Some(LoadFailure::Aborted)),
            (refused, Some(LoadFailure::Failed(refused.into()))),
        ];
        for (text, expected) in cases {
            assert_eq!(load_failure(text.into()), expected);
        }
    }

    #[test]
    fn the_history_leads_only_to_pages_of_the_web() {
        let urls = [
            "about:blank",
            "http://app/a",
            "http://app/b",
            "http://app/__scout/blank",
        ];
        let cases = [
            (2, Direction::Back, Some(1)),
            (1, Direction::Forward, Some(2)),
            (1, Direction::Reload, Some(1)),
            (1, Direction::Back, None),
            (0, Direction::Back, None),
            (2, Direction::Forward, None),
            (3, Direction::Forward, None),
        ];
        for (current_index, direction, expected) in cases {
            let entries = (0..).zip(urls).map(|(id, url)| HistoryEntry {
                id,
                url: url.into(),
            });
            let history = History {
                current_index,
                entries: entries.collect(),
            };
            let found = destination(&history, direction).map(|entry| entry.id);
            assert_eq!(found, expected, "{direction} from {current_index}");
        }
    }
}
