//! Starts the app for a check, and stops it with everything that it started.

use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use url::Url;

use crate::project::Project;
use crate::refuse;

const POLL: Duration = Duration::from_millis(25);
/// How long the app gets to end by itself.
const GRACE: Duration = Duration::from_secs(2);

pub struct WebServer(Child);

impl WebServer {
    /// Nothing, if there is none to start or it is running already.
    pub async fn start(project: &Project) -> Result<Option<Self>> {
        let Some(settings) = &project.config.web_server else {
            return Ok(None);
        };
        let url = settings.url.clone().map_or_else(
            || project.site().map(|site| site.entry),
            |address| Ok(address.0),
        )?;
        if answers(&url).await {
            return match settings.reuse_existing {
                Some(false) => {
                    refuse!("something already answers at {url}"; "stop it, or set `webServer.reuseExisting` to true")
                }
                _ => Ok(None),
            };
        }
        let mut log = tempfile::tempfile()?;
        let mut command = Command::new("sh");
        command
            .args(["-c", &settings.command])
            .current_dir(project.fence.root())
            .process_group(0);
        let mut server = Self(
            command
                .stdin(Stdio::null())
                .stdout(log.try_clone()?)
                .stderr(log.try_clone()?)
                .spawn()?,
        );
        let seconds = settings.timeout.unwrap_or(60);
        let deadline = Instant::now() + Duration::from_secs(seconds.into());
        while !answers(&url).await {
            // A command may succeed by leaving the app running behind it.
            let problem = match server.0.try_wait()? {
                Some(status) if !status.success() => {
                    format!("ended ({status}) before {url} answered")
                }
                _ if Instant::now() > deadline => {
                    format!("did not make {url} answer within {seconds} s")
                }
                _ => {
                    tokio::time::sleep(POLL).await;
                    continue;
                }
            };
            let mut output = Vec::new();
            log.seek(std::io::SeekFrom::Start(
                log.metadata()?.len().saturating_sub(1500),
            ))?;
            log.read_to_end(&mut output)?;
            let output = project
                .secrets
                .redacted(String::from_utf8_lossy(&output).trim_end());
            refuse!("`webServer.command` {problem}\n{output}"; "run the command by hand, and check `webServer.url` and `timeout`");
        }
        Ok(Some(server))
    }
}

/// Over HTTPS, whether the port is open; else whether the answer is anything but a gateway's error.
pub async fn answers(url: &Url) -> bool {
    let ask = async {
        if url.scheme() == "https" {
            return tokio::net::TcpStream::connect(&url.socket_addrs(|| None).ok()?[..])
                .await
                .ok()
                .map(drop);
        }
        let client = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .build()
            .ok()?;
        (client.get(url.clone()).send().await.ok()?.status().as_u16() < 502).then_some(())
    };
    tokio::time::timeout(Duration::from_secs(10), ask)
        .await
        .is_ok_and(|answer| answer.is_some())
}

impl Drop for WebServer {
    fn drop(&mut self) {
        let (group, deadline) = (Pid::from_child(&self.0), Instant::now() + GRACE);
        _ = kill_process_group(group, Signal::TERM);
        while self.0.try_wait().is_ok()
            && test_kill_process_group(group).is_ok()
            && Instant::now() < deadline
        {
            std::thread::sleep(POLL);
        }
        _ = kill_process_group(group, Signal::KILL);
        _ = self.0.wait();
    }
}
