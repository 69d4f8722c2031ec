//! What each of the 65,536 packed rows becomes, worked out at compile time.

use crate::board::rule::{MAX_EXPONENT, slide_line};

/// Everything about one row, together so that all of it costs one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(crate) struct Row {
    /// XOR with the row to slide it left (`[0]`) or right (`[1]`).
    pub change: [u16; 2],
    /// Points divided by four. Runs of equal tiles merge as often from either end.
    pub quarter_points: u16,
    /// Bit 0: sliding left changes the row. Bit 1: sliding right does.
    pub movable: u8,
    /// The same for a column that is read from the bottom up. Bit 2 is up, and bit 3 down.
    pub movable_as_column: u8,
}

#[allow(long_running_const_eval)]
static ROWS: [Row; 1 << 16] = {
    let still = Row { change: [0; 2], quarter_points: 0, movable: 0, movable_as_column: 0 };
    let mut rows = [still; 1 << 16];
    let mut index = 0;
    while index < 1 << 16 {
        let row = index as u16;
        let [high, low] = [(row >> 8) as u8, row as u8];
        let ([a, b, c, d], points) =
            slide_line([high >> 4, high & 15, low >> 4, low & 15], MAX_EXPONENT);
        let slid = nibble(a) << 12 | nibble(b) << 8 | nibble(c) << 4 | nibble(d);
        let change = row ^ slid;
        let mirror = mirrored(row) as usize;
        rows[index].change[0] = change;
        rows[index].quarter_points = (points / 4) as u16;
        rows[index].movable |= (change != 0) as u8;
        rows[mirror].change[1] = mirrored(change);
        rows[mirror].movable |= ((change != 0) as u8) << 1;
        rows[mirror].movable_as_column |= ((change != 0) as u8) << 2;
        rows[index].movable_as_column |= ((change != 0) as u8) << 3;
        index += 1;
    }
    rows
};

/// A nibble cannot hold 65536, so a merged pair of 32768s stays 32768.
const fn nibble(exponent: u8) -> u16 {
    if exponent > 15 { 15 } else { exponent as u16 }
}

const fn mirrored(row: u16) -> u16 {
    row << 12 | (row & 0x00F0) << 4 | (row & 0x0F00) >> 4 | row >> 12
}

/// The table entries of a board's four rows, bottom row first.
#[derive(Clone, Copy)]
pub(crate) struct Rows([&'static Row; 4]);

impl Rows {
    #[inline(always)]
    pub fn of(board: u64) -> Self {
        let row = |shift: u32| &ROWS[usize::from((board >> shift) as u16)];
        Self([row(0), row(16), row(32), row(48)])
    }

    /// XOR with the board to slide it left, or right if `reverse`.
    #[inline(always)]
    pub fn change(self, reverse: bool) -> u64 {
        let change = |row: usize| u64::from(self.0[row].change[usize::from(reverse)]) << (16 * row);
        (change(0) | change(1)) | (change(2) | change(3))
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        let quarter = |row: usize| u32::from(self.0[row].quarter_points);
        4 * (quarter(0) + quarter(1) + quarter(2) + quarter(3))
    }

    #[inline(always)]
    pub fn movable(self) -> u8 {
        self.0[0].movable | self.0[1].movable | self.0[2].movable | self.0[3].movable
    }
}

const RIGHTMOST_COLUMN: u64 = 0x000F_000F_000F_000F;
const LEFTMOST_COLUMN: u64 = RIGHTMOST_COLUMN << 12;

/// Multiplying by this adds up four copies, 20 bits apart, in which no two cells meet. That gathers
/// the rightmost column into the top row, bottom cell first, and spreads a row over the leftmost one.
const FOUR_COPIES: u64 = 1 | 1 << 20 | 1 << 40 | 1 << 60;

/// The table entries of a board's four columns, rightmost first, each read from the bottom up.
/// That takes fewer dependent steps than transposing the board and back.
#[derive(Clone, Copy)]
pub(crate) struct Columns([&'static Row; 4]);

impl Columns {
    #[inline(always)]
    pub fn of(board: u64) -> Self {
        let column = |shift: u32| {
            let gathered = (board >> shift & RIGHTMOST_COLUMN).wrapping_mul(FOUR_COPIES);
            &ROWS[(gathered >> 48) as usize]
        };
        Self([column(0), column(4), column(8), column(12)])
    }

    /// XOR with the board to slide it up, or down if `reverse`.
    #[inline(always)]
    pub fn change(self, reverse: bool) -> u64 {
        let change = |column: usize| {
            let as_row = u64::from(self.0[column].change[usize::from(!reverse)]);
            (as_row.wrapping_mul(FOUR_COPIES) & LEFTMOST_COLUMN) >> (12 - 4 * column)
        };
        (change(0) | change(1)) | (change(2) | change(3))
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        Rows(self.0).points()
    }

    #[inline(always)]
    pub fn movable(self) -> u8 {
        let movable = |column: usize| self.0[column].movable_as_column;
        movable(0) | movable(1) | movable(2) | movable(3)
    }
}
