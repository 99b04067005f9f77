//! What the steps in all tabs of one app have in common.

use std::sync::Arc;

use scout_model::error::Result;
use scout_policy::Policy;
use scout_policy::secrets::Secrets;
use scout_policy::site::Site;

use super::addresses::Addresses;
use super::long_polls::LongPolls;
use crate::project::Project;

pub struct StepSetup {
    pub site: Site,
    pub policy: Policy,
    pub secrets: Arc<Secrets>,
    pub addresses: Addresses,
    pub(super) long_polls: LongPolls,
}

impl StepSetup {
    pub fn new(project: &Project) -> Result<Self> {
        let site = project.site()?;
        Ok(Self {
            policy: project.config.policy(),
            secrets: project.secrets.clone(),
            addresses: Addresses::new(site.clone(), &project.config.seeds, project.secrets.clone()),
            long_polls: LongPolls::new(site.clone()),
            site,
        })
    }
}
