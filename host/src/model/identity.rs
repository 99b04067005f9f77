//! The names of screens, requests and controls, which ignore data and so stay the same across runs.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;
use url::{Origin, Url};

use super::page::{Control, Flags};
use super::text::one_line;

/// Where the app lives, and how its URLs are named.
#[derive(Debug, Clone)]
pub struct Site {
    pub entry: Url,
    /// The entry's comes first.
    pub origins: Vec<Origin>,
    /// Patterns such as `/blog/:slug`.
    pub routes: Vec<String>,
}

impl Site {
    pub fn owns(&self, url: &Url) -> bool {
        self.origins.contains(&url.origin())
    }

    pub fn owns_text(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| self.owns(&url))
    }

    /// The path with any hash route, and ` [name]` for a dialog or menu.
    pub fn screen_id(&self, url: &Url, overlay: Option<&str>) -> String {
        let mut id = self.route(url);
        let fragment = url
            .fragment()
            .unwrap_or_default()
            .split(['?', '&'])
            .next()
            .unwrap_or_default();
        let fragment = fragment.trim_start_matches('!');
        if !fragment.trim_matches('/').is_empty() && !fragment.contains('=') {
            id = format!("{id}#{}", self.template(fragment));
        }
        overlay.map_or(id.clone(), |name| {
            format!("{id} [{}]", without_numbers(name))
        })
    }

    /// The path with `:id` for identifiers, after the host if that is not the entry's.
    pub fn route(&self, url: &Url) -> String {
        match url.host_str() {
            _ if url.origin() == self.origins[0] && url.scheme() != "blob" => {
                self.template(url.path())
            }
            Some(host) => format!("//{host}{}", self.template(url.path())),
            None => format!("{}:", url.scheme()),
        }
    }

    /// The URL without the entry's origin, whose port may differ next time.
    pub fn relative(&self, url: &Url) -> String {
        if url.origin() == self.origins[0] && url.has_host() {
            url[url::Position::BeforePath..].to_owned()
        } else {
            url.to_string()
        }
    }

    fn template(&self, path: &str) -> String {
        let path = if path.len() > 1 {
            path.strip_suffix('/').unwrap_or(path)
        } else {
            path
        };
        let segments: Vec<String> = path
            .split('/')
            .map(|part| one_line(&percent_decode_str(part).decode_utf8_lossy()))
            .collect();
        let fitting = self
            .routes
            .iter()
            .map(|route| {
                route
                    .rsplit('#')
                    .next()
                    .unwrap_or(route)
                    .trim_end_matches('/')
            })
            .filter(|route| {
                let pattern: Vec<&str> = route.split('/').collect();
                let is_open = pattern.last() == Some(&"*") && segments.len() >= pattern.len();
                let fits = |(wanted, segment): (&&str, &String)| {
                    wanted == segment || (wanted.starts_with([':', '*']) && !segment.is_empty())
                };
                (is_open || pattern.len() == segments.len())
                    && pattern.iter().zip(&segments).all(fits)
            });
        match fitting
            .min_by_key(|route| route.matches([':', '*']).count())
            .filter(|route| !route.is_empty())
        {
            Some(route) => route.to_owned(),
            None => segments
                .iter()
                .map(|segment| {
                    if is_identifier(segment) {
                        ":id"
                    } else {
                        segment
                    }
                })
                .collect::<Vec<_>>()
                .join("/"),
        }
    }
}

/// Numbers, dates, UUIDs, hashes, and codes such as `ORD-1042` or `cus_9s8d7f6g5h`.
fn is_identifier(segment: &str) -> bool {
    let digits = segment.bytes().filter(u8::is_ascii_digit).count();
    let is_token = segment
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let is_hex = segment
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let is_jumbled = |word: &str| {
        word.len() >= 8
            && word
                .as_bytes()
                .windows(2)
                .filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit())
                .count()
                >= 3
    };
    let is_code = digits >= 3 && digits * 2 >= segment.len();
    digits > 0
        && is_token
        && (digits == segment.len()
            || (is_hex && segment.len() >= 8)
            || is_code
            || segment.split(['-', '_']).any(is_jumbled))
}

/// Each run of digits becomes `n`.
fn without_numbers(text: &str) -> String {
    let mut letters: Vec<char> = text
        .chars()
        .map(|letter| if letter.is_ascii_digit() { '0' } else { letter })
        .collect();
    letters.dedup_by(|one, other| *one == '0' && *other == '0');
    letters
        .into_iter()
        .map(|letter| if letter == '0' { 'n' } else { letter })
        .collect()
}

/// Lower-case words joined by `-`. A name with no words, such as `+`, keeps its symbols.
fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let slug = if words.is_empty() {
        name.split_whitespace().collect()
    } else {
        words.join("-")
    };
    slug.chars().take(48).collect()
}

/// Gives each control its ID and family.
pub fn name_controls(screen: &str, controls: &mut [Control]) {
    let mut keys: Vec<Key> = controls.iter().map(Key::of).collect();
    // Controls that would share an ID, and are not rows of one list, are told apart by the least that does it.
    let refinements: [fn(&Control, &mut Key); 4] = [
        |control, key| key.name = slug(&control.name),
        |control, key| key.add_place(control.detail.leads_to.as_deref()),
        |control, key| key.add_place(control.detail.section.as_deref()),
        |control, key| key.add_place(control.detail.handle.as_deref()),
    ];
    for refine in refinements {
        for group in groups(keys.iter().cloned()) {
            if group
                .iter()
                .any(|&index| !are_alike(&controls[group[0]], &controls[index]))
            {
                let refined = |&index: &usize| {
                    let mut key = keys[index].clone();
                    refine(&controls[index], &mut key);
                    key
                };
                let refined: Vec<Key> = group.iter().map(refined).collect();
                if refined.iter().any(|key| *key != refined[0]) {
                    group
                        .into_iter()
                        .zip(refined)
                        .for_each(|(index, key)| keys[index] = key);
                }
            }
        }
    }
    let base = screen.split(" [").next().unwrap_or(screen);
    for (control, Key { role, name, place }) in controls.iter_mut().zip(keys) {
        let local = format!(
            "{role}:{name}{}{place}",
            if place.is_empty() { "" } else { "@" }
        );
        let owner = if control.is(Flags::BEHIND) {
            base
        } else {
            screen
        };
        control.id = control
            .test_id
            .clone()
            .unwrap_or_else(|| format!("{owner}.{local}"));
        control.family = match (&control.detail.leads_to, &control.test_id) {
            (Some(target), _) => format!(
                "link→{target}{}",
                if control.is(Flags::SHELL) {
                    "@shell"
                } else {
                    ""
                }
            ),
            (None, Some(test_id)) if control.detail.row.is_some() => without_numbers(test_id),
            (None, Some(test_id)) => test_id.clone(),
            (None, None) => local,
        };
    }
    let listed = groups(
        controls
            .iter()
            .map(|control| (control.family.clone(), control.detail.row)),
    );
    let listed: HashSet<usize> = listed.into_iter().flatten().collect();
    for (index, control) in controls.iter_mut().enumerate() {
        let leads_to_record = control
            .detail
            .leads_to
            .as_ref()
            .is_some_and(|target| target.contains("/:"));
        control.flags.set(
            Flags::ROW,
            control.detail.row.is_some() && (listed.contains(&index) || leads_to_record),
        );
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    role: String,
    name: String,
    place: String,
}

impl Key {
    fn of(control: &Control) -> Self {
        let detail = &control.detail;
        let class = detail
            .classes
            .as_deref()
            .and_then(|classes| classes.split(' ').next());
        let names = [
            detail.stem.as_deref(),
            Some(&control.name),
            detail.handle.as_deref(),
            class,
        ];
        let name = names
            .into_iter()
            .flatten()
            .find(|name| !name.is_empty())
            .unwrap_or("unnamed");
        Self {
            role: control.role.clone(),
            name: slug(&without_numbers(name)),
            place: detail.landmarks.clone(),
        }
    }

    fn add_place(&mut self, place: Option<&str>) {
        if let Some(place) = place {
            self.place = format!("{}/{}", self.place, slug(&without_numbers(place)))
                .trim_matches('/')
                .to_owned();
        }
    }
}

fn are_alike(one: &Control, other: &Control) -> bool {
    match (&one.detail.leads_to, &other.detail.leads_to) {
        (None, None) => {
            std::ptr::eq(one, other)
                || (one.detail.row.is_some() && one.detail.row == other.detail.row)
        }
        (one, other) => one == other,
    }
}

/// The indices of each key that occurs more than once.
fn groups<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<Vec<usize>> {
    let mut groups: HashMap<K, Vec<usize>> = HashMap::new();
    keys.enumerate()
        .for_each(|(index, key)| groups.entry(key).or_default().push(index));
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn screen(path: &str) -> String {
        let entry = Url::parse("http://app.test:8080/").unwrap();
        let routes = vec!["/blog/:slug".into(), "/blog/new".into(), "/docs/*".into()];
        let site = Site {
            origins: vec![entry.origin()],
            entry,
            routes,
        };
        site.screen_id(&site.entry.join(path).unwrap(), None)
    }

    #[test]
    fn screen_ids_ignore_data() {
        for (path, expected) in [
            ("/orders/17/?sort=asc", "/orders/:id"),
            (
                "/u/0b5c7d1e-9f3a-4c2b-8d6e-1a2b3c4d5e6f/edit",
                "/u/:id/edit",
            ),
            ("/i/ORD-1042", "/i/:id"),
            ("/v2/oauth2/html5-guide", "/v2/oauth2/html5-guide"),
            ("/#/", "/"),
            ("/app.html#!/active?x=1", "/app.html#/active"),
            ("/blog/hello", "/blog/:slug"),
            ("/blog/new", "/blog/new"),
            ("/docs/a/b", "/docs/*"),
            ("http://other.test:9000/a", "//other.test/a"),
        ] {
            assert_eq!(screen(path), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn numbers_and_queries_never_make_a_new_screen(word in "[g-z]{1,8}", number: u64, query in r"[^#\p{C}]{0,12}") {
            prop_assert_eq!(screen(&format!("/x/{word}/{number}?{query}")), format!("/x/{word}/:id"));
        }
    }
}
