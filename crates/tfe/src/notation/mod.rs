//! Boards as people and other programs write them (feature `notation`).
//!
//! ```
//! use tfe::notation::parse_board;
//!
//! let board = parse_board("move 12: 2 4 8 16 / . . . 32 / . . . . / 32k . . .  (score 31540)")?;
//! assert_eq!(board.to_hex(), "123400050000f000");
//! # Ok::<(), tfe::notation::NotationError>(())
//! ```
//!
//! # The principle
//!
//! **A board is sixteen cells that stand apart from the text around them:** four rows of four, one
//! run of sixteen, or one word of sixteen exponent digits. Cells stand apart where their neighbour
//! cannot be one more of them. It is then a word, a blank margin, a number that is no tile or that
//! counts rows, or it lies behind a kind of separator that the board itself does not use. Colours,
//! markup and everything else around the board are ignored.
//!
//! # Precedence
//!
//! 1. A name decides: the `board` key of a JSON object, at any depth, the web game's `grid`, the columns that a
//!    table's header names, or the word `board` before one of several boards on a line.
//! 2. A table keeps its boards in the same columns in every row.
//! 3. A line that holds a whole board is not a row of a larger one.
//! 4. Cells that are wrapped in any other way, such as one to a line, count only if nothing else
//!    does. After them come lines that start with `#`, which are otherwise comments.
//!
//! Where that leaves two readings of one place, the error is [`NotationError::Ambiguous`]. Boards
//! in different places make a list. There, whatever could be a damaged board is a row with an
//! error, and is never skipped.
//!
//! Numbers are tile values throughout the input, or [exponents](BoardReader::exponents) throughout.
//!
//! [Other sizes](BoardReader::parse_grid) follow the same principle, with their own number of cells.
//! Their exponent digits have `/` between the rows, or are one word.

mod block;
mod cells;
mod clean;
mod error;
mod json;
mod line;
mod list;
mod other_forms;
mod reader;
mod search;
mod table;
mod tokens;
mod walls;
mod window;

pub use error::NotationError;
#[cfg(feature = "replays")]
pub(crate) use json::MOVE_NAMES;
pub use list::{BoardList, BoardRow, Boards};
#[cfg(feature = "replays")]
pub(crate) use other_forms::{is_episode, other_form};
pub use reader::{
    BoardReader, parse_board, parse_tile, parse_tile_under, parse_tiles, read_boards,
};
#[cfg(feature = "replays")]
pub(crate) use walls::unpadded;
pub use walls::{WALL, read_walls, walls_warning, write_walls};
