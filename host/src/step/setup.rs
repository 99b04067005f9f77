//! What the steps in all tabs of one app have in common.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_model::way::Locator;
use scout_policy::Policy;
use scout_policy::secrets::Secrets;
use scout_policy::site::Site;

use super::access::Access;
use super::addresses::Addresses;
use super::patience::Patience;
use crate::project::Project;
use crate::project::config::HuntPhase;

pub struct StepSetup {
    pub site: Site,
    pub policy: Policy,
    pub secrets: Arc<Secrets>,
    pub addresses: Addresses,
    pub access: Access,
    /// Whether steps keep the JSON that their reads get.
    pub keeps_answers: bool,
    /// Whether a rule reads the bodies of answers. That is known once the rules have been read.
    pub keeps_bodies: AtomicBool,
    /// The config's viewport.
    pub(super) desktop: (u32, u32),
    /// The control that each of the config's sign-in and set-up steps has come to mean, by the step in words.
    pub setup_controls: Mutex<BTreeMap<String, Locator>>,
    /// The secrets that agents have typed, by the variables that stand for them in flows.
    pub typed_secrets: Mutex<BTreeMap<String, String>>,
    pub(super) patience: Patience,
}

impl StepSetup {
    pub fn new(project: &Project, edition: Edition) -> Result<Self> {
        let site = Site {
            edition,
            ..project.site()?
        };
        Ok(Self {
            policy: Policy {
                edition,
                ..project.config.policy()
            },
            secrets: project.secrets.clone(),
            addresses: Addresses::new(site.clone(), &project.config.seeds, project.secrets.clone()),
            access: Access::new(&project.config, &site),
            keeps_answers: project
                .config
                .hunt
                .as_ref()
                .is_some_and(|hunt| hunt.has(HuntPhase::Faults)),
            keeps_bodies: AtomicBool::new(false),
            setup_controls: Mutex::default(),
            typed_secrets: Mutex::default(),
            desktop: (
                project.config.viewport.width.get(),
                project.config.viewport.height.get(),
            ),
            patience: Patience::new(
                site.clone(),
                project.secrets.clone(),
                project.config.settle_timeout(),
            ),
            site,
        })
    }
}
