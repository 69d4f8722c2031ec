//! Learns the expert's tables.

mod build;
mod checkpoint;
mod pupil;

pub use build::{BuiltTables, TablesBuilder};
