//! One module for each subcommand.

pub mod compare;
pub mod merge;
pub mod replay;
pub mod run;
