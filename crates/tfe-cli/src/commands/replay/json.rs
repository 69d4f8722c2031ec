//! A replay as JSON.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Serialize, Serializer};
use tfe::grid::Grid;
use tfe::stats::Plan;
use tfe::{Direction, PlayedMove, Transcript};

use crate::output::print_json;

/// All that is kept of a move beside the transcript.
pub(super) struct Rated {
    pub values: [Option<f32>; 4],
    pub loss: Option<f32>,
}

#[derive(Serialize)]
struct Game<'a, Steps> {
    board: Grid,
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<f64>,
    moves: usize,
    score: u32,
    seed: u64,
    start: Grid,
    steps: Steps,
    strategy: &'a str,
}

#[derive(Serialize)]
struct Move {
    before: Grid,
    board: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<Option<f32>>,
    r#move: &'static str,
    number: usize,
    points: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<BTreeMap<&'static str, Option<f32>>>,
}

/// A list whose items are made as they are written.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Prints `game` with its last moves, one for each of `rated`. `loss` is their total, by a judge.
pub(super) fn print(
    plan: &Plan,
    index: u64,
    game: &Transcript<Grid>,
    rated: &[Rated],
    has_values: bool,
    loss: Option<f64>,
) -> Result<()> {
    let moves = game.moves().len();
    let step = |(position, rated): (usize, &Rated)| {
        let PlayedMove { before, direction, points, board, .. } = game.moves()[position];
        let named = Direction::ALL.map(Direction::name).into_iter().zip(rated.values);
        let (values, loss) = (has_values.then(|| named.collect()), loss.map(|_| rated.loss));
        Move { before, board, loss, r#move: direction.name(), number: position + 1, points, values }
    };
    print_json(&Game {
        board: game.board(),
        index,
        loss,
        moves,
        score: game.score(),
        seed: plan.seed,
        start: game.start(),
        steps: Streamed((moves - rated.len()..).zip(rated).map(step)),
        strategy: &plan.strategy,
    })
}
