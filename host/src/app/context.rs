//! One of the config's contexts, open in the browser with cookies and storage of its own.

use std::sync::Arc;

use scout_browser::{Browser, BrowserContext, BrowserError, Device};

use super::gate::{ContextGate, Network, Purpose};
use super::signed_in::SignedIn;
use crate::step::{Driver, StepError, StepSetup};

pub struct OpenContext {
    name: String,
    setup: Arc<StepSetup>,
    gate: Arc<ContextGate>,
    pub(super) in_browser: Arc<BrowserContext>,
}

impl OpenContext {
    pub(super) async fn open(
        browser: &Arc<Browser>,
        network: &Arc<Network>,
        name: &str,
        device: Device,
        purpose: Purpose,
    ) -> Result<Self, BrowserError> {
        let gate = ContextGate::new(network, name, purpose);
        Ok(Self {
            name: name.into(),
            setup: network.setup.clone(),
            in_browser: BrowserContext::open(browser, gate.clone(), device).await?,
            gate,
        })
    }

    pub fn is_alive(&self) -> bool {
        self.in_browser.browser().is_alive()
    }

    pub async fn new_tab(&self) -> Result<Driver, StepError> {
        Driver::open(
            &self.setup,
            &self.in_browser,
            &self.name,
            &self.gate.exploration,
        )
        .await
    }

    /// A sign-in, with all that the page in this tab has made of it.
    pub async fn state_of(&self, driver: &Driver, start: &SignedIn) -> Result<SignedIn, StepError> {
        let mut storage = start.storage.clone();
        storage.remove(&driver.tab.main_frame()?.origin);
        storage.extend(driver.read_storage().await?);
        Ok(SignedIn {
            cookies: self.in_browser.cookies().await?,
            storage,
            ..SignedIn::default()
        })
    }

    pub async fn take_cookies_of(&self, state: &SignedIn) -> Result<(), StepError> {
        Ok(self.in_browser.replace_cookies(&state.cookies).await?)
    }

    /// Stops the app in one of this context's tabs, forgets all that it stored, and puts a sign-in
    /// in its place. `next` is the address that will be loaded then.
    pub async fn start_over(
        &self,
        driver: &mut Driver,
        state: &SignedIn,
        next: &str,
    ) -> Result<(), StepError> {
        let next = self.setup.addresses.resolve(next)?;
        driver
            .start_over(&state.storage, &state.databases, &next)
            .await?;
        self.gate.start_over();
        self.take_cookies_of(state).await
    }
}
