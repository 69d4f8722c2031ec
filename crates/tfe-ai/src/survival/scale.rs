//! From a sum of weights to a number of moves.

/// Each further move counts `1 / HORIZON` less than the one before, so values end below this.
pub(super) const HORIZON: f32 = 2500.0;

/// `libm` gives the same bits on every platform, which the system's `exp` does not.
#[inline(always)]
pub(super) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
