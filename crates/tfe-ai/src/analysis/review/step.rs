//! One move of a review.

use serde::{Serialize, Serializer};
use tfe::grid::Grid;
use tfe::{Direction, Moves, PlayedMove};

use super::{Assessment, Basis, Grade};
use crate::analysis::judge::Goal;
use crate::rating::by_name;

/// A move with its loss. Outlooks, losses and luck are all on one scale, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Counted from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// The board that it was made on.
    pub board: Grid,
    /// The move. Where the source leaves it open, the best that fits.
    #[serde(serialize_with = "as_name")]
    pub played: Direction,
    /// The best move, which is the played one if that loses nothing.
    #[serde(serialize_with = "as_name")]
    pub best: Direction,
    /// The outlook after the best move.
    pub outlook: f32,
    /// How much lower it is after the played one.
    pub loss: f32,
    /// That loss in a word.
    pub grade: Grade,
    /// What the new tile then added to the outlook; `None` where the scale changes.
    pub luck: Option<f32>,
    /// What the outlooks are.
    pub basis: Basis,
    /// The tile that they are chances of.
    pub goal: Option<u32>,
    /// As [`Assessment::outlooks`].
    #[serde(serialize_with = "by_name")]
    pub outlooks: [Option<f32>; 4],
    #[serde(skip)]
    pub(super) aim: Option<Goal>,
}

impl Step {
    pub(super) fn new(
        number: usize,
        made: &PlayedMove<Grid>,
        possible: Option<Moves>,
        assessment: Assessment,
    ) -> Self {
        let Assessment { basis, goal, outlooks, best, aim } = assessment;
        let loss_of = |direction| assessment.loss(direction).unwrap_or(f32::INFINITY);
        let better = |first, second| if loss_of(second) < loss_of(first) { second } else { first };
        let played = possible.iter().flat_map(|moves| moves.iter()).fold(made.direction, better);
        let loss = loss_of(played);
        Self {
            number,
            board: made.before,
            played,
            best: if loss == 0.0 { played } else { best },
            outlook: assessment.outlook(),
            loss,
            grade: Grade::of(loss),
            luck: None,
            basis,
            goal,
            outlooks,
            aim,
        }
    }

    /// What a move at random would lose, in the mean.
    pub(super) fn loss_at_stake(&self) -> f32 {
        let outlooks = self.outlooks.iter().flatten();
        let losses = outlooks.clone().map(|outlook| (self.outlook - outlook).max(0.0));
        losses.sum::<f32>() / outlooks.count() as f32
    }
}

fn as_name<S: Serializer>(direction: &Direction, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(direction.name())
}
