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
        // With no branch, as tiles are unpredictable. An empty cell writes 0 where no tile is yet.
        let is_tile = tile != 0;
        let merges = is_tile & (tile == open) & (tile < largest);
        placed -= merges as usize;
        slid[placed] = tile + merges as u8;
        placed += is_tile as usize;
        points += (2 * merges as u32) << tile;
        open = tile * !merges as u8 + open * !is_tile as u8;
    }
    (slid, points)
}
