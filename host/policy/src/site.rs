//! Where the app lives, and the names of its screens and requests.
//!
//! A name leaves out ports, queries and identifiers, and so stays the same from run to run.

use percent_encoding::percent_decode_str;
use scout_changes::without_tags;
use scout_model::edition::Edition;
use scout_model::id::ScreenId;
use scout_model::text::one_line;
use url::{Host, Origin, Position, Url};

use crate::queries::routing_part;
use crate::stable::{is_identifier, without_numbers};

#[derive(Debug, Clone)]
pub struct Site {
    pub entry: Url,
    /// All of the app's origins. The entry's comes first.
    pub origins: Vec<Origin>,
    /// Patterns such as `/blog/:slug` and `/docs/*`.
    pub routes: Vec<String>,
    pub edition: Edition,
}

/// The screen at a route, or of the dialog or menu that is open there.
pub fn screen_id(route: &str, overlay: Option<&str>) -> ScreenId {
    match overlay {
        Some(name) => format!("{route} [{}]", without_numbers(&without_tags(name))).into(),
        None => route.into(),
    }
}

/// Browsers take any name that ends in `.localhost` for this machine, without looking it up.
pub fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

impl Site {
    pub fn owns(&self, url: &Url) -> bool {
        self.origins.contains(&url.origin())
    }

    /// Whether the entry is on this machine.
    pub fn is_local(&self) -> bool {
        is_local(&self.entry)
    }

    pub fn owns_text(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| self.owns(&url))
    }

    /// The [`route`](Self::route) of a page, with any route in its query or its fragment.
    pub fn page_route(&self, url: &Url) -> String {
        let mut route = self.route(url);
        if self.edition > Edition::First {
            route += &routing_part(url);
        }
        match hash_route(url) {
            Some(fragment) => format!("{route}#{}", self.template(fragment)),
            None => route,
        }
    }

    /// Whether the page's route has a segment that stands for a record.
    pub fn shows_record(&self, url: &Url) -> bool {
        self.page_route(url).contains("/:")
    }

    /// The path with `:id` for identifiers, after the host if that is not the entry's.
    pub fn route(&self, url: &Url) -> String {
        if url.origin() == self.entry.origin() && url.scheme() != "blob" {
            return self.template(url.path());
        }
        match url.host_str() {
            Some(host) => format!("//{host}{}", self.template(url.path())),
            None => format!("{}:", url.scheme()),
        }
    }

    /// The URL without the entry's origin, whose port may differ next time.
    pub fn relative(&self, url: &Url) -> String {
        if url.origin() == self.entry.origin() && url.has_host() {
            url[Position::BeforePath..].to_owned()
        } else {
            url.to_string()
        }
    }

    fn template(&self, path: &str) -> String {
        let trimmed = path.strip_suffix('/').filter(|rest| !rest.is_empty());
        let decode = |segment| self.segment_name(segment);
        let segments: Vec<String> = trimmed.unwrap_or(path).split('/').map(decode).collect();
        if let Some(pattern) = self.closest_pattern(&segments) {
            return pattern.to_owned();
        }
        let named: Vec<&str> = segments
            .iter()
            .map(|segment| {
                if is_identifier(segment) {
                    ":id"
                } else {
                    segment
                }
            })
            .collect();
        named.join("/")
    }

    /// Escapes in another encoding than UTF-8 stay, or all words of one length would be the same.
    fn segment_name(&self, segment: &str) -> String {
        let bytes = percent_decode_str(segment);
        let text = match self.edition {
            Edition::First => bytes.decode_utf8_lossy(),
            Edition::Second => bytes.decode_utf8().unwrap_or(segment.into()),
        };
        without_tags(&one_line(&text))
    }

    /// Of the config's patterns that fit, the one with the fewest wildcards.
    fn closest_pattern(&self, segments: &[String]) -> Option<&str> {
        self.routes
            .iter()
            .map(|route| {
                route
                    .rsplit('#')
                    .next()
                    .unwrap_or(route)
                    .trim_end_matches('/')
            })
            .filter(|pattern| !pattern.is_empty() && fits(pattern, segments))
            .min_by_key(|pattern| pattern.matches([':', '*']).count())
    }
}

/// The path in `#/active?x=1` or `#!/active`. A fragment such as `#tab=2` is state, not a route.
fn hash_route(url: &Url) -> Option<&str> {
    let path = url
        .fragment()?
        .split(['?', '&'])
        .next()?
        .trim_start_matches('!');
    let is_route = !path.trim_matches('/').is_empty() && !path.contains('=');
    is_route.then_some(path)
}

fn fits(pattern: &str, segments: &[String]) -> bool {
    let parts: Vec<&str> = pattern.split('/').collect();
    let has_right_length = match parts.last() {
        Some(&"*") => segments.len() >= parts.len(),
        _ => segments.len() == parts.len(),
    };
    let part_fits = |(part, segment): (&&str, &String)| {
        part == segment || (part.starts_with([':', '*']) && !segment.is_empty())
    };
    has_right_length && parts.iter().zip(segments).all(part_fits)
}
