//! Exact answers for [`tfe`]: tables of endgames under perfect play.

#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports)]

mod error;
mod problem;
mod slots;

pub use error::SolveError;
pub use problem::{Formation, Problem};
