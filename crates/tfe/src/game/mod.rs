//! Whole games: those that a seed reproduces, and those that were played.

#[cfg(feature = "batch")]
pub(crate) mod implied;
#[cfg(any(feature = "batch", feature = "strategy"))]
#[cfg_attr(not(feature = "run"), allow(dead_code, reason = "a run joins the two features"))]
pub(crate) mod policy;
#[cfg(any(feature = "run", feature = "notation"))]
mod saved;
pub(crate) mod seeded;
pub(crate) mod transcript;
