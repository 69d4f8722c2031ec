//! Many games at once, one to each byte of a vector register (feature `batch`).
//!
//! [`Batch`] steps games with the caller's moves, and [`play_random`] plays them to the end.
//! Every [`Backend`] gives exactly the games that [`SeededGame`](crate::SeededGame) gives.

mod backend;
mod block;
mod kernel;
mod lanes;
mod playout;
mod slide;
mod spawn;
mod stepping;
mod ticket;
mod unpack;

pub use backend::Backend;
pub use playout::{Playout, play_random};
pub use stepping::{Batch, Step};
