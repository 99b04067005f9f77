//! Takes pictures of a tab.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::base::Tab;
use crate::cdp::commands::page::{CaptureScreenshot, Clip, GetLayoutMetrics, ImageFormat};
use crate::error::{BrowserError, Result};

const JPEG_QUALITY: u8 = 55;
/// Model APIs refuse a picture with a side of over 8,000 pixels, so a larger one is scaled down.
const LONGEST_SIDE: f64 = 7990.0;

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Viewport,
    Document,
}

impl Tab {
    /// The viewport, or a part of it that is given as x, y, width and height.
    pub async fn screenshot(&self, format: ImageFormat, part: Option<[f64; 4]>) -> Result<Vec<u8>> {
        let clip = match part {
            Some(part) => Some(self.clip_of(part).await?),
            None => None,
        };
        self.capture(format, clip, Reach::Viewport).await
    }

    /// A PNG of the whole document.
    pub async fn screenshot_of_document(&self) -> Result<Vec<u8>> {
        let metrics = self.send(&GetLayoutMetrics {}).reply().await?;
        let size = metrics.css_content_size;
        let clip = fitted([0.0, 0.0, size.width, size.height]);
        self.capture(ImageFormat::Png, Some(clip), Reach::Document)
            .await
    }

    async fn capture(
        &self,
        format: ImageFormat,
        clip: Option<Clip>,
        reach: Reach,
    ) -> Result<Vec<u8>> {
        let quality = match format {
            ImageFormat::Png => None,
            ImageFormat::Jpeg => Some(JPEG_QUALITY),
        };
        let capture = CaptureScreenshot {
            capture_beyond_viewport: reach == Reach::Document,
            format,
            quality,
            clip,
        };
        let picture = self.send(&capture).reply().await?;
        let bytes = BASE64.decode(picture.data);
        bytes.map_err(|error| BrowserError::Protocol(error.to_string()))
    }

    async fn clip_of(&self, [x, y, width, height]: [f64; 4]) -> Result<Clip> {
        let metrics = self.send(&GetLayoutMetrics {}).reply().await?;
        let scrolled = metrics.css_visual_viewport;
        Ok(fitted([
            x + scrolled.page_x,
            y + scrolled.page_y,
            width,
            height,
        ]))
    }
}

fn fitted([x, y, width, height]: [f64; 4]) -> Clip {
    let scale = (LONGEST_SIDE / width.max(height)).min(1.0);
    Clip {
        x,
        y,
        width: width.max(1.0 / scale),
        height: height.max(1.0 / scale),
        scale,
    }
}
