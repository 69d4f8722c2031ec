//! The API of tfe 0.1.

mod directions;
pub(crate) mod game;
