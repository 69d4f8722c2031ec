//! What runs report: summaries and comparisons, each figure with its interval (feature `run`).

mod comparison;
mod intervals;
mod outcome;
mod plan;
mod summary;
mod tally;

pub use comparison::{Comparison, Difference, Verdict};
pub(crate) use intervals::Moments;
pub use outcome::Outcome;
pub use plan::{Plan, Shard, ShardError, Starts};
pub use summary::{Bin, Scores, Summary};
pub(crate) use tally::Tally;
