//! What search needs to know about positions.

use tfe::Bitboard;

use crate::{Meaning, Unit};

/// Judges the boards at the end of a search. Any closure `|afterstate: Bitboard| -> f32` is one.
///
/// A line of play is worth the [`reward`](Self::reward) of each move plus the
/// [`value`](Self::value) of its last board. Search caches values, so equal boards must get equal ones.
///
/// A closure counts points as rewards and a lost game as 0, so one that goes below zero would rather
/// lose than play on. Give that one an [`Objective`](super::Objective).
pub trait Evaluator: Sync {
    /// What is still to come from a board that has slid and awaits its new tile.
    fn value(&self, afterstate: Bitboard) -> f32;

    /// [`value`](Self::value) for many boards, for evaluators that gain from batches.
    fn values(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        for (value, &afterstate) in values.iter_mut().zip(afterstates) {
            *value = self.value(afterstate);
        }
    }

    /// What a move that scores `points` is worth in itself.
    fn reward(&self, points: u32) -> f32 {
        points as f32
    }

    /// The value of a board with no move left. Lower it if your values can be negative.
    fn game_over(&self) -> f32 {
        0.0
    }

    /// The factor, from 0 to 1, on all that follows a move: its afterstate's value, or further moves.
    fn discount(&self) -> f32 {
        1.0
    }

    /// The largest tile that this evaluator judges well. Search shrinks larger ones where it can.
    fn largest_known_tile(&self) -> u32 {
        32768
    }

    /// Whether the time of `values` goes into cache misses, which larger batches overlap.
    #[doc(hidden)]
    fn waits_for_memory(&self) -> bool {
        false
    }

    /// What hints say of the values that search finds with it.
    fn value_meaning(&self) -> Meaning {
        Meaning::new("search", Unit::Other, "the move's reward and what search expects after it")
    }
}

impl<F: Fn(Bitboard) -> f32 + Sync> Evaluator for F {
    #[inline]
    fn value(&self, afterstate: Bitboard) -> f32 {
        self(afterstate)
    }
}
