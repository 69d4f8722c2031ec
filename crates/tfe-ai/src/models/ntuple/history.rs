//! How a network was trained. Its file keeps this.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tfe::grid::{Rules, Size};

use super::recipe::{Budget, Recipe};

/// All the training that a network has had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct History {
    /// Games played from the start; restarts do not count.
    pub games: u64,
    /// Moves learned from.
    pub moves: u64,
    /// Time spent on them, without saving.
    pub seconds: f64,
    /// One for each budget, oldest first.
    pub legs: Vec<Leg>,
    /// The learning curve.
    pub curve: Vec<Point>,
}

/// Training under one recipe and one budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leg {
    /// How it learned.
    #[serde(flatten)]
    pub recipe: Recipe,
    /// How long it was to last.
    pub budget: Budget,
    /// The seed of its games.
    pub seed: u64,
    /// Its games so far.
    pub games: u64,
    /// Its time so far.
    pub seconds: f64,
}

impl Leg {
    /// The share of the budget that is spent; 1 or more when the leg is finished.
    pub fn spent(&self) -> f64 {
        self.budget.share(self.games, self.seconds)
    }
}

/// How the training games since the previous point went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// All games until here.
    pub games: u64,
    /// All moves until here.
    pub moves: u64,
    /// All time until here.
    pub seconds: f64,
    /// How many games the mean and the rates cover.
    pub sample: u64,
    /// Their mean score.
    pub mean: f64,
    /// The share of them that reached each tile from 512 up.
    pub reached: BTreeMap<u32, f64>,
}

impl History {
    /// The rules that a network for this `size` names as its own. One for 4x4 has none unless its
    /// new tiles were named.
    pub(crate) fn own_rules(&self, size: Size) -> Option<Rules> {
        let recipe = self.legs.last().map(|leg| leg.recipe);
        let is_named =
            size != Size::STANDARD || recipe.is_some_and(|recipe| recipe.spawns.is_some());
        is_named
            .then(|| Rules::new(size, recipe.map(|recipe| recipe.new_tiles()).unwrap_or_default()))
    }

    /// The largest tile that the network has had enough practice with.
    pub(crate) fn largest_known_tile(&self) -> u32 {
        const FLOOR: u32 = 2048;
        let reached = self.curve.last().into_iter().flat_map(|point| &point.reached);
        reached.filter(|&(_, &share)| share >= 0.1).map(|(&tile, _)| tile).fold(FLOOR, u32::max)
    }
}
