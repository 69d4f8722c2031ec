//! Expectimax search over any [`Evaluator`].
//!
//! ```
//! use tfe::run::Run;
//! use tfe::Bitboard;
//! use tfe_ai::search::{Expectimax, Limits};
//!
//! let room = |afterstate: Bitboard| 100.0 * afterstate.count_empty() as f32;
//! let summary = Run::new(20).seed(1).play_with(|| Expectimax::new(room, Limits::depth(2)))?;
//! assert!(summary.score.mean > 5000.0);
//! # Ok::<(), tfe::run::RunError>(())
//! ```

mod batched;
mod branches;
mod downgrade;
mod evaluator;
mod expectimax;
pub(crate) mod expert;
mod greedy;
mod grids;
mod leaves;
mod limits;
mod memory;
mod objective;
mod recent;
mod schedule;
mod transpositions;
mod tree;

pub use batched::BatchSearch;
pub use downgrade::downgrade;
pub use evaluator::Evaluator;
pub use expectimax::Expectimax;
pub(crate) use grids::GridSearch;
pub use limits::Limits;
pub(crate) use memory::OutOfMemory;
pub use objective::Objective;
pub(crate) use transpositions::slot_of;
