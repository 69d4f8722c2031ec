//! The fixed positions of `fixtures/referee.csv`, and how far the judge is from their figures.
//! The example `calibrate` shares this file.

use std::sync::atomic::AtomicBool;

use tfe::Direction;
use tfe::grid::{Grid, Rules};
use tfe::replays::UndoableGame;
use tfe_ai::judge::Judge;
use tfe_ai::review::Reviewer;

pub static NEVER: AtomicBool = AtomicBool::new(false);

pub struct Position {
    pub source: &'static str,
    pub board: Grid,
    /// In the order of `Direction::ALL`.
    pub chances: [Option<f64>; 4],
}

pub fn positions() -> Vec<Position> {
    let position = |row: &'static str| {
        let cells = Vec::from_iter(row.split(','));
        let chances = std::array::from_fn(|way| cells[2 + way].parse().ok());
        Position { source: cells[0], board: Grid::from_hex(cells[1]).unwrap(), chances }
    };
    include_str!("../fixtures/referee.csv").lines().skip(1).map(position).collect()
}

/// The mean and the 95th percentile of some errors, in points.
pub fn in_points(mut errors: Vec<f64>) -> [f64; 2] {
    errors.sort_by(f64::total_cmp);
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    [100.0 * mean, 100.0 * errors[errors.len() * 95 / 100]]
}

/// Those of a plain hint, for every legal move.
pub fn quick_errors<'a>(positions: impl Iterator<Item = &'a Position>) -> Vec<f64> {
    let (mut judge, mut errors) = (Judge::new(Rules::default()), Vec::new());
    for Position { board, chances, .. } in positions {
        let advised = judge.advise(*board, &NEVER).unwrap().chances();
        let error = |(ours, theirs): (Option<f32>, &Option<f64>)| {
            Some((f64::from(ours?) - (*theirs)?).abs())
        };
        errors.extend(advised.into_iter().zip(chances).filter_map(error));
    }
    errors
}

/// For each move that a review lists as a mistake: the errors of its chance and of the best move's,
/// and what the referee finds it to lose against that one.
pub fn listed_mistakes<'a>(positions: impl Iterator<Item = &'a Position>) -> Vec<([f64; 2], f64)> {
    let mut found = Vec::new();
    for Position { board, chances, .. } in positions {
        for played in board.legal_moves().iter() {
            let mut game = UndoableGame::new(Rules::default(), 0, Some(*board));
            game.step(played).unwrap();
            for step in Reviewer::new().review(&game.into(), &NEVER, |_| {}).unwrap().mistakes {
                let chance = |way: Direction| chances[way as usize].unwrap();
                let error = |way: Direction| {
                    (f64::from(step.outlooks[way as usize].unwrap()) - chance(way)).abs()
                };
                found.push(([error(played), error(step.best)], chance(step.best) - chance(played)));
            }
        }
    }
    found
}
