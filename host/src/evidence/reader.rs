//! A tab of Scout's own for fetching and parsing, which has the app's sign-in and passes its gate.

use std::sync::Arc;

use scout_browser::{Fetched, Frame};
use url::Url;

use crate::app::{App, OpenContext, SignedIn};
use crate::project::config::ContextConfig;
use crate::step::{Driver, StepError};

/// Of one script or one source map.
const MOST_BYTES: usize = 64 << 20;

/// As whom the app's files are asked for.
#[derive(Clone)]
pub struct Visitor {
    pub context: Arc<ContextConfig>,
    pub signed_in: Arc<SignedIn>,
}

pub struct Reader {
    app: Arc<App>,
    open: Option<(Driver, OpenContext)>,
}

impl Reader {
    /// Opens nothing until it is needed.
    pub fn new(app: Arc<App>) -> Self {
        Self { app, open: None }
    }

    /// Nothing for a URL that is not the app's, or that does not answer with a success.
    pub async fn fetch(&mut self, visitor: &Visitor, url: &Url) -> Option<Fetched> {
        if !self.app.setup.site.owns(url) {
            return None;
        }
        let frame = self.frame_at(visitor, url).await?;
        frame.fetch_text(url.as_str(), MOST_BYTES).await.ok()?
    }

    pub async fn text_of_html(&mut self, visitor: &Visitor, html: &str) -> Option<String> {
        let entry = self.app.setup.site.entry.clone();
        self.frame_at(visitor, &entry)
            .await?
            .text_of_html(html)
            .await
            .ok()
    }

    async fn frame_at(&mut self, visitor: &Visitor, url: &Url) -> Option<Frame> {
        let opened = self
            .open_at(visitor, &url.origin().ascii_serialization())
            .await;
        opened
            .inspect_err(|error| tracing::info!("no tab for reading sources: {error}"))
            .ok()
    }

    async fn open_at(&mut self, visitor: &Visitor, origin: &str) -> Result<Frame, StepError> {
        let is_usable = |(driver, context): &(Driver, OpenContext)| {
            context.is_alive() && driver.tab.fault().is_none()
        };
        let (driver, context) = match self.open.take().filter(is_usable) {
            Some(open) => self.open.insert(open),
            None => {
                let context = self.app.open_for_reading(&visitor.context).await?;
                self.open.insert((context.new_tab().await?, context))
            }
        };
        context.take_cookies_of(&visitor.signed_in).await?;
        driver.blank_frame(origin).await
    }
}
