//! The `tfe` binary, run as a user runs it.

#[cfg(unix)]
mod bots;
mod compare;
mod expert;
mod grids;
mod hint;
mod other_forms;
mod overlap;
mod records;
mod review;
mod run;
#[cfg(unix)]
mod signals;
mod solve;
mod starts;
mod strategies;
mod support;
#[cfg(target_os = "linux")]
mod threads;
mod train;
