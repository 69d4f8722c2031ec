//! Positions to practise on.

use tfe::grid::Grid;
use tfe::{Bitboard, GameRng};

use super::SolvedTable;
use crate::error::SolveError;
use crate::problem::cells::{Cells, WALL};

/// Of 131072, which no longer merges.
const HIGHEST_EXPONENT: u8 = 17;

/// A table may be lost from its start in most games, or have few choices.
const MOST_GAMES: usize = 100;

impl SolvedTable {
    /// A board from a game of perfect play, on which the moves differ in value. Its walls are real
    /// tiles, in a chain that the target is to join.
    pub fn random_board(&self, rng: &mut GameRng) -> Result<Grid, SolveError> {
        for _ in 0..MOST_GAMES {
            let boards = self.choices_of_a_game(rng)?;
            if let Some(&board) = boards.get(rng.below(boards.len() as u32) as usize) {
                return Ok(self.with_real_walls(board));
            }
        }
        Err(SolveError::Invalid(format!("in {}, perfect play meets no choice", self.problem())))
    }

    fn choices_of_a_game(&self, rng: &mut GameRng) -> Result<Vec<Bitboard>, SolveError> {
        let problem = self.problem();
        let (starts, mut boards) = (problem.starts(), Vec::new());
        let mut afterstate = starts[rng.below(starts.len() as u32) as usize].0;
        while !problem.is_won(afterstate) {
            let mut ticket = f64::from(rng.next_u32()) / f64::from(u32::MAX);
            let drawn = problem.spawns(afterstate).find(|new| {
                ticket -= new.probability;
                ticket <= 0.0
            });
            let Some(board) = drawn.map(|new| new.board) else { break };
            let values =
                self.lookup().moves(board).map_err(|why| self.no_value("its own game", why))?;
            let moves = values.into_iter().zip(self.store().slots.slider.slides(board));
            let best = moves
                .filter_map(|(value, after)| Some((value?, after.board)))
                .max_by(|one, other| one.0.total_cmp(&other.0));
            let Some((highest, best)) = best.filter(|&(highest, _)| highest > 0.0) else { break };
            if values.into_iter().flatten().any(|value| value < highest) {
                boards.push(board);
            }
            afterstate = best;
        }
        Ok(boards)
    }

    fn with_real_walls(&self, board: Bitboard) -> Grid {
        let (problem, formation) = (self.problem(), self.problem().formation());
        let (walls, mut exponents) = (Cells::holding(board, WALL), board.exponents());
        let distance = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4);
        let mut chain = Vec::from_iter(walls.iter());
        chain.sort_by_key(|&wall| {
            formation.target_cells.without(walls).iter().map(|cell| distance(wall, cell)).min()
        });
        let smallest = problem.largest_exponent() + 1;
        for (exponent, wall) in (smallest..).zip(chain) {
            exponents[wall] = exponent.min(HIGHEST_EXPONENT);
        }
        let cells = Vec::from_iter(formation.cells().iter().map(|cell| exponents[cell]));
        Grid::from_exponents(problem.rules().size, &cells).expect("these are the board's cells")
    }
}
