//! The judge's answer on one board.

use serde::{Serialize, Serializer};
use tfe::Direction;
use tfe::grid::{Grid, Rules};

use super::{Assessment, Basis, Goal};
use crate::odds::Odds;
use crate::rating::{as_name, by_name};

/// Each move's chance of a board's goal. It serialises to the `advice` of `tfe hint --json`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The goal, as a review has it; `None` if the board has no room for a larger tile.
    pub target: Option<u32>,
    /// `None` if the game is over.
    pub assessment: Option<Assessment>,
}

impl Advice {
    pub(super) fn new(board: Grid, rules: Rules, assessment: Option<Assessment>) -> Self {
        Self { target: Goal::of(board, rules).map(|goal| goal.tile), assessment }
    }

    /// `None` if the game is over.
    pub fn best(&self) -> Option<Direction> {
        self.assessment.map(|assessment| assessment.best)
    }

    /// Where the advice comes from.
    pub fn basis(&self) -> Basis {
        self.assessment.map_or(Basis::Exact, |assessment| assessment.basis)
    }

    /// In the order of [`Direction::ALL`]. An illegal move has `None`, and so has every move where
    /// the basis gives no chances.
    pub fn chances(&self) -> [Option<f32>; 4] {
        let of_chances = self.assessment.filter(|assessment| assessment.basis.is_chance());
        of_chances.map_or([None; 4], |assessment| assessment.outlooks)
    }

    /// The advice by `odds`, which are the surer source, if they are about its goal.
    pub(crate) fn sharpened(self, odds: &Odds) -> Self {
        let goal = self.assessment.and_then(|assessment| assessment.aim);
        let goal = goal.filter(|goal| goal.sum == odds.target);
        let chances = odds.moves.map(|odds| Some(odds?.chance as f32));
        let assess = |(goal, best)| Assessment::of_chances(odds.basis.into(), goal, chances, best);
        Self { assessment: goal.zip(odds.best()).map(assess).or(self.assessment), ..self }
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            target: Option<u32>,
            #[serde(serialize_with = "as_name")]
            best: Option<Direction>,
            basis: Basis,
            #[serde(serialize_with = "by_name")]
            chances: [Option<f32>; 4],
        }
        let (target, best) = (self.target, self.best());
        Keys { target, best, basis: self.basis(), chances: self.chances() }.serialize(serializer)
    }
}
