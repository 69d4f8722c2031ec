//! One move of a review.

use serde::{Serialize, Serializer};
use tfe::grid::Grid;
use tfe::notation::write_walls;
use tfe::{Direction, Moves, PlayedMove};

use super::{Assessment, Basis, Grade, Why};
use crate::analysis::judge::{Goal, walls};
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
    /// The reason, if it is an inaccuracy or worse.
    #[serde(flatten)]
    pub why: Option<Why>,
    #[serde(skip)]
    pub(super) aim: Option<Goal>,
    /// The board with its walls, if it has any.
    #[serde(skip)]
    pub(super) played_on: Grid,
    /// How much the move raised the danger, and how much one at random would have.
    #[serde(skip)]
    pub(super) dangers: [f32; 2],
}

/// A risk below this is no danger, and the network cannot tell such risks apart.
const LEAST_RISK: f32 = 1e-4;

impl Step {
    pub(super) fn new(
        number: usize,
        made: &PlayedMove<Grid>,
        possible: Option<Moves>,
        assessment: Assessment,
    ) -> Self {
        let Assessment { basis, goal, outlooks, best, aim, risks } = assessment;
        let loss_of = |direction| assessment.loss(direction).unwrap_or(f32::INFINITY);
        let better = |first, second| if loss_of(second) < loss_of(first) { second } else { first };
        let played = possible.iter().flat_map(|moves| moves.iter()).fold(made.direction, better);
        let loss = loss_of(played);
        Self {
            number,
            board: write_walls(made.before),
            played,
            best: if loss == 0.0 { played } else { best },
            outlook: assessment.outlook(),
            loss,
            grade: Grade::by(&assessment, loss),
            luck: None,
            basis,
            goal,
            outlooks,
            why: None,
            aim,
            played_on: made.before,
            dangers: dangers(risks, played, basis),
        }
    }

    /// Its loss, and its board with real tiles for any walls.
    pub(super) fn for_practice(&self) -> (f32, Grid) {
        (self.loss, walls::stand_ins(self.played_on).unwrap_or(self.board))
    }

    /// As [`Assessment::goal_name`].
    pub fn goal_name(&self) -> Option<String> {
        self.goal.and(self.aim).map(|goal| goal.to_string())
    }
}

/// Danger is the log-odds of the risk. So doubling a small risk on a roomy board counts as much as
/// on a crowded one, and a game does not count as worse for getting that far.
fn dangers(risks: [Option<f32>; 4], played: Direction, basis: Basis) -> [f32; 2] {
    let danger = |risk: f32| match basis {
        Basis::Share | Basis::Rough => risk,
        _ => libm::logf((risk.max(0.0) + LEAST_RISK) / ((1.0 - risk).max(0.0) + LEAST_RISK)),
    };
    let dangers = risks.map(|risk| risk.map(danger));
    let legal = dangers.iter().flatten();
    let least = legal.clone().copied().fold(f32::INFINITY, f32::min);
    let mean = legal.clone().sum::<f32>() / legal.count() as f32;
    [dangers[played as usize].unwrap_or(least) - least, mean - least]
}

fn as_name<S: Serializer>(direction: &Direction, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(direction.name())
}
