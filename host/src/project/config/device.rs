//! The device as which each context meets the app.

use std::num::NonZeroU32;

use scout_browser::Device;
use scout_model::edition::Edition;
use serde::Deserialize;

use super::context::ContextConfig;
use super::keys::Config;

const DESKTOP: Viewport = Viewport::of(1280, 800);
pub const PHONE: Viewport = Viewport::of(390, 844);
const USUAL_LOCALE: &str = "en-US";

/// In CSS pixels. Shards store a digest of its `Debug` form.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewport {
    pub width: NonZeroU32,
    pub height: NonZeroU32,
}

impl Viewport {
    const fn of(width: u32, height: u32) -> Self {
        Self {
            width: NonZeroU32::new(width).unwrap(),
            height: NonZeroU32::new(height).unwrap(),
        }
    }
}

impl Default for Viewport {
    fn default() -> Self {
        DESKTOP
    }
}

impl Config {
    pub fn viewport_of(&self, context: &ContextConfig) -> Viewport {
        let usual = if context.mobile { PHONE } else { self.viewport };
        context.viewport.unwrap_or(usual)
    }

    pub fn device_of(&self, context: &ContextConfig, edition: Edition) -> Device {
        let viewport = self.viewport_of(context);
        let given = context.locale.as_ref().or(self.locale.as_ref());
        let usual = (edition > Edition::First).then(|| USUAL_LOCALE.into());
        Device {
            viewport: (viewport.width.get(), viewport.height.get()),
            is_mobile: context.mobile,
            color_scheme: context.color_scheme,
            locale: given.map(|locale| locale.0.clone()).or(usual),
        }
    }
}
