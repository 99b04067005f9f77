//! Commands about cookies and what origins have stored.

use serde::{Deserialize, Serialize};

use super::command::command;
use crate::cookie::{Cookie, CookieParam};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GetCookies<'a> {
    pub browser_context_id: &'a str,
}
command!(GetCookies<'_>, "Storage.getCookies", CookieJar);

#[derive(Deserialize)]
pub struct CookieJar {
    pub cookies: Vec<Cookie>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClearCookies<'a> {
    pub browser_context_id: &'a str,
}
command!(ClearCookies<'_>, "Storage.clearCookies");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetCookies<'a> {
    pub cookies: Vec<CookieParam<'a>>,
    pub browser_context_id: &'a str,
}
command!(SetCookies<'_>, "Storage.setCookies");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClearDataForOrigin<'a> {
    pub origin: &'a str,
    /// Separated by commas.
    pub storage_types: &'a str,
}
command!(ClearDataForOrigin<'_>, "Storage.clearDataForOrigin");
