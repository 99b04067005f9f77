//! Replaces a file whole or not at all, and leaves no draft of it behind.

use std::fs::{File, TryLockError};
use std::io::{self, Write};

use cap_std::fs::Dir;
use scout_platform::{create_unnamed, give_name, has_exited};

/// The new content of one file. It is written as a draft, which takes the file's name once it is
/// whole. A draft that needs a name of its own is called `NAME.PROCESS.ThreadId(N).tmp`.
pub struct Replacement<'a> {
    pub folder: Dir,
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub waits_for_disk: bool,
}

impl Replacement<'_> {
    pub fn write(&self) -> io::Result<()> {
        let thread = std::thread::current().id();
        let draft = format!("{}.{}.{thread:?}.tmp", self.name, std::process::id());
        if self.write_unnamed(&draft).is_ok() {
            return Ok(());
        }
        let written = self.write_named(&draft);
        if written.is_err() {
            _ = self.folder.remove_file(&draft);
        }
        written
    }

    /// A file without a name vanishes with the process that was writing it.
    fn write_unnamed(&self, draft: &str) -> io::Result<()> {
        let mut file = create_unnamed(&self.folder)?;
        self.fill(&mut file)?;
        if give_name(&file, &self.folder, self.name).is_ok() {
            return Ok(());
        }
        // A link cannot replace a file, so the draft has its own name for a moment.
        give_name(&file, &self.folder, draft)?;
        self.folder.rename(draft, &self.folder, self.name)
    }

    fn write_named(&self, draft: &str) -> io::Result<()> {
        let mut file = self.folder.create(draft)?.into_std();
        self.fill(&mut file)?;
        self.folder.rename(draft, &self.folder, self.name)
    }

    fn fill(&self, file: &mut File) -> io::Result<()> {
        // The lock tells a Scout in another container, which cannot see this process, to keep off.
        _ = file.try_lock();
        file.write_all(self.bytes)?;
        if self.waits_for_disk {
            file.sync_all()?;
        }
        Ok(())
    }

    pub fn clear_abandoned_drafts(&self) {
        let Ok(entries) = self.folder.entries() else {
            return;
        };
        for entry in entries.flatten() {
            if let Some(name) = entry.file_name().to_str()
                && let Some(writer) = self.writer_of(name)
                && has_exited(writer)
                && entry.file_type().is_ok_and(|kind| kind.is_file())
                && !self.is_locked(name)
            {
                _ = self.folder.remove_file(name);
            }
        }
    }

    /// The process that made it, if this is the name of a draft of this file.
    fn writer_of(&self, draft: &str) -> Option<u32> {
        let middle = draft.strip_prefix(self.name)?.strip_suffix(").tmp")?;
        let (process, _thread) = middle.strip_prefix('.')?.split_once(".ThreadId(")?;
        process.parse().ok()
    }

    fn is_locked(&self, draft: &str) -> bool {
        let Ok(file) = self.folder.open(draft) else {
            return false;
        };
        let locking = file.into_std().try_lock_shared();
        matches!(locking, Err(TryLockError::WouldBlock))
    }
}
