//! The kernel for any size and any new tiles. Its cells stay in memory, as up to 36 would not fit
//! the registers, and it loops over them where the 4x4 kernel is unrolled.

mod block;
mod playout;
mod slide;
mod spawn;
mod stepping;

pub use playout::{GridPlayout, play_random_grids};
pub use stepping::GridBatch;
