//! Bit tricks on sixteen four-bit cells in a `u64`, top-left cell highest.

/// The lowest bit of every cell.
pub(crate) const ONES: u64 = 0x1111_1111_1111_1111;

/// How far the cell with this reading-order index is from the low end.
#[inline]
pub(crate) const fn shift_of(cell: usize) -> usize {
    60 - 4 * cell
}

#[inline]
const fn swap_fields(cells: u64, lower: u64, distance: u32) -> u64 {
    let difference = (cells ^ cells >> distance) & lower;
    cells ^ difference ^ difference << distance
}

#[inline]
pub(crate) const fn transpose(cells: u64) -> u64 {
    swap_fields(swap_fields(cells, 0x0000_F0F0_0000_F0F0, 12), 0x0000_0000_FF00_FF00, 24)
}

#[inline]
pub(crate) const fn mirror_left_right(cells: u64) -> u64 {
    swap_fields(swap_fields(cells, 0x0F0F_0F0F_0F0F_0F0F, 4), 0x00FF_00FF_00FF_00FF, 8)
}

#[inline]
pub(crate) const fn mirror_top_bottom(cells: u64) -> u64 {
    swap_fields(cells, 0x0000_FFFF_0000_FFFF, 16).rotate_left(32)
}

/// The lowest bit of every cell that holds zero.
#[inline]
pub(crate) const fn empties(cells: u64) -> u64 {
    let pairs = cells | cells >> 2;
    !(pairs | pairs >> 1) & ONES
}

/// The marked cell that a 16-bit `draw` picks, counting in reading order; zero if none is marked.
/// At least one cell must be unmarked, so that the count fits a nibble.
#[inline]
pub(crate) const fn pick_marked(marked: u64, draw: u16) -> u64 {
    // Each nibble counts the marks at or after its cell, so the top one counts them all.
    let running = marked.wrapping_mul(ONES);
    let count = running >> 60;
    let rank = (draw as u64 * count) >> 16;
    empties(running ^ (count - rank).wrapping_mul(ONES)) & marked
}
