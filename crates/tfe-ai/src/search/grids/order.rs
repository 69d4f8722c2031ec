//! How orderly a grid is: the evaluator for any size. It is the same for a grid and its transpose.
//!
//! Its numbers decide the games of `expectimax` under other rules, so they can never change. They
//! were tuned on 5x5. A tile's weight is its exponent squared: with anything steeper, the largest
//! tiles drown what happens among the small ones.

use fearless_simd::i16x8;
use fearless_simd::prelude::*;
use tfe::grid::Grid;

use super::lines::Lines;

/// The exponents of a row or a column, and then zeros. Eight weights fill a vector register.
pub(super) type Line = [u8; 8];

/// What an empty cell is worth, and likewise two tiles that could merge and make one.
const ROOM: i16 = 40;

/// The costs of a unit of weight: of a tile itself, which makes merging pay; of a step between
/// neighbours; and of the part of a line's steps that its slope from end to end does not explain.
const BULK: i16 = 12;
const ROUGHNESS: i16 = 4;
const DETOUR: i16 = 3;

fn weight(exponent: u8) -> i16 {
    i16::from(exponent) * i16::from(exponent)
}

/// A line with what it adds to the order by itself.
#[derive(Clone, Copy, Default)]
pub(super) struct WeighedLine {
    weights: [i16; 8],
    own_order: i32,
}

impl WeighedLine {
    pub fn new(line: Line, length: usize) -> Self {
        let weights = line.map(weight);
        let of_cell = |&weight: &i16| i32::from(if weight == 0 { ROOM } else { -BULK * weight });
        let cells = &weights[..length];
        let along = i32::from(of_neighbours(cells));
        Self { weights, own_order: cells.iter().map(of_cell).sum::<i32>() + along }
    }
}

/// What the neighbours in one line add to the order.
fn of_neighbours(weights: &[i16]) -> i16 {
    let steps: i16 = weights.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    let detour = steps - (weights[weights.len() - 1] - weights[0]).abs();
    let tiles = weights.iter().filter(|&&weight| weight != 0);
    let pairs = tiles.clone().zip(tiles.skip(1)).filter(|(first, second)| first == second).count();
    ROOM * pairs as i16 - ROUGHNESS * steps - DETOUR * detour
}

/// Higher for rows and columns that rise or fall evenly, and for room.
pub(super) fn plain_order(grid: Grid) -> i32 {
    let rows = Lines::rows_of(grid);
    let columns = rows.transposed();
    let of_row = |&row| WeighedLine::new(row, rows.length).own_order;
    let of_column = |column: &Line| i32::from(of_neighbours(&column.map(weight)[..rows.count]));
    let of_rows: i32 = rows.lines[..rows.count].iter().map(of_row).sum();
    of_rows + columns.lines[..columns.count].iter().map(of_column).sum::<i32>()
}

/// [`plain_order`] of a grid with these lines, with all that cross them in one vector.
#[inline(always)]
pub(super) fn order<'a, S: Simd>(simd: S, mut lines: impl Iterator<Item = &'a WeighedLine>) -> i32 {
    let Some(&WeighedLine { weights, mut own_order }) = lines.next() else { return 0 };
    let (first, zero) = (i16x8::load_array(simd, weights), i16x8::splat(simd, 0));
    let (mut previous, mut last_tile, mut steps, mut pairs) = (first, first, zero, zero);
    for line in lines {
        let weights = i16x8::load_array(simd, line.weights);
        let is_empty = weights.simd_eq(0);
        steps += weights.max(previous) - weights.min(previous);
        // A true lane is -1.
        pairs -= (weights.simd_eq(last_tile) & !is_empty).to_vector();
        (previous, last_tile) = (weights, is_empty.select(last_tile, weights));
        own_order += line.own_order;
    }
    let detour = steps - (previous.max(first) - previous.min(first));
    let crossing = pairs * ROOM - steps * ROUGHNESS - detour * DETOUR;
    own_order + crossing.to_array().into_iter().map(i32::from).sum::<i32>()
}

/// Orders below and above those of the boards that a few moves can make of these `exponents`.
pub(super) fn bounds(exponents: &[u8], largest_new: u8) -> (f32, f32) {
    /// A tile has four neighbours.
    const WORST_COST_OF_A_WEIGHT: i32 = (BULK + 4 * (ROUGHNESS + DETOUR)) as i32;
    let weights = exponents.iter().map(|&exponent| i32::from(weight(exponent.max(largest_new))));
    let lowest = -WORST_COST_OF_A_WEIGHT * weights.sum::<i32>();
    // No cell is worth more than a pair in its row and one in its column.
    (lowest as f32, 2.0 * f32::from(ROOM) * exponents.len() as f32)
}
