//! Counts the positions of a bitmap, which says where the value of each one lies.

/// One word of a bitmap, and how many positions come before it.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub bits: u64,
    pub before: usize,
}

impl Word {
    /// How many positions come before a slot in this word.
    #[inline(always)]
    pub fn rank(self, slot: usize) -> usize {
        self.before + (self.bits & ((1 << (slot % 64)) - 1)).count_ones() as usize
    }

    /// The words of `bitmap`, and an empty one after them that counts all its positions.
    #[inline(always)]
    pub fn counting(bitmap: &[u64]) -> Vec<Self> {
        let mut words = Vec::with_capacity(bitmap.len() + 1);
        let mut before = 0;
        for &bits in bitmap {
            words.push(Self { bits, before });
            before += bits.count_ones() as usize;
        }
        words.push(Self { bits: 0, before });
        words
    }
}
