//! What a position's chances are, and what a game's moves did to them.
//!
//! `judge` answers at once, from a table or the expert's network. `odds` starts from that answer and
//! sharpens it by solving and by playing. `review` asks the judge about each move of a game.

pub(crate) mod appraiser;
pub mod judge;
pub mod odds;
#[cfg(feature = "review")]
pub mod review;
