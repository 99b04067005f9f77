//! Turns what a person, an agent or a stored way says into a URL of the app's, and back.

use std::sync::Arc;

use scout_policy::redaction::without_password;
use scout_policy::secrets::{REDACTED, Secrets};
use scout_policy::site::Site;
use url::Url;

use super::error::{Result, StepError};

pub struct Addresses {
    site: Site,
    /// The entry and the seeds, as the config gives them.
    starts: Vec<String>,
    secrets: Arc<Secrets>,
}

impl Addresses {
    pub fn new(site: Site, seeds: &[String], secrets: Arc<Secrets>) -> Self {
        let mut starts = vec![site.entry.to_string()];
        starts.extend_from_slice(seeds);
        Self {
            site,
            starts,
            secrets,
        }
    }

    /// The entry and the seeds, as they are stored.
    pub fn stored_starts(&self) -> Vec<String> {
        self.starts
            .iter()
            .map(|start| self.stored_form(start))
            .collect()
    }

    /// A path or a URL without the app's origin and without secrets.
    pub fn stored_form(&self, address: &str) -> String {
        match self.site.entry.join(address) {
            Ok(url) => self.secrets.redacted_url(&self.site.relative(&url)),
            Err(_) => self.secrets.redacted_url(&without_password(address)),
        }
    }

    /// The URL of a path or a URL, which must be the app's.
    pub fn resolve(&self, address: &str) -> Result<Url> {
        let joined = self.site.entry.join(self.with_secrets(address));
        let mut url = joined.map_err(|cause| StepError::NotAUrl {
            text: self.stored_form(address),
            cause,
        })?;
        if !self.site.owns(&url) || !url.scheme().starts_with("http") {
            return Err(StepError::OutsideApp {
                url: self.secrets.redacted_url(url.as_str()),
                own_origin: self.site.entry.origin().ascii_serialization(),
            });
        }
        if url.password() == Some(REDACTED) {
            let password = self.password_for(&url);
            // Only a URL without a host refuses a password.
            _ = url.set_password(password.as_deref());
        }
        Ok(url)
    }

    /// The password that the config gives for this URL's origin and user.
    fn password_for(&self, url: &Url) -> Option<String> {
        let is_alike =
            |start: &Url| start.origin() == url.origin() && start.username() == url.username();
        let starts = self.starts.iter();
        let mut starts = starts.filter_map(|start| self.site.entry.join(start).ok());
        starts.find(is_alike)?.password().map(str::to_owned)
    }

    /// The stored form of a seed gets its secrets back from the config.
    fn with_secrets<'a>(&'a self, address: &'a str) -> &'a str {
        if !address.contains(REDACTED) {
            return address;
        }
        let seed = self
            .starts
            .iter()
            .find(|start| self.stored_form(start) == address);
        seed.map_or(address, String::as_str)
    }
}
