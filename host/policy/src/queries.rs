//! What a query says about a link: which screen it leads to, and which kind of link it is.

use std::collections::BTreeSet;

use url::{Url, form_urlencoded};

/// With a word for its value, such a parameter chooses the page, as in `index.php?page=orders`.
const ROUTING: [&str; 8] = [
    "p", "page", "pg", "route", "screen", "section", "tab", "view",
];
/// These do so where one script serves many pages. Elsewhere they are as likely to be filters.
const ROUTING_IN_A_SCRIPT: [&str; 7] = [
    "action",
    "controller",
    "do",
    "module",
    "option",
    "r",
    "task",
];
const SCRIPT_ENDINGS: [&str; 6] = [".php", ".asp", ".aspx", ".jsp", ".cgi", ".do"];
const PLACES_IN_A_LIST: [&str; 6] = ["all", "first", "last", "next", "prev", "previous"];
const LONGEST_PAGE_NAME: usize = 40;
/// These say where a visitor came from or goes next, or only get round a cache.
const INCIDENTAL: [&str; 8] = [
    "_", "fbclid", "from", "gclid", "next", "redirect", "ref", "source",
];

/// The part of a query that belongs in a screen's ID: `?page=orders`, or nothing.
pub fn routing_part(url: &Url) -> String {
    let pairs = url.query_pairs();
    let routing: BTreeSet<String> = pairs
        .filter(|(name, value)| is_routing(url, name, value))
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    if routing.is_empty() {
        return String::new();
    }
    format!("?{}", Vec::from_iter(routing).join("&"))
}

/// The names of the parameters that a link on `page` sets anew, such as `order&sort`. Links of one
/// kind differ only in their values.
pub fn kind_of_link(page: &Url, link: &Url) -> Option<String> {
    let known = if page.path() == link.path() {
        parameters(page)
    } else {
        Vec::new()
    };
    let names: BTreeSet<String> = parameters(link)
        .into_iter()
        .filter(|pair| !known.contains(pair))
        .map(|(name, _)| name)
        .collect();
    (!names.is_empty()).then(|| Vec::from_iter(names).join("&"))
}

/// Those that are input to a page: of the query, and of one after a hash route.
pub fn parameters(url: &Url) -> Vec<(String, String)> {
    let in_fragment = form_urlencoded::parse(query_of_fragment(url).as_bytes());
    let is_input = |(name, value): &(String, String)| {
        !is_routing(url, name, value) && !INCIDENTAL.contains(&&**name) && !name.starts_with("utm_")
    };
    let pairs = url.query_pairs().into_owned();
    pairs
        .chain(in_fragment.into_owned())
        .filter(is_input)
        .collect()
}

/// The URL with another value for a parameter that it has.
pub fn with_parameter(url: &Url, name: &str, value: &str) -> Url {
    let change = |query: &str| {
        let mut changed = form_urlencoded::Serializer::new(String::new());
        for (own_name, own_value) in form_urlencoded::parse(query.as_bytes()) {
            changed.append_pair(&own_name, if own_name == name { value } else { &own_value });
        }
        changed.finish()
    };
    let mut changed = url.clone();
    changed.set_query(url.query().map(change).as_deref());
    if let Some((route, query)) = url.fragment().and_then(|text| text.split_once('?')) {
        changed.set_fragment(Some(&format!("{route}?{}", change(query))));
    }
    changed
}

fn query_of_fragment(url: &Url) -> &str {
    let parts = url.fragment().and_then(|text| text.split_once('?'));
    parts.map_or("", |(_, query)| query)
}

/// A cursor or a token has digits among its letters.
fn is_routing(url: &Url, name: &str, value: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_/.".contains(letter);
    let path = url.path();
    let is_script = path == "/" || SCRIPT_ENDINGS.iter().any(|end| path.ends_with(end));
    (ROUTING.contains(&name) || (is_script && ROUTING_IN_A_SCRIPT.contains(&name)))
        && !PLACES_IN_A_LIST.contains(&value)
        && value.len() <= LONGEST_PAGE_NAME
        && value.chars().all(is_plain)
        && value.chars().filter(char::is_ascii_alphabetic).count() > 1
        && value.chars().filter(char::is_ascii_digit).count() <= 1
}
