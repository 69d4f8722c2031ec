//! A board of up to 4x4 in the top left of a [`Bitboard`], where it slides by the same tables.

use tfe::grid::{Grid, Size};
use tfe::{Afterstate, Bitboard, Symmetry};

const SIDE: usize = 4;
const CELL_BITS: usize = 4;
const ONE_IN_EACH_CELL: u64 = 0x1111_1111_1111_1111;

/// The exponent of 32768, the largest that a cell holds.
pub(crate) const HIGHEST_PACKED: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub size: Size,
    /// A 2 in each cell that is not the board's.
    outside: u64,
    /// The bits of the unused columns in a row, and of the unused rows.
    right: u32,
    below: u32,
    /// For each symmetry that the board has, the shift that brings it back to the top left.
    shifts: [Option<u8>; 8],
}

impl Frame {
    /// `None` if a side is longer than four.
    pub fn of(size: Size) -> Option<Self> {
        let right = (SIDE.checked_sub(size.columns())? * CELL_BITS) as u32;
        let below = (SIDE.checked_sub(size.rows())? * SIDE * CELL_BITS) as u32;
        let row = u64::from(u16::MAX << right);
        let inside = (row * 0x0001_0001_0001_0001) << below;
        let shift = |symmetry| {
            let turned = Bitboard(inside).transform(symmetry).0;
            Some(turned.leading_zeros() as u8).filter(|&shift| turned << shift == inside)
        };
        let (outside, shifts) = (!inside & ONE_IN_EACH_CELL, Symmetry::ALL.map(shift));
        Some(Self { size, outside, right, below, shifts })
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.outside == 0
    }

    /// Whether the cell of a [`Bitboard`] with this number in reading order is the board's.
    pub fn holds(&self, cell: usize) -> bool {
        cell / SIDE < self.size.rows() && cell % SIDE < self.size.columns()
    }

    /// Tiles above 32768 become that one.
    pub fn pack(&self, grid: Grid) -> Bitboard {
        let mut exponents = grid.exponents().iter();
        let mut exponent = |cell| self.holds(cell).then(|| exponents.next()).flatten().copied();
        let cells = (0..SIDE * SIDE).map(|cell| exponent(cell).unwrap_or(0).min(HIGHEST_PACKED));
        Bitboard(cells.fold(0, |board, cell| board << CELL_BITS | u64::from(cell)))
    }

    pub fn unpack(&self, board: Bitboard) -> Grid {
        let cells = board.exponents().into_iter().enumerate().filter(|&(cell, _)| self.holds(cell));
        let exponents = Vec::from_iter(cells.map(|(_, exponent)| exponent));
        Grid::from_exponents(self.size, &exponents).expect("these are the frame's cells")
    }

    /// As [`Bitboard::slides`].
    #[inline(always)]
    pub fn slides(&self, board: Bitboard) -> [Afterstate<Bitboard>; 4] {
        let [left, mut right, up, mut down] = board.slides();
        right.board.0 <<= self.right;
        down.board.0 <<= self.below;
        [left, right, up, down]
    }

    /// `board` with the cells outside it filled, or else emptied again. Then only its own are empty.
    #[inline(always)]
    pub fn toggle_outside(&self, board: Bitboard) -> Bitboard {
        Bitboard(board.0 ^ self.outside)
    }

    /// The board in each of its own symmetries: eight if it is square, and otherwise four.
    #[inline(always)]
    pub fn images(&self, board: Bitboard) -> impl Iterator<Item = (Symmetry, Bitboard)> {
        let image = move |(symmetry, shift): (Symmetry, Option<u8>)| {
            Some((symmetry, Bitboard(board.transform(symmetry).0 << shift?)))
        };
        Symmetry::ALL.into_iter().zip(self.shifts).filter_map(image)
    }

    /// One form for all symmetries of `board`, in the bottom right, and no higher than it is wide.
    #[inline(always)]
    pub fn canonical(&self, board: Bitboard) -> Bitboard {
        let least = self.images(board).fold(board, |least, (_, image)| least.min(image));
        let cornered = Bitboard(least.0 >> (self.right + self.below));
        let is_upright = self.size.rows() > self.size.columns();
        if is_upright { cornered.transform(Symmetry::Transpose) } else { cornered }
    }

    /// The rows and columns of the [`canonical`](Self::canonical) form.
    #[inline(always)]
    pub fn sides(&self) -> [usize; 2] {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        [rows.min(columns), rows.max(columns)]
    }
}

#[cfg(test)]
mod tests {
    use tfe::{Direction, GameRng};

    use super::*;

    #[test]
    fn a_packed_board_slides_and_turns_as_its_grid() {
        let mut rng = GameRng::new(1, 0);
        for frame in Size::all().filter_map(Frame::of).cycle().take(2000) {
            let exponents = Vec::from_iter((0..frame.size.cells()).map(|_| rng.below(4) as u8));
            let grid = Grid::from_exponents(frame.size, &exponents).unwrap();
            let board = frame.pack(grid);
            for (direction, after) in Direction::ALL.into_iter().zip(frame.slides(board)) {
                let plain = grid.slide(direction);
                assert_eq!((after.board, after.points), (frame.pack(plain.board), plain.points));
            }
            assert_eq!(frame.toggle_outside(board).count_empty(), grid.count_empty());
            assert_eq!(frame.images(board).count(), frame.size.symmetries().len());
            for (symmetry, image) in frame.images(board) {
                assert_eq!(frame.unpack(image), grid.transform(symmetry));
                assert_eq!(frame.canonical(image), frame.canonical(board));
            }
        }
    }
}
