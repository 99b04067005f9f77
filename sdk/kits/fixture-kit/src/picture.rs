//! Draws a small landscape, so that a preview visibly shows the upload.

use scout_sdk::{Result, refuse};
use serde::Deserialize;

/// The landscape's own size, from which it is stretched to any other.
const WIDTH: u16 = 96;
const HEIGHT: u16 = 64;
/// WebP allows no more.
const LONGEST_SIDE: u32 = 16_383;
const MOST_PIXELS: u32 = 25_000_000;

/// The size of a picture, in pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dimensions {
    pub width: u16,
    pub height: u16,
}

#[derive(Deserialize)]
struct Options {
    width: Option<u32>,
    height: Option<u32>,
}

impl Dimensions {
    pub const USUAL: Self = Self {
        width: WIDTH,
        height: HEIGHT,
    };

    /// Those of the plugin's options `width` and `height`. One alone gives a square.
    pub fn wanted() -> Result<Self> {
        let Options { width, height } = scout_sdk::options()?;
        let Some((width, height)) = width.or(height).zip(height.or(width)) else {
            return Ok(Self::USUAL);
        };
        let fits = |side| (1..=LONGEST_SIDE).contains(&side);
        if !fits(width) || !fits(height) || width * height > MOST_PIXELS {
            refuse!(
                "a picture cannot be {width} by {height} pixels";
                "ask for sides of 1 to {LONGEST_SIDE}, and at most {MOST_PIXELS} pixels in all"
            );
        }
        Ok(Self {
            width: width as u16,
            height: height as u16,
        })
    }
}

/// The red, green and blue of the sky, the sun, the hills and the ground, in that order.
pub const PALETTE: [u8; 12] = [
    0xbf, 0xe3, 0xf5, 0xf9, 0xb8, 0x2f, 0x2f, 0x7d, 0x5b, 0x24, 0x4a, 0x3c,
];

const SUN_Y: i32 = 14;
const SUN_RADIUS: i32 = 9;
const PEAK_Y: i32 = 28;
const HILL_WIDTH: i32 = 48;
const GROUND_Y: i32 = 54;

/// What a pixel shows, in the order of [`PALETTE`].
enum Region {
    Sky,
    Sun,
    Hills,
    Ground,
}

/// The picture as one index into [`PALETTE`] for each pixel. The seed moves the sun.
pub fn indexed(seed: u64, dimensions: Dimensions) -> Vec<u8> {
    let sun_x = 12 + (seed % 72) as i32;
    let (width, height) = (i32::from(dimensions.width), i32::from(dimensions.height));
    let row_at = |y: i32| -> Vec<u8> {
        let columns = (0..width).map(|x| x * i32::from(WIDTH) / width);
        columns.map(|x| region_at(x, y, sun_x) as u8).collect()
    };
    let rows: Vec<Vec<u8>> = (0..i32::from(HEIGHT)).map(row_at).collect();
    let stretched = (0..height).map(|y| &rows[(y * i32::from(HEIGHT) / height) as usize][..]);
    stretched.collect::<Vec<_>>().concat()
}

/// The picture as three bytes for each pixel.
pub fn rgb(seed: u64, dimensions: Dimensions) -> Vec<u8> {
    let (colours, _) = PALETTE.as_chunks::<3>();
    indexed(seed, dimensions)
        .into_iter()
        .flat_map(|index| colours[usize::from(index)])
        .collect()
}

fn region_at(x: i32, y: i32, sun_x: i32) -> Region {
    let distance_from_peak = (x % HILL_WIDTH - HILL_WIDTH / 2).abs();
    if y > GROUND_Y {
        Region::Ground
    } else if y > PEAK_Y + distance_from_peak {
        Region::Hills
    } else if (x - sun_x).pow(2) + (y - SUN_Y).pow(2) < SUN_RADIUS.pow(2) {
        Region::Sun
    } else {
        Region::Sky
    }
}
