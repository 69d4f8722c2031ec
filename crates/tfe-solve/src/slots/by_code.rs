//! The quick way from a position's two codes to its slot, where the walls have one shape.

use super::{Layout, Slots};

/// The head's code above the tail's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Codes(u64);

impl Codes {
    #[inline(always)]
    pub fn new(head: u32, tail: u32) -> Self {
        Self(u64::from(head) << u32::BITS | u64::from(tail))
    }
}

/// By the head's code, the first word of its run in one layer. Two more entries follow, so that a
/// move which wins, or is not allowed, finds its slot as any other does, with no branch.
pub(crate) struct RunStarts(Vec<u32>);

impl RunStarts {
    pub fn new(slots: &Slots, layout: &Layout) -> Self {
        let codes = 0..slots.head.ranks.len() as u32;
        let starts = codes.map(|head| layout.run(slots, 0, head).start);
        let others = [Layout::WON / 64, layout.nowhere() / 64];
        Self(starts.chain(others).map(|word| word as u32).collect())
    }

    pub fn slots<'a>(&'a self, slots: &'a Slots) -> SlotsByCode<'a> {
        SlotsByCode { run_starts: &self.0, tail_ranks: &slots.tail.ranks }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SlotsByCode<'a> {
    run_starts: &'a [u32],
    tail_ranks: &'a [u32],
}

/// It is alone in its group, so its rank is 0.
const EMPTY_TAIL: u32 = 0;

impl SlotsByCode<'_> {
    /// The codes of [`Layout::WON`].
    #[inline(always)]
    pub fn won(self) -> Codes {
        Codes::new(self.run_starts.len() as u32 - 2, EMPTY_TAIL)
    }

    /// The codes of [`Layout::nowhere`].
    #[inline(always)]
    pub fn nowhere(self) -> Codes {
        Codes::new(self.run_starts.len() as u32 - 1, EMPTY_TAIL)
    }

    #[inline(always)]
    pub fn slot(self, Codes(codes): Codes) -> usize {
        let (head, tail) = ((codes >> u32::BITS) as usize, codes as u32 as usize);
        64 * self.run_starts[head] as usize + self.tail_ranks[tail] as usize
    }
}
