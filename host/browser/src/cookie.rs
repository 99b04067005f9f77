//! A cookie, as it is read from a browser or a state file, and as it is given back.

use serde::{Deserialize, Serialize};

/// As the protocol and Playwright's state files both write it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    domain: String,
    path: Option<String>,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
    same_site: Option<String>,
    /// In seconds since 1970, or -1 for one that lasts as long as the session.
    expires: Option<f64>,
    partition_key: Option<StoredPartition>,
    #[serde(rename = "_crHasCrossSiteAncestor")]
    has_cross_site_ancestor: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPartition {
    /// As the protocol has it.
    Whole(Partition),
    /// As Playwright has it: only the top-level site.
    Site(String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Partition {
    top_level_site: String,
    has_cross_site_ancestor: bool,
}

/// A cookie in a form that the browser accepts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CookieParam<'a> {
    name: &'a str,
    value: &'a str,
    domain: &'a str,
    path: &'a str,
    http_only: bool,
    secure: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    same_site: Option<SameSite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expires: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partition_key: Option<Partition>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum SameSite {
    Strict,
    Lax,
    None,
}

impl Cookie {
    pub(crate) fn to_param(&self) -> CookieParam<'_> {
        let same_site = self.same_site.as_ref().and_then(|name| name.parse().ok());
        CookieParam {
            name: &self.name,
            value: &self.value,
            domain: &self.domain,
            path: self.path.as_deref().unwrap_or("/"),
            http_only: self.http_only,
            secure: self.secure,
            // Without `Secure`, the browser would refuse a cookie whose `SameSite` is `None`.
            same_site: same_site.filter(|&same_site| self.secure || same_site != SameSite::None),
            expires: self.expires.filter(|&seconds| seconds > 0.0),
            partition_key: self.partition_key.clone().map(|stored| match stored {
                StoredPartition::Whole(partition) => partition,
                StoredPartition::Site(top_level_site) => Partition {
                    top_level_site,
                    has_cross_site_ancestor: self.has_cross_site_ancestor.unwrap_or(true),
                },
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_same_site_that_the_browser_would_refuse_is_left_out() {
        let cases = [
            ("Lax", false, Some(SameSite::Lax)),
            ("strict", false, Some(SameSite::Strict)),
            ("None", true, Some(SameSite::None)),
            ("None", false, None),
            ("unspecified", true, None),
        ];
        for (name, secure, expected) in cases {
            let stored = json!({
                "name": "a", "value": "b", "domain": "app", "sameSite": name, "secure": secure,
            });
            let cookie: Cookie = serde_json::from_value(stored).unwrap();
            assert_eq!(cookie.to_param().same_site, expected, "{name}");
        }
    }
}
