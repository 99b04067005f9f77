//! Starts the app for a check, and stops it with everything that it started.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use miette::IntoDiagnostic;
use scout_model::error::Result;
use tokio::net::TcpStream;
use url::Url;

use super::unix::{ProcessGroup, shell_command};
use crate::project::Project;

const POLL: Duration = Duration::from_millis(25);
/// How long the app gets to end by itself.
const GRACE: Duration = Duration::from_secs(2);
const LONGEST_ANSWER: Duration = Duration::from_secs(10);
const USUAL_TIMEOUT_SECONDS: u32 = 60;
/// How much of the end of the command's output an error shows.
const SHOWN_BYTES: u64 = 1500;

/// The config's `webServer.command`, which runs until this is dropped.
pub struct WebServer {
    processes: ProcessGroup,
    log: File,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum WebServerError {
    #[error("something already answers at {0}")]
    #[diagnostic(help("stop it, or set `webServer.reuseExisting` to true"))]
    AlreadyRunning(Url),
    #[error("`webServer.command` {problem}\n{output}")]
    #[diagnostic(help("run the command by hand, and check `webServer.url` and `timeout`"))]
    NotStarted {
        problem: StartProblem,
        output: String,
    },
}

#[derive(Debug, thiserror::Error)]
enum StartProblem {
    #[error("ended ({status}) before {url} answered")]
    Ended { status: ExitStatus, url: Url },
    #[error("did not make {url} answer within {seconds} s")]
    TimedOut { url: Url, seconds: u32 },
}

impl WebServer {
    /// Nothing, if there is none to start or it is running already.
    pub async fn start(project: &Project) -> Result<Option<Self>> {
        let Some(settings) = &project.config.web_server else {
            return Ok(None);
        };
        let url = match &settings.url {
            Some(address) => address.0.clone(),
            None => project.site()?.entry,
        };
        if answers(&url).await {
            if settings.reuse_existing == Some(false) {
                return Err(WebServerError::AlreadyRunning(url).into());
            }
            return Ok(None);
        }
        let mut server = Self::spawn(&settings.command, project.files.root()).into_diagnostic()?;
        let seconds = settings.timeout.unwrap_or(USUAL_TIMEOUT_SECONDS);
        if let Some(problem) = server.await_answer(url, seconds).await.into_diagnostic()? {
            let output = server.last_output().into_diagnostic()?;
            let output = project.secrets.redacted(&output);
            return Err(WebServerError::NotStarted { problem, output }.into());
        }
        Ok(Some(server))
    }

    fn spawn(command_line: &str, folder: &Path) -> io::Result<Self> {
        let log = tempfile::tempfile()?;
        let mut command = shell_command(command_line);
        command.current_dir(folder).stdin(Stdio::null());
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);
        let processes = ProcessGroup::spawn(command)?;
        Ok(Self { processes, log })
    }

    /// Gives the reason if the app does not come to answer.
    async fn await_answer(&mut self, url: Url, seconds: u32) -> io::Result<Option<StartProblem>> {
        let deadline = Instant::now() + Duration::from_secs(seconds.into());
        while !answers(&url).await {
            // A command may succeed by leaving the app running behind it.
            if let Some(status) = self.processes.leader_status()?
                && !status.success()
            {
                return Ok(Some(StartProblem::Ended { status, url }));
            }
            if Instant::now() > deadline {
                return Ok(Some(StartProblem::TimedOut { url, seconds }));
            }
            tokio::time::sleep(POLL).await;
        }
        Ok(None)
    }

    fn last_output(&mut self) -> io::Result<String> {
        let start = self.log.metadata()?.len().saturating_sub(SHOWN_BYTES);
        self.log.seek(SeekFrom::Start(start))?;
        let mut output = Vec::new();
        self.log.read_to_end(&mut output)?;
        Ok(String::from_utf8_lossy(&output).trim_end().to_owned())
    }
}

impl Drop for WebServer {
    fn drop(&mut self) {
        self.processes.ask_to_end();
        let deadline = Instant::now() + GRACE;
        while self.processes.is_alive() && Instant::now() < deadline {
            std::thread::sleep(POLL);
        }
        self.processes.kill();
    }
}

/// Over HTTPS, whether the port is open; else whether the answer is anything but a gateway's error.
pub async fn answers(url: &Url) -> bool {
    let ask = async {
        if url.scheme() == "https" {
            connect(url).await.is_ok()
        } else {
            status_of(url)
                .await
                .is_ok_and(|status| status < reqwest::StatusCode::BAD_GATEWAY)
        }
    };
    tokio::time::timeout(LONGEST_ANSWER, ask)
        .await
        .unwrap_or(false)
}

async fn connect(url: &Url) -> io::Result<TcpStream> {
    TcpStream::connect(url.socket_addrs(|| None)?.as_slice()).await
}

async fn status_of(url: &Url) -> reqwest::Result<reqwest::StatusCode> {
    let client = reqwest::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .build()?;
    Ok(client.get(url.clone()).send().await?.status())
}
