//! A layer in memory: which slots hold a position, and those positions' values.

use crate::slots::{Layout, Piece, Word};

/// A set of slots, 64 to a word.
pub(super) type Bitmap = Vec<u64>;

/// The positions of one layer that play can reach.
pub(super) struct Reached {
    pub layout: Layout,
    /// With their new tile: the player is to move.
    pub states: Bitmap,
    /// The undecided results of those moves.
    pub afterstates: Bitmap,
}

/// Calls `visit` with each slot of `words`, counted from their start.
macro_rules! for_each_slot {
    ($slot:ident in $words:expr => $visit:block) => {
        // A macro, because a closure that is not inlined would lose the caller's instruction set.
        for (number, mut bits) in $words.enumerate() {
            while bits != 0 {
                let $slot = 64 * number + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                $visit
            }
        }
    };
}
pub(super) use for_each_slot;

#[inline(always)]
pub(super) fn insert(bitmap: &mut [u64], slot: usize) {
    bitmap[slot / 64] |= 1 << (slot % 64);
}

/// A value for each position of a bitmap, in the order of their slots.
pub(super) struct Valued {
    pub layout: Layout,
    pub words: Vec<Word>,
    pub values: Vec<u32>,
}

impl Valued {
    /// Without the slot that stands for winning moves.
    pub fn positions(&self) -> u64 {
        (self.words[self.layout.words].before - self.words[1].before) as u64
    }
}

/// Cuts `items` into one part for each piece. `start_of` gives the first item of a word.
pub(super) fn parts_for<'a, T>(
    pieces: &'a [Piece],
    mut items: &'a mut [T],
    start_of: impl Fn(usize) -> usize,
) -> Vec<(&'a Piece, &'a mut [T])> {
    let mut take = |count: usize| items.split_off_mut(..count).expect("the pieces fit the layer");
    take(start_of(1));
    let length = |piece: &Piece| start_of(piece.words.end) - start_of(piece.words.start);
    pieces.iter().map(|piece| (piece, take(length(piece)))).collect()
}
