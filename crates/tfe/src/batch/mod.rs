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
mod playout;
mod slide;
mod spawn;
mod stepping;
mod ticket;
mod unpack;

pub use backend::Backend;
pub use grids::{GridBatch, GridPlayout, play_random_grids};
#[cfg(feature = "run")]
pub(crate) use playout::play_by;
pub use playout::{Playout, play_random};
pub use stepping::{Batch, Step};
