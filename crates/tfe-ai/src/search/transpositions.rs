//! The transposition table, which the threads of one search share.

use std::sync::Mutex;

use tfe::Bitboard;

use super::memory::{OutOfMemory, reserve};

/// An answer needs the whole board, the exact depth and the current search to match, so the table
/// saves work but never changes a value.
pub(super) struct Transpositions {
    slots: Box<[Mutex<Entry>]>,
    shift: u32,
    /// Counts searches, which empties the table at no cost.
    generation: u64,
}

#[derive(Default)]
struct Entry {
    board: u64,
    stamp: u64,
    value: f32,
}

/// A slot among `2^(64 - shift)`.
#[inline]
pub(crate) fn slot_of(key: u64, shift: u32) -> usize {
    ((key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize
}

impl Transpositions {
    pub fn new(bits: u32) -> Result<Self, OutOfMemory> {
        let mut slots = Vec::new();
        reserve(&mut slots, 1 << bits)?;
        slots.resize_with(1 << bits, Mutex::default);
        Ok(Self { slots: slots.into(), shift: 64 - bits, generation: 1 })
    }

    pub fn clear(&mut self) {
        self.generation += 1;
    }

    #[inline]
    fn locate(&self, board: Bitboard, depth: u8) -> (&Mutex<Entry>, u64) {
        (
            &self.slots[slot_of(board.0, self.shift) ^ usize::from(depth)],
            self.generation << 8 | u64::from(depth),
        )
    }

    #[inline]
    pub fn get(&self, board: Bitboard, depth: u8) -> Option<f32> {
        let (slot, stamp) = self.locate(board, depth);
        let entry = slot.try_lock().ok()?;
        (entry.board == board.0 && entry.stamp == stamp).then_some(entry.value)
    }

    #[inline]
    pub fn put(&self, board: Bitboard, depth: u8, value: f32) {
        let (slot, stamp) = self.locate(board, depth);
        if let Ok(mut entry) = slot.try_lock() {
            *entry = Entry { board: board.0, stamp, value };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_board_depth_and_search_get_an_answer() {
        let mut table = Transpositions::new(8).unwrap();
        table.put(Bitboard(7), 3, 1.5);
        assert_eq!([2, 3, 4].map(|depth| table.get(Bitboard(7), depth)), [None, Some(1.5), None]);
        assert!((8..100_000).all(|other| table.get(Bitboard(other), 3).is_none()));
        table.clear();
        assert_eq!(table.get(Bitboard(7), 3), None);
    }
}
