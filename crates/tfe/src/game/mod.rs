//! Whole games that can be reproduced.

#[cfg(feature = "batch")]
pub(crate) mod implied;
#[cfg(feature = "run")]
mod saved;
pub(crate) mod seeded;
