//! Numbers distinct boards as they come.

use std::hint::select_unpredictable;

use tfe::Bitboard;

use crate::search::transpositions::slot_of;

/// Slots for each board that fits. So sparse a table seldom needs a second look, which would be a
/// mispredicted branch.
const SLOTS_PER_BOARD: usize = 8;

/// The number that no board has. It also marks a free slot.
pub(super) const NO_BOARD: u32 = 0;

/// A set of boards of fixed capacity, numbered from 1.
pub(super) struct Distinct {
    /// By number. One more than fit, since a board is written before it is known to be new.
    boards: Box<[Bitboard]>,
    /// The next number.
    end: usize,
    /// The boards' numbers, by linear probing.
    slots: Box<[u32]>,
    shift: u32,
}

impl Distinct {
    pub fn new(capacity: usize) -> Self {
        let slots = (SLOTS_PER_BOARD * capacity).next_power_of_two();
        Self {
            boards: vec![Bitboard(0); capacity + 2].into(),
            end: 1,
            slots: vec![NO_BOARD; slots].into(),
            shift: 64 - slots.ilog2(),
        }
    }

    /// In the order of their numbers.
    pub fn boards(&self) -> &[Bitboard] {
        &self.boards[1..self.end]
    }

    /// How many more boards fit.
    #[inline]
    pub fn room(&self) -> usize {
        self.boards.len() - 1 - self.end
    }

    /// The number of `board`, which is added if it is new; or [`NO_BOARD`] if it is not `wanted`.
    /// Both conditions are unpredictable, so neither is branched on.
    #[inline(always)]
    pub fn number(&mut self, board: Bitboard, wanted: bool) -> u32 {
        let mut slot = slot_of(board.0, self.shift);
        // A free slot then seems to hold this board, which leaves one test to end the probing.
        self.boards[NO_BOARD as usize] = board;
        while self.boards[self.slots[slot] as usize] != board {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        let found = self.slots[slot];
        let is_new = wanted & (found == NO_BOARD);
        let number = select_unpredictable(is_new, self.end as u32, found);
        (self.slots[slot], self.boards[self.end]) = (number, board);
        self.end += usize::from(is_new);
        select_unpredictable(wanted, number, NO_BOARD)
    }

    /// Takes time by the boards in the set, not by its capacity.
    pub fn clear(&mut self) {
        /// About how many slots a plain fill frees in the time that it takes to find one.
        const FILL_ADVANTAGE: usize = 32;
        if self.end * FILL_ADVANTAGE > self.slots.len() {
            self.slots.fill(NO_BOARD);
        } else {
            for board in &self.boards[1..self.end] {
                // Each board lies in the unbroken run of slots that starts at its own.
                let mut slot = slot_of(board.0, self.shift);
                while std::mem::replace(&mut self.slots[slot], NO_BOARD) != NO_BOARD {
                    slot = (slot + 1) & (self.slots.len() - 1);
                }
            }
        }
        self.end = 1;
    }
}

#[cfg(test)]
mod tests {
    use tfe::GameRng;

    use super::*;

    #[test]
    fn numbers_are_those_of_a_plain_list() {
        let (mut set, mut rng) = (Distinct::new(64), GameRng::new(1, 0));
        for _ in 0..2000 {
            let mut plain = Vec::new();
            for _ in 0..rng.below(65) {
                let (board, wanted) = (Bitboard(u64::from(rng.below(90)).pow(9)), rng.below(4) > 0);
                if wanted && !plain.contains(&board) {
                    plain.push(board);
                }
                let position = plain.iter().position(|&known| wanted && known == board);
                let expected = position.map_or(NO_BOARD, |position| position as u32 + 1);
                assert_eq!(set.number(board, wanted), expected);
            }
            assert_eq!((set.boards(), set.room()), (&plain[..], 64 - plain.len()));
            set.clear();
        }
    }
}
