//! Where the runs of one layer lie.

use std::ops::Range;

use super::{Place, Slots};

/// About how many words make one task for a thread.
const PIECE_WORDS: usize = 256;

/// A layer's bitmap is in words of 64 slots, and each run begins on a word. The runs stand by shape,
/// then by the head's share of the layer, then by the head's rank. Word 0 belongs to none of them.
pub(crate) struct Layout {
    pub layer: usize,
    /// By the head's share.
    groups: Vec<Group>,
    words_per_shape: usize,
    pub words: usize,
}

/// The runs whose heads have the same share, and which are therefore equally long.
#[derive(Clone, Copy)]
struct Group {
    first_word: usize,
    words_per_run: usize,
}

/// Neighbouring runs of one group.
#[derive(Clone)]
pub(crate) struct Piece {
    pub shape: usize,
    /// As positions in the head's and the tail's list of fillings.
    pub heads: Range<usize>,
    pub tails: Range<usize>,
    pub tail_share: usize,
    pub words: Range<usize>,
    pub words_per_run: usize,
}

impl Layout {
    /// The slot that stands for every move that makes the target.
    pub const WON: usize = 0;

    /// The slot that stands for every move that is not allowed: the first after the layer's words.
    #[inline(always)]
    pub fn nowhere(&self) -> usize {
        64 * self.words
    }

    pub fn new(slots: &Slots, layer: usize) -> Self {
        let mut words_per_shape = 0;
        let group = |head_share: usize| {
            let words_per_run = slots.tail.group(layer - head_share).len().div_ceil(64);
            let first_word = 1 + words_per_shape;
            words_per_shape += words_per_run * slots.head.group(head_share).len();
            Group { first_word, words_per_run }
        };
        let groups = (0..=layer).map(group).collect();
        Self { layer, groups, words_per_shape, words: 1 + words_per_shape * slots.shapes.len() }
    }

    /// The words of a head's run; none if its tiles add up to more than the layer's.
    #[inline(always)]
    pub fn run(&self, slots: &Slots, shape: usize, head: u32) -> Range<usize> {
        let share = usize::from(slots.head.shares[head as usize]);
        let Some(group) = self.groups.get(share) else { return 0..0 };
        let rank = slots.head.ranks[head as usize] as usize;
        let start = shape * self.words_per_shape + group.first_word + rank * group.words_per_run;
        start..start + group.words_per_run
    }

    #[inline(always)]
    pub fn slot(&self, slots: &Slots, Place { shape, head, tail }: Place) -> usize {
        64 * self.run(slots, shape, head).start + slots.tail.ranks[tail as usize] as usize
    }

    /// All the runs, in order.
    pub fn pieces(&self, slots: &Slots) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut next_word = 1;
        for shape in 0..slots.shapes.len() {
            let groups = self.groups.iter().enumerate();
            for (head_share, group) in groups.filter(|(_, group)| group.words_per_run > 0) {
                let (all_heads, tail_share) =
                    (slots.head.group(head_share), self.layer - head_share);
                let heads_per_piece = PIECE_WORDS.div_ceil(group.words_per_run);
                for first in all_heads.clone().step_by(heads_per_piece) {
                    let heads = first..all_heads.end.min(first + heads_per_piece);
                    let words = next_word..next_word + heads.len() * group.words_per_run;
                    next_word = words.end;
                    pieces.push(Piece {
                        shape,
                        heads,
                        tails: slots.tail.group(tail_share),
                        tail_share,
                        words,
                        words_per_run: group.words_per_run,
                    });
                }
            }
        }
        pieces
    }
}
