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
/// a choice, each choice is tried. Where they fit several ways round, the target cells are those
/// beside the smallest wall, which the target is built to join; failing that, they are as drawn.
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
    let mut fits = Vec::new();
    for symmetry in Symmetry::ALL {
        let exponents = board.transform(symmetry).exponents();
        let from = |least: u8| (0..16).filter(|&cell| exponents[cell] >= least).collect::<Cells>();
        let (certain, possible) = (from(smallest_wall + 1), from(smallest_wall));
        let stands = |walls: &&Cells| walls.includes(certain) && possible.includes(**walls);
        let shapes = formation.shapes.iter().filter(stands);
        fits.extend(shapes.map(|&walls| Fit { symmetry, exponents, walls }));
    }
    if formation.target_cells != formation.cells() {
        let side = |fit: &Fit| fit.on_the_real_board(formation.target_cells);
        let chosen = fits.iter().min_by_key(|fit| fit.wall_nearest(formation.target_cells));
        let chosen = chosen.map(side);
        fits.retain(|fit| Some(side(fit)) == chosen);
    }
    let (mut views, mut fault) = (Vec::new(), None);
    for Fit { symmetry, exponents, walls } in fits {
        let others = formation.cells().without(walls);
        match free_tiles(slots, others.iter().map(|cell| (cell, exponents[cell]))) {
            Ok(tiles) => {
                views.push(View { symmetry, board: Bitboard(walls.filled_with(WALL).0 | tiles.0) });
            }
            Err(cause) => fault = Some(cause),
        }
    }
    let no_fit = || format!("its {count} largest tiles do not stand as {}", formation.picture());
    if views.is_empty() { Err(fault.unwrap_or_else(no_fit)) } else { Ok(views) }
}

/// A real board, turned so that its largest tiles stand in one of the formation's shapes.
struct Fit {
    symmetry: Symmetry,
    exponents: [u8; 16],
    walls: Cells,
}

impl Fit {
    /// The distance and the exponent of the smallest among the walls that are nearest to `cells`.
    fn wall_nearest(&self, cells: Cells) -> Option<(usize, u8)> {
        let distance = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4);
        let from_wall = |wall| {
            cells
                .without(self.walls)
                .iter()
                .map(move |cell| (distance(wall, cell), self.exponents[wall]))
        };
        self.walls.iter().flat_map(from_wall).min()
    }

    fn on_the_real_board(&self, cells: Cells) -> Bitboard {
        cells.filled_with(1).transform(self.symmetry.inverse())
    }
}

/// The board of these cells and exponents, if a game that the table follows can have it.
pub(super) fn free_tiles(
    slots: &Slots,
    tiles: impl Iterator<Item = (usize, u8)>,
) -> Result<Bitboard, String> {
    let problem = &slots.problem;
    let value = |exponent: u8| if exponent == 0 { 0 } else { 1u64 << exponent.min(32) };
    let (board, sum, largest) = tiles.fold((0, 0, 0), |(board, sum, largest), (cell, exponent)| {
        (board | tile_at(cell, exponent), sum + value(exponent), exponent.max(largest))
    });
    // A whole board has no cut-off, but its tiles must never merge into one that reads as a wall.
    let (beside_walls, end, largest_sum) = if problem.is_whole_board() {
        ("", value(WALL), value(WALL) - 1)
    } else {
        (" beside the walls", problem.cut_off().into(), 2 * problem.last_layer() as u64)
    };
    if sum > largest_sum {
        return Err(format!("the tiles{beside_walls} add up to {sum}, and it ends at {end}"));
    }
    let board = Bitboard(board);
    let is_past_target = problem.target_tile().is_some() && largest > problem.largest_exponent();
    if is_past_target || problem.is_won(board) {
        return Err(format!(
            "it ends at its target, and a tile of {} stands{beside_walls}",
            value(largest)
        ));
    }
    Ok(board)
}
