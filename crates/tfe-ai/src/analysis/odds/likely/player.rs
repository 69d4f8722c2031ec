//! Plays a solution.

use tfe::Direction;
use tfe::strategy::{Strategy, StrategyError, Turn};

use super::Likely;
use super::guide::{DOUBT, GOOD_ENOUGH};
use super::layer::LEAST_SCALE;
use super::position::Position;
use crate::analysis::odds::games::MeteredPlayer;
use crate::analysis::odds::goal::layer_of;
use crate::analysis::odds::quick_search::QuickSearch;

/// Rating a board's four moves takes about as long as solving this share of a position.
const COST_OF_A_BOARD: f64 = 0.2;

/// Moves to look past one that was left out. A second gains nothing that games can show.
const LOOK_AHEAD: u8 = 1;

/// A smaller bound than this is not worth keeping to, and giving it up cannot show in any games.
const LEAST_BOUND: f32 = 1e-4;

/// Below this estimate, the solution has no way to the target worth following.
const HOPELESS: f32 = 1e-3;

/// Follows the proven bounds. Outside them it goes by the estimates and looks further ahead, which
/// mostly finds a way back in; and where those see no hope, search plays.
///
/// Going by the estimates throughout wins about a point more after a small budget, but after a large
/// one it wins less than the bound.
pub(in crate::analysis::odds) struct SolutionPlayer<'a, P> {
    likely: &'a Likely<P>,
    search: QuickSearch,
    boards_rated: u64,
}

#[derive(Clone, Copy)]
struct Choice {
    direction: Direction,
    value: f32,
}

impl<'a, P: Position> SolutionPlayer<'a, P> {
    pub fn new(likely: &'a Likely<P>) -> Self {
        Self { likely, search: QuickSearch::new(likely.goal), boards_rated: 0 }
    }

    /// The best move on a board of layer `number`, looking up to `depth` moves past those not kept.
    fn best(&mut self, board: P, number: usize, depth: u8) -> Option<Choice> {
        self.boards_rated += 1;
        let layer = self.likely.layers.get(number);
        let scale = layer.map_or(LEAST_SCALE, |layer| layer.scale);
        let mut best = None::<Choice>;
        let (mut left_out, mut count) = ([(Direction::Left, board); 4], 0);
        for (direction, after) in Direction::ALL.into_iter().zip(board.slides()) {
            if after.board != board {
                match layer.and_then(|layer| layer.worth_of(after.board)) {
                    Some(worth) => offer(&mut best, direction, worth.estimate),
                    None => {
                        left_out[count] = (direction, after.board);
                        count += 1;
                    }
                }
            }
        }
        if best.is_none_or(|best| best.value <= GOOD_ENOUGH * scale) {
            for &(direction, afterstate) in &left_out[..count] {
                let value = match depth {
                    0 => DOUBT * scale * self.guess(afterstate, number),
                    _ => self.expected(afterstate, number, depth - 1),
                };
                offer(&mut best, direction, value);
            }
        }
        best
    }

    fn guess(&self, afterstate: P, number: usize) -> f32 {
        let mut guess = [0.0];
        self.likely.guide.guess(&[afterstate.sketch()], number, &mut guess);
        guess[0]
    }

    fn expected(&mut self, afterstate: P, number: usize, depth: u8) -> f32 {
        let (goal, mut sum) = (self.likely.goal, 0.0);
        for (exponent, chance) in goal.new_tiles() {
            for board in afterstate.with_new_tile(exponent) {
                let value = if goal.can_win(board, &board.slides()) {
                    1.0
                } else {
                    self.best(board, number + usize::from(exponent), depth)
                        .map_or(0.0, |best| best.value)
                };
                sum += value * chance as f32;
            }
        }
        sum / afterstate.count_empty() as f32
    }

    fn by_solution(&mut self, turn: &Turn) -> Option<Direction> {
        let number = layer_of(turn.board).checked_sub(layer_of(self.likely.start))?;
        let board = P::from_board(turn.board)?;
        if let Some(proven) = self.best_proven(board, number) {
            return Some(proven.direction);
        }
        self.best(board, number, LOOK_AHEAD)
            .filter(|best| best.value > HOPELESS)
            .map(|best| best.direction)
    }

    /// The move with the highest bound, if any has one. Always taking it is what makes the bound true.
    fn best_proven(&mut self, board: P, number: usize) -> Option<Choice> {
        self.boards_rated += 1;
        let (layer, mut best) = (self.likely.layers.get(number)?, None);
        for (direction, after) in Direction::ALL.into_iter().zip(board.slides()) {
            if let Some(worth) = layer.worth_of(after.board).filter(|_| after.board != board) {
                offer(&mut best, direction, worth.at_least);
            }
        }
        best.filter(|best| best.value > LEAST_BOUND)
    }
}

fn offer(best: &mut Option<Choice>, direction: Direction, value: f32) {
    if best.is_none_or(|best| value > best.value) {
        *best = Some(Choice { direction, value });
    }
}

impl<P: Position> Strategy for SolutionPlayer<'_, P> {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        let known = self.likely.goal.winning_move(turn.board).or_else(|| self.by_solution(turn));
        known.map_or_else(|| self.search.choose(turn), Ok)
    }
}

impl<P: Position> MeteredPlayer for SolutionPlayer<'_, P> {
    fn take_cost(&mut self) -> f64 {
        COST_OF_A_BOARD * std::mem::take(&mut self.boards_rated) as f64 + self.search.take_cost()
    }
}
