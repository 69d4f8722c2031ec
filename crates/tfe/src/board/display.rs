//! Boards as text.

use std::fmt;

use crate::board::bitboard::Bitboard;
use crate::board::exact::Board;
use crate::grid::Grid;

/// Four lines of tile values, with `.` for an empty cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Grid::from(*self), f)
    }
}

/// Four groups of exponent digits: on one line, or with `{:#?}` one row to a line.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = self.to_hex();
        let rows = [0, 4, 8, 12].map(|start| &hex[start..start + 4]);
        if f.alternate() {
            write!(f, "\n{}", rows.join("\n"))
        } else {
            f.write_str(&rows.join("_"))
        }
    }
}

impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Board::from(*self), f)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&Board::from(*self), f)
    }
}
