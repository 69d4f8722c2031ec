//! Sets of cells. A smaller board lies in the top-left corner of the 4x4 one.

use tfe::Bitboard;

/// The exponent that stands for a wall.
pub(crate) const WALL: u8 = 15;

/// Cells as bits in reading order, the top-left one highest, like the nibbles of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cells(pub u16);

impl Cells {
    /// The cells of `board` that hold `exponent`.
    #[inline(always)]
    pub fn holding(board: Bitboard, exponent: u8) -> Self {
        const NIBBLE_FEET: u64 = 0x1111_1111_1111_1111;
        let differences = board.0 ^ (NIBBLE_FEET * u64::from(exponent));
        let pairs = differences | differences >> 2;
        // Each step halves the distance between the sixteen flags.
        let flags = !(pairs | pairs >> 1) & NIBBLE_FEET;
        let flags = (flags | flags >> 3) & 0x0303_0303_0303_0303;
        let flags = (flags | flags >> 6) & 0x000F_000F_000F_000F;
        let flags = (flags | flags >> 12) & 0x0000_00FF_0000_00FF;
        Self((flags | flags >> 24) as u16)
    }

    pub fn of_board(rows: usize, columns: usize) -> Self {
        (0..16).filter(|cell| cell / 4 < rows && cell % 4 < columns).collect()
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let cell = left.leading_zeros();
            left ^= 0x8000u16.checked_shr(cell)?;
            Some(cell as usize)
        })
    }

    /// The board with `exponent` in these cells and nothing else.
    pub fn filled_with(self, exponent: u8) -> Bitboard {
        Bitboard(self.iter().map(|cell| tile_at(cell, exponent)).sum())
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |set, cell| set | 0x8000 >> cell))
    }
}

/// The bits of one tile, to be added to a board.
#[inline(always)]
pub(crate) fn tile_at(cell: usize, exponent: u8) -> u64 {
    u64::from(exponent) << (60 - 4 * cell)
}

#[inline(always)]
pub(crate) fn exponent_at(board: Bitboard, cell: usize) -> u8 {
    (board.0 >> (60 - 4 * cell)) as u8 & 15
}
