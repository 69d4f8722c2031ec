//! The rule of 2048, stated once. The row tables and the exact board derive from it.

/// The exponent of 131072, the largest tile that a game can reach.
pub(crate) const MAX_EXPONENT: u8 = 17;

/// Slides a line of exponents toward its first cell; returns the new line and the points scored.
///
/// Tiles keep their order. A tile that meets its equal merges with it, unless that one came from a
/// merge in this same move. Two tiles of 131072, which no game can produce, stay apart.
pub(crate) const fn slide_line(line: [u8; 4]) -> ([u8; 4], u32) {
    let mut slid = [0; 4];
    let mut points = 0;
    let mut placed = 0;
    // The last tile placed, while it may still merge.
    let mut open = 0;
    let mut cell = 0;
    while cell < 4 {
        let tile = line[cell];
        cell += 1;
        if tile == 0 {
            continue;
        }
        if tile == open && tile < MAX_EXPONENT {
            slid[placed - 1] = tile + 1;
            points += 2 << tile;
            open = 0;
        } else {
            slid[placed] = tile;
            placed += 1;
            open = tile;
        }
    }
    (slid, points)
}
