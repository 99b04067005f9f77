//! Puts the app's data back, in the way that the config's `reset` says.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use miette::Diagnostic;
use reqwest::StatusCode;
use scout_model::error::Explanation;
use url::Url;

use crate::process::LoggedCommand;
use crate::project::Project;
use crate::project::config::Reset;

const LONGEST_SECONDS: u64 = 300;
const POLL: Duration = Duration::from_millis(5);

#[derive(Debug, thiserror::Error, Diagnostic)]
enum ResetError {
    #[error("`reset.command` cannot be run: {0}")]
    #[diagnostic(help("it needs `sh`, and room for a temporary file"))]
    NotRun(#[from] io::Error),
    #[error("`reset.command` failed ({status})\n{output}")]
    #[diagnostic(help("run it by hand in the project's folder"))]
    Failed { status: ExitStatus, output: String },
    #[error("`reset` did not end within {LONGEST_SECONDS} s")]
    #[diagnostic(help("make it quicker, by copying a seeded database, say"))]
    TimedOut,
    #[error("`reset.url` is \"{0}\", which is neither a path nor an http:// URL")]
    #[diagnostic(help("for HTTPS, give a `command` such as \"curl -fsS -X POST URL\""))]
    BadUrl(String),
    #[error("POST {url} for `reset` got no answer")]
    #[diagnostic(help("start the app, or correct `reset.url`"))]
    NoAnswer { url: Url },
    #[error("POST {url} for `reset` returned {status}")]
    #[diagnostic(help("it is sent with no cookies, and has to answer with a 2xx status"))]
    Refused { url: Url, status: StatusCode },
}

pub async fn reset(project: &Project, entry: &Url, how: &Reset) -> Result<(), Explanation> {
    let started = Instant::now();
    let work = async {
        match how {
            Reset::Command(line) => run(project, line).await,
            Reset::Url(address) => post(entry, address).await,
        }
    };
    let ended = tokio::time::timeout(Duration::from_secs(LONGEST_SECONDS), work).await;
    tracing::info!("reset took {} ms", started.elapsed().as_millis());
    let ended = ended.unwrap_or(Err(ResetError::TimedOut));
    ended.map_err(|error| Explanation::of(&error).map_text(|text| project.secrets.redacted(text)))
}

async fn run(project: &Project, line: &str) -> Result<(), ResetError> {
    let mut command = LoggedCommand::start(line, project.files.root())?;
    loop {
        match command.processes.leader_status()? {
            None => tokio::time::sleep(POLL).await,
            Some(status) if status.success() => {
                command.leave_running();
                return Ok(());
            }
            Some(status) => {
                let output = command.last_output()?;
                return Err(ResetError::Failed { status, output });
            }
        }
    }
}

async fn post(entry: &Url, address: &str) -> Result<(), ResetError> {
    let url = entry
        .join(address)
        .ok()
        .filter(|url| url.scheme() == "http");
    let url = url.ok_or_else(|| ResetError::BadUrl(address.into()))?;
    let send = async {
        let client = reqwest::Client::builder()
            .no_proxy()
            // A redirect is as likely to lead to the sign-in as to say that it worked.
            .redirect(reqwest::redirect::Policy::none())
            .build()?;
        client.post(url.clone()).body("").send().await
    };
    match send.await.map(|answer| answer.status()) {
        Ok(status) if status.is_success() => Ok(()),
        Ok(status) => Err(ResetError::Refused { url, status }),
        Err(_) => Err(ResetError::NoAnswer { url }),
    }
}
