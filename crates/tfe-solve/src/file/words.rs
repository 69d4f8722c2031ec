//! Bitmaps as files hold them, without their zero bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::bytes::take;

/// The words that [`put_words`] takes at once.
pub(crate) const WORDS_PER_BLOCK: usize = 64;

/// For each byte of a new word, which byte of the old one it is, or this for a zero.
type Order = [u8; 8];
const ZERO: u8 = 8;

/// For each set of marks, the orders that pack the marked bytes together and that spread them again.
static ORDERS: [(Order, Order); 256] = {
    let mut orders = [([ZERO; 8], [ZERO; 8]); 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (marks, place) = (entry / 8, entry % 8);
        if marks >> place & 1 == 1 {
            let packed_place = (marks % (1 << place)).count_ones() as usize;
            orders[marks].0[packed_place] = place as u8;
            orders[marks].1[place] = packed_place as u8;
        }
        entry += 1;
    }
    orders
};

#[inline(always)]
fn bytes_of<S: Simd>(simd: S, word: u64) -> u8x16<S> {
    u8x16::load_array(simd, u128::from(word).to_le_bytes())
}

#[inline(always)]
fn reordered<S: Simd>(simd: S, word: u64, order: Order) -> u64 {
    let order = bytes_of(simd, u64::from_le_bytes(order));
    u128::from_le_bytes(bytes_of(simd, word).swizzle_dyn_within_blocks(order).to_array()) as u64
}

/// Appends up to 64 words without their zero bytes: a `u64` that marks the words that are not zero,
/// and for each of those a byte that marks its bytes that are not zero, and then these bytes.
pub(crate) fn put_words(words: impl Iterator<Item = u64>, out: &mut Vec<u8>) {
    let mut packed = [0; 9 * WORDS_PER_BLOCK];
    let (mut word_marks, mut length) = (0u64, 0);
    dispatch!(Level::new(), simd => for (number, word) in words.enumerate() {
        let byte_marks = !bytes_of(simd, word).simd_eq(0).to_bitmask() as u8;
        let kept = reordered(simd, word, ORDERS[usize::from(byte_marks)].0);
        packed[length] = byte_marks;
        packed[length + 1..][..8].copy_from_slice(&kept.to_le_bytes());
        length += usize::from(word != 0) + byte_marks.count_ones() as usize;
        word_marks |= u64::from(word != 0) << number;
    });
    out.extend(word_marks.to_le_bytes());
    out.extend(&packed[..length]);
}

/// Undoes [`put_words`], and moves `bytes` on. `None` if they end too soon.
pub(crate) fn take_words(bytes: &mut &[u8]) -> Option<[u64; WORDS_PER_BLOCK]> {
    let mut words = [0; WORDS_PER_BLOCK];
    let mut word_marks = u64::from_le_bytes(take(bytes)?);
    // A copy that is long enough for the longest block, so that any word can be read whole.
    let (mut packed, mut length) = ([0; 9 * WORDS_PER_BLOCK], 0);
    let available = bytes.len().min(packed.len());
    packed[..available].copy_from_slice(&bytes[..available]);
    dispatch!(Level::new(), simd => while word_marks != 0 {
        let (byte_marks, kept) = (packed[length], packed[length + 1..].as_chunks().0[0]);
        let order = ORDERS[usize::from(byte_marks)].1;
        words[word_marks.trailing_zeros() as usize] = reordered(simd, u64::from_le_bytes(kept), order);
        length += 1 + byte_marks.count_ones() as usize;
        word_marks &= word_marks - 1;
    });
    bytes.split_off(..length).map(|_| words)
}

#[cfg(test)]
mod tests {
    use tfe::GameRng;

    use super::*;

    fn plainly_packed(words: &[u64]) -> Vec<u8> {
        let marks = |numbers: &[u64]| {
            numbers.iter().rev().fold(0, |marks, &number| 2 * marks + u64::from(number != 0))
        };
        let mut packed = Vec::from(marks(words).to_le_bytes());
        for bytes in words.iter().filter(|&&word| word != 0).map(|word| word.to_le_bytes()) {
            packed.push(marks(&bytes.map(u64::from)) as u8);
            packed.extend(bytes.iter().filter(|&&byte| byte != 0));
        }
        packed
    }

    #[test]
    fn vectors_pack_as_the_format_says_and_undo_it() {
        let mut rng = GameRng::new(1, 0);
        for tenths_filled in (0..=10).cycle().take(500) {
            let mut byte = |_| (1 + rng.below(255) as u8) * u8::from(rng.below(10) < tenths_filled);
            let words = std::array::from_fn(|_| u64::from_le_bytes(std::array::from_fn(&mut byte)));
            let mut packed = Vec::new();
            put_words(words.into_iter(), &mut packed);
            assert_eq!(packed, plainly_packed(&words));
            assert_eq!(take_words(&mut &packed[..packed.len() - 1]), None);
            packed.push(7);
            let mut rest = &packed[..];
            assert_eq!((take_words(&mut rest), rest), (Some(words), &[7][..]));
        }
    }
}
