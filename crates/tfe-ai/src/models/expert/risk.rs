//! The one quantity that the expert learns and searches by.
//!
//! A board's *risk* is the chance that the game is lost from there, with a loss counting less the
//! further off it lies. Points come with survival, so the least risk is all that play aims at.

use tfe::Bitboard;

/// A loss so many moves away counts `1/e` as much. That is about one stretch of the game: a longer
/// horizon drowns the differences between moves in dangers that no move changes.
pub(crate) const HORIZON: f32 = 250.0;
pub(crate) const DISCOUNT: f32 = 1.0 - 1.0 / HORIZON;

/// The risk of a board with no move left.
pub(crate) const LOST: f32 = 1.0;

/// Estimates risks, many at a time.
pub(crate) trait Judge: Sync {
    /// The log-odds of each afterstate's risk.
    fn log_odds(&self, afterstates: &[Bitboard], log_odds: &mut [f32]);
}
