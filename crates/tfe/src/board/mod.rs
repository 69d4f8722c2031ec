//! The 4x4 board and what one move does to it.

pub(crate) mod bitboard;
pub(crate) mod direction;
mod display;
pub(crate) mod exact;
pub(crate) mod moves;
pub(crate) mod nibbles;
pub(crate) mod rows;
pub(crate) mod rule;
pub(crate) mod spawn;
pub(crate) mod symmetry;
