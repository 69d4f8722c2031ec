//! Whole games that can be reproduced.

#[cfg(feature = "batch")]
pub(crate) mod implied;
#[cfg(any(feature = "run", feature = "notation"))]
mod saved;
pub(crate) mod seeded;
