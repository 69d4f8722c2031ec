//! Learns the expert's tables.

mod build;
mod checkpoint;
mod learner;

pub use build::{BuiltTables, TablesBuilder};
