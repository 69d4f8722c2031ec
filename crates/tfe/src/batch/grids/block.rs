//! A group of games on grids: an array for each cell, a byte in it for each game.

use fearless_simd::prelude::*;

use super::slide::{Merges, slide};
use super::spawn::{legal_moves, spawn};
use crate::batch::block::{LANES, Streams};
use crate::batch::lanes::{SINGLE_BITS, load, look_up, store};
use crate::board::exact::tile_value;
use crate::grid::{Grid, GridGame, Rules, Size};

/// Each cell's exponents, in reading order.
pub(super) type Cells = [[u8; LANES]; Size::MOST_CELLS];

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub cells: Cells,
    /// The bits of each board's legal moves.
    pub legal: [u8; LANES],
    /// What the last step scored.
    pub points: [u32; LANES],
    pub scores: [u32; LANES],
    pub moves: [u32; LANES],
    pub tile_sums: [u32; LANES],
    streams: Streams,
}

impl Block {
    /// Empty boards, which have no legal move.
    pub const IDLE: Self = Self {
        cells: [[0; LANES]; Size::MOST_CELLS],
        legal: [0; LANES],
        points: [0; LANES],
        scores: [0; LANES],
        moves: [0; LANES],
        tile_sums: [0; LANES],
        streams: Streams::IDLE,
    };

    #[inline]
    pub fn get(&self, lane: usize, rules: &Rules) -> GridGame {
        let (lane, mut board) = (lane % LANES, Grid::empty(rules.size));
        for (exponent, cells) in board.cells.iter_mut().zip(&self.cells[..rules.size.cells()]) {
            *exponent = cells[lane];
        }
        let (score, moves) = (self.scores[lane], self.moves[lane]);
        GridGame { board, score, moves, spawns: rules.spawns, stream: self.streams.get(lane) }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, game: &GridGame) {
        let lane = lane % LANES;
        for (cells, &exponent) in self.cells.iter_mut().zip(game.board.exponents()) {
            cells[lane] = exponent;
        }
        self.legal[lane] = game.legal_moves().bits();
        (self.scores[lane], self.moves[lane]) = (game.score, game.moves);
        self.tile_sums[lane] = game.board.tile_sum();
        self.streams.set(lane, &game.stream);
    }

    /// Makes the given move in every lane where it is legal.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, directions: &[u8; LANES], rules: &Rules) {
        let (mut merges, mut new_tiles) = (Merges::NONE, [0; LANES]);
        for start in (0..LANES).step_by(S::u8s::LEN) {
            let direction: S::u8s = load(simd, directions, start);
            let legal: S::u8s = load(simd, &self.legal, start);
            let moved = !(look_up(simd, SINGLE_BITS, direction) & legal).simd_eq(0);
            slide(simd, &mut self.cells, start, rules.size, direction, &mut merges);
            let new = spawn(simd, &mut self.cells, start, rules, &mut self.streams, moved);
            store(new, &mut new_tiles, start);
            store(legal_moves(simd, &self.cells, start, rules.size), &mut self.legal, start);
        }
        self.points = merges.points(rules.size);
        for (lane, exponent) in new_tiles.into_iter().enumerate() {
            self.scores[lane] = self.scores[lane].saturating_add(self.points[lane]);
            self.moves[lane] = self.moves[lane].wrapping_add(u32::from(exponent != 0));
            self.tile_sums[lane] += tile_value(exponent % 32);
        }
    }
}
