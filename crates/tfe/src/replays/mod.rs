//! Games that people played, here or elsewhere (feature `replays`).
//!
//! A [`GameReader`] takes a saved [`UndoableGame`], a record of a run, lists of boards, and the
//! replays of six other programs. It tells them apart by their content, and checks every move.
//!
//! ```
//! let game = tfe::replays::read("1100000000000000\n2000000000000001\n".as_bytes())?;
//! assert_eq!(game.transcript.moves()[0].direction, tfe::Direction::Left);
//! assert_eq!(game.transcript.score(), 4);
//! # Ok::<(), tfe::replays::GameError>(())
//! ```

mod android;
mod board_list;
mod episodes;
mod error;
mod half_moves;
mod model_logs;
mod next;
mod played;
mod reader;
mod tablebase;
mod undoable;
mod verse;

pub use error::GameError;
pub use played::PlayedGame;
pub use reader::{GameReader, read};
pub use undoable::UndoableGame;

/// What [`GameReader::read_with`] asks a player for.
pub use crate::records::Record;
