//! A small landscape, so that a preview visibly shows the upload.

pub const WIDTH: u16 = 96;
pub const HEIGHT: u16 = 64;

/// Sky, sun, hills and ground, as RGB.
pub const PALETTE: [u8; 12] = [
    0xbf, 0xe3, 0xf5, 0xf9, 0xb8, 0x2f, 0x2f, 0x7d, 0x5b, 0x24, 0x4a, 0x3c,
];

/// One index into [`PALETTE`] for each pixel. The seed moves the sun.
pub fn indexed(seed: u64) -> Vec<u8> {
    let sun = 12 + (seed % 72) as i32;
    let colour = |x: i32, y: i32| match () {
        () if y > 54 => 3,
        () if y > 28 + (x % 48 - 24).abs() => 2,
        () if (x - sun).pow(2) + (y - 14).pow(2) < 81 => 1,
        () => 0,
    };
    (0..i32::from(HEIGHT))
        .flat_map(|y| (0..i32::from(WIDTH)).map(move |x| colour(x, y)))
        .collect()
}

/// Three bytes for each pixel.
pub fn rgb(seed: u64) -> Vec<u8> {
    indexed(seed)
        .into_iter()
        .flat_map(|index| &PALETTE[usize::from(index) * 3..][..3])
        .copied()
        .collect()
}
