//! Finds a formation on a real board: which tiles are its walls, and which way up it is.

use tfe::{Bitboard, Board, Symmetry};

use crate::problem::cells::{Cells, WALL, tile_at};
use crate::slots::Slots;

/// A real board as the table knows it.
pub(super) struct View {
    /// What turns the real board into this one.
    pub symmetry: Symmetry,
    pub board: Bitboard,
}

/// Every way to see the formation on `board`, or why there is none.
///
/// The walls are the largest tiles, and none may be smaller than the target. Where equal tiles leave
/// a choice, each choice is tried.
pub(super) fn views(slots: &Slots, board: Board) -> Result<Vec<View>, String> {
    let (problem, formation) = (&slots.problem, slots.problem.formation());
    let (count, target) = (formation.walls(), problem.target_tile().unwrap_or(0));
    let mut sorted = board.exponents();
    sorted.sort_unstable();
    let smallest_wall = sorted[16 - count];
    if smallest_wall == 0 || 1 << smallest_wall < target {
        let found =
            sorted.iter().filter(|&&exponent| exponent > 0 && 1 << exponent >= target).count();
        return Err(format!(
            "its walls are {count} tiles of {target} or more, and the board has {found}"
        ));
    }
    let mut views = Vec::new();
    let mut fault = format!("its {count} largest tiles do not stand as {}", formation.picture());
    for symmetry in Symmetry::ALL {
        let exponents = board.transform(symmetry).exponents();
        let from = |least: u8| (0..16).filter(|&cell| exponents[cell] >= least).collect::<Cells>();
        let (certain, possible) = (from(smallest_wall + 1), from(smallest_wall));
        let fits = |walls: &&Cells| walls.includes(certain) && possible.includes(**walls);
        for &walls in formation.shapes.iter().filter(fits) {
            let others = formation.cells().without(walls);
            match free_tiles(slots, others.iter().map(|cell| (cell, exponents[cell]))) {
                Ok(tiles) => views
                    .push(View { symmetry, board: Bitboard(walls.filled_with(WALL).0 | tiles.0) }),
                Err(cause) => fault = cause,
            }
        }
    }
    if views.is_empty() { Err(fault) } else { Ok(views) }
}

/// The board of these cells and exponents, if a game that the table follows can have it.
pub(super) fn free_tiles(
    slots: &Slots,
    tiles: impl Iterator<Item = (usize, u8)> + Clone,
) -> Result<Bitboard, String> {
    let problem = &slots.problem;
    let value = |exponent: u8| if exponent == 0 { 0 } else { 1u64 << exponent.min(32) };
    let sum: u64 = tiles.clone().map(|(_, exponent)| value(exponent)).sum();
    let beside_walls = if problem.formation().walls() > 0 { " beside the walls" } else { "" };
    if sum > 2 * problem.last_layer() as u64 {
        return Err(format!(
            "the tiles{beside_walls} add up to {sum}, and it ends at {}",
            problem.cut_off()
        ));
    }
    let board = Bitboard(tiles.clone().map(|(cell, exponent)| tile_at(cell, exponent)).sum());
    let largest = tiles.map(|(_, exponent)| exponent).fold(0, u8::max);
    if largest > problem.largest_exponent() || problem.is_won(board) {
        return Err(format!(
            "it ends at its target, and a tile of {} stands{beside_walls}",
            value(largest)
        ));
    }
    Ok(board)
}
