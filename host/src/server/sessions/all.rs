//! The sessions of one server, by name.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

use super::error::{LONGEST_NAME, MOST_SESSIONS, SessionError};
use super::session::Session;

#[derive(Default)]
pub struct Sessions(parking_lot::Mutex<HashMap<String, Arc<Mutex<Session>>>>);

impl Sessions {
    /// Waits for the session's earlier calls, in the order in which they came.
    pub async fn enter(&self, name: &str) -> Result<OwnedMutexGuard<Session>, SessionError> {
        Ok(self.find_or_add(name)?.lock_owned().await)
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }

    fn find_or_add(&self, name: &str) -> Result<Arc<Mutex<Session>>, SessionError> {
        if name.len() > LONGEST_NAME {
            return Err(SessionError::NameTooLong(name.len()));
        }
        let mut all = self.0.lock();
        if let Some(session) = all.get(name) {
            return Ok(session.clone());
        }
        if all.len() >= MOST_SESSIONS {
            all.retain(|_, session| is_in_use(session));
        }
        if all.len() >= MOST_SESSIONS {
            return Err(SessionError::TooManySessions);
        }
        let session = Arc::new(Mutex::new(Session::new(name)));
        all.insert(name.into(), session.clone());
        Ok(session)
    }
}

/// Whether a session has tabs, or a call that is running.
fn is_in_use(session: &Mutex<Session>) -> bool {
    session
        .try_lock()
        .map_or(true, |session| session.has_tabs())
}
