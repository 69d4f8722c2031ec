//! How orderly a grid is: the evaluator for any size.
//!
//! Its numbers decide the games of `expectimax` under other rules, so they can never change.

use tfe::grid::{Grid, Spawns};

/// A tile weighs so much more than the one below it. With 2, its true value, the largest tiles
/// would drown everything that happens among the small ones.
const GROWTH: f32 = 1.5;

/// Each step in weight between neighbours costs this much, beside what it costs if it goes against
/// the slope of its line.
const ROUGHNESS: f32 = 0.2;

/// What an empty cell is worth, and likewise two tiles that could merge and make one.
const ROOM: f32 = 8.0;

/// By exponent.
const WEIGHTS: [f32; Grid::MAX_EXPONENT as usize + 1] = {
    let mut weights = [0.0; Grid::MAX_EXPONENT as usize + 1];
    let (mut exponent, mut weight) = (1, GROWTH);
    while exponent < weights.len() {
        weights[exponent] = weight;
        (exponent, weight) = (exponent + 1, weight * GROWTH);
    }
    weights
};

/// Higher for rows and columns that rise or fall evenly, and for room.
pub(super) fn order(grid: &Grid) -> f32 {
    let (cells, columns) = (grid.exponents(), grid.size().columns());
    let of_rows: f32 = cells.chunks(columns).map(|row| of_line(row[0], row[1..].iter())).sum();
    let of_column =
        |top: usize| of_line(cells[top], cells[top + columns..].iter().step_by(columns));
    of_rows + (0..columns).map(of_column).sum::<f32>() + ROOM * grid.count_empty() as f32
}

/// Below the order of the boards that a few moves can make of this one.
pub(super) fn of_a_lost_game(grid: &Grid, spawns: &Spawns) -> f32 {
    /// A tile has four neighbours, and a line's cost is at most half of its steps and their roughness.
    const WORST_COST_OF_A_WEIGHT: f32 = 4.0 * (0.5 + ROUGHNESS) * GROWTH;
    let largest_new = spawns.tiles().last().map_or(0, |(tile, _)| tile.ilog2() as u8);
    let weights =
        grid.exponents().iter().map(|&exponent| WEIGHTS[usize::from(exponent.max(largest_new))]);
    -WORST_COST_OF_A_WEIGHT * weights.sum::<f32>()
}

#[inline]
fn of_line<'a>(first: u8, others: impl Iterator<Item = &'a u8>) -> f32 {
    let (mut previous, mut last_tile) = (WEIGHTS[usize::from(first)], first);
    let (mut steps, mut pairs) = (0.0, 0u8);
    for &exponent in others {
        let weight = WEIGHTS[usize::from(exponent)];
        steps += (weight - previous).abs();
        pairs += u8::from((exponent != 0) & (exponent == last_tile));
        last_tile = if exponent == 0 { last_tile } else { exponent };
        previous = weight;
    }
    let slope = (previous - WEIGHTS[usize::from(first)]).abs();
    let against_the_slope = (steps - slope) / 2.0;
    ROOM * f32::from(pairs) - against_the_slope - ROUGHNESS * steps
}
