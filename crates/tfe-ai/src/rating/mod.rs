//! Values of moves, and the playing and hinting that follow from them.

mod adviser;
mod grid_adviser;
mod hint;
mod rater;
mod values;

pub use adviser::Adviser;
pub use grid_adviser::GridAdviser;
pub(crate) use grid_adviser::GridRater;
#[cfg(feature = "review")]
pub(crate) use hint::by_name;
pub use hint::{Hint, RatedMove};
pub(crate) use rater::forced_or_best;
pub use rater::{ByRating, Rater};
pub use values::{Meaning, Rating, Unit};
