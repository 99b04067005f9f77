//! Values that must reach no report, log, recording or tool result.

mod credentials;
mod known;
mod shapes;

pub use self::known::Secrets;
pub(crate) use self::shapes::is_web_token;
pub use self::shapes::{REDACTED, is_secret_name, redact_url_passwords};
