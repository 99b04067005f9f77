//! The limits on sessions, and what an agent is told when it cannot have a session or a tab.

use miette::Diagnostic;

pub const MOST_SESSIONS: usize = 64;
pub const MOST_TABS: usize = 32;
pub const LONGEST_NAME: usize = 120;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SessionError {
    #[error("the session's name has {0} bytes")]
    #[diagnostic(help("use at most {LONGEST_NAME}"))]
    NameTooLong(usize),

    #[error("there are {MOST_SESSIONS} sessions with open tabs already")]
    #[diagnostic(help("use one of them, or close the tabs of one"))]
    TooManySessions,

    #[error("the session has {MOST_TABS} tabs open")]
    #[diagnostic(help("close one with browser_close_tab"))]
    TooManyTabs,

    #[error("this session is in context \"{0}\"")]
    #[diagnostic(help("pass a new session_id for another context"))]
    InOtherContext(String),

    #[error("the browser exited, and its tabs with it")]
    #[diagnostic(help("call browser_open_tab, which starts a new one"))]
    BrowserExited,

    #[error("session \"{session}\" has no tab {id}")]
    #[diagnostic(help("its tabs are {open:?}"))]
    NoSuchTab {
        session: String,
        id: u32,
        open: Vec<u32>,
    },

    #[error("session \"{session}\" has no open tab")]
    #[diagnostic(help("call browser_open_tab first"))]
    NoTab { session: String },
}
