//! Takes pictures of a tab.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::base::Tab;
use crate::cdp::commands::page::{CaptureScreenshot, Clip, GetLayoutMetrics, ImageFormat};
use crate::error::{BrowserError, Result};

const JPEG_QUALITY: u8 = 55;

impl Tab {
    /// The viewport, or a part of it that is given as x, y, width and height.
    pub async fn screenshot(&self, format: ImageFormat, part: Option<[f64; 4]>) -> Result<Vec<u8>> {
        let clip = match part {
            Some(part) => Some(self.clip_of(part).await?),
            None => None,
        };
        let quality = match format {
            ImageFormat::Png => None,
            ImageFormat::Jpeg => Some(JPEG_QUALITY),
        };
        let capture = CaptureScreenshot {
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
        Ok(Clip {
            x: x + scrolled.page_x,
            y: y + scrolled.page_y,
            width: width.max(1.0),
            height: height.max(1.0),
            scale: 1.0,
        })
    }
}
