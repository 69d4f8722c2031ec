//! How many rows and columns a board has.

use std::fmt;
use std::str::FromStr;

use super::GridError;
use crate::Symmetry;

/// The rows and columns of a board, each from 2 to 6. `2x4` is two rows of four cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// 4x4, which is also the default.
    pub const STANDARD: Self = Self { rows: 4, columns: 4 };

    pub(crate) const LONGEST_LINE: usize = 6;
    pub(crate) const MOST_CELLS: usize = Self::LONGEST_LINE * Self::LONGEST_LINE;

    /// So many rows of so many cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GridError> {
        if [rows, columns].iter().all(|side| (2..=Self::LONGEST_LINE).contains(side)) {
            Ok(Self { rows: rows as u8, columns: columns as u8 })
        } else {
            Err(GridError(format!("a board's size is from 2x2 to 6x6, not {rows}x{columns}")))
        }
    }

    /// The symmetries that keep this size: all eight of a square, and otherwise the first four.
    pub fn symmetries(self) -> &'static [Symmetry] {
        &Symmetry::ALL[..if self.rows() == self.columns() { 8 } else { 4 }]
    }

    /// Every size, from 2x2 to 6x6.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let sides = || 2..=Self::LONGEST_LINE as u8;
        sides().flat_map(move |rows| sides().map(move |columns| Self { rows, columns }))
    }

    /// How many rows there are.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// How many cells a row has.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// How many cells there are.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The rows, or else the columns.
    #[inline(always)]
    pub(crate) const fn lines(self, is_vertical: bool) -> Lines {
        let (rows, columns) = (self.rows(), self.columns());
        if is_vertical {
            Lines { count: columns, length: rows, line_step: 1, cell_step: columns }
        } else {
            Lines { count: rows, length: columns, line_step: columns, cell_step: 1 }
        }
    }
}

/// Where the rows, or the columns, lie among the cells in reading order.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub count: usize,
    pub length: usize,
    line_step: usize,
    cell_step: usize,
}

impl Lines {
    /// The cell at `place` along `line`, from the left or from the top.
    #[inline(always)]
    pub const fn cell(self, line: usize, place: usize) -> usize {
        line * self.line_step + place * self.cell_step
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Reads `3x4`, or `5` for 5x5.
impl FromStr for Size {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(GridError("a size is rows by columns, from 2x2 to 6x6, such as 3x4".into())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
