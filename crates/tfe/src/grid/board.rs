//! A board of any size, and what one move does to it.

use std::array;

use super::legal::legal_moves;
use super::size::Lines;
use super::{GridError, Size, Spawns};
use crate::board::exact::tile_value;
use crate::board::rule::slide_line;
use crate::{Afterstate, Board, Direction, GameRng, Moves, Spawn, Symmetry};

/// A board of any [`Size`], with tiles up to 67,108,864.
///
/// `Display` draws the tiles; `Debug` gives the exponents as [`from_hex`](Self::from_hex) reads them.
///
/// ```
/// use tfe::Direction;
/// use tfe::grid::Grid;
///
/// let after = Grid::from_hex("11233/00001")?.slide(Direction::Left);
/// assert_eq!((after.board.to_hex().as_str(), after.points), ("22400/10000", 20));
/// # Ok::<(), tfe::grid::GridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    size: Size,
    /// In reading order, and then zeros.
    pub(crate) cells: [u8; Size::MOST_CELLS],
}

impl Grid {
    /// The exponent of the largest tile. Two of them stay apart, so that every sum fits 32 bits.
    pub const MAX_EXPONENT: u8 = 26;

    /// The board with no tiles.
    #[inline]
    pub const fn empty(size: Size) -> Self {
        Self { size, cells: [0; Size::MOST_CELLS] }
    }

    /// A board from its exponents in reading order: 0 is empty, 1 is the tile 2, and so on.
    #[inline]
    pub fn from_exponents(size: Size, exponents: &[u8]) -> Result<Self, GridError> {
        let (cells, found) = (size.cells(), exponents.len());
        if found != cells {
            return Err(GridError(format!("a {size} board has {cells} cells, not {found}")));
        }
        let mut grid = Self::empty(size);
        grid.cells[..cells].copy_from_slice(exponents);
        match grid.largest_exponent() {
            ..=Self::MAX_EXPONENT => Ok(grid),
            found => Err(GridError(format!("exponent {found} is above 26, the tile 67108864"))),
        }
    }

    /// How many rows and columns it has.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The exponents in reading order.
    #[inline]
    pub fn exponents(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The tile values in reading order, with 0 for an empty cell.
    pub fn tiles(&self) -> impl Iterator<Item = u32> {
        self.exponents().iter().copied().map(tile_value)
    }

    /// Slides the tiles. An illegal move gives the same board and no points.
    #[inline]
    pub fn slide(mut self, direction: Direction) -> Afterstate<Self> {
        let (lines, is_reverse) =
            (self.size.lines(direction.is_vertical()), direction.is_reverse());
        let points = match lines.length {
            2 => self.slide_lines::<2>(lines, is_reverse),
            3 => self.slide_lines::<3>(lines, is_reverse),
            4 => self.slide_lines::<4>(lines, is_reverse),
            5 => self.slide_lines::<5>(lines, is_reverse),
            _ => self.slide_lines::<6>(lines, is_reverse),
        };
        Afterstate { board: self, points }
    }

    fn slide_lines<const N: usize>(&mut self, lines: Lines, is_reverse: bool) -> u32 {
        let mut points = 0;
        for line in 0..lines.count {
            let cell = |step| lines.cell(line, if is_reverse { N - 1 - step } else { step });
            let before: [u8; N] = array::from_fn(|step| self.cells[cell(step)]);
            let (slid, line_points) = slide_line(before, Self::MAX_EXPONENT);
            for (step, exponent) in slid.into_iter().enumerate() {
                self.cells[cell(step)] = exponent;
            }
            points += line_points;
        }
        points
    }

    /// The result of each move in the order of [`Direction::ALL`], or `None` where it is illegal.
    #[inline]
    pub fn afterstates(self) -> [Option<Afterstate<Self>>; 4] {
        Direction::ALL.map(|way| Some(self.slide(way)).filter(|after| after.board != self))
    }

    /// The moves that change the board. The game is over when there are none.
    pub fn legal_moves(&self) -> Moves {
        legal_moves(self.size, &self.cells)
    }

    /// The board turned or mirrored. A symmetry that is not among its size's
    /// [own](Size::symmetries) swaps the numbers of rows and columns.
    pub fn transform(self, symmetry: Symmetry) -> Self {
        // Each symmetry is a choice of three steps, in the order of its bits from the highest down.
        let [mirrors, flips, transposes] = [1, 2, 4].map(|bit| symmetry as u8 & bit != 0);
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let (height, width) = if transposes { (columns, rows) } else { (rows, columns) };
        let mut turned = Self::empty(Size::new(height, width).expect("both are sides of a board"));
        for (cell, &exponent) in self.exponents().iter().enumerate() {
            let (row, column) = (cell / columns, cell % columns);
            let (row, column) = if transposes { (column, row) } else { (row, column) };
            let row = if flips { height - 1 - row } else { row };
            let column = if mirrors { width - 1 - column } else { column };
            turned.cells[row * width + column] = exponent;
        }
        turned
    }

    /// Every way in which the next tile can appear, in reading order, smaller tiles first.
    pub fn spawns(self, spawns: &Spawns) -> impl Iterator<Item = Spawn<Self>> {
        let count = f64::from(self.count_empty());
        (0..self.size.cells()).filter(move |&cell| self.cells[cell] == 0).flat_map(move |cell| {
            spawns.tiles().map(move |(tile, chance)| {
                let (mut board, exponent) = (self, tile.ilog2() as u8);
                board.cells[cell] = exponent;
                Spawn { board, cell, exponent, probability: chance / count }
            })
        })
    }

    /// The board with a new tile, from one draw of `rng`. A full board stays as it is.
    #[inline]
    pub fn spawn(mut self, spawns: &Spawns, rng: &mut GameRng) -> Self {
        let draw = rng.next_u32();
        let rank = ((draw >> 16) * self.count_empty()) >> 16;
        // Counting the cells before the chosen one costs no branch, as searching for it would.
        let (mut empty, mut before) = (0, 0);
        for &exponent in self.exponents() {
            empty += u32::from(exponent == 0);
            before += usize::from(empty <= rank);
        }
        if before < self.size.cells() {
            self.cells[before] = spawns.exponent(draw);
        }
        self
    }

    /// How many cells are empty.
    #[inline]
    pub fn count_empty(&self) -> u32 {
        let filled: u8 = self.cells.iter().map(|&exponent| u8::from(exponent != 0)).sum();
        self.size.cells() as u32 - u32::from(filled)
    }

    /// The value of the largest tile, or 0 on an empty board.
    #[inline]
    pub fn largest_tile(&self) -> u32 {
        tile_value(self.largest_exponent())
    }

    #[inline]
    pub(crate) fn largest_exponent(&self) -> u8 {
        self.cells.into_iter().fold(0, u8::max)
    }

    /// What the tiles add up to.
    #[inline]
    pub fn tile_sum(&self) -> u32 {
        self.tiles().sum()
    }
}

impl From<Board> for Grid {
    #[inline]
    fn from(board: Board) -> Self {
        let mut grid = Self::empty(Size::STANDARD);
        grid.cells[..16].copy_from_slice(&board.exponents());
        grid
    }
}

/// For 4x4, with no tile above 131072.
impl TryFrom<Grid> for Board {
    type Error = GridError;

    #[inline]
    fn try_from(grid: Grid) -> Result<Self, GridError> {
        let exponents = grid
            .exponents()
            .try_into()
            .map_err(|_| GridError(format!("board {} is {}, not 4x4", grid.to_hex(), grid.size)))?;
        Self::from_exponents(exponents).map_err(|error| GridError(error.to_string()))
    }
}
