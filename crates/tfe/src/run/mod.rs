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

mod compare;
mod error;
mod finished;
mod one_game;
mod options;
mod pool;
mod single;

pub use compare::Contender;
pub use error::{Failure, RunError};
pub use options::{Progress, Run};
#[cfg(feature = "files")]
pub(crate) use {pool::Delivery, single::AlreadyPlayed};
