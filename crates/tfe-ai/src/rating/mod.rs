//! Values of moves, and the playing and hinting that follow from them.

mod adviser;
mod any_turn;
mod grid_adviser;
mod hint;
mod rater;
mod unable;
mod values;

pub use adviser::Adviser;
pub(crate) use adviser::Player;
pub(crate) use any_turn::AnyTurn;
pub use grid_adviser::GridAdviser;
pub(crate) use grid_adviser::GridRater;
pub use hint::{Hint, RatedMove};
pub(crate) use hint::{as_name, by_name};
pub use rater::{ByRating, Rater};
pub(crate) use unable::Unable;
pub(crate) use values::Scale;
pub use values::{Meaning, Rating, Unit};
