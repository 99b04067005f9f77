//! The processes that a Scout has started.

use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, PidfdFlags, Signal, kill_process_group, pidfd_open};
use tokio::net::unix::pipe::Receiver;

/// A wait for an event fails after this long, so that a broken test does not hang the run.
pub const NEVER: Duration = Duration::from_secs(120);

fn children(parent: Pid) -> Vec<Pid> {
    let parent_line = format!("PPid:\t{}", parent.as_raw_nonzero());
    let as_child = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = std::fs::read_to_string(entry.path().join("status")).ok()?;
        status
            .lines()
            .any(|line| line == parent_line)
            .then_some(pid)
    };
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes.filter_map(as_child).collect()
}

pub fn descendants(parent: Pid) -> Vec<Pid> {
    let mut all = Vec::new();
    for child in children(parent) {
        all.extend(descendants(child));
        all.push(child);
    }
    all
}

/// A browser is a wrapper script and several processes, in a group of their own.
pub fn kill_browser(scout: &Child) {
    kill_process_group(children(Pid::from_child(scout))[0], Signal::KILL).unwrap();
}

/// The most memory that the process has held, in bytes.
pub fn peak_memory(process: &Child) -> u64 {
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
    pub fn browser_of(scout: &Child) -> Self {
        let all = descendants(Pid::from_child(scout));
        assert!(!all.is_empty(), "no browser is running");
        let open = |pid| pidfd_open(pid, PidfdFlags::NONBLOCK);
        Self(all.into_iter().flat_map(open).collect())
    }

    pub fn await_exit(self) {
        let all_ended = async {
            for process in self.0 {
                // The descriptor of a process becomes readable when the process ends.
                let descriptor = Receiver::from_owned_fd_unchecked(process).unwrap();
                descriptor.readable().await.unwrap();
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        runtime
            .block_on(async { tokio::time::timeout(NEVER, all_ended).await })
            .expect("the browser lives on");
    }
}
