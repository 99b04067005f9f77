//! The flags that every command takes, and how they override the config.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use crate::project::ProjectSource;
use crate::project::config::{Address, Config};

#[derive(Args, Clone)]
#[command(next_help_heading = "Project")]
pub struct CommonFlags {
    /// Where to start looking for scout.config.json; without one, the project's folder
    #[arg(long, global = true, default_value = ".")]
    dir: PathBuf,
    /// The config file to use
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where the app is
    #[arg(long, global = true)]
    url: Option<Address>,
    /// Another origin that counts as the app (repeatable)
    #[arg(long, global = true, value_name = "ORIGIN")]
    allow_origin: Vec<Address>,
    /// Another folder that files may be uploaded from (repeatable)
    #[arg(long, global = true, value_name = "DIR")]
    upload_root: Vec<PathBuf>,
    /// Show the browser's window
    #[arg(long, global = true)]
    headed: bool,
    /// Use a browser that runs elsewhere, at this DevTools address (repeatable)
    #[arg(long, global = true, value_name = "URL")]
    cdp: Vec<String>,
    /// Log more to standard error (repeatable)
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

impl CommonFlags {
    pub fn source(&self) -> ProjectSource {
        let flags = self.clone();
        ProjectSource {
            dir: self.dir.clone(),
            config: self.config.clone(),
            overrides: Arc::new(move |config| flags.apply(config)),
        }
    }

    fn apply(&self, config: &mut Config) {
        if self.url.is_some() {
            config.url = self.url.clone();
            config.is_url_from_flag = true;
        }
        config.origins.extend(self.allow_origin.clone());
        for root in &self.upload_root {
            // A path in a flag starts at the working folder, and one in the config at the project.
            let root = std::path::absolute(root).unwrap_or_else(|_| root.clone());
            config.upload_roots.push(root);
        }
        config.headed = self.headed;
        config.cdp = self.cdp.clone();
    }
}
