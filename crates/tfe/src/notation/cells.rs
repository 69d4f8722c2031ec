//! The spellings of one cell, and the board that cells make.

use super::error::{NotationError, describe, excerpt};
use super::walls::unpadded;
use crate::Board;
use crate::board::rule::MAX_EXPONENT;
use crate::grid::{Grid, Rules, Size};

/// An empty cell in some boards, and punctuation in front of others.
pub(super) const DASHES: [&str; 4] = ["-", "–", "—", "•"];

const EMPTY: [&str; 14] = [
    "·", "∙", "⋅", "□", "null", "NULL", "nil", "None", "nan", "NaN", "NA", "Empty", "nothing",
    "missing",
];

pub(super) const TYPE_LETTERS: [char; 3] = ['u', 'U', 'L'];

pub(super) const THOUSANDS_MARKS: [char; 7] = [',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
/// The tiles that can have such a mark.
pub(super) const LONG_TILES: [&str; 8] =
    ["1024", "2048", "4096", "8192", "16384", "32768", "65536", "131072"];

/// The tile that a field such as `32,768` spells, or else the field.
pub(super) fn plain_cell(field: &str) -> &str {
    let is_spelled = |tile: &&str| {
        field.len() > tile.len()
            && field.chars().filter(|&letter| !THOUSANDS_MARKS.contains(&letter)).eq(tile.chars())
    };
    LONG_TILES.into_iter().find(is_spelled).unwrap_or(field)
}

/// The whole number that a cell spells, whether or not it is a tile.
pub(super) fn number(cell: &str) -> Option<u32> {
    if !cell.starts_with(|first: char| first.is_ascii_digit()) {
        // Three dots mean that something was left out.
        let is_filler =
            cell != "..." && ['.', '_'].iter().any(|&sign| cell.trim_matches(sign).is_empty());
        return (is_filler || EMPTY.contains(&cell) || DASHES.contains(&cell)).then_some(0);
    }
    // Anything this long with zeros in front is exponent digits, not padding.
    if cell.len() > 6 && cell.starts_with("00") {
        return None;
    }
    let value = match cell.strip_suffix(['k', 'K']) {
        // Players count in thousands, cut or rounded, as well as in 1024s.
        Some("33") => 32768.0,
        Some("65" | "66") => 65536.0,
        Some("131") => 131072.0,
        Some(digits) => digits.parse::<f64>().ok()? * 1024.0,
        // C and R put a number's type after it.
        None => cell.trim_end_matches(TYPE_LETTERS).parse().ok()?,
    };
    (value.fract() == 0.0 && value < 1e9).then_some(value as u32)
}

/// Whether these numbers go up in steps of one, as the labels of rows or columns do.
pub(super) fn counts_up(numbers: impl IntoIterator<Item = Option<u32>>) -> bool {
    let numbers: Option<Vec<u32>> = numbers.into_iter().collect();
    numbers.is_some_and(|all| all.len() > 2 && all.windows(2).all(|pair| pair[1] == pair[0] + 1))
}

/// What the search looks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sought {
    pub rows: usize,
    pub columns: usize,
    pub exponents: bool,
    /// The exponent of the largest tile.
    pub largest: u8,
}

impl Sought {
    pub const STANDARD: Self =
        Self { rows: 4, columns: 4, exponents: false, largest: MAX_EXPONENT };

    pub fn under(rules: Rules, exponents: bool) -> Self {
        let (rows, columns) = (rules.size.rows(), rules.size.columns());
        Self { rows, columns, exponents, largest: rules.largest_exponent() }
    }

    pub fn size(self) -> Size {
        Size::new(self.rows, self.columns).expect("the rows and columns are those of a size")
    }

    pub fn is_four_by_four(self) -> bool {
        self.size() == Size::STANDARD
    }

    /// The board in one word of exponent digits. Short words are common, so on other sizes than
    /// 4x4 it must start with `0x`, which cleaning puts before the plainer forms, or be padded
    /// to 4x4 with walls.
    pub fn board_in_digits(self, word: &str) -> Result<Grid, NotationError> {
        if self.largest == MAX_EXPONENT {
            return Ok(Board::from_hex(word)?.into());
        }
        let inner = Board::from_hex(word).ok().and_then(|padded| unpadded(padded.into()));
        if let Some(inner) = inner.filter(|inner| inner.size() == self.size()) {
            return Ok(inner);
        }
        let digits = word.strip_prefix("0x").or(self.is_four_by_four().then_some(word));
        let exponent =
            |digit: char| digit.to_digit(u32::from(self.largest) + 1).map(|found| found as u8);
        let exponents: Option<Vec<u8>> = digits.and_then(|digits| {
            digits.chars().filter(|&digit| digit != '_').map(exponent).collect()
        });
        let exponents = exponents.ok_or_else(|| self.misshapen(&[1]))?;
        Grid::from_exponents(self.size(), &exponents)
            .map_err(|_| self.misshapen(&[exponents.len()]))
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// This many cells on one line are an attempt at a whole board, and not at a row.
    pub fn most_cells(self) -> usize {
        (self.cells() - self.columns).max(self.columns + 1)
    }

    /// The exponent of the cell that `number` stands for.
    pub fn exponent(self, number: u32) -> Option<u8> {
        let exponent = match number {
            _ if self.exponents || number == 0 => number,
            2.. if number.is_power_of_two() => number.ilog2(),
            _ => return None,
        };
        (exponent <= self.largest.into()).then_some(exponent as u8)
    }

    pub fn accepts(self, number: Option<u32>) -> bool {
        number.and_then(|number| self.exponent(number)).is_some()
    }

    /// The board with these cells in reading order.
    pub fn board<'a>(
        self,
        cells: impl IntoIterator<Item = &'a str>,
    ) -> Result<Grid, NotationError> {
        let cells: Vec<&str> = cells.into_iter().collect();
        if cells.len() != self.cells() {
            return Err(self.misshapen(&[cells.len()]));
        }
        let mut grid = Grid::empty(self.size());
        for (place, cell) in cells.iter().enumerate() {
            let exponent = number(cell).and_then(|number| self.exponent(number));
            grid.cells[place] = exponent.ok_or_else(|| self.fault(&cells, place))?;
        }
        Ok(grid)
    }

    pub fn misshapen(self, widths: &[usize]) -> NotationError {
        NotationError::shape(self.size(), describe(widths, self.columns))
    }

    fn fault(self, cells: &[&str], place: usize) -> NotationError {
        let cell = excerpt(cells[place]);
        let (row, column) = (place / self.columns + 1, place % self.columns + 1);
        if self.exponents {
            return NotationError::NotExponent { cell, row, column };
        }
        let small = |cell: &&str| number(cell).filter(|&number| number <= MAX_EXPONENT.into());
        let mut strays: Vec<u32> =
            cells.iter().map(small).collect::<Option<_>>().unwrap_or_default();
        strays.retain(|&number| self.exponent(number).is_none());
        // A single 6 or 12 is more likely a slip of the hand.
        match strays.iter().min() {
            Some(&least) if least <= 3 || strays.len() > 1 => NotationError::Exponents(least),
            _ => NotationError::Tile { cell, row, column },
        }
    }
}
