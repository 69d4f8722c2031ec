//! One module for each subcommand.

pub mod compare;
pub mod expert_tables;
pub mod hint;
pub mod merge;
pub mod play;
pub mod replay;
pub mod review;
pub mod run;
pub mod solve;
pub mod train;
