//! Whole games: those that a seed reproduces, and those that were played.

#[cfg(feature = "batch")]
pub(crate) mod implied;
#[cfg(any(feature = "run", feature = "notation"))]
mod saved;
pub(crate) mod seeded;
pub(crate) mod transcript;
