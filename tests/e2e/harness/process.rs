//! The processes that a Scout has started.

use std::os::fd::OwnedFd;

use rustix::process::{Pid, PidfdFlags, Signal, kill_process_group, pidfd_open};
use tokio::net::unix::pipe::Receiver;

fn children(parent: Pid) -> Vec<Pid> {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let child = |entry: std::fs::DirEntry| {
        let status = std::fs::read_to_string(entry.path().join("status")).ok()?;
        let is_child = status
            .lines()
            .any(|line| line == format!("PPid:\t{}", parent.as_raw_nonzero()));
        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?).filter(|_| is_child)
    };
    processes.filter_map(child).collect()
}

pub fn descendants(parent: Pid) -> Vec<Pid> {
    children(parent)
        .into_iter()
        .flat_map(|child| descendants(child).into_iter().chain([child]))
        .collect()
}

/// A browser is a wrapper script and several processes, in a group of their own.
pub fn kill_browser(scout: &std::process::Child) {
    kill_process_group(children(Pid::from_child(scout))[0], Signal::KILL).unwrap();
}

/// The most memory that the process has held, in bytes.
pub fn peak_memory(process: &std::process::Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
        .unwrap();
    kilobytes.trim().parse::<u64>().unwrap() << 10
}

/// Every process of a Scout's browser.
pub struct Watched(Vec<OwnedFd>);

impl Watched {
    pub fn browser_of(scout: &std::process::Child) -> Self {
        let all = descendants(Pid::from_child(scout));
        assert!(!all.is_empty(), "no browser is running");
        Self(
            all.into_iter()
                .flat_map(|pid| pidfd_open(pid, PidfdFlags::NONBLOCK))
                .collect(),
        )
    }

    /// The descriptor of a process becomes readable when that ends.
    pub fn await_exit(self) {
        let all = async {
            for process in self.0 {
                Receiver::from_owned_fd_unchecked(process)
                    .unwrap()
                    .readable()
                    .await
                    .unwrap();
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        runtime
            .block_on(async { tokio::time::timeout(super::NEVER, all).await })
            .expect("the browser lives on");
    }
}
