//! Starts the app for a check, and stops it with everything that it started.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_policy::site::is_local;
use tokio::net::TcpStream;
use url::Url;

use crate::process::LoggedCommand;
use crate::project::Project;

const POLL: Duration = Duration::from_millis(25);
/// How long the app gets to end by itself.
const GRACE: Duration = Duration::from_secs(2);
const LONGEST_ANSWER: Duration = Duration::from_secs(10);
const USUAL_TIMEOUT_SECONDS: u32 = 60;

/// The config's `webServer.command`, which runs until this is dropped or Scout is killed.
pub struct WebServer(LoggedCommand);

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
        let command = LoggedCommand::start(&settings.command, project.files.root());
        let mut server = Self(command.into_diagnostic()?);
        let seconds = settings.timeout.unwrap_or(USUAL_TIMEOUT_SECONDS);
        if let Some(problem) = server.await_answer(url, seconds).await.into_diagnostic()? {
            let output = server.0.last_output().into_diagnostic()?;
            let output = project.secrets.redacted(&output);
            return Err(WebServerError::NotStarted { problem, output }.into());
        }
        Ok(Some(server))
    }

    /// Gives the reason if the app does not come to answer.
    async fn await_answer(&mut self, url: Url, seconds: u32) -> io::Result<Option<StartProblem>> {
        let deadline = Instant::now() + Duration::from_secs(seconds.into());
        while !answers(&url).await {
            // A command may succeed by leaving the app running behind it.
            if let Some(status) = self.0.processes.leader_status()?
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
}

impl Drop for WebServer {
    fn drop(&mut self) {
        self.0.processes.ask_to_end();
        let deadline = Instant::now() + GRACE;
        while self.0.processes.is_alive() && Instant::now() < deadline {
            std::thread::sleep(POLL);
        }
        self.0.processes.kill();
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
    match local_addresses(url) {
        Some(addresses) => TcpStream::connect(&addresses[..]).await,
        None => TcpStream::connect(url.socket_addrs(|| None)?.as_slice()).await,
    }
}

/// A browser takes a name such as `app.localhost` for this machine, where a resolver may not.
fn local_addresses(url: &Url) -> Option<[SocketAddr; 2]> {
    let port = url
        .port_or_known_default()
        .filter(|_| url.domain().is_some() && is_local(url))?;
    Some([
        (Ipv4Addr::LOCALHOST, port).into(),
        (Ipv6Addr::LOCALHOST, port).into(),
    ])
}

async fn status_of(url: &Url) -> reqwest::Result<reqwest::StatusCode> {
    let mut client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    if is_local(url) {
        client = client.no_proxy();
    }
    if let (Some(name), Some(addresses)) = (url.domain(), local_addresses(url)) {
        client = client.resolve_to_addrs(name, &addresses);
    }
    Ok(client.build()?.get(url.clone()).send().await?.status())
}
