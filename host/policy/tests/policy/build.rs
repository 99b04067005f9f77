//! Short ways to make controls, pages, requests and policies.

use scout_model::control::{Control, Detail, Flag, Flags, Role};
use scout_model::edition::Edition;
use scout_model::network::{OutgoingRequest, ResourceKind};
use scout_model::page::Page;
use scout_policy::secrets::Secrets;
use scout_policy::site::Site;
use scout_policy::{NetworkMode, Policy, Writes};
use url::Url;

/// A control whose ID is its name.
pub fn control(role: Role, name: &str) -> Control {
    Control {
        id: name.into(),
        ..Control::new(role, name)
    }
}

pub fn button(name: &str) -> Control {
    control(Role::Button, name)
}

pub fn textbox(name: &str, value: &str) -> Control {
    control(Role::Textbox, name)
        .flagged(Flag::Field | Flag::Text)
        .with(|detail| detail.value = Some(value.into()))
}

pub trait ControlBuilder: Sized {
    fn flagged(self, flags: impl Into<Flags>) -> Self;
    fn with(self, change: impl FnOnce(&mut Detail)) -> Self;
    fn with_test_id(self, test_id: &str) -> Self;

    fn in_form(self, form: u32) -> Self {
        self.with(|detail| detail.form = Some(form))
    }

    fn in_list(self, list: u32) -> Self {
        self.with(|detail| detail.list = Some(list))
    }
}

impl ControlBuilder for Control {
    fn flagged(mut self, flags: impl Into<Flags>) -> Self {
        self.flags |= flags.into();
        self
    }

    fn with(mut self, change: impl FnOnce(&mut Detail)) -> Self {
        change(&mut self.detail);
        self
    }

    fn with_test_id(mut self, test_id: &str) -> Self {
        self.test_id = Some(test_id.into());
        self
    }
}

/// The page at `/`, with its controls numbered.
pub fn page(controls: impl IntoIterator<Item = Control>) -> Page {
    let numbered = controls.into_iter().zip(1..);
    Page {
        screen: "/".into(),
        route: "/".into(),
        controls: numbered
            .map(|(control, number)| Control { number, ..control })
            .collect(),
        ..Page::default()
    }
}

/// A URL, or a path of the app's.
pub fn url(address: &str) -> Url {
    Url::parse("http://app.test:8080/")
        .unwrap()
        .join(address)
        .unwrap()
}

/// An app at `http://app.test:8080`, which also owns `https://api.test`.
pub fn site() -> Site {
    Site {
        entry: url("/"),
        origins: vec![url("/").origin(), url("https://api.test").origin()],
        routes: Vec::new(),
        edition: Edition::LATEST,
    }
}

/// A call from the main frame. `line` is `METHOD ADDRESS`, and then any body.
pub fn fetch(line: &str) -> OutgoingRequest {
    request(ResourceKind::Fetch, line)
}

pub fn request(kind: ResourceKind, line: &str) -> OutgoingRequest {
    let mut parts = line.splitn(3, ' ');
    OutgoingRequest {
        method: parts.next().unwrap().into(),
        url: url(parts.next().unwrap()),
        body: parts.next().unwrap_or_default().into(),
        kind,
        headers: Vec::new(),
        is_main_frame: true,
    }
}

pub fn policy(network: NetworkMode, writes: Writes) -> Policy {
    Policy {
        network,
        writes,
        ..Policy::default()
    }
}

pub fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs
        .iter()
        .map(|&(name, value)| (name.into(), value.into()))
        .collect()
}

pub fn secrets(values: &[&str]) -> Secrets {
    let secrets = Secrets::default();
    for value in values {
        secrets.add(value);
    }
    secrets
}
