//! Describes and photographs the elements that a defect is about.

use scout_browser::{Frame, ImageFormat, Tab};
use scout_model::control::Control;
use scout_model::evidence::Clue;
use scout_model::evidence::Markup;
use scout_model::text::shorten;
use scout_policy::redaction::shown_text;
use scout_policy::secrets::Secrets;

use super::error::Result;
use super::observe::{Element, Observer};

const LONGEST_HTML: usize = 600;
const LONGEST_SELECTOR: usize = 500;

/// A look at a tab's page that is no step, and that leaves the page as it was.
pub struct Exhibit<'a> {
    pub(super) tab: &'a Tab,
    pub(super) observer: &'a Observer,
    pub(super) secrets: &'a Secrets,
}

impl Exhibit<'_> {
    /// Nothing once its document is gone.
    pub fn element_of(&self, control: &Control) -> Option<Element> {
        self.observer.locate(self.tab, control).ok()
    }

    pub async fn find(&self, clue: &Clue) -> Option<Element> {
        let frame = self.tab.main_frame().ok()?;
        let number = self.tab.tolerate(frame.find_element(clue).await)??;
        Some(Element { frame, number })
    }

    pub async fn markup(&self, element: &Element) -> Option<Markup> {
        let markup = self
            .tab
            .tolerate(element.frame.read_markup(element.number).await)?;
        let shown = |text: &str, longest| shorten(&shown_text(self.secrets, text), longest);
        Some(Markup {
            selector: shorten(&self.secrets.redacted(&markup.selector), LONGEST_SELECTOR),
            html: shown(&markup.html, LONGEST_HTML),
            href: markup.href.map(|href| shown(&href, LONGEST_SELECTOR)),
        })
    }

    /// A JPEG of the viewport, with those of the elements marked that are still on the page, and
    /// with each secret covered.
    pub async fn photograph(&self, elements: &[Element]) -> Result<Vec<u8>> {
        // The first is marked last, so that it is the one in view.
        for Element { frame, number } in elements.iter().rev() {
            self.tab.tolerate(frame.mark_element(*number).await);
        }
        let frames = self.tab.frames();
        for frame in &frames {
            self.cover_secrets(frame).await;
        }
        let picture = self.tab.screenshot(ImageFormat::Jpeg, None).await;
        for frame in &frames {
            self.tab.tolerate(frame.clear_drawings().await);
        }
        Ok(picture?)
    }

    /// The page is told only which of its own texts to cover, and so learns no secret.
    async fn cover_secrets(&self, frame: &Frame) {
        let texts = self
            .tab
            .tolerate(frame.list_texts().await)
            .unwrap_or_default();
        let has_secret = |&index: &usize| self.secrets.redacted(&texts[index]) != texts[index];
        let indices: Vec<usize> = (0..texts.len()).filter(has_secret).collect();
        if !indices.is_empty() {
            self.tab.tolerate(frame.cover_texts(&indices).await);
        }
    }
}
