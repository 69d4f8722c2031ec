//! The boards that one thread has judged lately, and those that it is about to judge.

use std::hint::select_unpredictable;

use tfe::Bitboard;

use super::evaluator::Evaluator;
use super::transpositions::slot_of;

/// The most boards that may be entered before they are judged.
pub(super) const MAX_BATCH: usize = 128;

/// Both tables together take 112 kB, which leaves most of a core's cache to the evaluator.
const HASH_BITS: u32 = 13;
const RING_LENGTH: usize = 1 << 13;

/// Where a board's value is, from when its batch is judged until the next one is entered.
#[derive(Clone, Copy)]
pub(super) struct Place(u16);

impl Place {
    /// Has no board, and the value 0.
    pub const NOWHERE: Self = Self(0);

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % RING_LENGTH
    }
}

const FIRST_PLACE: usize = 1;

/// A ring of boards in the order of their coming. A board is found there as soon as it is entered,
/// so a batch seldom holds it twice, though new tiles in neighbouring cells often slide alike.
pub(super) struct Recent {
    /// For each hash, where the last board with it went. Another may have taken that place since.
    by_hash: [Place; 1 << HASH_BITS],
    /// No move leads to the empty board, so unused places never match.
    boards: [Bitboard; RING_LENGTH],
    values: [f32; RING_LENGTH],
    /// Where the next batch starts.
    start: usize,
}

impl Recent {
    pub fn new() -> Self {
        Self {
            by_hash: [Place::NOWHERE; 1 << HASH_BITS],
            boards: [Bitboard(0); RING_LENGTH],
            values: [0.0; RING_LENGTH],
            start: FIRST_PLACE,
        }
    }

    #[inline(always)]
    pub fn batch(&mut self) -> Batch<'_> {
        if self.start + MAX_BATCH >= RING_LENGTH {
            // These may have been written and never judged.
            self.boards[self.start..].fill(Bitboard(0));
            self.start = FIRST_PLACE;
        }
        Batch { end: self.start, recent: self }
    }

    #[inline(always)]
    pub fn value(&self, place: Place) -> f32 {
        self.values[place.index()]
    }
}

/// The boards that will go to the evaluator together.
pub(super) struct Batch<'a> {
    recent: &'a mut Recent,
    end: usize,
}

impl Batch<'_> {
    /// Finds `board` or adds it, if it `is_wanted`. Neither is predictable, so neither is branched on.
    #[inline(always)]
    pub fn enter(&mut self, board: Bitboard, is_wanted: bool) -> Place {
        let Recent { by_hash, boards, .. } = self.recent;
        let (hashed, free) =
            (&mut by_hash[slot_of(board.0, 64 - HASH_BITS)], Place(self.end as u16));
        let may_be_overwritten = hashed.index().wrapping_sub(self.end) < MAX_BATCH;
        let is_known = (boards[hashed.index()] == board) & !may_be_overwritten;
        *hashed = select_unpredictable(is_known, *hashed, free);
        boards[free.index()] = board;
        self.end += usize::from(is_wanted & !is_known);
        select_unpredictable(is_wanted, *hashed, Place::NOWHERE)
    }

    #[inline(always)]
    pub fn judge(self, evaluator: &impl Evaluator) {
        let Recent { boards, values, start, .. } = self.recent;
        evaluator.values(&boards[*start..self.end], &mut values[*start..self.end]);
        *start = self.end;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use tfe::GameRng;

    use super::*;

    #[test]
    fn every_board_gets_its_own_value_however_often_the_ring_turns() {
        let (mut recent, mut rng) = (Box::new(Recent::new()), GameRng::new(1, 0));
        let number = |board: Bitboard| board.0 as f32;
        for _ in 0..20_000 {
            // Twice as many boards as fit, so that many return just as their place is taken.
            let length = 1 + rng.below(MAX_BATCH as u32);
            let mut draw =
                |_| (Bitboard(1 + u64::from(rng.below(2 * RING_LENGTH as u32))), rng.below(4) > 0);
            let boards = Vec::from_iter((0..length).map(&mut draw));
            let mut batch = recent.batch();
            let places = Vec::from_iter(boards.iter().map(|&(board, is)| batch.enter(board, is)));
            batch.judge(&number);
            for (&(board, is_wanted), place) in boards.iter().zip(places) {
                assert_eq!(recent.value(place), if is_wanted { number(board) } else { 0.0 });
            }
        }
    }

    #[test]
    fn a_board_is_judged_once_within_a_batch_and_across_batches() {
        let (mut recent, calls) = (Box::new(Recent::new()), AtomicUsize::new(0));
        let counting = |_: Bitboard| calls.fetch_add(1, Relaxed) as f32;
        for boards in [[1, 2, 1, 1], [2, 3, 3, 1]] {
            let mut batch = recent.batch();
            for board in boards {
                batch.enter(Bitboard(board), true);
            }
            batch.judge(&counting);
        }
        assert_eq!(calls.load(Relaxed), 3);
    }
}
