//! Why some text is not a board.

use std::io;

use crate::BoardError;
use crate::grid::{Grid, Size};

/// Text that is not a board. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// There is nothing but white space or captions.
    #[error("there is no board in the input")]
    Empty,
    /// The input is over a limit, which this describes.
    #[error("the input is too large: {0}")]
    TooLarge(&'static str),
    /// The cells do not make four rows of four.
    #[error("a board has 4 rows of 4 cells, or 16 cells in one row, but {0}")]
    Shape(String),
    /// A header that numbers the cells out of order.
    #[error("the header's columns are out of order; put the cells in reading order")]
    ColumnOrder,
    /// A cell that is no tile.
    #[error(
        "{cell:?} in row {row}, column {column} is not a tile: tiles are powers of two from 2 to 131072"
    )]
    #[non_exhaustive]
    Tile {
        /// Its text.
        cell: String,
        /// From 1.
        row: usize,
        /// From 1.
        column: usize,
    },
    /// Small numbers that are not all tiles.
    #[error(
        "these look like exponents, since {0} is not a tile; \
         if they are, say so with the option exponents, or else write tile values (2, 4, 8, ...)"
    )]
    Exponents(u32),
    /// Faulty exponent digits.
    #[error(transparent)]
    Digits(#[from] BoardError),
    /// JSON that is broken or holds no board.
    #[error("JSON without a board: {0}")]
    Json(String),
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A cell that is no exponent, where exponents were asked for.
    #[error("{cell:?} in row {row}, column {column} is not an exponent from 0 to 17")]
    #[non_exhaustive]
    NotExponent {
        /// Its text.
        cell: String,
        /// From 1.
        row: usize,
        /// From 1.
        column: usize,
    },
    /// Text that should have been the value of one tile.
    #[error("{0:?} is not a tile: tiles are powers of two from 2 to 131072")]
    NotTile(String),
    /// Exponent digits that were taken for a number, such as `1.23443E+15`.
    #[error("{0} looks like a board that a spreadsheet has rounded; write 0x before its digits")]
    Rounded(String),
    /// Text that can be read in more than one way, which this describes.
    #[error("there are two readings: {0}")]
    Ambiguous(String),
    /// A row that does not fit the columns of its table.
    #[error("this row has {found} fields, where the table has {expected}")]
    #[non_exhaustive]
    Fields {
        /// In the row.
        found: usize,
        /// In the header, or else in most rows.
        expected: usize,
    },
    /// A file of some other kind, which this names.
    #[error("there is no board to read: this is {0}")]
    OtherForm(&'static str),
    /// As [`Shape`](Self::Shape), where another size than 4x4 was asked for.
    #[error(
        "a {size} board has {} rows of {} cells, or {} cells in one row, but {found}",
        size.rows(), size.columns(), size.cells()
    )]
    #[non_exhaustive]
    GridShape {
        /// What was asked for.
        size: Size,
        /// What the text has.
        found: String,
    },
}

impl NotationError {
    pub(super) fn shape(size: Size, found: String) -> Self {
        if size == Size::STANDARD { Self::Shape(found) } else { Self::GridShape { size, found } }
    }

    /// The fault of text that is a whole board, but of size `found`.
    pub(super) fn for_other_size(self, size: Size, found: Size, in_digits: bool) -> Self {
        let advice = format!("if the size is {found}, say so with the option size={found}");
        let what = match self {
            Self::Ambiguous(rivals) => return Self::Ambiguous(format!("{rivals}; {advice}")),
            Self::Shape(what) | Self::GridShape { found: what, .. } if !in_digits => what,
            _ => format!("this is a {found} board"),
        };
        Self::shape(size, format!("{what}; {advice}"))
    }
}

/// The start of `text`, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

/// The one board among `readings`, if there is any.
pub(super) fn only(readings: &[Grid]) -> Option<Result<Grid, NotationError>> {
    let &first = readings.first()?;
    let rival = readings.iter().find(|&&board| board != first);
    Some(rival.map_or(Ok(first), |rival| {
        let (first, rival) = (first.to_hex(), rival.to_hex());
        Err(NotationError::Ambiguous(format!("{first} and {rival}; keep only one board")))
    }))
}

/// Says how rows of these `widths` differ from rows of `wanted` cells.
pub(super) fn describe(widths: &[usize], wanted: usize) -> String {
    let cells = |count: usize| format!("{count} cell{}", if count == 1 { "" } else { "s" });
    let (rows, total) = (widths.len(), widths.iter().sum());
    match widths.iter().position(|&width| width != wanted) {
        _ if rows <= 1 || total == rows => format!("this has {}", cells(total)),
        Some(odd) if widths.iter().any(|&width| width != widths[0]) => {
            format!("row {} has {} ({total} in all)", odd + 1, cells(widths[odd]))
        }
        _ => format!("this has {rows} rows of {}", cells(widths[0])),
    }
}
