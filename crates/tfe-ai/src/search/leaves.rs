//! The last level of the search, where nearly all of its time goes.

use std::hint::select_unpredictable;

use tfe::Bitboard;

use super::evaluator::Evaluator;
use super::transpositions::slot_of;

/// Two tiles in each of sixteen cells.
pub(super) const MAX_SPAWNS: usize = 32;
const MAX_LEAVES: usize = 4 * MAX_SPAWNS;
const CACHE_BITS: u32 = 13;

/// One thread's recent evaluations and scratch space. What is cached changes nothing but speed.
pub(super) struct Leaves {
    /// Values with their discount. No move leads to the empty board, so the initial zeros never match.
    cache: [(u64, f32); 1 << CACHE_BITS],
    totals: [f32; MAX_LEAVES],
    unknown: [Bitboard; MAX_LEAVES],
    /// Where each unknown board's value belongs in `totals`.
    places: [u8; MAX_LEAVES],
    values: [f32; MAX_LEAVES],
}

impl Leaves {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            cache: [(0, 0.0); 1 << CACHE_BITS],
            totals: [0.0; MAX_LEAVES],
            unknown: [Bitboard(0); MAX_LEAVES],
            places: [0; MAX_LEAVES],
            values: [0.0; MAX_LEAVES],
        })
    }

    /// The sum over `boards` of each one's probability times the value of its best move.
    ///
    /// Whether a move is legal or cached is unpredictable, so neither is branched on: the boards
    /// that need the evaluator are gathered and go to it in one batch.
    #[inline]
    pub fn expectation(&mut self, evaluator: &impl Evaluator, boards: &[(Bitboard, f32)]) -> f32 {
        let mut count = 0;
        for (number, &(board, _)) in boards.iter().enumerate() {
            for (direction, after) in board.slides().into_iter().enumerate() {
                let place = (4 * number + direction) % MAX_LEAVES;
                let (key, value) = self.cache[slot_of(after.board.0, 64 - CACHE_BITS)];
                let (legal, known) = (after.board != board, key == after.board.0);
                let reward = evaluator.reward(after.points);
                // Choosing between integers keeps the compiler from bringing the branches back.
                let total =
                    select_unpredictable(known, (reward + value).to_bits(), reward.to_bits());
                self.totals[place] =
                    f32::from_bits(select_unpredictable(legal, total, f32::NEG_INFINITY.to_bits()));
                self.unknown[count % MAX_LEAVES] = after.board;
                self.places[count % MAX_LEAVES] = place as u8;
                count += usize::from(legal & !known);
            }
        }
        evaluator.values(&self.unknown[..count], &mut self.values[..count]);
        for ((board, &value), &place) in
            self.unknown[..count].iter().zip(&self.values).zip(&self.places)
        {
            let value = evaluator.discount() * value;
            self.cache[slot_of(board.0, 64 - CACHE_BITS)] = (board.0, value);
            self.totals[usize::from(place) % MAX_LEAVES] += value;
        }
        let weighted = |(&(_, probability), &totals): (&(Bitboard, f32), &[f32; 4])| {
            probability * best_or(totals, evaluator.game_over())
        };
        boards.iter().zip(self.totals.as_chunks().0).map(weighted).sum()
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
