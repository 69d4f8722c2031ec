//! Plays a strategy's games on all cores (feature `run`).
//!
//! ```
//! use tfe::run::Run;
//! use tfe::strategy::Turn;
//!
//! let first_legal = |turn: &mut Turn| turn.legal.iter().next().unwrap();
//! let summary = Run::new(1000).seed(1).play(first_legal)?;
//! println!("{:.0}, 95% interval {:.0?}", summary.score.mean, summary.score.ci95);
//! # Ok::<(), tfe::run::RunError>(())
//! ```
//!
//! [`Run::with_rules`] plays on other sizes, or with other new tiles. Its results hold a
//! [`Grid`](crate::grid::Grid) wherever these hold a [`Board`](crate::Board).

mod already_played;
mod any_strategy;
mod compare;
mod error;
mod finished;
mod in_lanes;
mod in_turns;
mod many_at_once;
mod one_game;
mod options;
mod pool;

mod replay;
mod saved_boards;
mod schedule;
mod single;

pub use any_strategy::AnyStrategy;
pub use compare::Contender;
pub use error::{Failure, RunError};
pub use finished::{FinishedError, FinishedRun};
pub use options::{Progress, Run};
pub use replay::{Replay, ReplayError};
pub use saved_boards::SavedBoards;
pub use schedule::Schedule;
#[cfg(feature = "files")]
pub(crate) use {already_played::AlreadyPlayed, pool::Delivery};
