//! Boards as people and other programs write them; `docs/hints.md` lists the forms (feature `notation`).
//!
//! ```
//! use tfe::notation::parse_board;
//!
//! let board = parse_board("2 4 8 16 / . . . 32 / . . . . / 32k . . .")?;
//! assert_eq!(board.to_hex(), "123400050000f000");
//! # Ok::<(), tfe::notation::NotationError>(())
//! ```

mod cells;
mod error;
mod grid;
mod json;
mod list;
mod single;

pub use error::NotationError;
pub use list::{Boards, read_boards};
pub use single::parse_board;
