//! Where a game went wrong, and how much of that was luck (feature `review`). `docs/review.md`
//! explains the figures.
//!
//! ```
//! use tfe_ai::review::{Reviewer, read_game};
//!
//! let boards = "1100000000000000\n2000000000000001\n";
//! let game = read_game(&Default::default(), boards.as_bytes(), &false.into())?;
//! let review = Reviewer::new().review(&game, &false.into(), |_share| {})?;
//! assert!(review.mistakes.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod grade;
mod many;
mod overview;
mod reading;
mod regret;
mod reviewer;
mod step;
mod summary;
mod why;

pub use super::judge::{Assessment, Basis};
pub use grade::Grade;
pub use many::Survey;
pub use overview::{Example, Habit, Overview, ReviewedGame, Trend};
pub use reading::read_game;
use reading::read_games;
pub use regret::RegretMeter;
pub use reviewer::{ReviewError, Reviewer};
pub use step::Step;
pub use summary::{Review, Stage};
pub use why::{Kind, Why};
