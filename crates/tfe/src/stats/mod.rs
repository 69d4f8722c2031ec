//! What runs report: summaries and comparisons, each figure with its interval (feature `run`).

mod comparison;
mod digest;
mod endings;
mod intervals;
mod losses;
mod outcome;
mod pairing;
mod plan;
mod regret;
mod summary;
mod tally;
mod wilson;

pub use comparison::{Comparison, Difference, RateDifference, Verdict};
pub use endings::Place;
pub use losses::{FinalBoards, Losses, Share, Stage};
pub use outcome::Outcome;
pub(crate) use pairing::{Scoreboard, Side};
#[cfg(feature = "replays")]
pub(crate) use plan::difference;
#[cfg(feature = "files")]
pub(crate) use plan::printable;
pub use plan::{Plan, Shard, ShardError, Starts};
pub use regret::{Mean, Regret};
pub use summary::{Bin, Scores, Summary};
pub(crate) use tally::Tally;
