//! What all of tfe's files have in common: one rule for writing them (feature `files`).

#[cfg(feature = "files")]
mod csv_cell;
#[cfg(feature = "files")]
mod memory;
#[cfg(feature = "files")]
mod output;
pub(crate) mod text;

#[cfg(feature = "files")]
pub use csv_cell::without_formula;
#[cfg(feature = "files")]
pub use memory::free_memory;
#[cfg(feature = "files")]
pub use output::{IfExists, OutputFile};
