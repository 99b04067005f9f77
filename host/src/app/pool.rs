//! The browsers that an app's tabs are spread over: one of Scout's own, or any that run elsewhere.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures::future::join_all;
use scout_browser::{Browser, BrowserError, BrowserSettings, BrowserSource, shown_address};
use tokio::sync::Mutex;

pub struct Pool {
    /// There is at least one.
    places: Vec<Place>,
    turn: AtomicUsize,
}

struct Place {
    source: BrowserSource,
    state: Mutex<State>,
}

enum State {
    Stopped,
    Running(Arc<Browser>),
    /// It is not tried again while the pool has others.
    Lost,
}

/// Gives the settings for a browser from this source.
pub type Settings<'a> = &'a (dyn Fn(BrowserSource) -> BrowserSettings + Sync);

impl Pool {
    pub fn new(sources: Vec<BrowserSource>) -> Self {
        let place = |source| Place {
            source,
            state: Mutex::new(State::Stopped),
        };
        Self {
            places: sources.into_iter().map(place).collect(),
            turn: AtomicUsize::new(0),
        }
    }

    /// Starts all at once. It is enough if one does.
    pub async fn start(&self, settings: Settings<'_>) -> Result<(), BrowserError> {
        let mut started = join_all(self.places.iter().map(|place| place.browser(settings))).await;
        let best = started.iter().position(Result::is_ok).unwrap_or(0);
        started.swap_remove(best).map(drop)
    }

    /// Each in turn, started if it is not running, or no longer is.
    pub async fn next(&self, settings: Settings<'_>) -> Result<Arc<Browser>, BrowserError> {
        let count = self.places.len();
        let first = self.turn.fetch_add(1, Ordering::Relaxed) % count;
        let mut failure = None;
        for place in self.places.iter().cycle().skip(first).take(count) {
            if matches!(*place.state.lock().await, State::Lost) {
                continue;
            }
            match place.browser(settings).await {
                Ok(browser) => return Ok(browser),
                Err(error) => failure = Some(error),
            }
        }
        match failure {
            Some(error) => Err(error),
            None => self.places[first].browser(settings).await,
        }
    }

    /// Ends the use of one that takes no more work, if there are others to do that.
    pub fn give_up_on(&self, browser: &Browser) {
        if self.places.len() > 1 {
            browser.stop();
        }
    }

    /// A sentence for each that the others had to do without.
    pub async fn losses(&self) -> Vec<String> {
        let mut losses = Vec::new();
        for place in self.places.iter().filter(|_| self.places.len() > 1) {
            let is_lost = match &*place.state.lock().await {
                State::Stopped => false,
                State::Running(browser) => !browser.is_alive(),
                State::Lost => true,
            };
            if is_lost && let BrowserSource::Remote { address } = &place.source {
                let address = shown_address(address);
                losses.push(format!(
                    "The browser at {address} was lost or could not be reached, and the others took its share"
                ));
            }
        }
        losses
    }

    pub async fn stop(&self) {
        for place in &self.places {
            let state = std::mem::replace(&mut *place.state.lock().await, State::Stopped);
            if let State::Running(browser) = state {
                browser.stop();
            }
        }
    }
}

impl Place {
    async fn browser(&self, settings: Settings<'_>) -> Result<Arc<Browser>, BrowserError> {
        let mut state = self.state.lock().await;
        if let State::Running(browser) = &*state {
            if browser.is_alive() {
                return Ok(browser.clone());
            }
            browser.stop();
        }
        let started = Browser::start(settings(self.source.clone())).await;
        *state = match &started {
            Ok(browser) => State::Running(browser.clone()),
            Err(_) => State::Lost,
        };
        started
    }
}
