//! 4,096 slots of one layer: the unit in which a table is read and checked.

use super::bytes::{seal, unseal};
use super::words::{WORDS_PER_BLOCK, put_words, take_words};
use crate::slots::Word;

/// Which block of which layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BlockId {
    pub layer: usize,
    pub number: usize,
}

impl BlockId {
    /// Differs between blocks that lie near each other, in one layer or in neighbouring ones.
    pub fn label(self) -> u32 {
        const LARGE_ODD_NUMBER: u32 = 0x9E37_79B9;
        (self.layer as u32).wrapping_mul(LARGE_ODD_NUMBER).wrapping_add(self.number as u32)
    }
}

/// No block is longer: its marks and words, 32 bits for each slot, and the checksum.
pub(super) const LONGEST_BLOCK: u64 = 8 + (9 + 4 * 64) * WORDS_PER_BLOCK as u64 + 4;

/// Appends a block, which is no bytes at all if it holds no position. `values` are the whole
/// layer's, from 0 to `u32::MAX`, and are rounded to `bits` bits.
pub(crate) fn put_block(id: BlockId, words: &[Word], values: &[u32], bits: u32, out: &mut Vec<u8>) {
    let count: usize = words.iter().map(|word| word.bits.count_ones() as usize).sum();
    if count == 0 {
        return;
    }
    let start = out.len();
    put_words(words.iter().map(|word| word.bits), out);
    let (mut pending, mut pending_bits) = (0u64, 0);
    for &value in &values[words[0].before..][..count] {
        let rounded = (u64::from(value) * ((1 << bits) - 1) + (1 << 31)) >> 32;
        pending |= rounded << pending_bits;
        pending_bits += bits;
        if pending_bits >= 32 {
            out.extend((pending as u32).to_le_bytes());
            (pending, pending_bits) = (pending >> 32, pending_bits - 32);
        }
    }
    out.extend(&pending.to_le_bytes()[..pending_bits.div_ceil(8) as usize]);
    seal(out, start, id.label());
}

/// A block that has been read and checked.
pub(super) struct Block {
    words: Vec<Word>,
    /// With room after them, so that any value can be read as a whole `u64`.
    packed_values: Vec<u8>,
    bits: u32,
}

impl Block {
    /// `None` if the bytes are damaged.
    pub fn new(id: BlockId, sealed: &[u8], bits: u32) -> Option<Self> {
        if sealed.is_empty() {
            return Some(Self { words: Vec::new(), packed_values: Vec::new(), bits });
        }
        let mut bytes = unseal(sealed, id.label())?;
        let words = Word::counting(&take_words(&mut bytes)?);
        let length = (words[WORDS_PER_BLOCK].before * bits as usize).div_ceil(8);
        (bytes.len() == length).then(|| Self {
            words,
            packed_values: [bytes, &[0; 8]].concat(),
            bits,
        })
    }

    /// The value in a slot of the layer, from 0 to 1, if it holds a position.
    pub fn value(&self, slot: usize) -> Option<f64> {
        let word = self.words.get(slot / 64 % WORDS_PER_BLOCK)?;
        if word.bits >> (slot % 64) & 1 == 0 {
            return None;
        }
        let (first_bit, largest) = (word.rank(slot) * self.bits as usize, (1 << self.bits) - 1);
        let window = u64::from_le_bytes(*self.packed_values[first_bit / 8..].first_chunk()?);
        Some((window >> (first_bit % 8) & largest) as f64 / largest as f64)
    }
}
