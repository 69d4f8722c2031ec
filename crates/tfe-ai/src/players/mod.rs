//! The built-in players.

pub(crate) mod bot;
pub(crate) mod montecarlo;
