//! The kernel for any size and any new tiles. Its cells stay in memory, as up to 36 would not fit
//! the registers, and it loops over them where the 4x4 kernel is unrolled.

mod block;
#[cfg(feature = "run")]
mod new_games;
mod playout;
#[cfg(feature = "run")]
mod random_kernel;
mod slide;
mod spawn;
mod stepping;

#[cfg(feature = "run")]
pub(crate) use new_games::NewGames;
pub use playout::{GridPlayout, play_random_grids};
pub use stepping::GridBatch;
