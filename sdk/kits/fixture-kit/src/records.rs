//! Sample data for the kinds of file that hold tables and records.

/// A row of sample data.
pub struct Item {
    pub id: u64,
    pub name: &'static str,
    pub quantity: u64,
}

/// Three rows that depend on the seed. Each row has the same length for every seed.
pub fn items(seed: u64) -> [Item; 3] {
    let item = |id, name| Item {
        id,
        name,
        // This always has two digits.
        quantity: 10 + (seed % 90 + id * 7) % 90,
    };
    [item(1, "Compass"), item(2, "Lantern"), item(3, "Blanket")]
}
