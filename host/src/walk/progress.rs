//! How far a crawl has come, for whoever is waiting on another thread.

use parking_lot::Mutex;

#[derive(Default)]
pub struct Progress(Mutex<ProgressCounts>);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ProgressCounts {
    pub screens: u32,
    /// Steps, without first loads.
    pub planned: u32,
    pub done: u32,
}

impl Progress {
    pub fn snapshot(&self) -> ProgressCounts {
        *self.0.lock()
    }

    pub fn update(&self, change: impl FnOnce(&mut ProgressCounts)) {
        change(&mut self.0.lock());
    }
}
