//! A player that answers for many games at once.

use std::sync::atomic::AtomicBool;

use super::StrategyError;
use crate::grid::{Grid, Rules};
use crate::{Direction, Moves};

/// One game that waits for a move. Only tfe's own crates use this, so it may change.
#[doc(hidden)]
pub struct Seat {
    pub index: u64,
    /// The first draw of the player's stream, if this is the game's first move.
    pub seed: Option<u32>,
    pub board: Grid,
    pub legal: Moves,
}

/// Only tfe's own crates use this, so it may change.
#[doc(hidden)]
pub trait ManyAtOnce {
    /// How many games it wants at once. That may grow after its first answer.
    fn seats(&self) -> usize;

    /// Adds to `moves` one for each of `seats`. A fault is that of the first seat left without.
    fn choose_all(
        &mut self,
        rules: &Rules,
        seats: &[Seat],
        cancelled: &AtomicBool,
        moves: &mut Vec<Direction>,
    ) -> Result<(), StrategyError>;
}
