//! What learns.

pub mod expert;
#[cfg(feature = "tables")]
pub mod expert_tables;
#[cfg(feature = "networks")]
pub mod ntuple;
pub mod survival;
