//! Why some text is not a board.

use std::io;

use crate::BoardError;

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
    #[error("the header's columns are out of order; put the 16 cells in reading order")]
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
    /// Small numbers with a 1 or a 3 among them.
    #[error(
        "these look like exponents, since {0} is not a tile; \
         write tile values (2, 4, 8, ...) or 16 exponent digits such as 123400050000f000"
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
}

/// The start of `text`, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
