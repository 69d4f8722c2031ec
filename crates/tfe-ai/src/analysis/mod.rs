//! What a position's chances are, and what a game's moves did to them.

pub mod odds;
#[cfg(feature = "review")]
pub mod review;
