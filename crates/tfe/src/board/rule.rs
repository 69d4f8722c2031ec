//! The rule of 2048, stated once. The row tables, the exact board and grids derive from it.

/// The exponent of 131072, the largest tile that a standard game can reach.
pub(crate) const MAX_EXPONENT: u8 = 17;

/// Slides a line of exponents toward its first cell; returns the new line and the points scored.
///
/// Tiles keep their order. A tile that meets its equal merges with it, unless that one came from a
/// merge in this same move. Two tiles of the `largest` exponent, which no game can produce, stay apart.
#[inline]
pub(crate) const fn slide_line<const N: usize>(line: [u8; N], largest: u8) -> ([u8; N], u32) {
    let mut slid = [0; N];
    let mut points = 0;
    let mut placed = 0;
    // The last tile placed, while it may still merge.
    let mut open = 0;
    let mut cell = 0;
    while cell < N {
        let tile = line[cell];
        cell += 1;
        if tile == 0 {
            continue;
        }
        if tile == open && tile < largest {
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
