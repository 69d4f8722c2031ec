//! How the expert's weights were trained. Their file keeps this.

use serde::{Deserialize, Serialize};

use crate::models::ntuple::history::Point;
use crate::models::ntuple::recipe::Budget;

/// All the training that the weights have had. A game here is an *episode*: about 110 moves from
/// any part of a whole game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct History {
    /// Episodes played.
    pub games: u64,
    /// Moves learned from.
    pub moves: u64,
    /// Time spent on them, without saving.
    pub seconds: f64,
    /// One for each budget, oldest first.
    pub legs: Vec<Leg>,
    /// The learning curve. Each point's sample is of whole games with no search, played for it.
    pub curve: Vec<Point>,
}

/// Training under one budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leg {
    /// How long it was to last.
    pub budget: Budget,
    /// The seed of its episodes.
    pub seed: u64,
    /// Its episodes so far.
    pub games: u64,
    /// Its time so far.
    pub seconds: f64,
    /// The share of the chances that is learned, which follows once the budget is spent.
    pub chances: f64,
}

impl Leg {
    /// The share of the budget that is spent; 1 or more when only the chances are left.
    pub fn spent(&self) -> f64 {
        self.budget.share(self.games, self.seconds)
    }
}
