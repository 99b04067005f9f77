//! Whether a frame shows the app.

use scout_browser::{Frame, Tab};
use scout_policy::site::Site;

/// A frame with no URL of its own belongs to whoever made it.
pub fn is_own_frame(site: &Site, tab: &Tab, frame: &Frame) -> bool {
    if frame.url.starts_with("http") {
        return site.owns_text(&frame.url);
    }
    if site.owns_text(&frame.origin) {
        return true;
    }
    // A sandboxed `srcdoc` frame has no origin either.
    let parent = tab.parent_of(frame).filter(|_| frame.url == "about:srcdoc");
    parent.is_some_and(|parent| is_own_frame(site, tab, &parent))
}
