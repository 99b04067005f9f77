//! How long a step waits for each request, and what Scout learns from those that never end.
//!
//! A request is waited for up to the config's `settleTimeoutMs`, and a step with one still open
//! then is inconclusive. But a long poll is meant to stay open, and nothing on the wire tells it
//! from a slow answer. So a request that could be one gets less time, for as long as the page does
//! not look as if it were waiting:
//!
//! | The request | Gets at first |
//! | --- | --- |
//! | Has the address of a protocol that polls | A moment, whatever the page looks like |
//! | Reads as a page comes up, from an address such as `/updates` | 1 s |
//! | Reads again what this step has just been sent | 2 s, and less each time |
//! | Is a picture or a font, or goes to another origin | 4 s |
//! | Reads anything else as a page comes up, or from such an address after a click | A third of the timeout |
//!
//! What a click asks for is otherwise waited for in full. One slow answer teaches nothing: only a route that was
//! left open twice in a row gets a moment from then on, until it is answered again.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use scout_browser::{BrowserError, GRACE, NetworkWait, OpenRequest, SeenRequest, Tab};
use scout_model::network::{ResourceKind, is_read_method};
use scout_model::step::{Activity, Unsettled};
use scout_policy::long_polls::{PollSign, poll_sign};
use scout_policy::secrets::Secrets;
use scout_policy::site::Site;
use scout_policy::writes::is_write;
use url::Url;

const FOR_LIKELY_POLL: Duration = Duration::from_secs(1);
const FOR_SECOND_LOOK: Duration = Duration::from_secs(2);
const FOR_DECORATION: Duration = Duration::from_secs(4);
/// For the pages of an app in which some have never come to rest.
const FOR_RESTLESS_PAGE: Duration = Duration::from_secs(4);
/// A page that is waiting is asked at least this often whether it still is.
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
/// After this many rounds in one step, even a quick poll is left to itself.
const MOST_REPEATS: usize = 30;
const TIMES_TO_LEARN: u32 = 2;

pub struct Patience {
    site: Site,
    secrets: Arc<Secrets>,
    pub timeout: Duration,
    /// By `METHOD ROUTE`.
    routes: Mutex<HashMap<String, History>>,
    restless_pages: AtomicU32,
}

/// How a route has fared since its last answer.
#[derive(Clone, Copy)]
struct History {
    times_left_open: u32,
    times_timed_out: u32,
    /// Requests that were open together count once.
    latest: Instant,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It is waited for up to the timeout.
    Awaited,
    /// Its route has timed out again and again. Its step will be inconclusive.
    Stalled,
    /// It may be a long poll, and gets this long unless the page is waiting.
    Doubtful(Duration),
    LongPoll,
}

impl Patience {
    pub fn new(site: Site, secrets: Arc<Secrets>, timeout: Duration) -> Self {
        Self {
            site,
            secrets,
            timeout,
            routes: Mutex::default(),
            restless_pages: AtomicU32::new(0),
        }
    }

    /// Whether a navigation or a request that the step caused is worth waiting for.
    pub fn is_busy(&self, tab: &Tab) -> bool {
        tab.is_busy(&|request| self.allowance(request))
    }

    /// Waits for the network, and notes what had to be left open. The wait for the main document
    /// does not count, so the deadline moves.
    pub async fn wait(
        &self,
        tab: &Tab,
        deadline: &mut Instant,
        activity: &mut Activity,
    ) -> Result<(), BrowserError> {
        loop {
            let waited = tab
                .await_network(deadline, &|request| self.allowance(request))
                .await?;
            if let NetworkWait::GaveUp { unanswered } = waited {
                self.give_up(&unanswered, activity);
                return Ok(());
            }
            let open = tab.open_requests();
            let is_doubtful =
                |open: &OpenRequest| matches!(self.standing(&open.request), Standing::Doubtful(_));
            let is_waiting = open.iter().any(is_doubtful) && is_waiting(tab).await;
            if self.is_busy(tab) {
                continue;
            }
            let open = tab.open_requests();
            if !is_waiting || open.is_empty() {
                self.leave_open(&open, activity);
            } else if Instant::now() < *deadline {
                tab.await_event(BETWEEN_LOOKS).await;
                continue;
            } else {
                self.give_up(&open, activity);
            }
            tab.set_requests_aside();
            return Ok(());
        }
    }

    /// Forgets what was learnt about each route that has answered all of a step's calls.
    pub fn note_answers(&self, requests: &[SeenRequest]) {
        let mut routes = self.routes.lock();
        if routes.is_empty() {
            return;
        }
        let (answered, open): (Vec<_>, Vec<_>) = requests
            .iter()
            .partition(|request| request.status.is_some());
        let open: Vec<String> = open
            .into_iter()
            .map(|request| self.label(request))
            .collect();
        for label in answered.into_iter().map(|request| self.label(request)) {
            if !open.contains(&label) {
                routes.remove(&label);
            }
        }
    }

    /// How long a page may keep itself busy, not counting its waits for the network.
    pub fn for_page(&self) -> Duration {
        if self.restless_pages.load(Ordering::Relaxed) < TIMES_TO_LEARN {
            self.timeout
        } else {
            FOR_RESTLESS_PAGE.min(self.timeout)
        }
    }

    pub fn note_restless_page(&self) {
        self.restless_pages.fetch_add(1, Ordering::Relaxed);
    }

    fn allowance(&self, request: &SeenRequest) -> Option<Duration> {
        match self.standing(request) {
            Standing::Awaited => None,
            Standing::Stalled => Some(FOR_SECOND_LOOK),
            Standing::Doubtful(time) => Some(time),
            Standing::LongPoll if request.repeats >= MOST_REPEATS => Some(Duration::ZERO),
            Standing::LongPoll => Some(GRACE),
        }
    }

    fn standing(&self, request: &SeenRequest) -> Standing {
        let Ok(url) = Url::parse(&request.url) else {
            return Standing::Awaited;
        };
        let sign = poll_sign(&url);
        if (sign == PollSign::Sure && request.kind != ResourceKind::Document)
            || request.repeats >= MOST_REPEATS
        {
            return Standing::LongPoll;
        }
        let routes = self.routes.lock();
        let history = (!routes.is_empty())
            .then(|| routes.get(&self.label(request)))
            .flatten();
        if history.is_some_and(|history| history.times_timed_out >= TIMES_TO_LEARN) {
            return Standing::Stalled;
        }
        let Some(at_first) = self.first_allowance(request, &url, sign) else {
            return Standing::Awaited;
        };
        Standing::Doubtful(match history.map_or(0, |history| history.times_left_open) {
            0 => at_first,
            1 => at_first.min(FOR_SECOND_LOOK),
            _ => GRACE,
        })
    }

    /// Nothing for a request that cannot be a long poll.
    fn first_allowance(
        &self,
        request: &SeenRequest,
        url: &Url,
        sign: PollSign,
    ) -> Option<Duration> {
        let is_own = self.site.owns(url);
        if !request.kind.is_call() {
            let is_code = matches!(request.kind, ResourceKind::Document | ResourceKind::Script);
            return (!is_code || !is_own).then_some(FOR_DECORATION);
        }
        if is_write(&request.method, &request.body) && sign == PollSign::None {
            None
        } else if request.repeats > 0 {
            Some((FOR_SECOND_LOOK / request.repeats as u32).max(GRACE))
        } else if !request.follows_arrival {
            let may_subscribe = sign == PollSign::Likely && is_read_method(&request.method);
            may_subscribe.then_some(self.timeout / 3)
        } else if sign == PollSign::Likely {
            Some(FOR_LIKELY_POLL)
        } else if !is_own {
            Some(FOR_DECORATION)
        } else {
            Some(self.timeout / 3)
        }
    }

    fn leave_open(&self, open: &[OpenRequest], activity: &mut Activity) {
        for open in open {
            let label = self.label(&open.request);
            match self.standing(&open.request) {
                Standing::Stalled => activity.unsettled = Some(Unsettled::Unanswered(label)),
                Standing::Doubtful(_) => {
                    self.learn(open, |history| history.times_left_open += 1);
                    // Nothing but its silence says that this one is a long poll.
                    let url = Url::parse(&open.request.url);
                    if open.request.repeats == 0
                        && url.is_ok_and(|url| poll_sign(&url) == PollSign::None)
                    {
                        activity.long_polls.insert(label);
                    }
                }
                Standing::Awaited | Standing::LongPoll => {}
            }
        }
    }

    fn give_up(&self, open: &[OpenRequest], activity: &mut Activity) {
        let mut labels = Vec::new();
        for open in open
            .iter()
            .filter(|open| self.standing(&open.request) != Standing::LongPoll)
        {
            self.learn(open, |history| history.times_timed_out += 1);
            labels.push(self.label(&open.request));
        }
        let why = labels.into_iter().min().map(Unsettled::Unanswered);
        activity
            .unsettled
            .get_or_insert(why.unwrap_or(Unsettled::Restless));
    }

    fn learn(&self, open: &OpenRequest, count: impl FnOnce(&mut History)) {
        let mut routes = self.routes.lock();
        let history = routes.entry(self.label(&open.request)).or_insert(History {
            times_left_open: 0,
            times_timed_out: 0,
            latest: open.started_at,
        });
        if open.started_at >= history.latest {
            count(history);
            history.latest = Instant::now();
        }
    }

    fn label(&self, request: &SeenRequest) -> String {
        let url = Url::parse(&self.secrets.redacted_url(&request.url));
        let route = url.map(|url| self.site.route(&url)).unwrap_or_default();
        format!("{} {route}", request.method)
    }
}

/// A page that cannot say is between two documents, which is waiting too.
async fn is_waiting(tab: &Tab) -> bool {
    match tab.main_frame() {
        Ok(frame) => tab.tolerate(frame.is_waiting().await).unwrap_or(true),
        Err(_) => true,
    }
}
