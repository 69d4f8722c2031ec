//! The last level of the search, where nearly all of its time goes.

use std::hint::select_unpredictable;

use tfe::Bitboard;

use super::evaluator::Evaluator;
use super::recent::{MAX_BATCH, Place, Recent};

/// Two tiles in each of sixteen cells.
pub(super) const MAX_SPAWNS: usize = 32;
const _: () = assert!(4 * MAX_SPAWNS <= MAX_BATCH);

/// One thread's recent evaluations and scratch space. What is cached changes nothing but speed.
pub(super) struct Leaves {
    recent: Recent,
    /// For each move of each board: its reward, or minus infinity if it is illegal.
    rewards: [[f32; 4]; MAX_SPAWNS],
    places: [[Place; 4]; MAX_SPAWNS],
}

impl Leaves {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            recent: Recent::new(),
            rewards: [[0.0; 4]; MAX_SPAWNS],
            places: [[Place::NOWHERE; 4]; MAX_SPAWNS],
        })
    }

    /// The sum over `boards` of each one's probability times the value of its best move.
    #[inline]
    pub fn expectation(&mut self, evaluator: &impl Evaluator, boards: &[(Bitboard, f32)]) -> f32 {
        let mut batch = self.recent.batch();
        let moves = self.rewards.iter_mut().zip(&mut self.places);
        for (&(board, _), (rewards, places)) in boards.iter().zip(moves) {
            for (direction, after) in board.slides().into_iter().enumerate() {
                let (is_legal, reward) = (after.board != board, evaluator.reward(after.points));
                places[direction] = batch.enter(after.board, is_legal);
                // Choosing between integers keeps the compiler from bringing a branch back.
                let bits =
                    select_unpredictable(is_legal, reward.to_bits(), f32::NEG_INFINITY.to_bits());
                rewards[direction] = f32::from_bits(bits);
            }
        }
        batch.judge(evaluator);
        let moves = self.rewards.iter().zip(&self.places);
        let weighted = boards.iter().zip(moves).map(|(&(_, probability), (rewards, places))| {
            let totals = std::array::from_fn(|direction| {
                rewards[direction] + evaluator.discount() * self.recent.value(places[direction])
            });
            probability * best_or(totals, evaluator.game_over())
        });
        weighted.sum()
    }
}

/// The highest of four moves' `totals`, in which an illegal move has minus infinity.
#[inline(always)]
pub(super) fn best_or([a, b, c, d]: [f32; 4], game_over: f32) -> f32 {
    // Unlike `f32::max`, this is one instruction.
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let best = larger(larger(a, b), larger(c, d));
    if best == f32::NEG_INFINITY { game_over } else { best }
}
