//! One move of a whole vector of games, with no tables of rows and no branches.
//!
//! For a single game it would read:
//!
//! ```text
//! turn the board so that the move points left
//! in each row: close the gaps, then merge equal neighbours
//! turn the board back
//! put a new tile in the empty cell that the draw picks
//! note which moves are legal now
//! ```

use fearless_simd::prelude::*;

use super::block::{Block, LANES, Streams, Words};
use super::choice::choose;
use super::lanes::{Cells, SINGLE_BITS, each, load, load_cells, look_up, store};
use super::slide::slide;
use super::spawn::spawn;
use crate::board::spawn::FourChance;
use crate::game::policy::Policy;

/// Makes the move of `policy` in every lane, and returns the lanes that have none afterwards.
/// No board may be able to hold two tiles of 131072.
#[inline(always)]
pub(super) fn step_by<S: Simd>(
    simd: S,
    policy: &Policy,
    block: &mut Block,
    players: &mut Streams,
    chance: FourChance,
) -> u64 {
    let mut over = 0;
    for start in (0..LANES).step_by(S::u8s::LEN) {
        let direction = choose(simd, policy, block, players, start);
        let mut cells = load_cells(simd, block, start);
        slide(simd, &mut cells, direction, None);
        let legal = spawn(simd, &mut cells, &mut block.spawns, start, chance, None);
        store_boards(simd, block, start, cells, legal);
        over |= legal.simd_eq(0).to_bitmask() << start;
    }
    over
}

/// Gives every lane a new tile.
#[cfg(feature = "run")]
#[inline(always)]
pub(super) fn spawn_everywhere<S: Simd>(simd: S, block: &mut Block, chance: FourChance) {
    for start in (0..LANES).step_by(S::u8s::LEN) {
        let mut cells = load_cells(simd, block, start);
        let legal = spawn(simd, &mut cells, &mut block.spawns, start, chance, None);
        store_boards(simd, block, start, cells, legal);
    }
}

/// Makes the given move in every lane where it is legal, and writes each lane's points.
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    block: &mut Block,
    directions: &[u8; LANES],
    chance: FourChance,
    points: &mut Words,
) {
    for start in (0..LANES).step_by(S::u8s::LEN) {
        let direction: S::u8s = load(simd, directions, start);
        let legal: S::u8s = load(simd, &block.legal, start);
        let moved = !(look_up(simd, SINGLE_BITS, direction) & legal).simd_eq(0);
        let mut scored = [S::u32s::splat(simd, 0); 4];
        let mut cells = load_cells(simd, block, start);
        slide(simd, &mut cells, direction, Some(&mut scored));
        each!(byte in [0, 1, 2, 3] => store(scored[byte], &mut points[byte], start / 4));
        let legal = spawn(simd, &mut cells, &mut block.spawns, start, chance, Some(moved));
        store_boards(simd, block, start, cells, legal);
    }
}

#[inline(always)]
fn store_boards<S: Simd>(_: S, block: &mut Block, start: usize, cells: Cells<S>, legal: S::u8s) {
    each!(cell in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] =>
        store(cells[cell], &mut block.cells[cell], start));
    store(legal, &mut block.legal, start);
}
