//! What the config gives for getting past the door of a staging site: credentials and headers.
//! They go to the app's origins only.

use percent_encoding::percent_decode_str;
use scout_model::network::{Credentials, Headers};
use scout_policy::site::Site;
use url::{Origin, Url};

use crate::project::config::Config;

pub struct Access {
    site: Site,
    headers: Headers,
    /// Those in the config's URLs come first.
    credentials: Vec<(Origin, Credentials)>,
}

impl Access {
    pub fn new(config: &Config, site: &Site) -> Self {
        let mut credentials: Vec<_> = config
            .urls()
            .iter()
            .filter_map(|url| Some((url.origin(), credentials_in(url)?)))
            .collect();
        if let Some(given) = &config.http_credentials {
            credentials.extend(
                site.origins
                    .iter()
                    .map(|origin| (origin.clone(), given.clone())),
            );
        }
        let headers = config.headers.iter();
        Self {
            site: site.clone(),
            headers: headers
                .map(|(name, value)| (name.0.clone(), value.0.clone()))
                .collect(),
            credentials,
        }
    }

    pub fn headers_for(&self, url: &Url) -> Headers {
        if self.headers.is_empty() || !self.site.owns(url) {
            return Headers::new();
        }
        self.headers.clone()
    }

    pub fn credentials_for(&self, url: &Url) -> Option<Credentials> {
        let (_, credentials) = self
            .credentials
            .iter()
            .find(|(origin, _)| *origin == url.origin())?;
        Some(credentials.clone())
    }

    /// The URL without credentials that a challenge will get anyway. A page whose own URL has
    /// some cannot `fetch` a path.
    pub fn without_credentials(&self, url: &Url) -> Url {
        let mut bare = url.clone();
        if credentials_in(url).is_some_and(|own| Some(own) == self.credentials_for(url)) {
            // Only a URL without a host refuses these.
            _ = bare.set_username("");
            _ = bare.set_password(None);
        }
        bare
    }
}

fn credentials_in(url: &Url) -> Option<Credentials> {
    let decode = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    (!url.username().is_empty()).then(|| Credentials {
        username: decode(url.username()),
        password: decode(url.password().unwrap_or_default()),
    })
}
