//! Many games at once, one to each byte of a vector register (feature `batch`).
//!
//! [`Batch`] steps games with the caller's moves, and [`play_random`] plays them to the end.
//! Every [`Backend`] gives exactly the games that [`SeededGame`](crate::SeededGame) gives.
//! [`GridBatch`] and [`play_random_grids`] do the same for other sizes and other new tiles.

mod backend;
mod block;
mod choice;
mod grids;
mod kernel;
mod lanes;
#[cfg(feature = "run")]
mod new_games;
mod playout;
mod refilling;
mod slide;
mod spawn;
mod stepping;
mod ticket;
mod unpack;

pub use backend::Backend;
pub use grids::{GridBatch, GridPlayout, play_random_grids};
pub use playout::{Playout, play_random};
pub use stepping::{Batch, Step};
#[cfg(feature = "run")]
pub(crate) use {grids::NewGames, new_games::play_new, playout::play_by};
