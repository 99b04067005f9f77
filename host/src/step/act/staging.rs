//! Changes the device of a browser context, and makes up answers to its requests.

use std::ops::RangeInclusive;

use futures::future::join_all;
use scout_model::staging::{Emulation, Mock};

use crate::project::config::PHONE;
use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;

const SIDES: RangeInclusive<u32> = 100..=7680;

pub async fn emulate(step: &LiveStep<'_>, emulation: &Emulation) -> Result<()> {
    let mut sides = emulation.width.iter().chain(&emulation.height);
    if let Some(&side) = sides.find(|side| !SIDES.contains(side)) {
        return Err(StepError::BadViewport { side, sides: SIDES });
    }
    let context = step.tab.context();
    let mut device = context.device()?;
    let (width, height) = match emulation.mobile {
        Some(true) if !device.is_mobile => (PHONE.width.get(), PHONE.height.get()),
        Some(false) if device.is_mobile => step.setup.desktop,
        _ => device.viewport,
    };
    device.viewport = (
        emulation.width.unwrap_or(width),
        emulation.height.unwrap_or(height),
    );
    device.is_mobile = emulation.mobile.unwrap_or(device.is_mobile);
    device.color_scheme = emulation.color_scheme.or(device.color_scheme);
    context.change_device(&device);

    if let Some(is_offline) = emulation.offline {
        step.exploration
            .with_mocks(|mocks| mocks.is_offline = is_offline);
        let frames = context.frames();
        for told in join_all(frames.iter().map(|frame| frame.set_online(!is_offline))).await {
            step.tab.tolerate(told);
        }
    }
    step.tab
        .tolerate(step.tab.main_frame()?.expect_frame().await);
    Ok(())
}

pub fn mock(step: &LiveStep<'_>, mock: &Mock) -> Result<()> {
    let applied = step.exploration.with_mocks(|mocks| mocks.apply(mock));
    applied.map_err(StepError::BadMock)
}
