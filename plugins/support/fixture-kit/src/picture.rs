//! Draws a small landscape, so that a preview visibly shows the upload.

pub const WIDTH: u16 = 96;
pub const HEIGHT: u16 = 64;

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
pub fn indexed(seed: u64) -> Vec<u8> {
    let sun_x = 12 + (seed % 72) as i32;
    let mut pixels = Vec::new();
    for y in 0..i32::from(HEIGHT) {
        for x in 0..i32::from(WIDTH) {
            pixels.push(region_at(x, y, sun_x) as u8);
        }
    }
    pixels
}

/// The picture as three bytes for each pixel.
pub fn rgb(seed: u64) -> Vec<u8> {
    let (colours, _) = PALETTE.as_chunks::<3>();
    indexed(seed)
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
