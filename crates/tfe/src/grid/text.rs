//! Grids as text.

use std::fmt;

use super::{Grid, GridError, Size};
use crate::Board;

/// One for each exponent.
const DIGITS: &[u8; Grid::MAX_EXPONENT as usize + 1] = b"0123456789abcdefghijklmnopq";

impl Grid {
    /// A board from exponent digits with `/` between its rows, such as `2345/1679`. The digits go
    /// on from `f` to `q`, and sixteen of them alone are 4x4. Either case will do; a leading `0x`,
    /// underscores and white space are skipped.
    pub fn from_hex(text: &str) -> Result<Self, GridError> {
        // Records hold millions of standard boards, and this way allocates nothing.
        if let Ok(board) = Board::from_hex(text) {
            return Ok(board.into());
        }
        let text = text.trim();
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
        let exponent = |digit: char| {
            let found = digit.to_digit(DIGITS.len() as u32).map(|exponent| exponent as u8);
            found.ok_or_else(|| GridError(format!("{digit:?} is not an exponent digit (0-9, a-q)")))
        };
        let row = |part: &str| {
            let digits = part.chars().filter(|&digit| digit != '_' && !digit.is_whitespace());
            digits.map(exponent).collect::<Result<Vec<u8>, _>>()
        };
        let rows = digits.split('/').map(row).collect::<Result<Vec<_>, _>>()?;
        let size = match &rows[..] {
            [_] => Size::STANDARD,
            _ if rows.iter().all(|row| row.len() == rows[0].len()) => {
                Size::new(rows.len(), rows[0].len())?
            }
            _ => return Err(GridError("the board's rows differ in length".into())),
        };
        Self::from_exponents(size, &rows.concat())
    }

    /// The exponent digits in reading order, with `/` between the rows unless the size is 4x4.
    pub fn to_hex(&self) -> String {
        let mut text = String::with_capacity(Size::MOST_CELLS + Size::LONGEST_LINE);
        for row in self.exponents().chunks(self.size().columns()) {
            if !text.is_empty() && self.size() != Size::STANDARD {
                text.push('/');
            }
            text.extend(row.iter().map(|&exponent| char::from(DIGITS[usize::from(exponent)])));
        }
        text
    }
}

/// A line of tile values for each row, with `.` for an empty cell.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.largest_tile().to_string().len().max(4);
        let cells = Vec::from_iter(self.tiles().map(|tile| match tile {
            0 => format!("{:>width$}", "."),
            _ => format!("{tile:>width$}"),
        }));
        let rows = cells.chunks(self.size().columns()).map(|row| row.join(" "));
        f.write_str(&Vec::from_iter(rows).join("\n"))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_hex())
    }
}
