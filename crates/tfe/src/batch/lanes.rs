//! Vector helpers for the kernel: loads, look-ups, and random draws for a byte lane each.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::block::{Block, Streams};
use crate::board::moves::{MEMBERS, SIZES};
use crate::random::stream::SCRAMBLER;

/// A vector for each cell, in reading order.
pub(super) type Cells<S> = [<S as Simd>::i8s; 16];

/// `[$body; N]` with `$index` bound to each listed value. Closures would do, but one that is not
/// inlined loses the instruction set.
macro_rules! each {
    ($index:ident in [$($value:literal),*] => $body:expr) => {
        [$({ let $index: usize = $value; $body }),*]
    };
}
pub(super) use each;

#[inline(always)]
pub(super) fn rows<S: Simd>(cells: &Cells<S>) -> [[S::i8s; 4]; 4] {
    each!(row in [0, 1, 2, 3] => each!(column in [0, 1, 2, 3] => cells[4 * row + column]))
}

#[inline(always)]
pub(super) fn columns<S: Simd>(cells: &Cells<S>) -> [[S::i8s; 4]; 4] {
    each!(column in [0, 1, 2, 3] => each!(row in [0, 1, 2, 3] => cells[4 * row + column]))
}

#[inline(always)]
pub(super) fn load<S: Simd, V: SimdBase<S>>(simd: S, from: &[V::Element], start: usize) -> V {
    V::from_slice(simd, &from[start..start + V::LEN])
}

#[inline(always)]
pub(super) fn load_cells<S: Simd>(simd: S, block: &Block, start: usize) -> Cells<S> {
    each!(cell in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] =>
        load(simd, &block.cells[cell], start))
}

#[inline(always)]
pub(super) fn store<S: Simd, V: SimdBase<S>>(vector: V, to: &mut [V::Element], start: usize) {
    vector.store_slice(&mut to[start..start + V::LEN]);
}

/// `table[index]` in every lane; each index must be below 16.
#[inline(always)]
pub(super) fn look_up<S: Simd>(simd: S, table: [u8; 16], index: S::u8s) -> S::u8s {
    S::u8s::block_splat(u8x16::load_array(simd, table)).swizzle_dyn_within_blocks(index)
}

/// 16 random bits for each byte lane: the even lanes', then the odd lanes'.
#[derive(Clone, Copy)]
pub(super) struct Halves<S: Simd>([S::u16s; 2]);

impl<S: Simd> Halves<S> {
    /// `draw * count >> 16` in each lane.
    #[inline(always)]
    pub fn rank(self, simd: S, count: S::u8s) -> S::u8s {
        let count: S::u16s = count.bitcast();
        let even = multiply_high(simd, self.0[0], count & 0xFF);
        let odd = multiply_high(simd, self.0[1], count & 0xFF00);
        (even | odd & 0xFF00).bitcast()
    }

    /// -1 in each lane whose draw is below `threshold`, and 0 elsewhere.
    #[inline(always)]
    pub fn below(self, simd: S, threshold: u32) -> S::i8s {
        let Some(last) = threshold.checked_sub(1) else { return S::i8s::splat(simd, 0) };
        let even = self.0[0].simd_le(last as u16).to_vector();
        let odd = self.0[1].simd_le(last as u16).to_vector();
        (even & 0xFF | odd & !0xFF).bitcast()
    }
}

/// The library has no such operation, but the compiler turns this loop into one instruction.
#[inline(always)]
fn multiply_high<S: Simd>(_: S, mut left: S::u16s, right: S::u16s) -> S::u16s {
    for (left, &right) in left.as_mut_slice().iter_mut().zip(right.as_slice()) {
        *left = ((u32::from(*left) * u32::from(right)) >> 16) as u16;
    }
    left
}

/// The high and low halves of the next draw of each stream from lane `start` on. Where `advance`
/// is given, only its lanes use the draw up.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    streams: &mut Streams,
    start: usize,
    advance: Option<S::mask8s>,
) -> (Halves<S>, Halves<S>) {
    let [firsts, seconds] = &mut streams.0;
    let [a, b, c, d] = each!(byte in [0, 1, 2, 3] => {
        let first: S::u32s = load(simd, &firsts[byte], start / 4);
        let second: S::u32s = load(simd, &seconds[byte], start / 4);
        let mixed = first ^ second;
        let mut next = [(first << 26 | first >> 6) ^ mixed ^ mixed << 9, mixed << 13 | mixed >> 19];
        if let Some(advance) = advance {
            let lanes: S::i32s = advance.to_vector().bitcast();
            let advance = (lanes << (24 - 8 * byte as u32)).simd_lt(0);
            next = [advance.select(next[0], first), advance.select(next[1], second)];
        }
        store(next[0], &mut firsts[byte], start / 4);
        store(next[1], &mut seconds[byte], start / 4);
        first * SCRAMBLER
    });
    let high = [(a >> 16 | c & 0xFFFF_0000).bitcast(), (b >> 16 | d & 0xFFFF_0000).bitcast()];
    let low = [(a & 0xFFFF | c << 16).bitcast(), (b & 0xFFFF | d << 16).bitcast()];
    (Halves(high), Halves(low))
}

/// A 16-entry table with `$entry` for each `$index`.
macro_rules! table {
    ($index:ident => $entry:expr) => {{
        let mut table = [0; 16];
        let mut $index = 0;
        while $index < 16 {
            table[$index] = $entry as u8;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

pub(super) const SINGLE_BITS: [u8; 16] = table!(position => 1 << (position % 4));

/// The position of set bit number `rank` in a four-bit `set`.
#[inline(always)]
fn member<S: Simd>(simd: S, set: S::u8s, rank: S::u8s) -> S::u8s {
    const PACKED: [u8; 16] = table!(set => {
        let [a, b, c, d] = MEMBERS[set];
        a as u8 | (b as u8) << 2 | (c as u8) << 4 | (d as u8) << 6
    });
    const FIELDS: [u8; 16] = table!(rank => 3 << (2 * (rank % 4)));
    const LOWERED: [u8; 16] = table!(field => field & 3 | field >> 2);
    let field: S::u16s = (look_up(simd, PACKED, set) & look_up(simd, FIELDS, rank)).bitcast();
    look_up(simd, LOWERED, ((field | field >> 4) & 0x0F0F).bitcast())
}

/// One of each lane's `legal` moves, as its player's next draw picks it.
#[inline(always)]
pub(super) fn random_member<S: Simd>(
    simd: S,
    legal: S::u8s,
    players: &mut Streams,
    start: usize,
) -> S::u8s {
    let (choice, _) = draw(simd, players, start, None);
    member(simd, legal, choice.rank(simd, look_up(simd, SIZES, legal)))
}

/// Tests a cell for being empty. It costs nothing where a blend uses the result.
#[inline(always)]
pub(super) fn is_negative<S: Simd>(lanes: S::i8s) -> S::mask8s {
    lanes.simd_lt(0)
}
