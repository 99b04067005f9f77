//! Chromium's tabs, over the DevTools protocol. No other crate speaks it.
//!
//! A [`Browser`] has [`BrowserContext`]s, a context has [`Tab`]s, and a tab has [`Frame`]s, which
//! take input and run the page script. Each request waits at its context's [`Gate`] before it
//! leaves.
//!
//! Commands, replies and events travel in one ordered stream. A command is sent when it is made,
//! not when it is awaited, and an event is applied to its tab before any later reply is delivered.
//! So once a reply is in hand, the tab's state shows all that happened before it.
//!
//! Each module imports only from those before it in this list:
//!
//! | Module | Job |
//! | --- | --- |
//! | `cookie`, `device`, `error`, `gate`, `mode` | Types that the rest share |
//! | `cdp` | The connection, its commands and events, and starting a browser |
//! | `console` | The wording of console calls and exceptions |
//! | `frame`, `script`, `input` | One document, the page script in it, and input to it |
//! | `state` | What events have said about one tab |
//! | `routing` | Which tab or gate an event goes to |
//! | `browser`, `context`, `tab` | What callers hold |

mod browser;
mod cdp;
mod console;
mod context;
mod cookie;
mod device;
mod error;
mod frame;
mod gate;
mod input;
mod mode;
mod routing;
mod script;
mod stacks;
mod state;
mod tab;

pub use self::browser::{Browser, BrowserSettings, BrowserSource};
pub use self::cdp::commands::page::ImageFormat;
pub use self::cdp::ids::NodeId;
pub use self::cdp::launch::{Window, find_browser};
pub use self::cdp::remote::shown_address;
pub use self::context::BrowserContext;
pub use self::cookie::Cookie;
pub use self::device::{ColorScheme, Device};
pub use self::error::{BrowserError, LaunchError, Refusal, Result};
pub use self::frame::{Frame, Handle};
pub use self::gate::{BodyWanted, Gate, Passage, ResponseReceiver};
pub use self::mode::Mode;
pub use self::script::types::{
    AdoptedInput, Advance, Aim, Arrivals, ClockMode, Databases, Delivered, Fetched, FileLabel,
    Later, LinkTarget, Listeners, Point, Prepared, Progress, Readiness, ReceivedFile, Scan,
    ScannedControl, ScriptSettings, Sight, Sockets, Trial, VisibleFrame, WebStorage,
};
pub use self::state::events::{Events, SeenLog, SeenRequest};
pub use self::state::log::{Body, LogLevel, LoggedLine, LoggedRequest};
pub use self::state::observed::GRACE;
pub use self::tab::{
    Chooser, Counting, Download, FunctionRun, LoadFailure, NetworkWait, OpenRequest, ScriptRun, Tab,
};
