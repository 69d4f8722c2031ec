//! The kernel's choice of a move.

use fearless_simd::prelude::*;

use super::block::{Block, Streams};
use super::lanes::{Cells, columns, each, load, load_cells, look_up, random_member, rows, table};
use super::slide::close_gaps;
use super::spawn::only_if_mergeable;
use crate::Direction;
use crate::board::moves::MEMBERS;
use crate::game::policy::Policy;

/// The number of the direction that `policy` chooses in each lane from `start` on.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    policy: &Policy,
    block: &Block,
    players: &mut Streams,
    start: usize,
) -> S::u8s {
    const FIRST: [u8; 16] = table!(set => MEMBERS[set][0]);
    let legal: S::u8s = load(simd, &block.legal, start);
    match *policy {
        Policy::Random => random_member(simd, legal, players, start),
        Policy::Greedy => {
            let up = S::u8s::splat(simd, Direction::Up as u8);
            let cells = load_cells(simd, block, start);
            columns_score_more(simd, &cells).select(up, look_up(simd, FIRST, legal))
        }
        Policy::ByLegalMoves(choices) => look_up(simd, choices, legal),
    }
}

/// Points do not fit a byte, so they are added up as four hex digits with no carries.
type Digits<S> = [<S as Simd>::i8s; 4];

/// For each digit, lowest first, its share of half a tile, by the low nibble of the tile's code.
const DIGITS_OF_A_TILE: [[u8; 16]; 4] =
    each!(digit in [0, 1, 2, 3] => table!(nibble => (0x8000 >> nibble >> (4 * digit)) & 15));

/// A move makes at most eight merges, so the digits of two moves differ by at most 64. All lower
/// digits together then cannot outweigh a lead of this much.
const SAFE_LEAD: i8 = 5;

#[inline(always)]
fn columns_score_more<S: Simd>(simd: S, cells: &Cells<S>) -> S::mask8s {
    let [mut across, mut along] = [[S::i8s::splat(simd, 0); 4]; 2];
    each!(line in [0, 1, 2, 3] => {
        add_merges(simd, &mut across, rows::<S>(cells)[line]);
        add_merges(simd, &mut along, columns::<S>(cells)[line]);
    });
    let mut lead = along[3] - across[3];
    each!(digit in [2, 1, 0] => {
        let carried = lead.min(SAFE_LEAD).max(-SAFE_LEAD) << 4;
        lead = carried.saturating_add(along[digit] - across[digit]);
    });
    lead.simd_gt(0)
}

/// Adds one tile of each pair that merges in `line`.
#[inline(always)]
fn add_merges<S: Simd>(simd: S, sum: &mut Digits<S>, line: [S::i8s; 4]) {
    let [a, b, c, d] = close_gaps(simd, line);
    let (mergeable_b, mergeable_d) = (only_if_mergeable::<S>(b), only_if_mergeable::<S>(d));
    let b_merges_with_a = mergeable_b.simd_eq(a);
    let c_merges = mergeable_b.simd_eq(c) & !b_merges_with_a | mergeable_d.simd_eq(c);
    each!(pair in [0, 1] => {
        let (tile, merges) = [(a, b_merges_with_a), (c, c_merges)][pair];
        let nibble: S::u8s = (tile & 15).bitcast();
        each!(digit in [0, 1, 2, 3] => {
            let share: S::i8s = look_up(simd, DIGITS_OF_A_TILE[digit], nibble).bitcast();
            sum[digit] += share & merges.to_vector();
        });
    });
}
