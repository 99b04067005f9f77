//! Waits for a tab's network, and learns which requests are not worth waiting for.

use std::collections::HashSet;
use std::time::Instant;

use parking_lot::Mutex;
use scout_browser::{BrowserError, NetworkWait, SeenRequest, Tab};
use scout_policy::site::Site;
use scout_policy::writes::is_write;
use url::Url;

/// The reads that were once still open when Scout stopped waiting.
pub struct LongPolls {
    site: Site,
    /// The method and the route of each.
    known: Mutex<HashSet<(String, String)>>,
}

/// How a wait for the network ended.
#[derive(PartialEq)]
pub enum Waited {
    UntilQuiet,
    InVain,
}

impl LongPolls {
    pub fn new(site: Site) -> Self {
        let known = Mutex::default();
        Self { site, known }
    }

    /// Whether a navigation or a request that the step caused is under way.
    pub fn is_busy(&self, tab: &Tab) -> bool {
        tab.is_busy(&|request| self.includes(request))
    }

    /// The wait for the main document does not count, so the deadline moves.
    pub async fn wait(&self, tab: &Tab, deadline: &mut Instant) -> Result<Waited, BrowserError> {
        let waited = tab
            .await_network(deadline, &|request| self.includes(request))
            .await?;
        let NetworkWait::GaveUp { unanswered } = waited else {
            return Ok(Waited::UntilQuiet);
        };
        for request in &unanswered {
            if request.kind.is_api() && !is_write(&request.method, &request.body) {
                self.known.lock().extend(self.key_of(request));
            }
        }
        Ok(Waited::InVain)
    }

    fn includes(&self, request: &SeenRequest) -> bool {
        let known = self.known.lock();
        !known.is_empty() && self.key_of(request).is_some_and(|key| known.contains(&key))
    }

    fn key_of(&self, request: &SeenRequest) -> Option<(String, String)> {
        let url = Url::parse(&request.url).ok()?;
        Some((request.method.clone(), self.site.route(&url)))
    }
}
