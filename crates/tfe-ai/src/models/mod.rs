//! What values a board.

pub mod expert;
#[cfg(feature = "tables")]
pub mod expert_tables;
#[cfg(feature = "networks")]
pub mod ntuple;
pub mod survival;

/// `libm` gives the same bits on every platform, which the system's `exp` does not.
#[inline(always)]
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
