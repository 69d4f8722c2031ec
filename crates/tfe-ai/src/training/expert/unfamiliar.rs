//! Boards that self-play would never make, so that the network can judge other people's.

use tfe::{Bitboard, FourChance, GameRng};

use crate::arena::Arena;

/// A snake three wide that ends beside its block. Players study it most, so it is met most.
const USUAL_FORMATION: [usize; 16] = [0, 1, 2, 6, 5, 4, 3, 7, 11, 10, 9, 8, 12, 13, 14, 15];

/// Ways to arrange tiles, each as its cells from the largest tile to the smallest.
const FORMATIONS: [[usize; 16]; 12] = [
    USUAL_FORMATION,
    USUAL_FORMATION,
    USUAL_FORMATION,
    USUAL_FORMATION,
    USUAL_FORMATION,
    // The same snake, ending below.
    [0, 1, 2, 6, 5, 4, 8, 9, 10, 14, 13, 12, 15, 11, 7, 3],
    // Rows three wide.
    [0, 1, 2, 4, 5, 6, 8, 9, 10, 3, 7, 11, 12, 13, 14, 15],
    // A snake four wide, and rows four wide.
    [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    // A square in the corner, a T, and a triangle.
    [0, 1, 5, 4, 8, 9, 2, 6, 10, 3, 7, 11, 12, 13, 14, 15],
    [0, 1, 2, 3, 4, 8, 5, 6, 9, 7, 12, 10, 13, 11, 14, 15],
    [0, 1, 4, 2, 5, 8, 3, 6, 9, 12, 7, 10, 13, 11, 14, 15],
];

/// The most random moves in a row. More would leave only boards that are nearly lost.
const LONGEST_LAPSE: u32 = 60;

/// The same tiles in one of the formations that people use.
pub(crate) fn in_a_formation(arena: &Arena, afterstate: Bitboard, rng: &mut GameRng) -> Bitboard {
    let mut exponents = afterstate.exponents();
    exponents.sort_unstable();
    let formation = FORMATIONS[rng.below(FORMATIONS.len() as u32) as usize];
    let formation = formation.into_iter().filter(|&cell| arena.frame.holds(cell));
    let mut cells = [0; 16];
    for (cell, exponent) in formation.zip(exponents.into_iter().rev()) {
        cells[cell] = exponent;
    }
    board_of(cells)
}

/// The board after one of the mishaps of human play. It has an empty cell, as an afterstate must.
pub(crate) fn after_a_mishap(arena: &Arena, afterstate: Bitboard, rng: &mut GameRng) -> Bitboard {
    let board = if rng.below(2) == 0 { in_a_formation(arena, afterstate, rng) } else { afterstate };
    match rng.below(4) {
        0 => with_a_large_tile_astray(arena, board, rng),
        1 => after_random_moves(arena, board, rng),
        2 => after_random_moves(arena, with_a_large_tile_astray(arena, board, rng), rng),
        _ => after_random_moves(arena, cluttered(arena, board, rng), rng),
    }
}

fn with_a_large_tile_astray(arena: &Arena, board: Bitboard, rng: &mut GameRng) -> Bitboard {
    let mut cells = board.exponents();
    let mut by_size: [usize; 16] = std::array::from_fn(|cell| cell);
    by_size.sort_by_key(|&cell| std::cmp::Reverse(cells[cell]));
    let large = by_size[rng.below(6) as usize];
    let neighbours = [large ^ 1, large ^ 4, any_cell(arena, rng)];
    let other = neighbours[rng.below(3) as usize];
    if arena.frame.holds(large) && arena.frame.holds(other) {
        cells.swap(large, other);
    }
    board_of(cells)
}

/// Some tiles are split in two, as merges that were missed, and some change places.
fn cluttered(arena: &Arena, board: Bitboard, rng: &mut GameRng) -> Bitboard {
    let mut cells = board.exponents();
    for _ in 0..rng.below(24) {
        let (tile, place) = (any_cell(arena, rng), any_cell(arena, rng));
        let has_room = arena.empty_cells(board_of(cells)).count() > 1;
        if has_room && cells[place] == 0 && cells[tile] > 2 {
            cells[tile] -= 1;
            cells[place] = cells[tile];
        } else if rng.below(3) == 0 {
            cells.swap(tile, place);
        }
    }
    board_of(cells)
}

/// On 4x4 under any chance of a 4. It stops before a new tile that would end the game.
fn after_random_moves(arena: &Arena, mut afterstate: Bitboard, rng: &mut GameRng) -> Bitboard {
    let four_chance = [0.1, 0.1, 0.0, 0.5, 1.0][rng.below(5) as usize];
    let four_chance = FourChance::new(four_chance).expect("these are chances");
    let varied = arena.as_standard().map(|_| Arena::standard(four_chance));
    let arena = varied.as_ref().unwrap_or(arena);
    let longest = 1 + rng.below(LONGEST_LAPSE);
    for _ in 0..=rng.below(longest) {
        let board = arena.spawn(afterstate, rng);
        let slides = arena.frame.slides(board).into_iter();
        let legal = Vec::from_iter(slides.filter(|after| after.board != board));
        let Some(next) = legal.get(rng.below(legal.len() as u32) as usize) else { break };
        afterstate = next.board;
    }
    afterstate
}

fn any_cell(arena: &Arena, rng: &mut GameRng) -> usize {
    let size = arena.rules.size;
    let cell = rng.below(size.cells() as u32) as usize;
    4 * (cell / size.columns()) + cell % size.columns()
}

fn board_of(cells: [u8; 16]) -> Bitboard {
    Bitboard(cells.into_iter().fold(0, |board, cell| board << 4 | u64::from(cell)))
}
