//! Gets the bytes of files to where a browser can read them.

use std::io::Read;
use std::path::PathBuf;

use miette::IntoDiagnostic;
use scout_browser::{Browser, Frame, ReceivedFile};
use scout_model::error::Error;
use tempfile::TempDir;

use super::file::{Part, UploadFile, implied_type};
use crate::step::error::Result;

/// How much goes to a remote browser in one message.
const CHUNK: u64 = 3 << 20;

/// Private copies of files, which last as long as this does.
pub struct Copies {
    pub paths: Vec<PathBuf>,
    _folder: TempDir,
}

/// Each copy is in a fresh folder, because the same path twice would fire no event.
pub async fn copy_for(browser: &Browser, files: &[UploadFile]) -> Result<Copies, Error> {
    let folder = browser
        .staging_folder()
        .map_err(|cause| files[0].not_copied(cause))?;
    let files = files.to_vec();
    let copy = move || {
        let mut paths = Vec::new();
        for (index, file) in files.iter().enumerate() {
            paths.push(file.copy_into(&folder.path().join(index.to_string()))?);
        }
        Ok(Copies {
            paths,
            _folder: folder,
        })
    };
    tokio::task::spawn_blocking(copy).await.into_diagnostic()?
}

/// Sends the bytes to the page script, for a browser that cannot see this machine's disk.
pub async fn send_to(frame: &Frame, files: &[UploadFile]) -> Result<Vec<ReceivedFile>> {
    let mut sent = Vec::new();
    for file in files {
        let not_copied = |cause| Error::from(file.not_copied(cause));
        for mut part in file.parts().map_err(not_copied)? {
            let mut chunk = Vec::new();
            while part
                .reader
                .by_ref()
                .take(CHUNK)
                .read_to_end(&mut chunk)
                .map_err(not_copied)?
                > 0
            {
                frame.receive_chunk(sent.len(), &chunk).await?;
                chunk.clear();
            }
            sent.push(as_received(file, &part));
        }
    }
    Ok(sent)
}

fn as_received(file: &UploadFile, part: &Part) -> ReceivedFile {
    if file.is_folder() {
        ReceivedFile {
            name: part
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            mime_type: implied_type(&part.path),
            path: part.path.to_string_lossy().into(),
        }
    } else {
        ReceivedFile {
            name: file.info.name.clone(),
            mime_type: file.info.mime_type.clone(),
            path: String::new(),
        }
    }
}
